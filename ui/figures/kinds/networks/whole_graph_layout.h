#pragma once

#include "core/analysis/graph/graph_layout.h"
#include "core/inspect/whole_graph.h"

// Where the nodes of a whole graph go, and the rows of a node that is open.

namespace phrasescope {

/// For each group, the `count` others to which it has the most edges. Each pair is listed once, the lower first.
std::set<std::pair<int, int>> strongestLinks(const GraphSummary::Counts& among, int count);

/// Discs in a box that is kNodeAspect wide and 1 high, about the origin.
struct NodeLayout {
    std::vector<Position> positions;
    std::vector<double> radii; ///< the area of a disc is in proportion to its rows
};

/// Lays groups with these numbers of rows out by their strongest links, so that no two discs overlap.
NodeLayout layOutNodes(const GraphSummary::Counts& among, const std::vector<std::int64_t>& rows, int dimensions);

/// Moves all nodes but one to the rim of the box, each in its direction from that one, and makes them smaller.
void clearRoomAround(NodeLayout& layout, int opened);

/// The rows of a node that is open.
struct OpenedRows {
    static constexpr std::size_t kMostPoints = 1000;
    std::vector<int> indices;                 ///< a row index for each distinct vector, or for an even sample of them
    std::vector<Position> positions;          ///< within the room that `clearRoomAround` leaves
    std::vector<std::pair<int, int>> nearest; ///< each of them with its nearest few, as positions in `indices`
    std::size_t points = 0;                   ///< the number of distinct vectors that the node has
};

/// Lays the rows of a group out by UMAP and spreads them out, unless they are all the rows, with their third principal
/// component as the depth.
OpenedRows layOutRows(const Points& points, const RowGroups& groups, int group, const Progress& progress);

} // namespace phrasescope
