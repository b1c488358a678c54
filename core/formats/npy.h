#pragma once

#include "core/base/parallel.h"

#include <iosfwd>

namespace phrasescope {

/// Writes a float32 matrix in NumPy's format, version 1.0. `row(i)` points at the `columns` values of row i.
void writeNpy(std::ostream& out, Index rows, Index columns, const std::function<const float*(Index)>& row);

} // namespace phrasescope
