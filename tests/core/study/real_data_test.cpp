#include "tests/support/toy_project.h"

using namespace phrasescope;

class RealDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() {
        if (!std::filesystem::exists(sharedData("relations/nyt"))) {
            QSKIP("the real data is not beside this checkout");
        }
    }

    static void nytTestFileHasItsPublishedCounts() {
        const Dataset dataset = readImport({sharedData("relations/nyt/cotype/test.json")}).dataset;
        QCOMPARE(dataset.rows.size(), 3880U);
        QCOMPARE(dataset.labelledRows(), 410);
        QCOMPARE(dataset.labels.size(), 12U);
        QCOMPARE(extractTexts(dataset, {.extraction = kSpan}).rowSet.rows.size(), 410U);
        for (const auto& [words, rows] : {std::pair(1, 213U), {2, 141U}, {3, 103U}, {5, 53U}, {10, 16U}, {20, 0U}}) {
            QCOMPARE(
                extractTexts(dataset, {{Extraction::Kind::Surroundings, words}, Profile::Paper}).rowSet.rows.size(),
                rows);
        }
    }

    // Computed with numpy and scikit-learn. `./run verify` has the whole table.
    static void pooledSpansHaveTheirReferenceScores() {
        const Scratch scratch;
        Pipeline pipeline(scratch / "nyt.phrasescope", Project::Open::OrCreate);
        const DatasetInfo dataset =
            addImport(pipeline.project(), readImport({sharedData("relations/nyt/nyt-pooled.json.gz")}));
        const Study study{
            parseMethods("gem:tokenizer=whitespace"), {kSpan}, {}, sharedData("vectors/glove.6B.100d.txt.gz")};
        const SpaceResult result = runStudy(pipeline, dataset, study).at(0).result;
        QCOMPARE(result.rows, 27028);
        VERIFY_NEAR(result.scores.at("spatial_histogram"), 3.311, 0.02);
        VERIFY_NEAR(result.scores.at("inertia") / 23'838'500, 1, 0.005);
        VERIFY_NEAR(result.scores.at("homogeneity"), 0.132, 0.03);
    }
};

QTEST_APPLESS_MAIN(RealDataTest)
#include "real_data_test.moc"
