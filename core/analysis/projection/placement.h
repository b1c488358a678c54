#pragma once

#include "core/base/matrix.h"

namespace phrasescope {

/// How many neighbours decide where a new point goes on a map.
constexpr int kPlacingNeighbours = 6;

/// Where a new point goes on a UMAP or t-SNE map, which cannot project it. `places` has the x and y of its nearest
/// neighbours, and `distances` their distances from it in the full space. The result is near their geometric median,
/// weighted by the inverse fourth power of distance; a mean would fall between two islands.
Eigen::RowVector2f placeAmong(const Matrix& places, const Eigen::VectorXf& distances);

} // namespace phrasescope
