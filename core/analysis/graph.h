#pragma once

#include "core/base/progress.h"

#include <cstdint>
#include <vector>

namespace phrasescope {

struct Points;

/// The size of a graph, or of a part of one.
struct GraphSize {
    std::int64_t vertices = 0;
    std::int64_t edges = 0;

    /// The share of the pairs of vertices that are edges; 0 if there is no pair.
    double density() const;

    bool operator==(const GraphSize&) const = default;
};

/// The graph that joins rows closer than a threshold. Only rows with an edge are vertices.
struct Graph {
    static constexpr int kIsolated = -1;

    double threshold = 0;
    std::vector<int> degrees;        ///< by row
    std::vector<int> componentOfRow; ///< numbered from 0, largest first; or kIsolated

    GraphSize size() const;
    std::vector<GraphSize> components() const;
    int maxDegree() const;

    bool operator==(const Graph&) const = default;
};

/// Exact, in memory that grows with the rows and not with the pairs.
Graph buildGraph(const Points& points, double threshold, const Progress& progress = {});

} // namespace phrasescope
