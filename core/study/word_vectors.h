#pragma once

#include "core/store/word_store.h"
#include "core/study/pipeline.h"

namespace phrasescope {

/// Makes sure that the project has the word vectors that a dataset needs from `source`, and returns their key.
/// `source` is a file, "learned", or the name of a table that the project has. Of a file, the project keeps the words
/// that the dataset needs, and so does not need the file again. Throws Error, and changes nothing, if it is unreadable.
std::string addWordVectors(Pipeline& pipeline, const DatasetInfo& dataset, std::filesystem::path source,
                           const Progress& progress = {});

/// The name of the table with this key, as in `gem:vectors=NAME/span`.
std::string wordsName(const std::vector<WordTableInfo>& tables, std::string_view key);

/// For the user: the name, or that the vectors are learned from the text.
std::string describeWords(std::string_view name);

} // namespace phrasescope
