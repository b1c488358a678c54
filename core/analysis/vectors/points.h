#pragma once

#include "core/base/matrix.h"

#include <vector>

namespace phrasescope {

/// The vectors of a space. Rows with equal vectors share one point, which carries their number as its weight.
struct Points {
    Matrix vectors;              ///< the distinct vectors, one for each point
    std::vector<double> weights; ///< how many rows each point stands for
    std::vector<int> pointOfRow;

    /// The number of points, that is, of distinct vectors.
    Index size() const { return vectors.rows(); }
    /// The number of rows, including duplicates.
    Index rows() const { return std::ssize(pointOfRow); }
    Index dimensions() const { return vectors.cols(); }
    const float* point(Index index) const { return vectors.data() + index * dimensions(); }
    const float* row(Index index) const { return point(pointOfRow[index]); }

    /// The mean vector of the rows, so that each point counts by its weight.
    Eigen::RowVectorXd mean(const Progress& progress = {}) const;
    /// The Euclidean distance between two rows, in double.
    double distance(Index rowA, Index rowB) const;
};

/// The cosine of two vectors of this size, computed in double; 0 if either is zero.
double cosineOf(const float* a, const float* b, Index size);

/// Merges equal vectors into weighted points. Row i has the vector `vectorOfRow[i]`; if that list is empty, each vector
/// is one row.
Points makePoints(Matrix vectors, std::vector<int> vectorOfRow = {}, const Progress& progress = {});

} // namespace phrasescope
