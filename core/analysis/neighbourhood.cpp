#include "core/analysis/neighbourhood.h"

#include "core/analysis/points.h"
#include "core/base/random.h"

#include <algorithm>
#include <map>
#include <set>

namespace phrasescope {

std::vector<int> findHubs(const Graph& graph, int count, std::uint64_t seed) {
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(graph.degrees); ++row) {
        if (graph.degrees[row] > 0) {
            rows.push_back(row);
        }
    }
    rows = Random(seed).sample(rows, rows.size());
    std::ranges::stable_sort(rows, std::greater(), [&](int row) { return graph.degrees[row]; });
    rows.resize(std::min<std::size_t>(rows.size(), count));
    return rows;
}

Neighbourhood sampleNeighbourhood(const Points& points, double threshold, const std::vector<int>& hubs, int neighbours,
                                  std::uint64_t seed) {
    Neighbourhood result;
    std::map<int, int> vertexOfRow;
    std::set<std::pair<int, int>> edges;
    const auto joined = [&](int a, int b) { return a != b && points.distance(a, b) < threshold; };
    const auto addSubgraph = [&](const std::vector<int>& rows, bool areHubs) {
        for (const int row : rows) {
            if (vertexOfRow.emplace(row, static_cast<int>(result.vertices.size())).second) {
                result.vertices.push_back({row, areHubs});
            }
        }
        for (const int a : rows) {
            for (const int b : rows) {
                if (vertexOfRow[a] < vertexOfRow[b] && joined(a, b)) {
                    edges.emplace(vertexOfRow[a], vertexOfRow[b]);
                }
            }
        }
    };
    addSubgraph(hubs, true);
    for (const int hub : hubs) {
        std::vector<int> near;
        for (int row = 0; row < points.rows(); ++row) {
            if (joined(hub, row)) {
                near.push_back(row);
            }
        }
        near = Random(seed, hub + 1).sample(std::move(near), neighbours);
        near.push_back(hub);
        addSubgraph(near, false);
    }
    result.edges.assign(edges.begin(), edges.end());
    return result;
}

} // namespace phrasescope
