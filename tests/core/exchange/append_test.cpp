#include "core/analysis/vectors/nearest.h"
#include "core/inspect/map_layout.h"
#include "core/inspect/search.h"
#include "core/inspect/topic_edits.h"
#include "core/inspect/topics.h"
#include "core/spaces/space_vectors.h"
#include "tests/support/subject_project.h"
#include "tests/support/toy_project.h"
#include "tests/support/toy_transformer.h"

using namespace phrasescope;

namespace {

const MapLayout kUmap{MapLayout::Kind::Umap};

/// The rows of `toyRows(last)` from `first` on.
std::string laterToyRows(int first, int last) {
    return toyRows(last).substr(toyRows(first).size());
}

void appendTo(ToyProject& toy, const std::string& rows) {
    appendImport(toy.pipeline, toy.dataset(), readImport({toy.scratch.write("more.json", rows)}));
    updateSpaces(toy.pipeline, toy.dataset());
}

std::int64_t embeddedTexts(const Project& project) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement sum = project.query("SELECT total(length(texts)) / 4 FROM cached_vectors");
    return sum.next() ? sum.integer(0) : -1;
}

} // namespace

class AppendTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aBatchLeavesNumbersEditsNamesAndTheMapAlone() {
        SubjectProject project(SubjectRows().csv());
        makeEdit(project.pipeline, project.dataset(), {Edit::Kind::Relabel, {1}, "mine"});
        updateSpaces(project.pipeline, project.dataset());
        const auto found = topicsOf(project.pipeline, project.space());
        renameTopic(project.pipeline, project.space(), 0, found->levels[0].topics[found->levels[0].topicOfRow[0]].name,
                    "ports");
        const Projection before = layOutSpace(project.pipeline, project.space(), kUmap);
        const Space earlier = project.space();
        QCOMPARE(findRows(project.pipeline, project.dataset(), {.value = "harbour"}).size(), 60U);

        const BatchInfo batch =
            project.append("second.csv", SubjectRows{.count = 30, .first = 500, .labels = {{2, "tram"}}}.csv());
        QVERIFY(batch.firstRow == 180 && batch.rows == 30 && batch.name == "second.csv");
        const auto rows = project.pipeline.dataset(project.dataset());
        QVERIFY(rows->rows[1].label == "mine" && rows->rows[180].text == "to the Oslo harbour 500" &&
                rows->excluded.empty());
        QVERIFY(rows->labels == (std::vector<std::string>{"sea", "food", "rail", "mine", "tram"}) &&
                project.dataset().labelIds() == 5);
        QCOMPARE(findRows(project.pipeline, project.dataset(), {.value = "harbour"}).size(), 70U);
        const Space space = project.space();
        QVERIFY(space.id == earlier.id && !space.outdated && space.result.rows == 210);

        const Projection after = layOutSpace(project.pipeline, space, kUmap);
        QVERIFY(std::ranges::equal(before.x, std::span(after.x).first(180)) &&
                std::ranges::equal(before.y, std::span(after.y).first(180)));
        const Topics::Level level = topicsOf(project.pipeline, space)->levels[0];
        QCOMPARE(level.topics[level.topicOfRow[180]].name, "ports");
        for (int row = 180; row < 210; ++row) {
            const auto gap = [&](int other) {
                return std::hypot(after.x[row] - after.x[other], after.y[row] - after.y[other]);
            };
            QCOMPARE(std::ranges::min({0, 1, 2}, {}, gap), row % 3);
            QCOMPARE(level.topicOfRow[row], level.topicOfRow[row % 3]);
        }

        QCOMPARE(undoEdit(project.pipeline.project(), project.dataset()), "Undo: Add 30 rows from second.csv");
        updateSpaces(project.pipeline, project.dataset());
        QVERIFY(project.space().result.scores == earlier.result.scores);
        QVERIFY(layOutSpace(project.pipeline, project.space(), kUmap).x == before.x);
        // The undone rows are no obstacle to a corrected file.
        QCOMPARE(project.append("again.csv", SubjectRows{.count = 30, .first = 500}.csv()).firstRow, 210);
        QVERIFY(project.pipeline.dataset(project.dataset())->rows[212].label == "rail" &&
                project.space().result.rows == 210);
    }

    static void aJobThatBeganBeforeAnEditMixesNoRevisions() {
        SubjectProject project(SubjectRows().csv());
        const DatasetInfo stale = project.dataset();
        makeEdit(project.pipeline, stale, {Edit::Kind::Exclude, {0, 1, 2}});
        updateSpaces(project.pipeline, project.dataset());
        QCOMPARE(umapNeighbours(project.pipeline, project.space(), 5)->points.rows(), 177);
        const Space listed = listSpaces(project.pipeline.project(), stale).at(0);
        QCOMPARE(umapNeighbours(project.pipeline, listed, 5)->points.rows(),
                 project.pipeline.vectors(listed.recipe)->points.size());
        VERIFY_ERROR(topicsOf(project.pipeline, listed), "edited meanwhile");
    }

    static void aRefusedBatchChangesNothing() {
        SubjectProject project(SubjectRows().csv());
        const std::string second = SubjectRows{.count = 30, .first = 500}.csv();
        project.append("second.csv", second);
        const std::string bytes = readBytes(project.scratch / "p.phrasescope");
        VERIFY_ERROR(project.append("copy.csv", second),
                     "copy.csv: 'first' already has these rows, as rows 180 to 209, from second.csv");
        VERIFY_ERROR(project.append("copy.csv", SubjectRows().csv()), "as rows 0 to 179, from first.csv");
        VERIFY_ERROR(project.append("b.csv", "text,label,desk\nhello there,sea,web\n"),
                     "it lacks 'split', and the dataset lacks 'desk'");
        VERIFY_ERROR(project.append("b.csv", "text,label,split,file\nhello there,sea,test,a.txt\n"),
                     "the dataset lacks 'file'");
        VERIFY_ERROR(project.append("b.csv", "body,label,split\nhello there,sea,test\n"), "'text'");
        VERIFY_ERROR(project.append("b.csv", "text,split\nhello there,test\n"), "'label'");
        std::string narrow = "text,label,split,embedding\n";
        for (int row = 0; row < 3; ++row) {
            narrow += formatted(
                "hello {},sea,test,[0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 0.1 0.2 0.3 0.4 0.5 0.6 0.{}]\n", row, row);
        }
        VERIFY_ERROR(project.append("b.csv", narrow),
                     "the new vectors have 16 dimensions, and those of 'embedding' have 32");
        QVERIFY(readBytes(project.scratch / "p.phrasescope") == bytes);
    }

    static void columnsMayComeInAnyOrderAndLabelsMayLack() {
        ToyProject toy;
        addImport(toy.pipeline.project(),
                  readImport({toy.scratch.write(
                      "desks.csv", "text,label,desk,day\nw1 verb0,a,web,1\nw2 verb1,b,phone,2\nw3 verb1,b,web,3\n")}));
        const auto desks = [&] { return findDataset(toy.pipeline.project(), "desks"); };
        runStudy(toy.pipeline, desks(), toy.study("mean", "sentence"));
        const Import batch = readImport(
            {toy.scratch.write("b.csv", "day,desk,text\n4,post,w7 verb2\n")},
            batchReadOptions(loadViewSettings(toy.pipeline.project(), desks()), {.mapping = {.label = "none"}}));
        const DatasetInfo stale = desks();
        appendImport(toy.pipeline, stale, batch);
        VERIFY_ERROR(appendImport(toy.pipeline, stale, batch), "edited meanwhile");
        QCOMPARE(loadDataset(toy.pipeline.project(), stale).rows.size(), 3U);
        QVERIFY(toy.pipeline.dataset(desks())->rows[3].cells == (std::vector<std::string>{"post", "4"}));
        updateSpaces(toy.pipeline, desks());
        // The new row is in the space though it has no label, and the project has fetched the vectors of its words.
        const Space space = listSpaces(toy.pipeline.project(), desks()).at(0);
        QVERIFY(space.result.rows == 4 && space.result.score("known_words") == 1);
    }

    static void aMergedLabelIsMergedInTheBatchToo() {
        SubjectProject project(SubjectRows{.labels = {{1, "fod"}}}.csv());
        mergeLabels(project.pipeline, project.dataset(), {"rail"}, "sea");
        mergeLabels(project.pipeline, project.dataset(), {"fod"}, "food");
        makeEdit(project.pipeline, project.dataset(), {Edit::Kind::Relabel, {2, 5, 8, 11, 14, 17, 20, 23}, "food"});
        project.append("second.csv", SubjectRows{.count = 30, .first = 500, .labels = {{1, "fod"}}}.csv());
        const auto rows = project.pipeline.dataset(project.dataset());
        QVERIFY(rows->rowsLabelled("rail").empty() && rows->rowsLabelled("fod").empty() && rows->excluded.empty());
        QCOMPARE(rows->rowsLabelled("sea").size(), 132U);
        QCOMPARE(rows->labelName(rows->importedLabel(182)), "rail");
    }

    static void aGrownDatasetScoresAsOneThatWasImportedWhole() {
        ToyProject grown(toyRows(90));
        grown.run("mean,sif,gem", "sentence,span");
        appendTo(grown, laterToyRows(90, 120));
        ToyProject whole(toyRows(120));
        const std::vector<Space> expected = whole.run("mean,sif,gem", "sentence,span");
        for (std::size_t i = 0; i < expected.size(); ++i) {
            QVERIFY(grown.spaces().at(i).result.scores == expected[i].result.scores);
        }
    }

    static void vectorsFromAnotherFileCanBeExtended() {
        ToyProject toy(toyRows(30));
        const auto import = [&](int count, int factor) {
            std::string table;
            for (int row = 0; row < count; ++row) {
                table += formatted("{}\t{}\t1\n", row % 3 * factor, row);
            }
            return importSentenceVectors(toy.pipeline, toy.dataset(), {toy.scratch.write("v.tsv", table), "outside"});
        };
        const Space first = import(30, 50);
        appendTo(toy, laterToyRows(30, 36));
        QVERIFY(toy.spaces().at(0).outdated);
        VERIFY_ERROR(import(36, 40), "other vectors are already called");
        const Space second = import(36, 50);
        QVERIFY(second.id == first.id && second.result.rows == 36 && toy.spaces().size() == 1);
    }

    static void noTextIsEmbeddedTwice_data() {
        QTest::addColumn<bool>("withoutDigests");
        QTest::newRow("now") << false;
        QTest::newRow("cached before format 7") << true;
    }

    static void noTextIsEmbeddedTwice() {
        QFETCH(const bool, withoutDigests);
        ToyProject toy(toyRows(60));
        Project& project = toy.pipeline.project();
        const ToyTransformer model(toy.scratch, "toy-bert");
        const auto run = [&](const DatasetInfo& dataset, const char* method) {
            const Space space =
                runStudy(toy.pipeline, dataset, {parseMethods(method), {kSentence}, {{{"model", model.folder}}}}).at(0);
            if (withoutDigests) {
                const Transaction transaction(project, Transaction::Mode::Write);
                project.execute("UPDATE cached_vectors SET method = '', digests = x''");
                transaction.commit();
            }
            return toy.pipeline.vectors(space.recipe);
        };
        run(toy.dataset(), "sbert:sample=20");
        QCOMPARE(embeddedTexts(project), 20);
        const auto whole = run(toy.dataset(), "sbert");
        QCOMPARE(embeddedTexts(project), 60);
        const auto part = run(addSubset(toy.pipeline, toy.dataset(), {5, 7, 11, 50}, "part"), "sbert");
        QVERIFY(std::equal(part->points.row(3), part->points.row(3) + ToyTransformer::kWidth, whole->points.row(50)));
        run(addImport(project, readImport({toy.scratch.write("other.json", laterToyRows(40, 70))})),
            "sbert:unit-length");
        QCOMPARE(embeddedTexts(project), 70);
        appendTo(toy, laterToyRows(60, 80));
        QCOMPARE(embeddedTexts(project), 80);
        run(toy.dataset(), "bert"); // another method has other vectors
        QCOMPARE(embeddedTexts(project), 160);
    }
};

QTEST_APPLESS_MAIN(AppendTest)
#include "append_test.moc"
