#include "core/analysis/graph.h"

#include "core/analysis/edge_sweep.h"
#include "core/analysis/edge_tally.h"
#include "core/analysis/graph_walks.h"
#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/base/share.h"

#include <algorithm>
#include <numeric>

namespace phrasescope {
namespace {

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

void walk(Graph& graph, const EdgeStore& edges, const std::vector<int>& slotOfRow, std::uint64_t seed,
          const Progress& progress) {
    constexpr std::size_t kLeastSources = 50;
    std::vector<int> members;
    std::vector<int> rows(edges.slots());
    std::vector<int> degrees(edges.slots());
    for (int row = 0; row < std::ssize(slotOfRow); ++row) {
        if (graph.componentOfRow[row] == 0) {
            members.push_back(row);
            ++rows[slotOfRow[row]];
            degrees[slotOfRow[row]] = graph.degrees[row];
        }
    }
    if (members.empty()) {
        return;
    }
    graph.paths.sources = Random(seed).sample(members, std::max(kLeastSources, (members.size() + 999) / 1000));
    std::vector<int> sources = graph.paths.sources;
    for (int& source : sources) {
        source = slotOfRow[source];
    }
    graph.paths.hops = countHops(edges, rows, sources, progress.part(0, 0.3));
    const std::vector<double> ranks = pageRank(edges, rows, degrees, progress.part(0.3, 1));
    for (const int slot : slotOfRow) {
        graph.pageRank.push_back(ranks[slot]);
    }
}

} // namespace

double GraphSize::density() const {
    return share(edges, vertices * (vertices - 1) / 2);
}

std::int64_t PathLengths::count() const {
    return std::accumulate(hops.begin(), hops.end(), std::int64_t{0});
}

double PathLengths::mean() const {
    std::int64_t sum = 0;
    for (int length = 0; length <= longest(); ++length) {
        sum += length * hops[length];
    }
    return share(sum, count());
}

double PathLengths::shareUnder(int length) const {
    return share(std::accumulate(hops.begin(), hops.begin() + std::min(length, longest() + 1), std::int64_t{0}),
                 count());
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

std::optional<double> Graph::sameLabelShare() const {
    return labelledEdges > 0 ? std::optional(share(sameLabelEdges, labelledEdges)) : std::nullopt;
}

Graph buildGraph(const Points& points, std::span<const int> labels, const GraphOptions& options,
                 const Progress& progress) {
    const double swept = options.walk ? 0.7 : 1;
    const PairIndex index(points, options.filter, progress.part(0, 0.05));
    std::vector<int> slotOfPoint(points.size());
    for (int slot = 0; slot < points.size(); ++slot) {
        slotOfPoint[index.pointOfSlot[slot]] = slot;
    }
    std::vector<int> slotOfRow = points.pointOfRow;
    for (int& slot : slotOfRow) {
        slot = slotOfPoint[slot];
    }

    EdgeStore edges(index.blocks());
    EdgeTally tally(labels, slotOfRow, edges.slots());
    sweepEdges(points, index, options.threshold, progress.part(0.05, swept),
               [&](Index rowBlock, Index columnBlock, const EdgeTile& tile) {
                   tally.add(rowBlock, columnBlock, tile);
                   if (options.walk) {
                       edges.add(rowBlock, columnBlock, tile);
                   }
               });
    if (options.threshold > 0) {
        tally.addDuplicates();
    }

    Graph graph{options.threshold, {}, {}, tally.sameLabelEdges(), tally.labelledEdges()};
    for (const int slot : slotOfRow) {
        graph.degrees.push_back(tally.degree(slot));
        graph.componentOfRow.push_back(tally.degree(slot) > 0 ? tally.root(slot) : Graph::kIsolated);
    }
    numberBySize(graph.componentOfRow, points.size());
    if (options.walk) {
        walk(graph, edges, slotOfRow, options.seed, progress.part(swept, 1));
    }
    return graph;
}

GraphPlan::GraphPlan(const Points& points, std::int64_t estimatedEdges, std::int64_t budgetBytes) {
    constexpr std::int64_t kBytesByRow = 200; // the blocks' order and boxes, the tally and the result
    const std::int64_t least = points.rows() * kBytesByRow;
    const std::int64_t filtered = least + PairIndex::filterBytes(points);
    // The estimate is from a sample. This much more covers its error at any threshold, many times over.
    const std::int64_t edges = estimatedEdges + estimatedEdges / 20 + points.rows() * points.rows() / 10'000;
    bytesForAll = filtered + EdgeStore::bytesFor(points.size(), edges);
    if (least > budgetBytes) {
        throw Error(
            formatted("the graph needs a memory budget of at least {} MiB", chunkCount(least, Index{1} << 20U)));
    }
    filter = filtered <= budgetBytes;
    walk = bytesForAll <= budgetBytes;
}

} // namespace phrasescope
