#pragma once

#include "core/exchange/import_columns.h"
#include "core/exchange/import_with_vectors.h"

// Adding a batch of rows to a dataset.

namespace phrasescope {

/// Why these rows cannot be added to a dataset, or an empty string if they can: they have other columns, or are there
/// already.
std::string batchObstacle(const DatasetInfo& info, const Dataset& dataset, const Import& rows);

/// Adds the rows as a batch, in one undoable edit, and returns the batch. A label that was merged into another is
/// merged in the batch too. Any vectors in the `extras` go to the dataset's imported spaces. The spaces are outdated
/// until updateSpaces is called. Throws Error, and changes nothing, if there is a `batchObstacle`.
BatchInfo appendImport(Pipeline& pipeline, const DatasetInfo& dataset, const Import& rows,
                       const ImportExtras& extras = {}, const Progress& progress = {});

} // namespace phrasescope
