#pragma once

#include "core/exchange/import_with_vectors.h"
#include "core/store/view_store.h"

// Adding a batch of rows to a dataset.

namespace phrasescope {

/// The options with which to read a batch: `given`, and for all that it leaves unset, the columns and the header of the
/// dataset's import.
ReadOptions batchReadOptions(const ViewSettings& settings, ReadOptions given = {});

/// Why these rows cannot be added to a dataset, or an empty string if they can: they have other columns, or are there
/// already.
std::string batchObstacle(const DatasetInfo& info, const Dataset& dataset, const Import& rows);

/// Adds the rows as a batch, in one undoable edit, and returns the batch. A batch that was undone is brought back. Any
/// vectors in the `extras` go to the dataset's imported spaces. The spaces are outdated until updateSpaces is called.
/// Throws Error, and changes nothing, if there is a `batchObstacle`.
BatchInfo appendImport(Pipeline& pipeline, const DatasetInfo& dataset, const Import& rows,
                       const ImportExtras& extras = {}, const Progress& progress = {});

/// Adds to a dataset's settings which columns its import read.
void rememberColumns(ViewSettings& settings, const Reading& reading);

} // namespace phrasescope
