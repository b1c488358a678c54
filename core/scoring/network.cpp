#include "core/scoring/network.h"

#include "core/base/checksum.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/spaces/executor.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"
#include "core/spaces/space_vectors.h"
#include "core/store/graph_store.h"

#include <algorithm>
#include <set>

namespace phrasescope {
namespace {

constexpr std::int64_t kMiB = std::int64_t{1} << 20U;

Graph graphOf(Pipeline& pipeline, const Network& network, const Points& points, std::int64_t memory,
              const Progress& progress) {
    Project& project = pipeline.project();
    const Space& space = network.space;
    const std::uint64_t seed = space.recipe.seed();
    const std::string key = checksum(formatted("graph {} {} {} {} {}", space.recipe.vectorsKey(), space.keys.rowSet,
                                               static_cast<int>(network.rule.kind), network.rule.value, seed));
    std::optional<Graph> stored = loadGraph(project, key, points.rows());
    if (stored && (stored->walked() || stored->maxDegree() == 0)) {
        return std::move(*stored);
    }

    const std::optional<double> known = stored ? stored->threshold : network.rule.quickThreshold(*network.pairs);
    const double thresholdShare = known ? 0 : 0.2;
    const double threshold =
        known ? *known : sameLabelMeanDistance(points, network.rowSet.labels, progress.part(0, thresholdShare));
    const std::int64_t edges = network.pairs->estimatedEdges(threshold);
    const GraphPlan plan(points, edges, memory * kMiB);
    if (!plan.walk) {
        progress.note(formatted("{}: paths and PageRank are left out: with about {} edges they need a memory budget of "
                                "{} MiB, and it is {}",
                                space.name(), withCommas(edges), chunkCount(plan.bytesForAll, kMiB), memory));
        if (stored) {
            return std::move(*stored);
        }
    }
    progress.begin(formatted("Finding about {} in {}", counted(edges, "edge"), plainName(space.recipe)));
    const GraphOptions options{threshold, plan.walk, plan.filter, seed};
    const Progress building = progress.part(thresholdShare, 1);
    Executor* executor = pipeline.executor();
    Graph graph = executor != nullptr ? executor->build(points, network.rowSet.labels, options, building)
                                      : buildGraph(points, network.rowSet.labels, options, building);
    if (!project.readOnly()) {
        saveGraph(project, key, space.keys.projection, graph);
    }
    return graph;
}

} // namespace

ThresholdRule defaultThresholdRule(const Recipe& recipe) {
    if (recipe.method.profile() == Profile::Default) {
        return {ThresholdRule::Kind::SameLabelMean, 0};
    }
    return {ThresholdRule::Kind::Quantile,
            recipe.extraction == kSentence ? kPaperSentenceQuantile : kPaperSpanQuantile};
}

std::vector<int> Network::leadingRows(std::size_t count) const {
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(firstTwin); ++row) {
        if (firstTwin[row] == row && graph.degrees[row] > 0) {
            rows.push_back(row);
        }
    }
    std::vector<int> ranked = graph.walked() ? rows : std::vector<int>();
    std::ranges::stable_sort(ranked, std::greater(), [&](int row) { return graph.pageRank[row]; });
    const std::set<int> topByPageRank(ranked.begin(), ranked.begin() + std::min(count, ranked.size()));
    std::ranges::stable_sort(rows, std::greater(), [&](int row) { return graph.degrees[row]; });
    rows.erase(std::remove_if(rows.begin() + std::min(count, rows.size()), rows.end(),
                              [&](int row) { return !topByPageRank.contains(row); }),
               rows.end());
    return rows;
}

Network analyseNetwork(Pipeline& pipeline, const Space& space, const NetworkOptions& options,
                       const Progress& progress) {
    options.rule.check();
    Network network{space, options.rule, loadSpace(pipeline.project(), space).rowSet, {}, {}, {}, {}};
    progress.begin("Embedding " + plainName(space.recipe));
    const auto vectors = pipeline.vectors(space.recipe, progress.part(0, 0.15));
    const Points& points = vectors->points;
    if (points.rows() != space.result.rows) {
        throw pipeline.project().damaged(space.name() + " does not fit its dataset");
    }
    progress.begin("Sampling the distances of " + plainName(space.recipe));
    network.pairs = pipeline.pairs(space.recipe, progress.part(0.15, 0.2));
    std::vector<int> firstRow(points.size(), -1);
    for (int row = 0; const int point : points.pointOfRow) {
        if (firstRow[point] < 0) {
            firstRow[point] = row;
        }
        network.firstTwin.push_back(firstRow[point]);
        network.twins.push_back(static_cast<int>(points.weights[point]));
        ++row;
    }
    network.graph = graphOf(pipeline, network, points, options.memory, progress.part(0.2, 1));
    return network;
}

Networks analyseNetworks(Pipeline& pipeline, const std::vector<Space>& spaces, const NetworkOptions& options,
                         const Progress& progress) {
    pipeline.cache().setWorkingSet(std::min<std::size_t>(spaces.size(), 2));
    Networks networks;
    for (const Space& space : spaces) {
        networks.push_back(std::make_shared<const Network>(
            analyseNetwork(pipeline, space, options, progress.nth(networks.size(), spaces.size()))));
    }
    return networks;
}

Scores networkScores(Pipeline& pipeline, const Space& space, std::int64_t memory, const Progress& progress) {
    const Graph graph = analyseNetwork(pipeline, space, {.memory = memory}, progress).graph;
    const GraphSize size = graph.size();
    const std::vector<GraphSize> components = graph.components();
    Scores scores{
        {"graph_density", size.density()},
        {"graph_components", components.size()},
        {"graph_max_degree", graph.maxDegree()},
        {"graph_largest_share", static_cast<double>(components.at(0).vertices) / static_cast<double>(size.vertices)}};
    if (const auto same = graph.sameLabelShare()) {
        scores["graph_same_label_share"] = *same;
    }
    if (graph.walked()) {
        scores["graph_mean_path"] = graph.paths.mean();
    }
    return scores;
}

void scoreNetwork(Pipeline& pipeline, const Space& space, std::int64_t memory, const Progress& progress) {
    addNetworkScores(pipeline.project(), space.recipe.dataset.id, space.keys.space,
                     networkScores(pipeline, space, memory, progress), memory);
}

} // namespace phrasescope
