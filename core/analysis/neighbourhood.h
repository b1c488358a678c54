#pragma once

#include "core/analysis/graph.h"

#include <utility>

namespace phrasescope {

/// A small part of a graph, for drawing.
struct Neighbourhood {
    struct Vertex {
        int row = 0; ///< in the space
        bool hub = false;

        bool operator==(const Vertex&) const = default;
    };

    std::vector<Vertex> vertices;
    std::vector<std::pair<int, int>> edges; ///< places in `vertices`, the lower first; ascending

    GraphSize size() const { return {std::ssize(vertices), std::ssize(edges)}; }

    bool operator==(const Neighbourhood&) const = default;
};

/// The `count` rows of highest degree, ties at random. Fewer if the graph has fewer vertices.
std::vector<int> findHubs(const Graph& graph, int count, std::uint64_t seed);

/// The paper's Figure 4: for each hub, the subgraph on it and `neighbours` of its neighbours drawn at random.
/// Edges between two hubs' samples are left out, but those between hubs are kept.
Neighbourhood sampleNeighbourhood(const Points& points, double threshold, const std::vector<int>& hubs, int neighbours,
                                  std::uint64_t seed);

} // namespace phrasescope
