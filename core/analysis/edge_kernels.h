#pragma once

#include "core/analysis/edge_tile.h"

// The inner loops of the edge sweep.
namespace phrasescope {

/// What is known of the points of one block. A pair with product P is certainly no edge if P + r r' <= low + low',
/// and certainly one if P - r r' > high + high'.
struct BlockLimits {
    const float* remainders = nullptr;
    const float* low = nullptr;
    const float* high = nullptr;
};

/// Decides what it can of the pairs in `open` from a tile of `products`: clears them there, and adds the edges among
/// them to `edges`. Returns how many stay open.
Index decideByProducts(const float* products, const BlockLimits& rows, const BlockLimits& columns, EdgeTile& open,
                       EdgeTile& edges);

struct PairSource {
    const float* vectors = nullptr;
    Index dimensions = 0;
    const int* rowPoints = nullptr;
    const int* columnPoints = nullptr;
};

/// Measures each pair in `open`, and adds those closer than `threshold` to `edges`.
void decideByDistances(const PairSource& source, double threshold, const EdgeTile& open, EdgeTile& edges);

} // namespace phrasescope
