#pragma once

#include "core/analysis/points.h"
#include "core/base/random.h"

namespace phrasescope {

/// Greedy k-means++ (Arthur and Vassilvitskii, 2007) for several starts at once: `clusters` rows for each stream.
Matrix seedCentres(const Points& points, int clusters, std::vector<Random> streams, const Progress& progress = {});

} // namespace phrasescope
