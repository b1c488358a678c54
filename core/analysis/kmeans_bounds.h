#pragma once

#include "core/base/parallel.h"

#include <limits>
#include <span>
#include <vector>

// The inner loops of k-means: Elkan's (2003) triangle-inequality bounds behind a single gate like Hamerly's (2010).
// Bounds are stored relative to the centres' total drift so far, so one that is not consulted needs no update.
// They allow for float rounding, and a near tie is settled by exactSquaredDistance.
namespace phrasescope {

constexpr float kFar = std::numeric_limits<float>::infinity();

constexpr Index paddedClusters(Index clusters) {
    return chunkCount(clusters, 8) * 8;
}

struct Move {
    int point = 0;
    int from = -1;
    int to = 0;
};

/// One point in one start.
struct PointState {
    int cluster = -1;
    float gate = -kFar; ///< the point stays where it is until its cluster's gate drift reaches this
    float upper = kFar; ///< plus its centre's drift, bounds the distance to that centre
};

struct BoundsView {
    const float* points = nullptr;
    const float* centres = nullptr; ///< [start][cluster][dimension]
    Index dimensions = 0;
    Index clusters = 0;
    Index allStarts = 0;
    std::span<const int> starts;  ///< those still running
    PointState* states = nullptr; ///< [point][start]
    /// [point][start][padded cluster]. Less that centre's drift, bounds the distance to it. kFar for the point's own.
    float* lower = nullptr;
    const float* drift = nullptr;     ///< [start][padded cluster]: the length of each centre's path
    const float* gateDrift = nullptr; ///< the same, plus the longest step of each round
};

struct CentreProducts {
    const float* products = nullptr;      ///< [point - begin][running start][padded cluster]
    const float* pointLengths = nullptr;  ///< squared
    const float* centreLengths = nullptr; ///< squared; [running start][padded cluster]
};

/// Assigns points [begin, end) and sets their bounds afresh. `moves` has a list for each start.
void assignFromProducts(const BoundsView& view, const CentreProducts& products, Index begin, Index end,
                        std::vector<Move>* moves);

/// Assigns them by measuring only the distances that the bounds leave open.
void assignFromBounds(const BoundsView& view, Index begin, Index end, std::vector<Move>* moves);

} // namespace phrasescope
