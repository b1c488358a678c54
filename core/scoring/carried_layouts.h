#pragma once

#include "core/spaces/recipe.h"

namespace phrasescope {

class Pipeline;

/// Whether a dataset's maps stay as they are when its rows change. They do once rows have been added or reviewed, since
/// that is work on a map that the user already knows.
bool keepsLayouts(const DatasetInfo& dataset);

/// Gives a usable space that has been scored again, with these stages and this fit, the UMAP and t-SNE maps of the
/// record `earlier`, which it is about to replace. Rows that both have keep their places, and each other row is placed
/// among its nearest neighbours.
void carryLayouts(Pipeline& pipeline, const Recipe& recipe, const SpaceStages& stages, const Fit& fit,
                  const SpaceRecord& earlier);

} // namespace phrasescope
