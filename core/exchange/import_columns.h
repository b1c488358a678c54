#pragma once

#include "core/formats/datasets/dataset_reader.h"
#include "core/store/view_store.h"

// Which columns an import read, so that its batches are read in the same way.

namespace phrasescope {

/// Adds to a dataset's settings which columns its import read.
void rememberColumns(ViewSettings& settings, const Reading& reading);

/// The options with which to read a batch: `given`, and for all that it leaves unset, the columns and the header of the
/// dataset's import.
ReadOptions batchReadOptions(const ViewSettings& settings, ReadOptions given = {});

} // namespace phrasescope
