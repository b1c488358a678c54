#include "core/study/word_vectors.h"

#include "core/base/checksum.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/formats/input_file.h"
#include "core/formats/vector_values.h"
#include "core/formats/word_vector_reader.h"

#include <algorithm>
#include <ranges>

namespace phrasescope {

namespace {

namespace fs = std::filesystem;

/// Kept besides the dataset's own words, for sentences that the user types.
constexpr Index kCommonestWords = 10'000;

std::string freshName(const fs::path& file, const std::string& key, const std::vector<WordTableInfo>& tables) {
    std::string name = baseName(file);
    std::ranges::replace(name, ':', '-');
    const bool taken = name == kLearnedWords || name == kImportedWords ||
                       std::ranges::find(tables, name, &WordTableInfo::name) != tables.end();
    return taken ? name + '-' + key.substr(0, 6) : name;
}

fs::path tableIn(const fs::path& source, const Progress& progress) {
    const std::vector<fs::path> files = filesIn(source);
    if (files.size() > 1) {
        progress.note(
            formatted("reading {}, the largest of the zip's {} files; name another in the same way to choose it",
                      files[0].string(), files.size()));
    }
    return files[0];
}

/// The checksum of the file, and of whatever else decides what is read from it.
std::string keyOf(const fs::path& file, const std::string& encoding, const Progress& progress) {
    const fs::path outer = fileOnDisk(file);
    const std::string key = fileChecksum(outer, progress);
    return outer == file && encoding.empty()
               ? key
               : checksum(join({key, file.lexically_relative(outer).string(), encoding}, " "));
}

std::string addTable(Pipeline& pipeline, const DatasetInfo& dataset, fs::path source, std::string encoding,
                     const Progress& progress) {
    const std::vector<WordTableInfo> tables = listWordTables(pipeline.project());
    const auto fullPath = [&] { return fs::absolute(source).lexically_normal().string(); };
    std::error_code unknown;
    if (!fs::is_regular_file(fileOnDisk(source), unknown)) {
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
        if (named != latestFirst.end()) { // another dataset brought it in, with other words
            source = named->path;
            encoding = named->encoding;
        }
    }
    if (fs::is_other(source, unknown)) {
        throw Error(
            formatted("{}: word vectors are read twice, so they must be in a file and not a pipe", source.string()));
    }
    source = tableIn(source, progress);
    progress.begin("Reading " + source.filename().string());
    std::string key = keyOf(source, encoding, progress);
    const auto known = std::ranges::find(tables, key, &WordTableInfo::key);
    if (known == tables.end() || !known->covers(dataset.id)) {
        pipeline.project().requireWritable();
        const Vocabulary vocabulary = vocabularyOf(pipeline.dataset(dataset, progress)->rows, progress.part(0, 0.1));
        const WordTable table =
            readWordVectors(openFile(source, progress.part(0.1, 0.95)), {vocabulary, kCommonestWords}, encoding);
        saveWordTable(pipeline.project(),
                      {key, freshName(source, key, tables), fullPath(), table.dimensions(), encoding}, table, dataset,
                      progress.silent());
    }
    return key;
}

} // namespace

std::string addWordVectors(Pipeline& pipeline, const DatasetInfo& dataset, const WordSources& sources,
                           const Progress& progress) {
    std::vector<std::string> keys;
    keys.reserve(sources.tables.size());
    for (const fs::path& source : sources.tables) {
        keys.push_back(
            addTable(pipeline, dataset, source, sources.encoding, progress.nth(keys.size(), sources.tables.size())));
    }
    if (keys.size() > 1 && std::ranges::count(keys, kLearnedWords) > 0) {
        throw UsageError("learned word vectors cannot be concatenated with others");
    }
    return join(keys, "+");
}

WordTable loadWords(const Project& project, std::string_view key) {
    std::vector<WordTable> tables;
    Index dimensions = 0;
    for (const std::string_view part : split(key, '+')) {
        dimensions = checkedDimensions(dimensions + tables.emplace_back(loadWordTable(project, part)).dimensions());
    }
    return tables.size() == 1 ? std::move(tables[0]) : concatenate(tables);
}

WordCoverage coverageOfFile(const Dataset& dataset, const fs::path& file, const Progress& progress) {
    const Vocabulary vocabulary = vocabularyOf(dataset.rows, progress.part(0, 0.1));
    const WordTable table = readWordVectors(openFile(tableIn(file, progress), progress.part(0.1, 0.9)), {vocabulary});
    return coverageOf(dataset, table, progress);
}

std::vector<std::string> wordsNames(const std::vector<WordTableInfo>& tables, std::string_view key) {
    std::vector<std::string> names;
    for (const std::string_view part : split(key, '+')) {
        const auto found = std::ranges::find(tables, part, &WordTableInfo::key);
        names.emplace_back(found == tables.end() ? part : found->name);
    }
    return names;
}

std::string wordsName(const std::vector<WordTableInfo>& tables, std::string_view key) {
    return join(wordsNames(tables, key), "+");
}

std::string describeWords(std::string_view name) {
    if (name == kImportedWords) {
        return "imported sentence vectors";
    }
    return name == kLearnedWords ? "word vectors learned from the text" : formatted("word vectors {}", name);
}

} // namespace phrasescope
