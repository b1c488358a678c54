#pragma once

#include "core/corpus/dataset.h"
#include "core/formats/line_reader.h"

namespace phrasescope {

/// Reads CoType JSON lines: one row for each element of a line's `relationMentions`.
/// Throws Error, naming the line, at the first that is not such a record.
std::vector<Row> readCoType(LineReader& lines);

} // namespace phrasescope
