#include "core/study/network.h"

#include "core/base/checksum.h"
#include "core/store/graph_store.h"
#include "core/study/space_vectors.h"

#include <format>

namespace phrasescope {

ThresholdRule defaultThresholdRule(const Recipe& recipe) {
    if (recipe.method.profile() == Profile::Default) {
        return {ThresholdRule::Kind::SameLabelMean, 0};
    }
    return {ThresholdRule::Kind::Quantile,
            recipe.extraction == kSentence ? kPaperSentenceQuantile : kPaperSpanQuantile};
}

Graph spaceGraph(Pipeline& pipeline, const Space& space, ThresholdRule rule, const Progress& progress) {
    rule.check();
    requireUsable(space);
    const Recipe& recipe = space.recipe;
    const std::string key = checksum(std::format("graph {} {} {} {} {}", recipe.vectorsKey(), space.keys.rowSet,
                                                 static_cast<int>(rule.kind), rule.value, recipe.seed()));
    if (auto stored = loadGraph(pipeline.project(), key, space.result.rows)) {
        return std::move(*stored);
    }

    progress.begin("Embedding " + space.name());
    const auto vectors = pipeline.vectors(recipe, progress.part(0, 0.2));
    progress.begin("Joining the rows of " + space.name());
    const double threshold = findThreshold(vectors->points, pipeline.texts(recipe)->rowSet.labels, rule, recipe.seed(),
                                           progress.part(0.2, 0.35));
    Graph graph = buildGraph(vectors->points, threshold, progress.part(0.35, 1));
    if (!pipeline.project().readOnly()) {
        saveGraph(pipeline.project(), key, graph);
    }
    return graph;
}

std::vector<Network> hubNetworks(Pipeline& pipeline, const std::vector<Space>& spaces, ThresholdRule rule,
                                 const Progress& progress) {
    constexpr int kHubs = 2;
    constexpr int kNeighbours = 20;
    std::vector<Network> networks;
    for (const Space& space : spaces) {
        const Progress part = progress.nth(networks.size(), spaces.size());
        const Recipe& recipe = space.recipe;
        Network network{rule,
                        loadSpace(pipeline.project(), space).rowSet,
                        spaceGraph(pipeline, space, rule, part.part(0, 0.95)),
                        {},
                        {}};
        const std::vector<int> hubs = findHubs(network.graph, kHubs, recipe.seed());
        network.neighbourhood = sampleNeighbourhood(pipeline.vectors(recipe, part.part(0.95, 1))->points,
                                                    network.graph.threshold, hubs, kNeighbours, recipe.seed());
        network.positions = layOut(network.neighbourhood, 2, part.silent());
        networks.push_back(std::move(network));
    }
    return networks;
}

} // namespace phrasescope
