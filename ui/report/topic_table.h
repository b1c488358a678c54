#pragma once

#include "ui/report/report.h"

namespace phrasescope {

/// A line for each of the finest topics, by its group in the next level, with its most typical text.
Report::Table topicTable(Pipeline& pipeline, const Space& space, const Progress& progress);

} // namespace phrasescope
