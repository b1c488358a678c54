#include "core/exchange/import.h"
#include "core/store/write_observer.h"
#include "core/studies/edits.h"
#include "tests/support/fixtures.h"
#include "tests/ui/state/waiting.h"
#include "ui/state/app_state.h"

#include <QGuiApplication>
#include <QSettings>

#include <algorithm>
#include <numeric>
#include <thread>

using namespace phrasescope;

namespace {

/// Sees every write to a project. It counts those of the GUI thread, and can hold back those of computations.
struct WriteWatch {
    std::mutex mutex;
    std::thread::id guiThread;
    std::thread::id queueThread;
    int onGuiThread = 0;
    std::shared_ptr<Gate> computations;

    static WriteWatch& instance() {
        static WriteWatch watch;
        return watch;
    }

    static void observe(const Database&) {
        WriteWatch& watch = instance();
        std::unique_lock lock(watch.mutex);
        const std::shared_ptr<Gate> gate = watch.computations;
        if (std::this_thread::get_id() == watch.guiThread) {
            ++watch.onGuiThread;
        } else if (gate && std::this_thread::get_id() != watch.queueThread) {
            lock.unlock();
            gate->pass();
        }
    }
};

/// The window's state without the window, on a new project with 60 toy rows.
class Session {
public:
    Session() {
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, QString::fromStdString(scratch / "settings"));
        start();
        import("toy", 60, path());
        settle();
    }
    ~Session() { releaseComputations(); }
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    std::filesystem::path path() const { return scratch / "toy.phrasescope"; }
    Workspace& workspace() const { return state->workspace; }
    const Workspace::Contents& contents() const { return workspace().contents(); }
    void settle() const { waitUntilIdle(state->jobs); }

    void import(const std::string& name, int rows, const std::filesystem::path& project = {}) const {
        const Import read = readImport({scratch.write(name + ".json", toyRows(rows))}, {}, {});
        workspace().import(std::make_shared<const Import>(read), name, project);
    }

    Study study() const {
        return {parseMethods("mean,dct"), {kSentence, kSpan}, {}, {{scratch.write("words.txt", toyVectors())}}};
    }

    void exclude(int row) const {
        const auto work = [row](Pipeline& pipeline, const Progress&) {
            return makeEdit(pipeline, findDataset(pipeline.project(), "toy"), {Edit::Kind::Exclude, {row}, {}});
        };
        workspace().edit(work, {});
    }

    /// Blocks the write queue until `releaseQueue`, as a long import would.
    void holdQueue() {
        m_queue = std::make_shared<Gate>();
        workspace().change("Hold", [gate = m_queue](Pipeline&, const Progress&) {
            gate->pass();
            return std::string();
        });
    }
    void releaseQueue() { m_queue->open(); }

    /// Makes every computation wait before it writes, until `releaseComputations`.
    Gate& holdComputations() {
        WriteWatch& watch = WriteWatch::instance();
        state->jobs.enqueue("Find the queue's thread", [&watch, gate = m_computations](const Progress&) {
            const std::scoped_lock lock(watch.mutex);
            watch.queueThread = std::this_thread::get_id();
            watch.computations = gate;
            return JobRunner::Finish();
        });
        settle();
        return *m_computations;
    }
    void releaseComputations() { m_computations->open(); }

    /// Quits, starts again, and opens the project.
    void restart() {
        start();
        workspace().open(path());
        settle();
    }

    Scratch scratch;
    QStringList errors;
    std::unique_ptr<AppState> state;

private:
    void start() {
        state.reset();
        state = std::make_unique<AppState>();
        QObject::connect(&state->jobs, &JobRunner::failed, &state->jobs,
                         [this](const QString&, const QString& error) { errors << error; });
    }

    std::shared_ptr<Gate> m_queue;
    std::shared_ptr<Gate> m_computations = std::make_shared<Gate>();
};

/// Whether there are four spaces, all scored with the current labels on this many rows.
bool fullyScored(const Workspace::Contents& contents, std::int64_t rows) {
    const auto current = [&](const Space& space) { return !space.outdated && space.result.rows == rows; };
    return contents.spaces.size() == 4 && std::ranges::all_of(contents.spaces, current);
}

} // namespace

class WorkspaceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void initTestCase() {
        WriteWatch::instance().guiThread = std::this_thread::get_id();
        setWriteObserver(WriteWatch::observe);
    }

    static void cleanup() { QCOMPARE(std::exchange(WriteWatch::instance().onGuiThread, 0), 0); }

    static void aStudyIsRunExploredAndReopened() {
        Session session;
        session.workspace().run(session.study());
        session.settle();
        QVERIFY(fullyScored(session.contents(), 60));

        AppState& state = *session.state;
        state.selection.select(7);
        state.selection.setScore(findScore("purity"));
        state.network.require();
        session.settle();
        state.network.require();
        session.settle();
        QCOMPARE(state.insight.around().size(), 2U);
        QCOMPARE(state.network.networks().size(), 2U);

        session.restart();
        waitUntil([&] { return session.state->selection.selectedRow() == 7; });
        QCOMPARE(session.state->selection.score().name, "purity");
        QVERIFY(fullyScored(session.contents(), 60));
        QCOMPARE(session.errors, QStringList());
    }

    static void aLargeSelectionIsStoredWhenTheUserTurnsAway() {
        Session session;
        session.import("large", 25'000);
        session.settle();
        std::vector<int> rows(25'000);
        std::iota(rows.begin(), rows.end(), 0);
        session.state->selection.select(rows);
        Q_EMIT qGuiApp->applicationStateChanged(Qt::ApplicationInactive);
        session.settle();
        const ViewSettings stored =
            loadViewSettings(session.workspace().pipeline()->project(), session.contents().dataset);
        QVERIFY(stored.contains("selected"));
        QCOMPARE(std::ranges::count(stored.at("selected"), ' '), 25'000);
    }

    static void anEditDoesNotWaitForAStudy() {
        Session session;
        Gate& firstWrite = session.holdComputations();
        session.workspace().run(session.study());
        firstWrite.waitForArrivals();
        session.exclude(3);
        waitUntil([&] { return !session.workspace().editing(); });
        QVERIFY(session.workspace().studying() && session.contents().rows->isExcluded(3));

        session.releaseComputations();
        session.settle();
        QVERIFY(fullyScored(session.contents(), 59));
        QCOMPARE(session.errors, QStringList());
    }

    static void aStudyThatReplacesOutdatedSpacesSurvivesAnEdit() {
        Session session;
        Study study = session.study();
        study.methods.pop_back();
        session.workspace().run(study);
        session.settle();
        // Unlike `edit`, `change` leaves the spaces outdated.
        session.workspace().change("Exclude", [](Pipeline& pipeline, const Progress&) {
            return makeEdit(pipeline, findDataset(pipeline.project(), "toy"), {Edit::Kind::Exclude, {1}, {}});
        });
        Gate& firstWrite = session.holdComputations();
        QVERIFY(session.contents().spaces.at(0).outdated);

        session.workspace().run(session.study());
        firstWrite.waitForArrivals();
        session.workspace().change("Exclude", [](Pipeline& pipeline, const Progress&) {
            return makeEdit(pipeline, findDataset(pipeline.project(), "toy"), {Edit::Kind::Exclude, {2}, {}});
        });
        waitUntil([&] { return session.contents().rows->isExcluded(2); });
        session.releaseComputations();
        session.settle();
        QCOMPARE(session.errors, QStringList());
        QVERIFY(fullyScored(session.contents(), 58));
    }

    static void aChangeDoesNotWaitForOtherComputations() {
        Gate gate;
        const Session session;
        session.workspace().compute("Report", [&gate](Pipeline&, const Progress& progress) {
            gate.pass(progress);
            return std::string();
        });
        session.exclude(3);
        waitUntil([&] { return !session.workspace().editing(); });
        QVERIFY(session.workspace().changing() && session.contents().rows->isExcluded(3));
    }

    static void changesAreMadeInTheOrderAsked() {
        Session session;
        session.holdQueue();
        session.exclude(1);
        session.exclude(2);
        session.workspace().edit(
            [](Pipeline& pipeline, const Progress&) {
                return undoEdit(pipeline.project(), findDataset(pipeline.project(), "toy"));
            },
            {});
        session.exclude(3);
        session.releaseQueue();
        session.settle();
        const Dataset& rows = *session.contents().rows;
        QVERIFY(rows.isExcluded(1) && !rows.isExcluded(2) && rows.isExcluded(3));
        QVERIFY(!session.workspace().changing());
        QCOMPARE(session.errors, QStringList());
    }

    static void saveAsAndOpenComeAfterPendingWrites() {
        Session session;
        session.holdQueue();
        session.exclude(1);
        session.workspace().remember("tab", "sweep");
        session.workspace().saveAs(session.scratch / "copy.phrasescope");
        session.exclude(2);
        session.workspace().open(session.path());
        session.releaseQueue();
        session.settle();
        QCOMPARE(session.workspace().pipeline()->project().path(), session.path());
        QVERIFY(session.contents().rows->isExcluded(1) && session.contents().rows->isExcluded(2));
        QCOMPARE(session.workspace().setting("tab"), "sweep");

        session.workspace().open(session.scratch / "copy.phrasescope");
        session.settle();
        QVERIFY(session.contents().rows->isExcluded(1) && !session.contents().rows->isExcluded(2));
        QCOMPARE(session.workspace().setting("tab"), "sweep");
    }

    static void settingsStillInTheQueueAreNotReadStale() {
        Session session;
        const std::int64_t first = session.contents().dataset.id;
        session.import("other", 30);
        session.settle();
        const std::int64_t second = session.contents().dataset.id;
        const auto select = [&](std::int64_t id) {
            session.workspace().selectDataset(id);
            waitUntil([&] { return session.contents().dataset.id == id; });
            return session.workspace().setting("tab");
        };
        session.holdQueue();
        session.workspace().remember("tab", "audit");
        const std::string inFirst = select(first);
        const std::string inSecond = select(second);
        session.releaseQueue();
        QCOMPARE(inFirst, "");
        QCOMPARE(inSecond, "audit");
    }

    static void quittingDuringAStudyLosesNoPendingWrite() {
        Session session;
        Study study = session.study();
        study.extractions = allExtractions(Profile::Default);
        session.workspace().run(study);
        session.holdQueue();
        session.exclude(5);
        session.workspace().remember("tab", "audit");
        session.releaseQueue();
        session.restart();
        QVERIFY(session.contents().rows->isExcluded(5));
        QCOMPARE(session.workspace().setting("tab"), "audit");
    }
};

QTEST_MAIN(WorkspaceTest)

#include "workspace_test.moc"
