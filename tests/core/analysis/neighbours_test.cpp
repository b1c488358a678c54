#include "core/analysis/clustering/separation.h"
#include "core/analysis/projection/manifold.h"
#include "core/analysis/projection/pca.h"
#include "core/analysis/projection/placement.h"
#include "core/analysis/projection/plane.h"
#include "core/analysis/projection/repulsion.h"
#include "tests/support/clouds.h"
#include "tests/support/fixtures.h"

using namespace phrasescope;

class NeighboursTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theNearestAreThoseOfAPlainSearch() {
        for (const Index rows : {3, 1300, 2600}) { // one tile, two and three
            const Points points = makePoints(blobs(rows, 9, rows, 100));
            const Nearest nearest = allNearest(points, 7);
            QCOMPARE(nearest.points.cols(), std::min<Index>(7, rows - 1));
            for (Index point = 0; point < points.size(); point += 37) {
                std::vector<std::pair<double, int>> all;
                all.reserve(points.size());
                for (int other = 0; other < points.size(); ++other) {
                    all.emplace_back(plainSquaredDistance(points.point(point), points.point(other), 9), other);
                }
                std::ranges::sort(all);
                for (Index i = 0; i < nearest.points.cols(); ++i) {
                    QCOMPARE(nearest.points(point, i), all[i + 1].second);
                    VERIFY_NEAR(nearest.distances(point, i), std::sqrt(all[i + 1].first), 1e-6);
                }
            }
        }
    }

    static void theNearestAmongSomeAreThoseOfAPlainSearch() {
        Random random(2);
        const Points points =
            makePoints(Matrix::NullaryExpr(2600, 6, [&] { return static_cast<float>(random.normal()); }));
        std::vector<int> queries;
        std::vector<int> references;
        for (int point = 0; point < points.size(); ++point) {
            (point % 8 == 0 ? queries : references).push_back(point);
        }
        const Nearest nearest = nearestAmong(points, queries, references, 3);
        for (Index line = 0; line < std::ssize(queries); line += 9) {
            const std::vector<double> distances = distancesFrom(points, points.point(queries[line]));
            std::vector<int> sorted = references;
            std::ranges::sort(sorted, {}, [&](int point) { return distances[point]; });
            QVERIFY(std::ranges::equal(nearest.points.row(line), std::span(sorted).first(3)));
        }
        QCOMPARE(nearestAmong(points, queries, std::array{1, 2}, 3).points.cols(), 2);
    }

    static void aNewPointJoinsTheIslandOfMostOfItsNeighbours() {
        const Matrix places = (Matrix(5, 2) << 0, 0, 1, 0, 0, 1, 100, 100, 101, 100).finished();
        QCOMPARE_LT(placeAmong(places, Eigen::VectorXf::Ones(5)).norm(), 10);
        QVERIFY(placeAmong(places, (Eigen::VectorXf(5) << 1, 1, 1, 0, 1).finished()) == places.row(3));
    }

    static void theTreeRepelsAsAllPairsDo() {
        const Matrix places = blobs(700, 2, 1) * 20;
        const Repulsion repulsion = repulsionOf(places);
        Matrix forces = Matrix::Zero(700, 2);
        double total = -700;
        for (Index a = 0; a < 700; ++a) {
            for (Index b = 0; b < 700; ++b) {
                const float across = places(a, 0) - places(b, 0);
                const float up = places(a, 1) - places(b, 1);
                const float q = 1 / (1 + across * across + up * up);
                total += q;
                forces(a, 0) += q * q * across;
                forces(a, 1) += q * q * up;
            }
        }
        VERIFY_NEAR(repulsion.total / total, 1, 0.02);
        QVERIFY(repulsion.forces.isApprox(forces, 0.03F));
    }

    /// Eight groups at the corners of a simplex, which two principal components cannot keep apart.
    static void bothLayoutsPartGroupsWhateverTheThreads() {
        Random random(3);
        Matrix vectors(1200, 8);
        for (Index i = 0; i < vectors.size(); ++i) {
            vectors(i / 8, i % 8) = static_cast<float>(0.1 * random.normal() + (i / 8 % 8 == i % 8 ? 1 : 0));
        }
        const Points points = makePoints(vectors);
        const auto strays = [](const Matrix& places) {
            const Nearest nearest = allNearest(makePoints(places), 1);
            Index count = 0;
            for (Index point = 0; point < nearest.points.rows(); ++point) {
                count += nearest.points(point, 0) % 8 == point % 8 ? 0 : 1;
            }
            return count;
        };
        const Matrix start = principalComponents(points, 2).scores;
        QCOMPARE_GT(strays(start), 50);
        for (const auto& [layOut, count] : {std::pair(&umap, kUmapNeighbours), {&tsne, kTsneNeighbours}}) {
            const Nearest nearest = allNearest(points, count);
            setThreadCount(1);
            const Matrix alone = layOut(nearest, start, 5, {}, {});
            setThreadCount(0);
            QCOMPARE_LE(strays(alone), 2);
            QVERIFY(layOut(nearest, start, 5, {}, {}) == alone);
            const Points two = makePoints(start.topRows(2));
            const Matrix pair = layOut(allNearest(two, count), two.vectors, 5, {}, {});
            QVERIFY(pair.allFinite() && pair != layOut(allNearest(two, count), two.vectors, 6, {}, {}));
        }
    }

    /// By hand: the clusters are {0, 2} and {10, 14}.
    static void separationHasItsWorkedValues() {
        const Points points = makePoints(Matrix({{0, 0}, {2, 0}, {10, 0}, {14, 0}}));
        const std::vector clusters{0, 0, 1, 1};
        VERIFY_NEAR(silhouette(points, clusters, 0).value_or(9), (10.0 / 12 + 8.0 / 10 + 5.0 / 9 + 9.0 / 13) / 4,
                    1e-12);
        VERIFY_NEAR(daviesBouldin(points, clusters).value_or(9), 3.0 / 11, 1e-12);
        QVERIFY(!silhouette(points, std::vector(4, 0), 0) && !daviesBouldin(points, std::vector(4, 0)));
    }

    static void roughNeighboursAreExactWhereFewColumnsHoldNearlyAll() {
        Random random(2);
        Matrix vectors = Matrix::NullaryExpr(1500, 12, [&] { return static_cast<float>(random.normal()); });
        vectors.rightCols(8) *= 0.03F;
        const Points points = makePoints(vectors);
        const Nearest exact = allNearest(points, 5);
        QVERIFY(allNearest(makePoints(points.vectors.leftCols(4)), 5).points != exact.points);
        const Nearest rough = approximateNearest(points, points.vectors.leftCols(4), 5);
        QVERIFY(rough.points == exact.points && rough.distances == exact.distances);
    }

    static void evenPointsAndClumpsAreToldApart() {
        Random random(1);
        Projection even;
        Projection clumps;
        for (int i = 0; i < 4000; ++i) {
            even.x.push_back(static_cast<float>(random.uniform()));
            even.y.push_back(static_cast<float>(random.uniform()));
            clumps.x.push_back(static_cast<float>(random.normal() + 30 * (i % 2)));
            clumps.y.push_back(static_cast<float>(random.normal()));
        }
        VERIFY_NEAR(hopkins(even, 0).value_or(9), 0.5, 0.06);
        QCOMPARE_GT(hopkins(clumps, 0).value_or(0), 0.95);
        const std::vector<Segment> contours = densityContours(clumps.x, clumps.y);
        QVERIFY(contours.size() > 100);
        for (const Segment& segment : contours) { // 95% of a round normal cloud lie within 2.45
            VERIFY_NEAR(std::hypot(segment[0] - (segment[0] > 15 ? 30 : 0), segment[1]), 1.8, 1.5);
        }
    }

    static void aTurnedAndMirroredMapIsAlignedBack() {
        const Projection fixed = normalised({{0, 4, 1, 7}, {0, 1, 5, 2}});
        const Projection moved{{3, 5, 13, 7}, {1, 9, 3, 15}};
        const Projection back =
            procrustesAlign(normalised(moved), fixed, std::vector<std::pair<int, int>>{{0, 0}, {1, 1}, {2, 2}});
        VERIFY_NEAR(back.x[3], fixed.x[3], 1e-6);
        VERIFY_NEAR(back.y[3], fixed.y[3], 1e-6);
    }
};

QTEST_GUILESS_MAIN(NeighboursTest)
#include "neighbours_test.moc"
