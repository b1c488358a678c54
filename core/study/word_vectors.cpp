#include "core/study/word_vectors.h"

#include "core/base/checksum.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/formats/glove.h"

#include <algorithm>
#include <ranges>

namespace phrasescope {
namespace {

/// Kept besides the dataset's own words, for sentences that the user types.
constexpr Index kCommonestWords = 10'000;

std::string freshName(const std::filesystem::path& file, const std::string& key,
                      const std::vector<WordTableInfo>& tables) {
    std::string name = baseName(file);
    std::ranges::replace(name, ':', '-');
    const bool taken = name == kLearnedWords || std::ranges::find(tables, name, &WordTableInfo::name) != tables.end();
    return taken ? name + '-' + key.substr(0, 6) : name;
}

std::string keyOfSource(Pipeline& pipeline, const DatasetInfo& dataset, const std::filesystem::path& source,
                        const Progress& progress) {
    const std::vector<WordTableInfo> tables = listWordTables(pipeline.project());
    const std::string path = source.empty() ? "" : std::filesystem::absolute(source).lexically_normal().string();
    if (std::error_code unknown; !std::filesystem::is_regular_file(source, unknown)) {
        if (source == kLearnedWords) {
            return std::string(kLearnedWords);
        }
        for (const WordTableInfo& table : std::views::reverse(tables)) {
            if (table.path.empty() || !table.covers(dataset.id)) {
                continue;
            }
            if (table.path == path) {
                progress.note(formatted("{} is gone; using the project's copy of its vectors", source.string()));
            }
            if (table.path == path || table.name == source) {
                return table.key;
            }
        }
    }
    progress.begin("Reading " + source.filename().string());
    const std::string key = fileChecksum(source, progress);
    const auto known = std::ranges::find(tables, key, &WordTableInfo::key);
    if (known == tables.end() || !known->covers(dataset.id)) {
        const Vocabulary vocabulary = vocabularyOf(pipeline.dataset(dataset)->rows, progress.part(0, 0.1));
        LineReader lines(source, progress.part(0.1, 0.95));
        const WordTable table = readGloVe(lines, vocabulary, kCommonestWords);
        saveWordTable(pipeline.project(), {key, freshName(source, key, tables), path, table.dimensions()}, table,
                      dataset.id, progress.silent());
    }
    return key;
}

} // namespace

DatasetInfo chooseWordVectors(Pipeline& pipeline, DatasetInfo dataset, const std::filesystem::path& source,
                              const Progress& progress) {
    if (std::string key = keyOfSource(pipeline, dataset, source, progress); key != dataset.words) {
        setDatasetWords(pipeline.project(), dataset.id, key);
        dataset.words = std::move(key);
    }
    return dataset;
}

std::string wordsName(const std::vector<WordTableInfo>& tables, std::string_view key) {
    const auto found = std::ranges::find(tables, key, &WordTableInfo::key);
    return found == tables.end() ? std::string(key) : found->name;
}

std::string describeWords(std::string_view name) {
    return name == kLearnedWords ? "word vectors learned from the text" : formatted("word vectors {}", name);
}

} // namespace phrasescope
