#pragma once

#include "ui/report/report.h"

namespace phrasescope {

/// Adds results to a report: first all their summaries, and then for each its figure, if it has one, and the first
/// lines of its tables. If the dataset cannot give a result, a paragraph says why. Returns how they were computed.
QString addResultSections(Report& report, Pipeline& pipeline, const DatasetInfo& dataset,
                          const std::vector<ResultRequest>& requests, const Progress& progress);

/// Adds one of the tables that the command `table` offers, with its note.
void addPaperTable(Report& report, Pipeline& pipeline, const DatasetInfo& dataset, const ResultRequest& request,
                   const Progress& progress);

} // namespace phrasescope
