#pragma once

#include "core/analysis/pair_index.h"

namespace phrasescope {

/// Takes the edges between two blocks of slots, `rowBlock` <= `columnBlock`. Each edge comes once.
/// The tiles of one `rowBlock` come in order on one thread; different ones come at the same time.
using EdgeSink = std::function<void(Index rowBlock, Index columnBlock, const EdgeTile& edges)>;

/// Finds every pair of points closer than `threshold`, exactly as Points::distance measures it, a tile at a time.
void sweepEdges(const Points& points, const PairIndex& index, double threshold, const Progress& progress,
                const EdgeSink& sink);

} // namespace phrasescope
