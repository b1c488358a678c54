#include "core/base/format.h"
#include "core/base/random.h"
#include "tests/ui/window/driver.h"
#include "ui/figures/paint/region_names.h"
#include "ui/views/columns/column_chart.h"
#include "ui/views/maps/map_view.h"
#include "ui/views/rows/row_table.h"
#include "ui/views/scenes/graph_scene.h"

#include <QClipboard>
#include <QColorDialog>
#include <QLabel>
#include <QSlider>
#include <QTreeWidget>

using namespace phrasescope;

namespace {

constexpr int kRows = 180;

/// Three subjects, told apart by their vectors. The day of a row is its number, counted from 1 January 2024. Row 0 has
/// the label of another subject.
void mapMessages(const Driver& driver) {
    const std::array subjects{"Oslo harbour", "bread oven", "night train"};
    std::string rows = "text,label,sent,desk,embedding\n";
    Random random(1);
    for (int row = 0; row < kRows; ++row) {
        rows += formatted("to the {} {},{},{},{},[", subjects.at(row % 3), row,
                          std::array{"sea", "food", "rail"}.at(row == 0 ? 1 : row % 3),
                          QDate(2024, 1, 1).addDays(row).toString(Qt::ISODate).toStdString(),
                          row % 4 == 0 ? "<b>web" : "phone");
        for (int i = 0; i < 32; ++i) {
            rows += formatted("{:.3f} ", random.normal() + (i == row % 3 ? 30 : 0));
        }
        rows += "]\n";
    }
    driver.mapFile(driver.scratch.write("own.csv", rows));
}

const ScatterPlot& scatterIn(const Driver& driver, std::size_t panel = 0) {
    return std::get<ScatterPlot>(driver.find<RowMapView>().figure().panels.at(panel).plot);
}

std::int64_t colouredPoints(const Driver& driver, std::size_t panel = 0) {
    const ScatterPlot& scatter = scatterIn(driver, panel);
    return std::ranges::count_if(std::views::iota(std::size_t{0}, scatter.cloud->rows.size()),
                                 [&](std::size_t i) { return !scatter.isDimmed(i); });
}

QPointF entryOf(const QTreeWidget& legend, const QString& name) {
    return legend.visualItemRect(legend.findItems(name, Qt::MatchExactly).at(0)).center();
}

void search(const Driver& driver, const QString& text) {
    Driver::type(driver.find<QLineEdit>("search"), text);
    driver.settle();
    driver.settle();
}

const GraphPlot& graphIn(const Driver& driver) {
    return std::get<GraphPlot>(driver.find<FigureView>("graph").figure().panels.at(0).plot);
}

} // namespace

/// Filters, the legend, the search, right clicks and the whole graph.
class ExploringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aBrushFiltersEveryViewAndOutlastsTheSelection() {
        Driver driver;
        mapMessages(driver);
        driver.openRows();
        auto& days = driver.find<ColumnChart>("sent");
        Driver::drag(days, days.boxOfBin(0).center(), days.boxOfBin(3).center()); // four weeks from a Monday
        driver.settle();
        QCOMPARE(driver.find<QAbstractButton>("filter-chip").text(), "sent: 2024-01-01 to 2024-01-28");
        QCOMPARE(colouredPoints(driver), 28);
        QCOMPARE(driver.find<RowTable>().model()->rowCount(), 28);
        QCOMPARE(driver.state().filters.charts().at(1).passing, (std::vector{21, 7}));

        auto& desks = driver.find<ColumnChart>("desk");
        Driver::clickAt(desks, desks.boxOfBin(1).center());
        const auto& legend = driver.find<QTreeWidget>("legend");
        Driver::clickAt(*legend.viewport(), entryOf(legend, "rail"));
        QCOMPARE(driver.state().selection.rows(), (std::vector{8, 20}));
        driver.clickMenu({"edit", "select-nothing"});
        driver.clickTab("3-d");
        QCOMPARE(colouredPoints(driver), 7);
        driver.clickTab("graph");
        double passing = 0;
        for (const GraphPlot::Vertex& node : graphIn(driver).vertices) {
            passing += node.filled * static_cast<double>(node.rows->size());
        }
        VERIFY_NEAR(passing, 7, 1e-9);

        driver.clickTab("explore");
        driver.restart(driver.scratch / "own.phrasescope");
        QCOMPARE(colouredPoints(driver), 7);
        driver.click("filter-chip");
        QCOMPARE(driver.find<QAbstractButton>("filter-chip").text(), "desk: <b>web");
        QCOMPARE(colouredPoints(driver), kRows / 4);
        driver.click("export-data");
        driver.click("accept");
        driver.giveFile(driver.scratch / "web.csv");
        driver.settle();
        QCOMPARE(std::ranges::count(readBytes(driver.scratch / "web.csv"), '\n'), 1 + kRows / 4);
    }

    static void datesGetOrderedColours() {
        const Driver driver;
        mapMessages(driver);
        driver.choose("colour", "column:sent");
        driver.settle();
        const MapState& maps = driver.state().maps;
        QVERIFY(std::ranges::is_sorted(maps.labelOfRow()) && maps.labelOfRow().back() == 6);
        QVERIFY(qGray(maps.styleOf(0).colour.rgb()) < qGray(maps.styleOf(3).colour.rgb()));
        QCOMPARE(driver.find<QTreeWidget>("legend").topLevelItem(0)->text(0), "2024-01-01 to 2024-01-25");
    }

    static void theLegendLiftsIsolatesAndRecolours() {
        Driver driver;
        mapMessages(driver);
        const auto& legend = driver.find<QTreeWidget>("legend");
        QTest::mouseMove(driver.window->windowHandle(),
                         legend.viewport()->mapTo(driver.window.get(), entryOf(legend, "rail").toPoint()));
        QTRY_COMPARE(colouredPoints(driver), kRows / 3);
        QTest::mouseMove(driver.window->windowHandle(), QPoint(3, driver.window->height() - 3));
        QTRY_COMPARE(colouredPoints(driver), kRows);

        driver.click("small-multiples");
        driver.settle();
        QCOMPARE(driver.find<MapView>().figure().panels.size(), 3U);
        QCOMPARE(driver.find<MapView>().figure().panels[0].title, "food");
        QCOMPARE(colouredPoints(driver, 0), kRows / 3 + 1);
        Driver::rightClick(*legend.viewport(), entryOf(legend, "rail"), "isolate");
        QCOMPARE(driver.find<MapView>().figure().panels.size(), 1U);
        driver.click("show-hidden");
        driver.click("small-multiples");
        driver.settle();

        QCOMPARE(colouredPoints(driver), kRows);
        Driver::clickAt(*legend.viewport(), entryOf(legend, "rail"));
        driver.click("change-its-colour");
        auto* dialog = qobject_cast<QColorDialog*>(QApplication::activeModalWidget());
        dialog->setCurrentColor(Qt::magenta);
        driver.click("OK");
        driver.clickTab("graph");
        driver.restart(driver.scratch / "own.phrasescope");
        QVERIFY(std::ranges::any_of(graphIn(driver).vertices, [](const GraphPlot::Vertex& node) {
            return node.rows->back() % 3 == 2 && node.slices[0].colour == Qt::magenta;
        }));
    }

    static void oneBoxFindsWordsPatternsAndColumns() {
        const Driver driver;
        mapMessages(driver);
        const Selection& selection = driver.state().selection;
        search(driver, "bread");
        const auto& table = driver.find<RowTable>();
        QVERIFY(std::ssize(selection.rows()) == kRows / 3 && table.model()->rowCount() == kRows / 3);
        QVERIFY(table.model()->index(0, RowsView::TopicName).data().toString().contains("bread"));
        search(driver, R"(/train 1\d$/)");
        QCOMPARE(selection.rows(), (std::vector{11, 14, 17}));
        search(driver, "Sent = 2024-01-05");
        QCOMPARE(selection.rows(), std::vector{4});
        search(driver, "zebra");
        QCOMPARE(driver.find<QLabel>("listed").text(), "0 rows with 'zebra'");
    }

    static void wordsThatNoRowHasAreTakenForAMeaningAndGoWithTheirDataset() {
        const Driver driver;
        driver.setUpStudy(toyRows(150) + coTypeLine("w5 Name1", "Name1", "Absent", "/toy/relation0"));
        driver.click("run");
        driver.settle();
        search(driver, "verb1 verb1 unheard");
        QVERIFY(driver.find<QLabel>("listed").text().startsWith("50 rows nearest in meaning"));
        const Workspace::Contents& contents = driver.state().workspace.contents();
        QCOMPARE(contents.rows->rows[driver.find<RowTable>().rowOfLine(0)].label, "/toy/relation1");
        search(driver, "verb2");
        driver.click("search-by-meaning");
        driver.settle();
        QCOMPARE(driver.state().insight.sentence(), "verb2");

        const auto& notice = driver.find<QLabel>("notice");
        driver.chooseForImport(driver.scratch.write("other.json", toyRows(9)));
        driver.click("import");
        driver.settle();
        QVERIFY(driver.find<QLineEdit>("search").text().isEmpty() && driver.state().insight.sentence().empty());
        QVERIFY(!notice.isVisible() || !notice.text().contains("a mention is not in the text"));
    }

    static void aRightClickOffersWhatCanBeDone() {
        const Driver driver;
        mapMessages(driver);
        driver.click("topics-or-labels");
        driver.settle();
        driver.settle();
        auto& map = driver.find<MapView>();
        const PlacedName name = placeRegionNames(scatterIn(driver), map.figureLayout().panels[0]).at(0);
        const std::vector<int> rows = *name.name->rows;
        const QPointF onName = name.box.topLeft() + QPointF(2, 2);
        Driver::rightClick(map, onName, "rename-topic");
        Driver::type(driver.find<QLineEdit>("name"), "mine");
        driver.settle();
        driver.settle();
        QCOMPARE(driver.find<QTreeWidget>("legend").findItems("mine", Qt::MatchExactly).size(), 1);

        Driver::rightClick(map, map.positionOf(0, rows[0]).value_or(QPointF()), "filter-to-the-selection");
        QCOMPARE(driver.state().filters.keptRows(), rows);
        driver.openRows();
        const auto& table = driver.find<RowTable>();
        Driver::rightClick(*table.viewport(), table.visualRect(table.model()->index(1, RowsView::Text)).center(),
                           "copy-the-texts");
        QCOMPARE(QApplication::clipboard()->text().toStdString(),
                 driver.state().workspace.contents().rows->rows[rows[1]].text);
    }

    static void theWholeGraphOpensTurnsAndMerges() {
        const Driver driver;
        mapMessages(driver);
        const WId window = driver.window->winId();
        driver.clickTab("graph");
        QCOMPARE(driver.window->winId(), window); // OpenGL must not close the window and open another
        driver.choose("nodes", "labels");
        driver.settle();
        auto& scene = driver.find<GraphScene>();
        QCOMPARE(graphIn(driver).vertices.at(0).text, "food");
        QCOMPARE(graphIn(driver).edges.size(), 1U); // through the row with the wrong label
        QTest::mouseDClick(&scene, Qt::LeftButton, {}, scene.vertexPoints()[0].toPoint());
        driver.settle();
        QCOMPARE(std::ssize(graphIn(driver).vertices), 2 + kRows / 3 + 1);

        QCOMPARE(graphIn(driver).vertices.at(2).text, "to the Oslo harbour 0");
        Driver::clickAt(scene, scene.vertexPoints()[5]);
        QCOMPARE(driver.state().selection.selectedRow(), graphIn(driver).vertices[5].row);
        QTest::failOnWarning(QRegularExpression("top level window"));
        const QPoint vertex = scene.vertexPoints()[5].toPoint();
        QContextMenuEvent rightClick(QContextMenuEvent::Mouse, vertex, scene.mapToGlobal(vertex));
        QApplication::sendEvent(&scene, &rightClick);
        QVERIFY(QApplication::activePopupWidget() != nullptr);
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);

        driver.click("close-the-node");
        driver.click("3-d");
        driver.settle();
        const double apart = QLineF(scene.vertexPoints()[0], scene.vertexPoints()[2]).length();
        Driver::drag(scene, {2, 2}, {120, 30});
        QVERIFY(std::abs(QLineF(scene.vertexPoints()[0], scene.vertexPoints()[2]).length() - apart) > 1);

        driver.choose("edges", "threshold");
        const auto largestAfter = [&](Qt::Key key) {
            QTest::keyClick(&driver.find<QSlider>("threshold"), key);
            driver.settle();
            return driver.find<FigureView>("graph").figure().legend.at(0).count.toInt();
        };
        QCOMPARE(largestAfter(Qt::Key_Home), 2);
        QCOMPARE(largestAfter(Qt::Key_End), kRows);
        driver.choose("nodes", "rows");
        driver.settle();
        QCOMPARE(std::ssize(graphIn(driver).vertices), kRows);
    }

    static void withNoLabelsTheHubsAreCaptionedWithTheirTexts() {
        const Driver driver;
        std::string rows;
        for (int row = 0; row < 60; ++row) {
            rows += formatted("w{} w{} verb{}\n", row, row * 7 % 50, row % 3);
        }
        driver.mapFile(driver.scratch.write("lines.txt", rows));
        driver.clickTab("hubs");
        const GraphPlot::Vertex hub =
            std::get<GraphPlot>(driver.find<FigureView>().figure().panels[0].plot).vertices.at(0);
        QCOMPARE(hub.text.section(" ×", 0, 0).toStdString(),
                 driver.state().workspace.contents().rows->rows[hub.row].text);
    }
};

int main(int argc, char** argv) {
    return runWindowTest<ExploringTest>(argc, argv);
}

#include "exploring_test.moc"
#include <QContextMenuEvent>
