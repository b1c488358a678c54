#include "tests/ui/window/driver.h"
#include "ui/views/maps/map_view.h"
#include "ui/views/rows/inspector.h"
#include "ui/views/rows/row_table.h"
#include "ui/views/scenes/graph_scene.h"
#include "ui/views/scores/sweep_view.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QMessageBox>
#include <QProgressBar>
#include <QTableWidget>
#include <QTextBlock>
#include <QThread>

using namespace phrasescope;

namespace {

/// The stretches of the inspector's text of the span that have a property.
QString markedText(const Inspector& inspector, QTextFormat::Property property) {
    const QTextBlock block = inspector.document()->find("Mean, span").block().next();
    QString marked;
    for (const auto& range : block.textFormats()) {
        marked += range.format.hasProperty(property) ? block.text().mid(range.start, range.length) : "";
    }
    return marked;
}

/// The titles of the boxes that an action raises, each given the same answer.
QStringList questionsOf(const Driver& driver, const QString& answer, const std::function<void()>& act) {
    act();
    QStringList titles;
    while (const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
        titles << box->windowTitle();
        driver.click(answer);
    }
    return titles;
}

} // namespace

class MainJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void fromImportToExportedFigures() {
        const Driver driver;
        const QAbstractItemModelTester tester(driver.window->findChild<RowTable*>("rows")->model());
        driver.setUpStudy(toyRows(150) +
                          coTypeLine("<i>w1</i> Name1 w2 w3 Name2 w4", "Name1", "Name2", "/toy/relation0") +
                          coTypeLine("w5 Name1", "Name1", "Absent", "/toy/relation0"));
        driver.click("dct");
        driver.click("spanBA3");
        driver.click("run");
        driver.settle();
        const Selection& selection = driver.state().selection;
        QVERIFY(driver.find<QLabel>("notice").text().contains("in 1 labelled row, a mention is not in the text"));
        QCOMPARE(driver.state().workspace.contents().spaces.size(), 6U);

        driver.openRows();
        // A click on the span map marks the row in the other map, the inspector and the table.
        auto& map = driver.find<MapView>();
        QCOMPARE(map.figure().panels[1].title, "Mean, span");
        const QImage before = map.grab(map.figureLayout().panels[0].plot.toRect()).toImage();
        Driver::clickAt(map, map.positionOf(1, 150).value_or(QPointF()));
        QCOMPARE(selection.selectedRow(), 150);
        QVERIFY(map.grab(map.figureLayout().panels[0].plot.toRect()).toImage() != before);
        QCOMPARE(driver.find<RowTable>().currentIndex().row(), 150);
        const auto& inspector = driver.find<Inspector>();
        QVERIFY(inspector.toPlainText().contains("<i>w1</i>"));
        QCOMPARE(markedText(inspector, QTextFormat::BackgroundBrush), "Name1 w2 w3 Name2");
        QCOMPARE(markedText(inspector, QTextFormat::TextUnderlineStyle), "Name1Name2");
        QVERIFY(!map.positionOf(1, 151) && map.positionOf(0, 151));

        // A click on a point of the sweep opens its space.
        driver.clickTab("sweep");
        driver.choose("score", "inertia");
        auto& sweep = driver.find<SweepView>();
        const Datum datum = std::get<ChartPlot>(sweep.figure().panels[0].plot).series[1].data[2];
        Driver::clickAt(sweep, sweep.figureLayout().panels[0].toFigure.map(QPointF(datum.x, datum.y)));
        driver.settle();
        QVERIFY(map.isVisible());
        QCOMPARE(map.figure().panels[1].title, "GEM, spanBA3");

        // A click on a hub in VTK selects its row.
        driver.clickTab("hubs");
        auto& scene = driver.find<GraphScene>();
        const Panel panel = driver.find<FigureView>().figure().panels[0];
        QVERIFY(panel.details.join(' ').contains("1.67% quantile"));
        const GraphPlot::Vertex hub = std::get<GraphPlot>(panel.plot).vertices[0];
        QCOMPARE(scene.grabFramebuffer().pixelColor(scene.vertexPoints()[0].toPoint()), hub.style.colour);
        Driver::clickAt(scene, scene.vertexPoints()[0]);
        QCOMPARE(selection.selectedRow(), hub.row);

        for (const auto& [tab, file, start] :
             {std::tuple("hubs", "hubs.svg", "<?xml"), {"sweep", "sweep.png", "\x89PNG"}, {"map", "map.pdf", "%PDF"}}) {
            driver.clickTab(tab);
            driver.click("export-figure");
            driver.click("export");
            driver.giveFile(driver.scratch / file);
            driver.click("close");
            driver.settle();
            QVERIFY2(readBytes(driver.scratch / file).starts_with(start), file);
        }
        QVERIFY(readBytes(driver.scratch / "hubs.svg").find(">relation1<") != std::string::npos);
    }

    static void mapPansZoomsAndFilters() {
        const Driver driver;
        driver.setUpStudy(toyRows(90));
        driver.click("run");
        driver.settle();
        auto& map = driver.find<MapView>();
        const auto position = [&](int row) { return map.positionOf(0, row).value_or(QPointF()); };
        const QPointF start = position(4);
        const double gap = QLineF(position(4), position(5)).length();
        QTest::mouseMove(driver.window->windowHandle(), map.mapTo(driver.window.get(), start.toPoint()));
        QCOMPARE(driver.state().selection.hoveredRow(), 4);
        Driver::drag(map, start, start + QPointF(30, -20));
        QCOMPARE_LT(QLineF(position(4), start + QPointF(30, -20)).length(), 0.01);
        QTest::wheelEvent(driver.window->windowHandle(), map.mapTo(driver.window.get(), position(4)), {0, 240});
        QCOMPARE_LT(QLineF(position(4), start + QPointF(30, -20)).length(), 0.5);
        VERIFY_NEAR(QLineF(position(4), position(5)).length() / gap, 1.25 * 1.25, 1e-6);
        driver.click("show-all");
        QCOMPARE(position(4), start);

        driver.clickMenu({"view", "side-panel"}); // the figure then has the legend
        driver.settle();
        Driver::clickAt(map, map.figureLayout().legend.at(0).center(), Qt::ShiftModifier);
        driver.clickMenu({"view", "side-panel"});
        driver.settle();
        QCOMPARE(driver.state().maps.hiddenLabels(), (std::set{kUnlabelled, 1, 2}));
        Driver::clickAt(map, start);
        QVERIFY(driver.state().selection.selectedRow() != 4);

        auto& grid = driver.find<QTableWidget>();
        Driver::clickAt(*grid.viewport(), grid.visualItemRect(grid.item(1, 1)).center());
        driver.choose("left-space", "gem/sentence");
        driver.settle();
        QCOMPARE(map.figure().panels[0].title + ", " + map.figure().panels[1].title, "GEM, sentence, DCT, span");
    }

    static void cancelKeepsWhatIsDoneAndRecentReopensIt() {
        const Driver driver;
        driver.setUpStudy(toyRows(12'000));
        driver.click("all-extractions");
        driver.click("run");
        const Workspace& workspace = driver.state().workspace;
        Driver::waitFor([&] { return driver.find<MapView>().hasContent(); }, "the first map");
        QVERIFY(workspace.studying());
        Driver::waitFor([&] { return driver.window->findChild<QProgressBar*>() != nullptr; }, "the study's progress");
        QTest::qWait(20); // for its line to be laid out
        driver.click("cancel");
        driver.settle();
        const std::size_t done = workspace.contents().spaces.size();
        QVERIFY(done > 0 && done < 126);

        driver.clickMenu({"file", "new-project"});
        driver.giveFile(driver.scratch / "other");
        driver.settle();
        QVERIFY(driver.window->windowTitle().startsWith("other.phrasescope"));
        QVERIFY(!driver.find<MapView>().hasContent());
        driver.clickMenu({"file", "open-recent", QString::fromStdString(driver.scratch / "toy")});
        driver.settle();
        QCOMPARE(workspace.contents().spaces.size(), done);
    }

    static void badFilesAreExplained() {
        const Driver driver;
        const auto complaint = [&] {
            driver.settle();
            const auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
            Driver::require(box != nullptr, "a message");
            const QString text = box->text();
            driver.click("OK");
            return text;
        };
        driver.chooseForImport(driver.scratch.write("broken.json", toyRows(2) + "{oops"));
        QVERIFY(driver.find<QLabel>("message").text().contains("broken.json, line 3"));
        driver.click("Cancel");
        driver.click("open-project");
        driver.giveFile(driver.scratch / "broken.json");
        QVERIFY(complaint().contains("not a Phrasescope project"));
    }

    static void sampleNeedsNoFileAndFollowsTheTheme() {
        const Driver driver;
        driver.clickMenu({"file", "open-the-sample"});
        Driver::waitFor([&] { return driver.state().selection.shownSpaces().size() == 2; }, "the sample's spaces");
        auto& map = driver.find<MapView>();
        Driver::waitFor([&] { return map.hasContent(); }, "the sample's map");
        QVERIFY(map.figure().note.contains("model-labelled") && map.figure().note.contains("learned from the text"));
        driver.clickMenu({"view", "theme", "dark"});
        QTRY_COMPARE(map.grab().toImage().pixelColor(1, 1), Theme::night().background);
        // The window now closes on a running study.
    }

    static void workInTheSampleIsNotLeftUnasked() {
        const Driver driver;
        const Workspace& workspace = driver.state().workspace;
        driver.clickMenu({"file", "open-the-sample"});
        Driver::waitFor([&] { return workspace.isSample() && driver.state().jobs.idle(); }, "the sample's study");
        QCOMPARE(questionsOf(driver, "No", [&] { driver.window->close(); }), QStringList());

        driver.window->show();
        driver.state().selection.select(0);
        driver.clickMenu({"edit", "exclude"});
        Driver::waitFor([&] { return workspace.contents().dataset.labelRevision != 0; }, "the edit");
        const auto edited = workspace.pipeline();
        const auto reopen = [&] { driver.clickMenu({"file", "open-the-sample"}); };
        QCOMPARE(questionsOf(driver, "No", [&] { driver.window->close(); }), QStringList("Leave the sample"));
        QCOMPARE(questionsOf(driver, "No", reopen), QStringList("Leave the sample"));
        QVERIFY(driver.window->isVisible() && workspace.pipeline() == edited);
        const auto create = [&] {
            driver.clickMenu({"file", "new-project"});
            driver.giveFile(driver.scratch / "own.phrasescope");
        };
        QCOMPARE(questionsOf(driver, "Yes", create), QStringList("Leave the sample"));
        Driver::waitFor([&] { return !workspace.isSample(); }, "the new project");
    }

    static void spacesComputedOnTheSampleAreNotLeftUnasked() {
        const Driver driver;
        driver.clickMenu({"file", "open-the-sample"});
        Driver::waitFor([&] { return driver.state().workspace.isSample() && driver.state().jobs.idle(); },
                        "the sample's study");
        driver.openOwnStudy();
        driver.click("sif");
        driver.click("run");
        driver.settle();
        QCOMPARE(questionsOf(driver, "No", [&] { driver.window->close(); }), QStringList("Leave the sample"));
    }

    static void aWriteOnTheGuiThreadFailsAnyWindowTest() {
        const Driver driver;
        driver.setUpStudy(toyRows(40));
        const Workspace& workspace = driver.state().workspace;
        QEXPECT_FAIL("", "the driver objects to this write", Continue);
        saveViewSettings(workspace.pipeline()->project(), workspace.contents().dataset, {});
    }

    static void quittingAsksAboutAChangeThatHasJustBegun() {
        const Driver driver;
        driver.setUpStudy(toyRows(40));
        driver.click("Cancel");
        driver.state().workspace.change("Name the selection", [](Pipeline&, const Progress& progress) -> std::string {
            for (;; QThread::msleep(1)) {
                progress.check();
            }
        });
        const auto quit = [&] { driver.clickMenu({"file", "quit"}); };
        QCOMPARE(questionsOf(driver, "No", quit), QStringList("Quit"));
        QVERIFY(driver.window->isVisible());
        QCOMPARE(questionsOf(driver, "Yes", quit), QStringList("Quit"));
        QVERIFY(!driver.window->isVisible());
    }
};

int main(int argc, char** argv) {
    return runWindowTest<MainJobTest>(argc, argv);
}

#include "main_job_test.moc"
