#include "core/inspect/search.h"
#include "core/review/count_test.h"
#include "core/review/drift.h"
#include "core/review/results/duplicate_results.h"
#include "core/review/word_holds.h"
#include "tests/support/subject_project.h"
#include "tests/support/toy_project.h"

using namespace phrasescope;

/// Outliers, near-duplicates, drift, the words that hold a row, and the search by meaning.
class FindingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theFarthestRowsAreTheOutliers() {
        SubjectProject project(SubjectRows{.spreads = {{17, 3}, {40, 5}}}.csv());
        const ResultTable table = project.result("outliers:top=180").tables.at(0);
        QCOMPARE(columnIn(table, "row").first(2), (QStringList{"40", "17"}));
        QCOMPARE(columnIn(table, "outlier")[89], "1.00");
    }

    static void nearDuplicatesLeakDisagreeAndAreThinned() {
        // Rows 10 and 20 are in the test split. Row 32 has another label than the row that it copies.
        SubjectProject project(
            SubjectRows{.labels = {{32, "rail"}}, .copies = {{11, 10}, {12, 10}, {22, 21}, {32, 31}}}.csv());
        const Result all = project.result("duplicates");
        QCOMPARE(columnIn(all.tables.at(0), "row").first(3), (QStringList{"10", "11", "12"}));
        QVERIFY(all.figures == (Scores{{"groups", 3}, {"surplus_rows", 4}, {"leaks", 1}, {"conflicts", 1}}));
        QCOMPARE(columnIn(project.result("duplicates:only=leaks").tables[0], "split"),
                 (QStringList{"test", "train", "train"}));
        QCOMPARE(columnIn(project.result("duplicates:only=conflicts").tables[0], "row"), (QStringList{"31", "32"}));
        QCOMPARE(columnIn(project.result("duplicates:similarity=1").tables[0], "row"), (QStringList{"11", "12"}));
        QCOMPARE(columnIn(project.result("duplicates:only=leaks:prefer=train").tables[0], "keep"),
                 (QStringList{"no", "yes", "no"}));
        VERIFY_ERROR(project.result("duplicates:split=fold"), "has no column 'fold'; it has split");

        // An excluded row is never the one to keep, even while the space still has it.
        makeEdit(project.pipeline, project.dataset(), {Edit::Kind::Exclude, {10, 21}});
        QCOMPARE(surplusRows(project.result("duplicates")), (std::map<int, std::string>{{12, ""}}));
        undoEdit(project.pipeline.project(), project.dataset());

        QCOMPARE(decideRows(project.pipeline, project.dataset(), Verdict::Duplicate, surplusRows(all)),
                 "Exclude 3 near-duplicates");
        updateSpaces(project.pipeline, project.dataset());
        QCOMPARE(columnIn(project.result("duplicates").tables[0], "row"),
                 (QStringList{"31", "32"})); // for a person to settle
        QCOMPARE(project.result("review:decisions").summary,
                 "No row has been reviewed. Other edits: Exclude 3 near-duplicates.");
    }

    static void aSentenceWithOtherMentionsIsNoDuplicate() {
        ToyProject toy(toyRows(30) + coTypeLine("Name1 verb0 Name2 w1 Name3", "Name1", "Name2", "a") +
                       coTypeLine("Name1 verb0 Name2 w1 Name3", "Name1", "Name3", "b") +
                       coTypeLine("Name1 verb0 Name2 w1 Name3", "Name2", "Name1", "a"));
        toy.run("mean", "sentence");
        QCOMPARE(columnIn(computeResult(toy.pipeline, toy.dataset(), ResultRequest::parse("duplicates")).tables.at(0),
                          "row"),
                 (QStringList{"30", "32"}));
    }

    static void thePermutationTestHasFishersExactChance() {
        // Four of five rows against one of five. 52 of the 252 ways to choose a side are as uneven.
        const CountTest test = testCounts({0, 0, 0, 0, 1, 0, 1, 1, 1, 1}, 5, 0);
        VERIFY_NEAR(test.ofCell.at(0), 52.0 / 252, 0.03);
        VERIFY_NEAR(likelihoodRatio(4, 5, 5, 10), 2 * ((8 * std::log(1.6)) + (2 * std::log(0.4))), 1e-12);
    }

    static void driftIsQuietOnRandomHalvesAndFindsANewSubject() {
        SubjectProject project(SubjectRows{.count = 450}.csv());
        const std::vector<int> all = rowsMeant(project.pipeline, project.dataset(), "first.csv");
        QCOMPARE(all.size(), 450U);
        int alarms = 0;
        for (int seed = 0; seed < 30; ++seed) {
            const Drift drift = measureDrift(project.pipeline, project.space(), all, Random(seed).sample(all, 225));
            alarms += drift.pValue <= kDriftLevel ? 1 : 0;
            QCOMPARE_LT(drift.misfits.size(), 15U);
        }
        QCOMPARE_LE(alarms, 1);
        VERIFY_ERROR(project.result("drift"), "no batch has been added");
        VERIFY_ERROR(project.result("drift:after=0..2"), "each side needs 5 rows");
        VERIFY_ERROR(project.result("drift:after=nowhere"), "is no batch or named selection");

        project.append("second.csv", SubjectRows{.count = 80, .subjects = 4, .first = 1000}.csv());
        const Result result = project.result("drift");
        QCOMPARE_LE(result.figures.at("p_value"), kDriftLevel);
        QVERIFY2(result.summary.find("New subjects: 'solar panel' (20 rows)") != std::string::npos,
                 result.summary.c_str());
        QCOMPARE(columnIn(result.tables.at(1), "word").first(2), (QStringList{"solar", "panel"}));
        QCOMPARE(columnIn(result.tables.at(2), "text").filter("solar panel").size(), 20);

        const ResultTable topics = project.result("drift:after=label = sea:before=label = rail").tables.at(0);
        QVERIFY(columnIn(topics, "topic").first().contains("Oslo harbour") &&
                columnIn(topics, "topic").last().contains("night train"));
        QCOMPARE(columnIn(topics, "change"), (QStringList{"+100.0", "-100.0"}));
    }

    static void theVerbHoldsARowInItsCluster() {
        ToyProject toy(toyRows(150) + coTypeLine("Name1 w3 verb2 w5 Name21", "Name1", "Name21", "/toy/relation2"));
        const WordHolds holds = wordHoldsOf(toy.pipeline, toy.run("mean", "span").at(0), 150, false);
        QCOMPARE(std::ranges::max(holds.words, {}, &WordHolds::Word::hold).text, "verb2");
        for (const Space& space : toy.run("sif,dct,gem", "span")) {
            QCOMPARE(wordHoldsOf(toy.pipeline, space, 150, false).words.size(), 5U);
        }
        VERIFY_ERROR(wordHoldsOf(toy.pipeline, toy.spaces()[0], 151, false), "there is no row 151");
    }

    static void aSearchByMeaningRanksByCosine() {
        ToyProject toy(toyRows(30) + coTypeLine("Name1 w3 Name21", "Name1", "Name21", "a"));
        const Space space = toy.run("mean", "between").at(0);
        const std::vector<SimilarRow> found = findByMeaning(toy.pipeline, space, "verb1", 11);
        for (const SimilarRow& row : std::span(found).first(10)) {
            QCOMPARE(row.row % 3, 1);
            VERIFY_NEAR(row.similarity, 1, 1e-6);
        }
        QCOMPARE_LT(found.at(10).similarity, 0.9);
        VERIFY_ERROR(findByMeaning(toy.pipeline, space, "zzz", 3), "knows no word of 'zzz'");
    }
};

QTEST_APPLESS_MAIN(FindingsTest)
#include "findings_test.moc"
