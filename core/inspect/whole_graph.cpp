#include "core/inspect/whole_graph.h"

#include "core/analysis/graph/communities.h"
#include "core/analysis/graph/pair_sample.h"
#include "core/analysis/projection/manifold.h"
#include "core/base/text.h"
#include "core/inspect/map_layout.h"
#include "core/inspect/topic_names.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"

#include <map>

namespace phrasescope {
namespace {

/// The commonest of the values that are not negative, up to GraphGroups::kMostGroups, and the group of each row.
std::pair<std::vector<int>, RowGroups> commonestOf(const std::vector<int>& valueOfRow) {
    std::map<int, int> counts;
    for (const int value : valueOfRow) {
        counts[value] += value < 0 ? 0 : 1;
    }
    std::vector<int> values;
    for (const auto& [value, count] : counts) {
        if (count > 0) {
            values.push_back(value);
        }
    }
    std::ranges::stable_sort(values, std::greater(), [&](int value) { return counts[value]; });
    values.resize(std::min<std::size_t>(values.size(), GraphGroups::kMostGroups));
    RowGroups groups{static_cast<int>(values.size())};
    std::map<int, int> groupOfValue;
    for (int group = 0; group < groups.count; ++group) {
        groupOfValue[values[group]] = group;
    }
    std::ranges::transform(valueOfRow, std::back_inserter(groups.ofRow),
                           [&](int value) { return groupOfValue.try_emplace(value, groups.count).first->second; });
    return {values, groups};
}

RowGroups communitiesOf(const Points& points, const Nearest& nearest, const Progress& progress) {
    std::vector<WeightedEdge> edges;
    for (int point = 0; point < points.size(); ++point) {
        for (const int other : nearest.points.row(point)) {
            edges.push_back({point, other});
        }
    }
    const std::vector<int> ofPoint = findCommunities(static_cast<int>(points.size()), std::move(edges), progress);
    std::vector<int> ofRow;
    std::ranges::transform(points.pointOfRow, std::back_inserter(ofRow), [&](int point) { return ofPoint[point]; });
    RowGroups largest = commonestOf(ofRow).second;
    const Matrix centres = topicCentres(points, largest.ofRow, largest.count + 1).topRows(largest.count);
    for (Index row = 0; row < points.rows(); ++row) {
        if (largest.ofRow[row] == largest.count) {
            progress.check();
            (centres.rowwise() - points.vectors.row(points.pointOfRow[row]))
                .rowwise()
                .squaredNorm()
                .minCoeff(&largest.ofRow[row]);
        }
    }
    return commonestOf(largest.ofRow).second;
}

GraphGroups findGraphGroups(Pipeline& pipeline, const Space& space, const Progress& progress) {
    GraphGroups groups;
    groups.rowSet = loadSpace(pipeline.project(), space).rowSet;
    const auto vectors = pipeline.vectors(space.recipe, progress.part(0, 0.2));
    groups.nearest = umapNeighbours(pipeline, space, kUmapNeighbours, progress.part(0.2, 0.8));
    progress.begin("Finding the communities of " + plainName(space.recipe));
    groups.divisions.resize(2);
    const RowGroups& communities = groups.divisions[GraphGroups::Communities] =
        communitiesOf(vectors->points, *groups.nearest, progress.silent());
    std::tie(groups.labels, groups.divisions[GraphGroups::Labels]) = commonestOf(groups.rowSet.labels);
    groups.communityNames.resize(communities.count);
    nameTopics(pipeline, space, communities.ofRow, groups.communityNames, progress.part(0.8, 1));
    groups.nearestGraph = summariseNearestGraph(vectors->points, *groups.nearest, groups.divisions);
    return groups;
}

std::string graphKeyOf(const Space& space) {
    return formatted("{} {}", space.recipe.dataset.id, space.keys.space);
}

} // namespace

std::shared_ptr<const GraphGroups> graphGroupsOf(Pipeline& pipeline, const Space& space, const Progress& progress) {
    return pipeline.cache().get<GraphGroups>(
        graphKeyOf(space), progress, [&] { return findGraphGroups(pipeline, space, progress); },
        [](const GraphGroups& groups) {
            return 4 * bytesIn(groups.rowSet.rows) + groups.nearest->bytes() + groups.nearestGraph.bytes();
        });
}

std::span<const double> thresholdSteps() {
    static constexpr auto kShares = std::to_array({0.00001,
                                                   0.00002,
                                                   0.00003,
                                                   0.00005,
                                                   0.00007,
                                                   0.0001,
                                                   0.00015,
                                                   0.0002,
                                                   0.0003,
                                                   0.0005,
                                                   0.0007,
                                                   0.001,
                                                   0.0015,
                                                   0.002,
                                                   0.003,
                                                   0.005,
                                                   0.007,
                                                   0.01,
                                                   kPaperSentenceQuantile,
                                                   kPaperSpanQuantile,
                                                   0.02,
                                                   0.03,
                                                   0.05,
                                                   0.1,
                                                   0.2,
                                                   0.35,
                                                   0.5});
    return kShares;
}

ThresholdGraph thresholdGraphOf(Pipeline& pipeline, const Space& space, const ThresholdRule& rule,
                                const Progress& progress) {
    rule.check();
    const auto groups = graphGroupsOf(pipeline, space, progress.part(0, 0.2));
    const auto pairs = pipeline.pairs(space.recipe, progress.silent());
    const auto points = [&] { return pipeline.vectors(space.recipe, progress.silent()); };
    const std::optional<double> quick = rule.quickThreshold(*pairs);
    const double wanted =
        quick ? *quick : sameLabelMeanDistance(points()->points, groups->rowSet.labels, progress.silent());
    // The dense graphs take several times as long, so they wait until one is wanted.
    constexpr double kSparse = 0.05;
    std::vector<double> thresholds;
    for (const double share : thresholdSteps()) {
        if ((share <= kSparse) == (wanted <= pairs->quantile(kSparse))) {
            thresholds.push_back(pairs->quantile(share));
        }
    }
    if (std::ranges::count(thresholds, wanted) == 0) {
        thresholds = {wanted};
    }
    const auto summarise = [&] {
        progress.begin("Measuring all pairs of rows in " + plainName(space.recipe));
        return summariseThresholdGraphs(points()->points, thresholds, groups->divisions, progress.part(0.2, 1));
    };
    const auto all = pipeline.cache().get<std::vector<GraphSummary>>(
        formatted("{} {} {}", graphKeyOf(space), thresholds.size(), thresholds[0]), progress, summarise,
        [](const std::vector<GraphSummary>& summaries) { return summaries.size() * summaries[0].bytes(); });
    return {wanted, all->at(std::ranges::find(thresholds, wanted) - thresholds.begin())};
}

} // namespace phrasescope
