#pragma once

#include "core/base/progress.h"
#include "core/base/text.h"
#include "core/corpus/dataset.h"

#include <unordered_set>

namespace phrasescope {

using Vocabulary = std::unordered_set<std::string, StringHash, std::equal_to<>>;

/// Every word that an embedder could look up for these rows, under any extraction, tokeniser and profile.
/// A project keeps the vectors of these words, and so needs the file of word vectors only once.
Vocabulary vocabularyOf(const std::vector<Row>& rows, const Progress& progress = {});

} // namespace phrasescope
