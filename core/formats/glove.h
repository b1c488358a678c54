#pragma once

#include "core/corpus/vocabulary.h"
#include "core/corpus/word_table.h"
#include "core/formats/line_reader.h"

namespace phrasescope {

/// Reads word vectors as text: a `word x1 … xd` line for each word, after an optional `count d` line.
/// Keeps the words in `wanted`, and the first `commonest` of the file whatever they are; checks every line.
/// Throws Error, naming the line, at the first that is not such a vector.
WordTable readGloVe(LineReader& lines, const Vocabulary& wanted, Index commonest);

} // namespace phrasescope
