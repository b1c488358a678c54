#pragma once

#include "core/analysis/edge_tile.h"
#include "core/analysis/points.h"

namespace phrasescope {

/// The points of a space, arranged so that most pairs can be shown to be far apart without reading every dimension.
/// They are sorted into blocks of near ones; a point's place in that order is its slot. For the leading principal
/// coordinates p and the length r of all that is left of each, p·p' - r r' <= x·x' <= p·p' + r r'.
struct PairIndex {
    PairIndex(const Points& points, const Progress& progress);

    /// The slots are padded to whole blocks, with zeros.
    Index blocks() const { return chunkCount(std::ssize(pointOfSlot), EdgeTile::kSide); }
    /// A lower bound on the distance of any point of one block from any of another.
    double leastDistance(Index blockA, Index blockB) const;

    /// The next few principal coordinates, and the length of what remains after them.
    struct Stage {
        Matrix coordinates;
        Eigen::VectorXf remainders;
    };

    std::vector<int> pointOfSlot;
    Eigen::RowVectorXf centre;
    Eigen::VectorXd lengths; ///< squared distance from `centre`, by slot
    std::vector<Stage> stages;
    DoubleMatrix boxLow; ///< for each block, the corners of the box around its first coordinates and their remainder
    DoubleMatrix boxHigh;
};

} // namespace phrasescope
