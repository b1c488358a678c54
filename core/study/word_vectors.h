#pragma once

#include "core/store/word_store.h"
#include "core/study/pipeline.h"

namespace phrasescope {

/// Makes `source` the word vectors of a dataset's studies from now on, and returns the dataset as it then is.
/// `source` is a file, "learned", or the name of a table that the project has. Of a file, the project keeps the words
/// that the dataset needs, and so does not need the file again. Throws Error, and changes nothing, if it is unreadable.
DatasetInfo chooseWordVectors(Pipeline& pipeline, DatasetInfo dataset, const std::filesystem::path& source,
                              const Progress& progress = {});

/// The name of the table with this key, as in `gem:vectors=NAME/span`.
std::string wordsName(const std::vector<WordTableInfo>& tables, std::string_view key);

/// For the user: the name, or that the vectors are learned from the text.
std::string describeWords(std::string_view name);

} // namespace phrasescope
