#include "core/analysis/graph/communities.h"

#include "core/base/random.h"

#include <Eigen/SparseCore>
#include <numeric>

namespace phrasescope {
namespace {

using Adjacency = Eigen::SparseMatrix<double, Eigen::RowMajor>;

Adjacency adjacencyOf(int vertices, const std::vector<WeightedEdge>& edges) {
    std::vector<Eigen::Triplet<double>> entries;
    for (const auto& [from, to, weight] : edges) {
        entries.emplace_back(from, to, weight);
        entries.emplace_back(to, from, weight);
    }
    Adjacency adjacency(vertices, vertices);
    adjacency.setFromTriplets(entries.begin(), entries.end());
    return adjacency;
}

/// Moves each vertex to the neighbouring community that raises the modularity most, until none moves.
std::vector<int> moveVertices(const Adjacency& adjacency, const Progress& progress) {
    constexpr int kMostRounds = 32;
    const Eigen::VectorXd degrees = adjacency * Eigen::VectorXd::Ones(adjacency.cols());
    const double total = degrees.sum();
    Eigen::VectorXd degreeOfCommunity = degrees;
    std::vector<int> communities(adjacency.rows());
    std::iota(communities.begin(), communities.end(), 0);
    const std::vector<int> order = Random(0).sample(communities, adjacency.rows());
    std::vector<double> links(communities.size());
    std::vector<int> linked;
    bool moved = total > 0;
    for (int round = 0; round < kMostRounds && std::exchange(moved, false); ++round) {
        progress.check();
        for (const int vertex : order) {
            for (Adjacency::InnerIterator edge(adjacency, vertex); edge; ++edge) {
                if (edge.index() != vertex) {
                    linked.push_back(communities[edge.index()]);
                    links[linked.back()] += edge.value();
                }
            }
            const auto gain = [&](int community) {
                return links[community] - degreeOfCommunity[community] * degrees[vertex] / total;
            };
            int best = communities[vertex];
            degreeOfCommunity[best] -= degrees[vertex];
            for (const int community : linked) {
                best = gain(community) > gain(best) + 1e-9 ? community : best;
            }
            degreeOfCommunity[best] += degrees[vertex];
            moved = std::exchange(communities[vertex], best) != best || moved;
            for (const int community : linked) {
                links[community] = 0;
            }
            linked.clear();
        }
    }
    return communities;
}

/// Numbers the communities from 0, and returns how many there are.
int renumber(std::vector<int>& communities) {
    std::vector<int> numbers(communities.size(), -1);
    int count = 0;
    for (int& community : communities) {
        numbers[community] = numbers[community] < 0 ? count++ : numbers[community];
        community = numbers[community];
    }
    return count;
}

} // namespace

std::vector<int> findCommunities(int vertices, std::vector<WeightedEdge> edges, const Progress& progress) {
    std::vector<int> communities(vertices);
    std::iota(communities.begin(), communities.end(), 0);
    // Each community becomes a vertex of the next graph.
    for (int count = vertices;;) {
        std::vector<int> joined = moveVertices(adjacencyOf(count, edges), progress);
        if (const int fewer = renumber(joined); std::exchange(count, fewer) == fewer) {
            return communities;
        }
        for (int& community : communities) {
            community = joined[community];
        }
        for (WeightedEdge& edge : edges) {
            edge = {joined[edge.from], joined[edge.to], edge.weight};
        }
    }
}

} // namespace phrasescope
