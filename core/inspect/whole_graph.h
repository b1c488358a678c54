#pragma once

#include "core/analysis/graph/graph_summary.h"
#include "core/analysis/graph/threshold.h"
#include "core/spaces/space.h"

// A space's whole graph, as groups of rows and the edges between them. All results are cached in memory.

namespace phrasescope {

class Pipeline;

/// The two ways in which a graph's rows are grouped, each with the largest group first.
struct GraphGroups {
    /// Past this many, the smallest communities are joined to the nearest others, and the rarest labels are in no
    /// group.
    static constexpr int kMostGroups = 150;
    enum Division : std::uint8_t { Communities, Labels };

    RowSet rowSet;
    std::shared_ptr<const Nearest> nearest; ///< the neighbours of each point, as UMAP has them
    std::vector<RowGroups> divisions;       ///< by Division
    std::vector<std::string> communityNames;
    std::vector<int> labels; ///< the label of each group of Labels
    GraphSummary nearestGraph;
};

/// The communities are those of the graph of nearest neighbours, so they stay the same at every threshold.
std::shared_ptr<const GraphGroups> graphGroupsOf(Pipeline& pipeline, const Space& space, const Progress& progress = {});

/// The shares of all pairs whose graphs are computed together, so that going from one to another takes no time.
std::span<const double> thresholdSteps();

struct ThresholdGraph {
    double threshold = 0;
    GraphSummary summary;
};

/// The graph that `analyseNetwork` builds under the same rule, by the groups of `graphGroupsOf`.
ThresholdGraph thresholdGraphOf(Pipeline& pipeline, const Space& space, const ThresholdRule& rule,
                                const Progress& progress = {});

} // namespace phrasescope
