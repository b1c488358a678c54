#pragma once

#include "core/analysis/vectors/points.h"

#include <span>

namespace phrasescope {

/// The k nearest neighbours of every point: a row for each point, nearest first, without the point itself.
struct Nearest {
    Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> points; ///< the neighbours' indices
    Matrix distances; ///< the Euclidean distance to each neighbour

    std::size_t bytes() const { return points.size() * (sizeof(int) + sizeof(float)); }
};

/// Finds each point's `count` nearest neighbours by brute force, or all other points if there are fewer. It compares
/// all pairs in float and orders the best in double, so it can confuse only distances within float rounding.
Nearest allNearest(const Points& points, Index count, const Progress& progress = {});

/// Finds approximate nearest neighbours: it takes 3 × `count` candidates from `reduced`, a lower-dimensional copy of
/// the points, and keeps the `count` that are nearest in the full space.
Nearest approximateNearest(const Points& points, const Matrix& reduced, Index count, const Progress& progress = {});

/// For each of the points `queries`, its `count` nearest among the points `references`, or all of those if there are
/// fewer. It is as exact as allNearest. A point that is in both lists is its own nearest.
Nearest nearestAmong(const Points& points, std::span<const int> queries, std::span<const int> references, Index count,
                     const Progress& progress = {});

/// Returns the Euclidean distance from `vector` to each point, computed in double.
std::vector<double> distancesFrom(const Points& points, const float* vector, const Progress& progress = {});

} // namespace phrasescope
