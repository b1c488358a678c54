#pragma once

#include "core/analysis/vectors/nearest.h"
#include "core/analysis/vectors/points.h"

// A graph on a space's rows, without its edges: its components, and how many edges join each two groups of rows.

namespace phrasescope {

/// A division of the rows into groups.
struct RowGroups {
    int count = 0;
    std::vector<int> ofRow{}; ///< by row index; `count` for a row in no group
};

struct GraphSummary {
    using Counts = Eigen::Matrix<std::int64_t, Eigen::Dynamic, Eigen::Dynamic>;

    std::int64_t edges = 0;
    std::vector<int> componentOfPoint{}; ///< the lowest point of each point's component
    /// For each division, the number of edges between each two of its groups, and on the diagonal within each. The last
    /// row and column are those of the rows in no group.
    std::vector<Counts> among{};

    std::size_t bytes() const;
};

/// For each of the ascending `thresholds`, the graph that joins the rows that are closer. One pass over all pairs of
/// points serves them all. There may be up to 32.
std::vector<GraphSummary> summariseThresholdGraphs(const Points& points, const std::vector<double>& thresholds,
                                                   const std::vector<RowGroups>& divisions,
                                                   const Progress& progress = {});

/// The graph that joins each point to its nearest ones. A point counts as its first row.
GraphSummary summariseNearestGraph(const Points& points, const Nearest& nearest,
                                   const std::vector<RowGroups>& divisions);

} // namespace phrasescope
