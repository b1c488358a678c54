#pragma once

#include "core/study/pipeline.h"
#include "core/study/space.h"

namespace phrasescope {

/// Writes a space's vectors, a line for each row that it kept, as `.npy` or `.csv` by the extension.
/// Throws UsageError for another extension. A failure leaves the file as it was.
void exportVectors(Pipeline& pipeline, const Space& space, const std::filesystem::path& path,
                   const Progress& progress = {});

} // namespace phrasescope
