#include "core/evaluate/classifier.h"
#include "core/evaluate/folds.h"
#include "core/review/label_doubts.h"
#include "core/review/label_scores.h"
#include "core/review/space_labels.h"
#include "tests/support/subject_project.h"

#include <numeric>

using namespace phrasescope;

namespace {

Matrix noise(Index rows, Index columns) {
    Random random(3);
    return Matrix::NullaryExpr(rows, columns, [&] { return static_cast<float>(random.normal()); });
}

/// Rows that have no duplicates, whose labels go round.
LabelledRows rowsOf(const Points& points, int labels) {
    LabelledRows rows{&points, std::vector<int>(points.rows()), std::vector<int>(points.rows())};
    std::iota(rows.twins.begin(), rows.twins.end(), 0);
    std::ranges::transform(rows.twins, rows.labels.begin(), [&](int row) { return row % labels; });
    return rows;
}

} // namespace

class LabelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theWeightsAreAtTheOptimum() {
        for (const int classes : {2, 5}) {
            Trials trials{noise(300, 9), {}, classes, {{std::vector<int>(200), {}, {}}}, {3}};
            std::iota(trials.trials[0].train.begin(), trials.trials[0].train.end(), 0);
            trials.features.col(8).setOnes();
            for (int row = 0; row < 300; ++row) {
                trials.labels.push_back(row % classes);
                trials.features(row, row % classes) += 1;
            }
            const DoubleMatrix weights = logisticWeights(trials).at(0).cast<double>();
            DoubleMatrix gradient = weights / 3;
            gradient.col(8).setZero();
            for (int row = 0; row < 200; ++row) {
                const Eigen::RowVectorXd x = trials.features.row(row).cast<double>();
                Eigen::VectorXd error = (weights * x.transpose()).array().exp();
                error /= error.sum();
                error[trials.labels[row]] -= 1;
                gradient += error * x;
            }
            // Two classes share the weights of the second. At zero weights the gradient is about 50.
            QCOMPARE_LT(gradient.bottomRows(classes == 2 ? 1 : classes).norm(), 0.5);
        }
    }

    static void aRowsOwnLabelNeverReachesItsPrediction() {
        const Points points = makePoints(noise(200, 300)); // so many dimensions that any labels could be fitted
        LabelledRows rows = rowsOf(points, 4);
        const LabelPredictions predictions = predictLabels(rows, 7);
        QVERIFY(predictions.folds == stratifiedFolds(rows.labels, 5, 7));
        int right = 0;
        for (int row = 0; row < 200; ++row) {
            right += predictions.predicted(row) == rows.labels[row] ? 1 : 0;
        }
        QCOMPARE_LT(right, 75);

        std::ranges::fill(rows.labels, 0);
        VERIFY_ERROR(predictLabels(rows, 0), "two labels or more");
        const Points many = makePoints(noise(1001, 2));
        VERIFY_ERROR(predictLabels(rowsOf(many, 1001), 0), "1,001 labels, and at most 1,000");
    }

    static void duplicatesShareAFoldAndAPlaceInTheQueue() {
        Matrix vectors = noise(90, 8);
        for (int row = 0; row < 90; ++row) {
            vectors(row, row % 3) += 8;
        }
        std::vector<int> vectorOfRow(180);
        std::ranges::generate(vectorOfRow, [row = 0]() mutable { return row++ % 90; });
        const Points points = makePoints(vectors, vectorOfRow);
        LabelledRows rows = rowsOf(points, 3);
        rows.twins = vectorOfRow;
        rows.labels[3] = rows.labels[93] = 1; // both copies are wrong
        rows.labels[6] = 2;                   // one is
        const LabelPredictions predictions = predictLabels(rows, 0);
        QVERIFY(std::ranges::equal(std::span(predictions.folds).first(90), std::span(predictions.folds).last(90)));
        const auto doubted = [&] {
            std::vector<int> indices;
            for (const Proposal& proposal : proposeLabels(rows, predictions, false)) {
                if (proposal.strength > 0.7) {
                    indices.push_back(proposal.index);
                }
            }
            return indices;
        };
        QVERIFY(doubted() == (std::vector{3, 93, 6}) || doubted() == (std::vector{6, 3, 93}));
        const Witnesses witnesses = witnessesOf(rows, {3, 0});
        QCOMPARE(witnesses.votesAgainst, 0); // its own copy does not speak for it
        QCOMPARE_GE(witnesses.votesFor, 19);
        rows.severalLabels = true; // now row 6 may rightly have both labels
        QVERIFY(doubted() == (std::vector{3, 93}));
    }

    static void wrongLabelsComeFirstAndDecisionsAreRemembered() {
        SubjectProject project(SubjectRows{.labels = {{0, "food"}, {4, "rail"}, {8, "sea"}}}.csv());
        const ResultTable ranked = project.result("review:top=1000").tables.at(0);
        QCOMPARE(ranked.lines.size(), 180U);
        QStringList first = columnIn(ranked, "row").first(3);
        first.sort();
        QCOMPARE(first, (QStringList{"0", "4", "8"}));
        QCOMPARE(columnIn(ranked, "suggested")[columnIn(ranked, "row").indexOf("4")], "food");
        QVERIFY(columnIn(ranked, "doubt")[2].toDouble() > 0.8 && columnIn(ranked, "doubt")[3].toDouble() < 0.3);
        QCOMPARE(columnIn(ranked, "split").size(), 180);

        QCOMPARE(decideRows(project.pipeline, project.dataset(), Verdict::Accepted, {{0, "sea"}, {4, "food"}}),
                 "Relabel 2 rows as suggested");
        QCOMPARE(decideRows(project.pipeline, project.dataset(), Verdict::Kept, {{8, ""}}), "Keep row 8 unchanged");
        decideRows(project.pipeline, project.dataset(), Verdict::Excluded, {{9, ""}});
        QCOMPARE(project.result("review:top=1000").tables[0].lines.size(), 176U);
        QCOMPARE(columnIn(project.result("review:reviewed").tables[0], "row")[0], "8");
        const ResultTable decisions = project.result("review:decisions").tables.at(0);
        QCOMPARE(columnIn(decisions, "decision"),
                 (QStringList{"relabelled as suggested", "relabelled as suggested", "kept", "excluded"}));
        QCOMPARE(columnIn(decisions, "imported_label"), (QStringList{"food", "rail", "sea", "sea"}));
        QCOMPARE(columnIn(decisions, "label"), (QStringList{"sea", "food", "sea", "sea"}));
        decideRows(project.pipeline, project.dataset(), Verdict::Withdrawn, {{4, ""}, {9, ""}});
        QCOMPARE(columnIn(project.result("review:decisions").tables[0], "row"), (QStringList{"0", "8"}));
        QCOMPARE(columnIn(project.result("review").tables[0], "row")[0], "4");
        undoEdit(project.pipeline.project(), project.dataset());
        undoEdit(project.pipeline.project(), project.dataset());
        undoEdit(project.pipeline.project(), project.dataset());
        QCOMPARE(columnIn(project.result("review").tables[0], "row")[0], "8");
    }

    static void decisionsAndOtherEditsLeaveEachOtherAlone() {
        SubjectProject project(SubjectRows().csv());
        const auto isExcluded = [&](int row) { return project.pipeline.dataset(project.dataset())->isExcluded(row); };
        makeEdit(project.pipeline, project.dataset(), {Edit::Kind::Exclude, {1}});
        decideRows(project.pipeline, project.dataset(), Verdict::Excluded, {{2, ""}});
        decideRows(project.pipeline, project.dataset(), Verdict::Kept, {{0, ""}, {1, ""}, {2, ""}});
        QVERIFY(isExcluded(1) && !isExcluded(2));
        mergeLabels(project.pipeline, project.dataset(), {"sea"}, "rail");
        QVERIFY(project.result("review:decisions").summary.starts_with("Reviewed: 3 kept."));
    }

    static void aSpaceThatShufflesTheLabelsReviewsTheRealOnes() {
        SubjectProject project(SubjectRows().csv());
        Space shuffled = project.space();
        shuffled.recipe.method.options.values.at("shuffle-labels") = "true";
        QCOMPARE(predictSpaceLabels(project.pipeline, currentRecipe(shuffled, project.dataset())).rows.labels,
                 project.pipeline.dataset(project.dataset())->labelOfRow);
    }

    static void theEstimateFollowsTheShareOfWrongLabels() {
        for (const int every : {10, 20, 2000}) {
            SubjectRows rows{.count = 1500};
            for (int row = 1; row < rows.count; row += every) {
                rows.labels[row] = SubjectRows::kLabels.at((row + 1) % 3);
            }
            VERIFY_NEAR(SubjectProject(rows.csv()).result("review").figures.at("estimated_wrong"), 1500.0 / every,
                        1 + (600.0 / every));
        }
    }

    static void aFewLabelsGiveSuggestionsForAll() {
        SubjectRows rows;
        for (int row = 6; row < rows.count; ++row) {
            rows.labels[row] = "";
        }
        SubjectProject project(rows.csv());
        const ResultTable suggested = project.result("review:unlabelled:top=1000").tables.at(0);
        QCOMPARE(suggested.lines.size(), 174U);
        for (std::size_t line = 0; line < suggested.lines.size(); ++line) {
            QCOMPARE(suggested.printed(line, 2), SubjectRows::kLabels.at(suggested.rowsOfLine[line][0] % 3));
        }
    }

    static void eachLabelsScoresAreThoseOfItsCounts() {
        // Six rows about the sea are labelled "food", and are predicted as "sea".
        SubjectRows rows;
        for (int row = 0; row < 18; row += 3) {
            rows.labels[row] = "food";
        }
        SubjectProject project(rows.csv());
        const Result result = project.result("labels");
        const ResultTable& labels = result.tables.at(0);
        QCOMPARE(columnIn(labels, "label"), (QStringList{"sea", "food", "rail"}));
        QCOMPARE(columnIn(labels, "rows"), (QStringList{"54", "66", "60"}));
        QCOMPARE(columnIn(labels, "precision"), (QStringList{"0.90", "1.00", "1.00"}));
        QCOMPARE(columnIn(labels, "recall"), (QStringList{"1.00", "0.91", "1.00"}));
        QCOMPARE(columnIn(labels, "in_best_cluster"), (QStringList{"1.00", "0.91", "1.00"}));
        VERIFY_NEAR(std::get<double>(labels.lines[0][labels.columnOf("f1")]), 108.0 / 114, 1e-12);
        const ResultTable& confused = result.tables.at(1);
        QVERIFY(confused.lines.size() == 1 && confused.printed(0, 0) == "food" && confused.printed(0, 1) == "sea");
        QVERIFY(confused.rowsOfLine[0] == (std::vector{0, 3, 6, 9, 12, 15}));
        QCOMPARE(columnIn(project.result("labels:across:measure=recall").tables[0], "embedding/sentence"),
                 (QStringList{"0.91", "1.00", "1.00"}));
        VERIFY_ERROR(project.result("labels:across:gain"), "both the sentence and another extraction");
    }

    static void confusedLabelsEndUpSideBySide() {
        // A chain of confusions through the items in this order, and two items that nothing is confused with.
        const std::vector chain{5, 0, 7, 2, 8, 3, 1};
        Eigen::MatrixXd similarity = Eigen::MatrixXd::Zero(9, 9);
        for (std::size_t i = 1; i < chain.size(); ++i) {
            similarity(chain[i], chain[i - 1]) = similarity(chain[i - 1], chain[i]) = 1 + static_cast<double>(i % 3);
        }
        std::vector<int> order = linkageOrder(similarity);
        QCOMPARE(std::set(order.begin(), order.end()).size(), 9U);
        const bool forwards = !std::ranges::search(order, chain).empty();
        std::ranges::reverse(order);
        QVERIFY(forwards || !std::ranges::search(order, chain).empty());
    }
};

QTEST_APPLESS_MAIN(LabelsTest)
#include "labels_test.moc"
