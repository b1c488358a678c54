#pragma once

#include "core/corpus/dataset_report.h"
#include "core/store/word_store.h"
#include "core/study/pipeline.h"

namespace phrasescope {

struct WordSources {
    /// Each is a file, "learned", or the name of a table that the project has. Several are concatenated.
    std::vector<std::filesystem::path> tables{};
    std::string encoding{}; ///< of text files
};

/// Makes sure that the project has the word vectors that a dataset needs from these sources, and returns their key.
/// Of a file, the project keeps the words that the dataset needs, and so does not need the file again; of a zip with
/// several files, it reads the largest. Throws Error if one is unreadable.
std::string addWordVectors(Pipeline& pipeline, const DatasetInfo& dataset, const WordSources& sources,
                           const Progress& progress = {});

/// The table with this key, which may stand for several.
WordTable loadWords(const Project& project, std::string_view key);

/// How much of rows that are not yet in a project a file of word vectors knows.
WordCoverage coverageOfFile(const Dataset& dataset, const std::filesystem::path& file, const Progress& progress = {});

/// The names of the tables that a key stands for.
std::vector<std::string> wordsNames(const std::vector<WordTableInfo>& tables, std::string_view key);
/// Those joined by '+', as in `gem:vectors=NAME/span`.
std::string wordsName(const std::vector<WordTableInfo>& tables, std::string_view key);

/// For the user: the name, or that the vectors are learned from the text, or imported.
std::string describeWords(std::string_view name);

} // namespace phrasescope
