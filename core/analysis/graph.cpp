#include "core/analysis/graph.h"

#include "core/analysis/edge_sweep.h"

#include <algorithm>
#include <atomic>
#include <numeric>

namespace phrasescope {
namespace {

constexpr Index kSide = EdgeTile::kSide;

/// Union-find that any number of threads may use at once. A set's root is its least member.
class DisjointSets {
public:
    explicit DisjointSets(Index size) : m_parents(size) { std::iota(m_parents.begin(), m_parents.end(), 0); }

    int root(int item) {
        for (int parent = m_parents[item]; parent != item; parent = m_parents[item]) {
            const int grandparent = m_parents[parent];
            if (grandparent != parent) {
                m_parents[item] = grandparent;
            }
            item = grandparent;
        }
        return item;
    }

    /// Returns the root of the union.
    int unite(int a, int b) {
        while (true) {
            const auto [low, high] = std::minmax({root(a), root(b)});
            int expected = high;
            if (low == high || m_parents[high].compare_exchange_strong(expected, low)) {
                return low;
            }
        }
    }

private:
    std::vector<std::atomic<int>> m_parents;
};

/// Degrees and components by slot, gathered from tiles on any thread.
struct Tally {
    Tally(const Points& points, const PairIndex& index)
        : weights(index.blocks() * kSide), degrees(weights.size()), sets(std::ssize(weights)) {
        std::ranges::transform(index.pointOfSlot, weights.begin(),
                               [&](int point) { return static_cast<int>(points.weights[point]); });
    }

    void add(Index rowBlock, Index columnBlock, const EdgeTile& edges) {
        const Index firstColumn = columnBlock * kSide;
        std::array<int, kSide> columnDegrees{};
        std::array<int, kSide> columnRoots{};
        for (Index column = 0; column < kSide; ++column) {
            columnRoots[column] = sets.root(static_cast<int>(firstColumn + column));
        }
        for (Index row = 0; row < kSide; ++row) {
            const auto slot = static_cast<int>(rowBlock * kSide + row);
            const int weight = weights[slot];
            int root = sets.root(slot);
            int degree = 0;
            edges.forEachIn(row, [&](Index column) {
                degree += weights[firstColumn + column];
                columnDegrees[column] += weight;
                if (columnRoots[column] != root) {
                    root = columnRoots[column] = sets.unite(root, columnRoots[column]);
                }
            });
            if (degree > 0) {
                degrees[slot] += degree;
            }
        }
        for (Index column = 0; column < kSide; ++column) {
            if (columnDegrees[column] > 0) {
                degrees[firstColumn + column] += columnDegrees[column];
            }
        }
    }

    std::vector<int> weights;
    std::vector<std::atomic<int>> degrees;
    DisjointSets sets;
};

/// Renumbers components by size, and equal ones by their first row.
void numberBySize(std::vector<int>& componentOfRow, Index roots) {
    std::vector<int> sizes(roots);
    std::vector<int> order;
    for (const int root : componentOfRow) {
        if (root != Graph::kIsolated && sizes[root]++ == 0) {
            order.push_back(root);
        }
    }
    std::ranges::stable_sort(order, std::greater(), [&](int root) { return sizes[root]; });
    std::vector<int> number(roots);
    for (int rank = 0; rank < std::ssize(order); ++rank) {
        number[order[rank]] = rank;
    }
    for (int& component : componentOfRow) {
        component = component == Graph::kIsolated ? component : number[component];
    }
}

} // namespace

double GraphSize::density() const {
    return vertices < 2 ? 0 : 2 * static_cast<double>(edges) / static_cast<double>(vertices * (vertices - 1));
}

GraphSize Graph::size() const {
    return {std::ssize(degrees) - std::ranges::count(degrees, 0),
            std::accumulate(degrees.begin(), degrees.end(), std::int64_t{0}) / 2};
}

std::vector<GraphSize> Graph::components() const {
    std::vector<GraphSize> sizes(degrees.empty() ? 0 : std::ranges::max(componentOfRow) + 1);
    for (std::size_t row = 0; row < degrees.size(); ++row) {
        if (componentOfRow[row] != kIsolated) {
            ++sizes[componentOfRow[row]].vertices;
            sizes[componentOfRow[row]].edges += degrees[row];
        }
    }
    for (GraphSize& component : sizes) {
        component.edges /= 2;
    }
    return sizes;
}

int Graph::maxDegree() const {
    return degrees.empty() ? 0 : std::ranges::max(degrees);
}

Graph buildGraph(const Points& points, double threshold, const Progress& progress) {
    const PairIndex index(points, progress.part(0, 0.05));
    Tally tally(points, index);
    sweepEdges(points, index, threshold, progress.part(0.05, 1), std::bind_front(&Tally::add, &tally));

    std::vector<int> slotOfPoint(points.size());
    for (int slot = 0; slot < points.size(); ++slot) {
        slotOfPoint[index.pointOfSlot[slot]] = slot;
    }
    Graph graph;
    graph.threshold = threshold;
    for (const int point : points.pointOfRow) {
        const int slot = slotOfPoint[point];
        const int twins = threshold > 0 ? tally.weights[slot] - 1 : 0;
        graph.degrees.push_back(tally.degrees[slot] + twins);
        graph.componentOfRow.push_back(graph.degrees.back() > 0 ? tally.sets.root(slot) : Graph::kIsolated);
    }
    numberBySize(graph.componentOfRow, points.size());
    return graph;
}

} // namespace phrasescope
