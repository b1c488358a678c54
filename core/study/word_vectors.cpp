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

} // namespace

std::string addWordVectors(Pipeline& pipeline, const DatasetInfo& dataset, std::filesystem::path source,
                           const Progress& progress) {
    const std::vector<WordTableInfo> tables = listWordTables(pipeline.project());
    const auto fullPath = [&] { return std::filesystem::absolute(source).lexically_normal().string(); };
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(source, unknown)) {
        if (source == kLearnedWords) {
            return std::string(kLearnedWords);
        }
        const auto latestFirst = std::views::reverse(tables);
        const auto named = std::ranges::find_if(latestFirst, [&](const WordTableInfo& table) {
            return !table.path.empty() && (table.name == source || table.path == fullPath());
        });
        if (named != latestFirst.end() && named->covers(dataset.id)) {
            if (named->name != source) {
                progress.note(formatted("{} is gone; using the project's copy of its vectors", source.string()));
            }
            return named->key;
        }
        if (named != latestFirst.end()) {
            source = named->path; // another dataset brought it in, with other words
        }
    }
    if (std::filesystem::is_other(source, unknown)) {
        throw Error(
            formatted("{}: word vectors are read twice, so they must be in a file and not a pipe", source.string()));
    }
    progress.begin("Reading " + source.filename().string());
    std::string key = fileChecksum(source, progress);
    const auto known = std::ranges::find(tables, key, &WordTableInfo::key);
    if (known == tables.end() || !known->covers(dataset.id)) {
        const Vocabulary vocabulary = vocabularyOf(pipeline.dataset(dataset, progress)->rows, progress.part(0, 0.1));
        LineReader lines(source, progress.part(0.1, 0.95));
        const WordTable table = readGloVe(lines, vocabulary, kCommonestWords);
        saveWordTable(pipeline.project(), {key, freshName(source, key, tables), fullPath(), table.dimensions()}, table,
                      dataset.id, progress.silent());
    }
    return key;
}

std::string wordsName(const std::vector<WordTableInfo>& tables, std::string_view key) {
    const auto found = std::ranges::find(tables, key, &WordTableInfo::key);
    return found == tables.end() ? std::string(key) : found->name;
}

std::string describeWords(std::string_view name) {
    return name == kLearnedWords ? "word vectors learned from the text" : formatted("word vectors {}", name);
}

} // namespace phrasescope
