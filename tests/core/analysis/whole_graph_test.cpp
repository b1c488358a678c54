#include "core/analysis/graph/communities.h"
#include "core/analysis/graph/graph_summary.h"
#include "tests/support/clouds.h"
#include "tests/support/fixtures.h"

#include <set>

using namespace phrasescope;

namespace {

RowGroups randomGroups(Index rows, int count, std::uint64_t seed) {
    RowGroups groups{count};
    Random random(seed);
    for (Index row = 0; row < rows; ++row) {
        groups.ofRow.push_back(static_cast<int>(random.below(count + 1)));
    }
    return groups;
}

/// By a loop over all pairs of rows. Its components are those of rows, each named by a point.
GraphSummary plainSummary(const Points& points, const RowGroups& groups,
                          const std::function<bool(Index, Index)>& joined) {
    GraphSummary summary{
        0, std::vector<int>(points.size()), {GraphSummary::Counts::Zero(groups.count + 1, groups.count + 1)}};
    std::iota(summary.componentOfPoint.begin(), summary.componentOfPoint.end(), 0);
    for (Index a = 0; a < points.rows(); ++a) {
        for (Index b = 0; b < a; ++b) {
            if (!joined(a, b)) {
                continue;
            }
            ++summary.edges;
            ++summary.among[0](groups.ofRow[a], groups.ofRow[b]);
            summary.among[0](groups.ofRow[b], groups.ofRow[a]) = summary.among[0](groups.ofRow[a], groups.ofRow[b]);
            const auto [low, high] = std::minmax(
                {summary.componentOfPoint[points.pointOfRow[a]], summary.componentOfPoint[points.pointOfRow[b]]});
            if (low != high) {
                std::ranges::replace(summary.componentOfPoint, high, low);
            }
        }
    }
    return summary;
}

bool areEqual(const GraphSummary& a, const GraphSummary& b) {
    return a.edges == b.edges && a.componentOfPoint == b.componentOfPoint && a.among[0] == b.among[0];
}

} // namespace

class WholeGraphTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void everyThresholdMatchesALoopOverAllPairs() {
        const Points points = makePoints(blobs(1400, 12, 3, 50));
        const RowGroups groups = randomGroups(points.rows(), 5, 1);
        // One threshold is exactly a pair's distance, which then has no edge.
        std::vector<double> thresholds{0, 1e-3, 0.1, 0.25, 0.4, points.distance(0, 1), 5};
        std::ranges::sort(thresholds);
        const std::vector<GraphSummary> summaries = summariseThresholdGraphs(points, thresholds, {groups});
        for (std::size_t step = 0; step < thresholds.size(); ++step) {
            QVERIFY2(areEqual(summaries[step],
                              plainSummary(points, groups,
                                           [&](Index a, Index b) { return points.distance(a, b) < thresholds[step]; })),
                     qPrintable(QString::number(thresholds[step])));
        }
    }

    static void theNearestGraphCountsEachEdgeOnce() {
        const Points points = makePoints(makePoints(blobs(300, 6, 4)).vectors);
        const RowGroups groups = randomGroups(points.rows(), 3, 2);
        const Nearest nearest = allNearest(points, 2);
        const auto lists = [&](Index a, Index b) {
            return (nearest.points.row(points.pointOfRow[a]).array() == points.pointOfRow[b]).any();
        };
        QVERIFY(areEqual(summariseNearestGraph(points, nearest, {groups}),
                         plainSummary(points, groups, [&](Index a, Index b) { return lists(a, b) || lists(b, a); })));
    }

    static void plantedCommunitiesAreFound() {
        constexpr int kVertices = 400;
        Random random(5);
        std::vector<WeightedEdge> edges;
        for (int a = 0; a < kVertices; ++a) {
            for (int b = 0; b < a; ++b) {
                if (random.uniform() < (a % 8 == b % 8 ? 0.35 : 0.01)) {
                    edges.push_back({a, b});
                }
            }
        }
        const std::vector<int> communities = findCommunities(kVertices + 1, edges);
        QCOMPARE(std::set(communities.begin(), communities.end()).size(), 9U); // the last vertex has no edge
        for (int vertex = 8; vertex < kVertices; ++vertex) {
            QCOMPARE(communities[vertex], communities[vertex % 8]);
        }
    }

    /// Blondel et al. (2008), section 2: on this ring the first pass finds the 30 cliques, and the second joins
    /// neighbours.
    static void aRingOfCliquesIsJoinedInPairs() {
        std::vector<WeightedEdge> edges;
        for (int vertex = 0; vertex < 150; ++vertex) {
            for (int other = vertex / 5 * 5; other < vertex; ++other) {
                edges.push_back({vertex, other});
            }
            if (vertex % 5 == 4) {
                edges.push_back({vertex, (vertex + 1) % 150});
            }
        }
        const std::vector<int> communities = findCommunities(150, edges);
        for (int vertex = 0; vertex < 150; ++vertex) {
            QCOMPARE(communities[vertex], communities[vertex - vertex % 5]);
        }
        const int count = std::ranges::max(communities) + 1;
        QVERIFY2(count >= 15 && count <= 20, qPrintable(QString::number(count)));
    }
};

QTEST_GUILESS_MAIN(WholeGraphTest)
#include "whole_graph_test.moc"
