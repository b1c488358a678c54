#include "core/study/recipe.h"

#include "core/base/checksum.h"
#include "core/base/format.h"
#include "core/embed/embedder.h"

#include <algorithm>

namespace phrasescope {
namespace {

using Stage = CommonOption::Stage;

std::string stageKey(std::string input, const Options& options, Stage stage, std::vector<OptionSpec> specs = {}) {
    for (const CommonOption& option : commonOptions()) {
        if (option.stage == stage) {
            specs.push_back(option.spec);
        }
    }
    std::ranges::sort(specs, {}, &OptionSpec::name);
    for (const OptionSpec& spec : specs) {
        if (options.text(spec.name) != spec.defaultValue) {
            input += formatted(" {}={}", spec.name, options.text(spec.name));
        }
    }
    return checksum(input);
}

} // namespace

TextOptions textOptionsOf(const Options& options, Extraction extraction) {
    return {.extraction = extraction,
            .profile = profileOf(options),
            .unlabelled = options.flag("unlabelled"),
            .maskMentions = options.flag("mask-mentions"),
            .distinct = options.flag("distinct"),
            .sample = options.integer("sample"),
            .seed = static_cast<std::uint64_t>(options.integer("seed"))};
}

TextOptions Recipe::textOptions() const {
    return textOptionsOf(method.options, extraction);
}

std::string Recipe::textsKey() const {
    const std::uint64_t sampleSeed = method.options.integer("sample") > 0 ? seed() : 0;
    return stageKey(formatted("texts {} {} {}", dataset.digest, extraction.name(), sampleSeed), method.options,
                    Stage::Texts);
}

std::string Recipe::vectorsKey() const {
    return stageKey(formatted("vectors {} {} {}", textsKey(), method.embedder, dataset.words), method.options,
                    Stage::Vectors, findEmbedder(method.embedder).options);
}

SpaceKeys Recipe::keys() const {
    const std::string vectors = vectorsKey();
    const std::string clusters =
        stageKey(formatted("clusters {} {}", vectors, dataset.labelRevision), method.options, Stage::Clusters);
    return {.space = checksum("scores " + clusters),
            .rowSet = checksum(formatted("rows {} {}", textsKey(), dataset.labelRevision)),
            .projection = checksum("projection " + vectors),
            .clustering = clusters};
}

} // namespace phrasescope
