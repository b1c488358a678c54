#pragma once

#include "core/base/progress.h"

#include <vector>

namespace phrasescope {

struct WeightedEdge {
    int from = 0;
    int to = 0;
    double weight = 1;
};

/// The community of each vertex of an undirected graph, numbered from 0, by the Louvain method (Blondel, Guillaume,
/// Lambiotte and Lefebvre, 2008). An edge that is listed twice counts twice.
std::vector<int> findCommunities(int vertices, std::vector<WeightedEdge> edges, const Progress& progress = {});

} // namespace phrasescope
