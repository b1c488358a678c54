#pragma once

#include "core/analysis/graph_layout.h"
#include "core/analysis/threshold.h"
#include "core/study/pipeline.h"
#include "core/study/space.h"

namespace phrasescope {

/// The rule that the space's profile implies: the same-label mean, or under `paper` the paper's own quantiles.
ThresholdRule defaultThresholdRule(const Recipe& recipe);

/// A space's similarity graph, from the project if it is there, and else computed and stored.
Graph spaceGraph(Pipeline& pipeline, const Space& space, ThresholdRule rule, const Progress& progress = {});

/// A graph with the part of it that is drawn.
struct Network {
    ThresholdRule rule;
    RowSet rowSet;
    Graph graph;
    Neighbourhood neighbourhood;
    std::vector<Position> positions; ///< of the neighbourhood's vertices
};

/// The paper's Figure 4: the two hubs, with 20 sampled neighbours each.
std::vector<Network> hubNetworks(Pipeline& pipeline, const std::vector<Space>& spaces, ThresholdRule rule,
                                 const Progress& progress = {});

} // namespace phrasescope
