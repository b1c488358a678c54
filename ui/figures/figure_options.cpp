#include "ui/figures/figure_options.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/scoring/score_specs.h"
#include "core/studies/study_options.h"

namespace phrasescope {
namespace {

constexpr std::string_view kSameLabelMean = "same-label-mean";

/// Checks the number of a threshold rule, and returns its canonical form.
std::string canonicalRuleValue(std::string_view option, ThresholdRule::Kind kind, std::string_view text) {
    const auto value = parseNumber<double>(text);
    if (!value) {
        throw UsageError(formatted("option '{}' takes a number, not '{}'", option, text));
    }
    ThresholdRule{kind, *value}.check();
    return formatted("{}", *value);
}

std::string canonicalThreshold(std::string_view text) {
    return text == kSameLabelMean ? std::string(text)
                                  : canonicalRuleValue("threshold", ThresholdRule::Kind::Absolute, text);
}

std::string canonicalQuantile(std::string_view text) {
    return canonicalRuleValue("quantile", ThresholdRule::Kind::Quantile, text);
}

} // namespace

OptionSpec freeTextOption(std::string name, const std::string& value, std::string help) {
    return OptionSpec::text(
        std::move(name), value, [](std::string_view text) { return std::string(text); }, std::move(help));
}

OptionSpec optionalIntegerOption(std::string name, int minimum, int maximum, std::string help) {
    OptionSpec option = OptionSpec::integer(std::move(name), minimum, minimum, maximum, std::move(help));
    option.defaultValue.clear();
    option.paperValue.clear();
    return option;
}

int optionalInteger(const Options& options, std::string_view name) {
    return parseNumber<int>(options.text(name)).value_or(0);
}

OptionSpec scoreOption(const std::string& defaultScore) {
    return OptionSpec::text(
        "score", defaultScore, [](std::string_view name) { return std::string(findScore(name).name); },
        "the score to plot");
}

OptionSpec clusterCountOption() {
    return optionalIntegerOption("k", 1, 10'000, "the number of clusters (default: the study's)");
}

int clusterCountOf(const Options& options) {
    return optionalInteger(options, "k");
}

void setClusterCount(FigureDescription& description, int k) {
    description.set("k", k > 0 ? std::to_string(k) : "");
}

OptionSpec focusOption() {
    return optionalIntegerOption(
        "focus", 1, 1000, "which of the spaces, counted from 1, gives the measures and clusters (default: the last)");
}

std::size_t focusIndexOf(const FigureInput& input) {
    const auto number = static_cast<std::size_t>(optionalInteger(input.options, "focus"));
    return (number == 0 ? input.spaces.size() : std::min(number, input.spaces.size())) - 1;
}

OptionSpec layoutOption() {
    return OptionSpec::text(
        "layout", "pca", [](std::string_view text) { return MapLayout::parse(text).name(); },
        "pca, pca:3,4, umap or tsne; options follow as in umap:neighbours=30:least-distance=0.5:seed=1 and "
        "tsne:perplexity=50");
}

MapLayout layoutOf(const Options& options) {
    return MapLayout::parse(options.text("layout"));
}

void setMapOptions(FigureDescription& description, const MapOptions& options) {
    description.set("layout", options.layout.name())
        .setFlag("names", options.names)
        .setFlag("contours", options.contours)
        .setFlag("grid", options.grid)
        .setFlag("topics", options.topics)
        .set("level", options.topicLevel)
        .setFlag("colour-names", options.colourNames);
}

std::vector<OptionSpec> networkOptionSpecs() {
    return {OptionSpec::text("threshold", "", canonicalThreshold,
                             formatted("join rows closer than this distance, or than '{}'", kSameLabelMean)),
            OptionSpec::text("quantile", formatted("{}", ThresholdRule().value), canonicalQuantile,
                             "join this fraction of all pairs"),
            memoryOption()};
}

NetworkOptions networkOptionsOf(const Options& options) {
    ThresholdRule rule{ThresholdRule::Kind::Quantile, options.real("quantile")};
    if (options.text("threshold") == kSameLabelMean) {
        rule = {ThresholdRule::Kind::SameLabelMean, 0};
    } else if (!options.text("threshold").empty()) {
        rule = {ThresholdRule::Kind::Absolute, options.real("threshold")};
    }
    return {rule, options.integer("memory")};
}

void setNetworkOptions(FigureDescription& description, const NetworkOptions& options) {
    description.options.values.erase("threshold");
    description.options.values.erase("quantile");
    if (options.rule.kind == ThresholdRule::Kind::SameLabelMean) {
        description.set("threshold", kSameLabelMean);
    } else {
        description.set(options.rule.kind == ThresholdRule::Kind::Quantile ? "quantile" : "threshold",
                        formatted("{}", options.rule.value));
    }
    description.set("memory", options.memory);
}

} // namespace phrasescope
