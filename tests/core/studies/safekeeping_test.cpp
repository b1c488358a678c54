#include "core/exchange/sentence_vectors.h"
#include "core/formats/io/input_file.h"
#include "core/inspect/new_texts.h"
#include "core/store/benchmark_store.h"
#include "core/store/edit_store.h"
#include "core/store/fit_store.h"
#include "core/store/schema.h"
#include "core/store/upkeep.h"
#include "tests/support/toy_project.h"

#include "core/store/figure_store.h"
#include "core/studies/edits.h"
#include <future>

using namespace phrasescope;
namespace fs = std::filesystem;

namespace {

std::string storedProject(std::size_t format) {
    return std::string(
        openFile(fs::path(PROJECTS) / ("format-" + std::to_string(format) + ".phrasescope.gz")).take(1U << 24U));
}

std::int64_t rowsIn(const Project& project, const std::string& table) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement count = project.query(("SELECT count(*) FROM " + table).c_str());
    return count.next() ? count.integer(0) : -1;
}

DatasetInfo add(ToyProject& toy, int rows) {
    return addImport(toy.pipeline.project(), readImport({toy.scratch.write("more.json", toyRows(rows))}));
}

/// What tests/projects/README.md says that each has.
void checkStoredProject(Pipeline& pipeline) {
    const DatasetInfo dataset = findDataset(pipeline.project(), "notes");
    QCOMPARE(dataset.rowsWithMentions, 20);
    QCOMPARE(pipeline.dataset(dataset)->digest(), dataset.digest);
    // Nothing is computed again: every key is what it was.
    const std::vector<Space> spaces = runStudy(pipeline, dataset, {parseMethods("mean,dct:k=3"), {kSentence, kSpan}},
                                               {}, [] { throw std::logic_error("a stored space was not recognised"); });
    const Space space = findSpace(spaces, "mean/span");
    VERIFY_NEAR(space.result.scores.at("inertia"), 13.6564, 1e-4);
    QCOMPARE(loadSpace(pipeline.project(), space).projection.x.size(), 20U);
    const std::int64_t graphs = rowsIn(pipeline.project(), "graphs");
    QCOMPARE(analyseNetwork(pipeline, space, {{ThresholdRule::Kind::Quantile, 0.1}}).graph.size().edges, 19);
    QCOMPARE(rowsIn(pipeline.project(), "graphs"), graphs); // the stored graph was recognised
}

} // namespace

class SafekeepingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aProjectOfEveryFormatOpensWhole() {
        for (std::size_t format = 1; format <= migrations().size(); ++format) {
            const Scratch scratch;
            const std::string bytes = storedProject(format);
            fs::permissions(scratch.write("locked", bytes), fs::perms::owner_read);
            Pipeline locked(scratch / "locked");
            checkStoredProject(locked);
            QVERIFY(locked.project().readOnly() && readBytes(scratch / "locked") == bytes);

            Pipeline pipeline(scratch.write("p", bytes));
            checkStoredProject(pipeline);
            const bool old = format < migrations().size();
            QCOMPARE(readBytes(scratch / "p") != bytes, old);
            QCOMPARE(pipeline.project().upgradeNote().empty(), !old);
            if (old) {
                const Database backup(scratch / ("p.format-" + std::to_string(format) + ".bak"), false);
                Statement found = backup.query("SELECT user_version, count(*) FROM pragma_user_version, spaces");
                QVERIFY(found.next() && found.integer(0) == static_cast<std::int64_t>(format) && found.integer(1) >= 4);
            }
            const DatasetInfo dataset = findDataset(pipeline.project(), "notes");
            VERIFY_NEAR(
                runStudy(pipeline, dataset, {parseMethods("mean:starts=2"), {kSpan}})[0].result.scores.at("inertia"),
                15, 2);
            if (format >= 2) {
                const DatasetInfo placed = findDataset(pipeline.project(), "placed");
                QCOMPARE(pipeline.dataset(placed)->digest(), placed.digest);
                QCOMPARE(runStudy(pipeline, placed, {parseMethods("outside:clusters=1", {"outside"}), {kSpan}})[0]
                             .result.scores.at("inertia"),
                         8);
            }
            if (format >= 7) {
                const DatasetInfo grown = findDataset(pipeline.project(), "grown");
                QVERIFY(grown.batches.at(0).firstRow == 3 &&
                        pipeline.dataset(grown)->rows.at(3).text == "a late letter");
                QVERIFY(loadVerdicts(pipeline.project(), grown) == (std::map<int, Verdict>{{1, Verdict::Kept}}));
            }
            if (format >= 6) {
                const std::vector<Space> placed =
                    listSpaces(pipeline.project(), findDataset(pipeline.project(), "placed"));
                QCOMPARE(findSpace(placed, "mean/span").result.networkMemory, 64);
            }
            if (format >= 5) {
                QVERIFY(!findFigure(pipeline.project(), "live").pinned() &&
                        findFigure(pipeline.project(), "pinned").pinned());
                QVERIFY(loadFigureFile(pipeline.project(), "pinned", ".pdf").starts_with("%PDF"));
            }
            if (format >= 4) {
                const auto edited = pipeline.dataset(findDataset(pipeline.project(), "edited"));
                QVERIFY(edited->rows[0].label == "new" && edited->importedLabel(0) == 0 && edited->isExcluded(1));
            }
            if (format >= 3) {
                const Space s3e = findSpace(listSpaces(pipeline.project(), dataset), "s3e/span");
                QCOMPARE(s3e.recipe.keys().space, s3e.keys.space);
                QCOMPARE(loadFit(pipeline.project(), s3e.keys.projection).arrays.at("centres").rows(), 3);
                QCOMPARE(wordGroupsOf(pipeline, s3e).leaders.size(), 3U);
                const Benchmark result = listBenchmarks(pipeline.project()).at(0);
                QCOMPARE(loadScoredPairs(pipeline.project(), result).at(2).second, "a letter came");
            }
        }
    }

    static void aFormat5SpaceThatAwaitedItsNetworkGetsIt() {
        const Scratch scratch;
        Database(scratch.write("p", storedProject(5)), false)
            .execute("INSERT INTO scores SELECT min(id), 'wants_network', 1 FROM spaces");
        Pipeline pipeline(scratch / "p");
        const DatasetInfo dataset = findDataset(pipeline.project(), "notes");
        updateSpaces(pipeline, dataset);
        const std::vector<Space> spaces = listSpaces(pipeline.project(), dataset);
        QVERIFY(spaces.at(0).result.score("graph_mean_path") && !spaces.at(0).result.score("wants_network"));
        QVERIFY(!spaces.at(1).result.score("graph_density"));
    }

    static void aReadOnlyFileIsReadAndCopiedButNotChanged() {
        ToyProject toy;
        const Space space = toy.run("mean", "span")[0];
        const fs::path path = toy.pipeline.project().path();
        fs::permissions(path, fs::perms::owner_read);
        const std::string before = readBytes(path);
        Pipeline locked(path, Project::Open::OrCreate);
        QCOMPARE_GT(analyseNetwork(locked, space, {}).graph.size().edges, 0);
        VERIFY_ERROR(runStudy(locked, toy.dataset(), toy.study("dct", "span")),
                     "toy.phrasescope: the project is read-only");
        VERIFY_ERROR(deleteDataset(locked.project(), toy.dataset()), "read-only");
        VERIFY_ERROR(compact(locked.project()), "read-only");
        VERIFY_ERROR(locked.project().saveAs(toy.vectors), "never replaces");
        locked.project().saveAs(toy.scratch / "copy");
        QVERIFY(readBytes(path) == before);
        Pipeline copy(toy.scratch / "copy");
        QCOMPARE(runStudy(copy, toy.dataset(), toy.study("mean,dct", "span"))[0].result.scores, space.result.scores);
    }

    static void aDeletedProjectsJournalSpoilsNoNewOne() {
        ToyProject toy;
        {
            const Project old(toy.scratch / "old", Project::Open::OrCreate);
            old.execute("PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS SELECT zeroblob(500000)");
            fs::copy(toy.scratch / "old-journal", toy.scratch / "new-journal");
        }
        toy.pipeline.project().saveAs(toy.scratch / "new");
        QCOMPARE(rowsIn(Project(toy.scratch / "new"), "dataset_rows"), 150);
    }

    static void aDamagedFileIsRefusedUntouched() {
        ToyProject toy;
        toy.run("mean", "span");
        const std::string whole = readBytes(toy.pipeline.project().path());
        for (const std::string& bytes : {whole.substr(0, whole.size() / 2),
                                         std::string(whole).replace(whole.size() / 8192 * 4096, 4096, 4096, '\0')}) {
            VERIFY_ERROR(Project(toy.scratch.write("bad", bytes), Project::Open::OrCreate),
                         "bad: the project is damaged");
            QVERIFY(readBytes(toy.scratch / "bad") == bytes);
        }
    }

    static void aFullDiskUndoesOneStep() {
        ToyProject toy;
        toy.run("mean", "span");
        const Project& project = toy.pipeline.project();
        const std::string before = readBytes(project.path());
        project.execute("PRAGMA max_page_count = 1"); // which is then its present size
        VERIFY_ERROR(add(toy, 2000), "toy.phrasescope: the disk is full");
        QVERIFY(readBytes(project.path()) == before);
        project.execute("PRAGMA max_page_count = 100000");
        QCOMPARE(add(toy, 2000).rows, 2000);
    }

    static void deletingFreesWhatNothingElseNeeds() {
        ToyProject toy(toyRows(1500));
        Project& project = toy.pipeline.project();
        const std::vector<Space> spaces = toy.run("mean,mean:clusters=2,dct", "span");
        analyseNetwork(toy.pipeline, spaces[2], {});
        deleteSpace(project, spaces[0]);
        deleteSpace(project, spaces[2]);
        QCOMPARE(loadSpace(project, toy.spaces().at(0)).projection.x.size(), 1500U);
        for (const auto& [table, rows] :
             {std::pair("spaces", 1), {"projections", 1}, {"clusterings", 1}, {"graphs", 0}}) {
            QCOMPARE(rowsIn(project, table), rows);
        }
        const DatasetInfo other = add(toy, 30);
        deleteDataset(project, toy.dataset());
        for (const auto& [table, rows] :
             {std::pair("dataset_rows", 30), {"words", 0}, {"row_sets", 0}, {"scores", 0}}) {
            QCOMPARE(rowsIn(project, table), rows);
        }
        const std::vector<SizePart> before = sizeBreakdown(project);
        QCOMPARE(totalBytes(before), std::ssize(readBytes(project.path())));
        QCOMPARE_GT(before.back().bytes, totalBytes(before) / 2);
        compact(project);
        QCOMPARE_LE(std::ssize(readBytes(project.path())), totalBytes(before) - before.back().bytes);
        QCOMPARE(loadDataset(Project(project.path()), other).digest(), other.digest);
    }

    static void twoProgramsShareAFile() {
        ToyProject toy;
        const Study study = toy.study("mean,dct,gem", "sentence,span,spanBA1..3");
        const DatasetInfo dataset = toy.dataset();
        Pipeline second(toy.pipeline.project().path());
        auto other = std::async(std::launch::async, [&] { return runStudy(second, dataset, study); });
        const std::vector<Space> spaces = runStudy(toy.pipeline, dataset, study);
        QCOMPARE(other.get().back().result.scores, spaces.back().result.scores);
        QCOMPARE(toy.spaces().size(), 15U);

        // The new dataset gets the old one's id.
        deleteDataset(second.project(), dataset);
        QCOMPARE(add(toy, 30).id, dataset.id);
        VERIFY_ERROR(runStudy(toy.pipeline, dataset, study), "'toy' has been deleted meanwhile");
        QCOMPARE(rowsIn(second.project(), "spaces"), 0);
    }
};

QTEST_APPLESS_MAIN(SafekeepingTest)
#include "safekeeping_test.moc"
