#include "core/spaces/encoder_stage.h"

#include "core/base/format.h"
#include "core/base/memory_cache.h"
#include "core/embed/learned_vectors.h"
#include "core/sources/word_tables.h"
#include "core/spaces/method_files.h"
#include "core/spaces/text_stage.h"
#include "core/store/fit_store.h"

namespace phrasescope {

namespace {

std::size_t bytesOfWords(const WordTable& table) {
    constexpr std::size_t kBytesPerSpelling = 100; // the word itself, and its entry in the index
    return table.size() * ((table.dimensions() * sizeof(float)) + kBytesPerSpelling);
}

} // namespace

std::shared_ptr<const WordTable> cachedWords(const StageContext& context, const Recipe& recipe,
                                             const Progress& progress) {
    Project& project = *context.project;
    const DatasetInfo& info = recipe.dataset;
    const std::string& tokenizer = recipe.method.options.text("tokenizer");
    const bool learned = info.words == kLearnedWords;
    const std::string key = learned ? formatted("{} {} {}", kLearnedWords, info.digest, tokenizer) : info.words;
    const auto load = [&] {
        const auto tables = listWordTables(project);
        if (learned && std::ranges::find(tables, key, &WordTableInfo::key) == tables.end()) {
            const WordTable table =
                learnWordVectors(cachedDataset(context, info, progress)->rows, findTokenizer(tokenizer), progress);
            saveWordTable(project, {key, std::string(kLearnedWords), "", table.dimensions()}, table, info,
                          progress.silent());
        }
        // Even a table that was just learned is read back: the store numbers the words differently, and the rounding
        // of sums depends on their order.
        return loadWords(project, key);
    };
    // The dataset is part of the key, because a stored table gains words when another dataset uses it.
    return context.cache->get<WordTable>(key + info.rowsKey(), progress, load, bytesOfWords);
}

Encoder makeEncoder(const StageContext& context, const Recipe& recipe, const Progress& progress) {
    const Project& project = *context.project;
    Encoder encoder{recipe.method};
    if (recipe.method.readsWords()) {
        encoder.words = cachedWords(context, recipe, progress);
    }
    for (const auto& [kind, name] : filesOf(recipe.method)) {
        const WordTableInfo source = findSource(project, kind, name);
        if (kind == SourceKind::Model) {
            encoder.model = pathOfModel(source, progress);
        } else {
            encoder.frequencies = context.cache->get<WordTable>(
                source.key + recipe.dataset.rowsKey(), progress, [&] { return loadWordTable(project, source.key); },
                bytesOfWords);
        }
    }
    encoder.fit = std::make_shared<const Fit>(loadFit(project, recipe.keys().projection));
    return encoder;
}

} // namespace phrasescope
