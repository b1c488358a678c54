#pragma once

#include "core/review/results/result_kind.h"

namespace phrasescope {

/// What was decided, in words for a table; empty for Verdict::None.
std::string describeVerdict(Verdict verdict);

/// Adds to a table of `review` what has been decided about each row since, and the label that it now has.
void addDecisionColumns(ResultTable& table, const Dataset& dataset, const std::map<int, Verdict>& verdicts);

} // namespace phrasescope
