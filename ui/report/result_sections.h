#pragma once

#include "ui/report/report.h"

namespace phrasescope {

/// Adds a result to a report: its summary, its figure if it has one, and the first lines of its tables. If the dataset
/// cannot give the result, a paragraph says why.
void addResultSection(Report& report, Pipeline& pipeline, const DatasetInfo& dataset, const ResultRequest& request,
                      const Progress& progress);

} // namespace phrasescope
