#pragma once

#include "core/base/progress.h"

#include <string>
#include <vector>

namespace phrasescope {

/// A Progress that reports on standard error: on one updating line at a terminal, and otherwise with a line per step.
Progress consoleProgress();

/// Makes every consoleProgress print a JSON object on each line, for another program to read. Call it before any work.
void reportProgressAsJson();

/// Erases the progress line at a terminal. Call it before printing anything else.
void clearProgressLine();

/// Aligns the cells in columns: the first to the left, the others to the right.
std::string formatTable(const std::vector<std::vector<std::string>>& rows);

} // namespace phrasescope
