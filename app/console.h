#pragma once

#include "core/base/progress.h"

#include <string>
#include <vector>

namespace phrasescope {

/// Reports on standard error: on one changing line at a terminal, and a line for each step elsewhere.
Progress consoleProgress();

/// Call before printing anything else.
void clearProgressLine();

/// Aligns the cells in columns: the first to the left, the others to the right.
std::string formatTable(const std::vector<std::vector<std::string>>& rows);

} // namespace phrasescope
