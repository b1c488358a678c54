#pragma once

#include "core/review/results/result_kind.h"

namespace phrasescope {

/// The rows of a result of `duplicates` that go if one of each listed group is kept, as decideRows takes them.
std::map<int, std::string> surplusRows(const Result& duplicates);

} // namespace phrasescope
