#include "core/base/format.h"
#include "tests/ui/window/driver.h"
#include "ui/views/maps/map_view.h"
#include "ui/views/maps/morph_view.h"
#include "ui/views/rows/row_table.h"

#include "ui/figures/paint/region_names.h"
#include "ui/figures/paint/text_painter.h"
#include <QHeaderView>
#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <QTableWidget>
#include <QTextBrowser>

using namespace phrasescope;

namespace {

/// Three relations, each told by its verb, and last a row that is like none.
void runStudy(const Driver& driver) {
    std::string rows;
    for (int row = 0; row < 120; ++row) {
        const char* verb = std::array{"founded", "married", "visited"}.at(row % 3);
        rows += coTypeLine(formatted("w{0} w{1} w{2} Name{3} {4} {4} verb{5} verb{5} Name{6} w{0} w{2}", row,
                                     row * 7 % 200, row * 11 % 200, row % 20, verb, row % 3, 20 + row % 17),
                           formatted("Name{}", row % 20), formatted("Name{}", 20 + row % 17), verb);
    }
    std::string odd = "Name1";
    for (int word = 0; word < 30; ++word) {
        odd += " w5";
    }
    driver.setUpStudy(rows + coTypeLine(odd + " Name21", "Name1", "Name21", "founded"));
    driver.click("dct");
    driver.click("gem");
    driver.click("run");
    driver.settle();
}

const ScatterPlot& scatterOf(const FigureView& view, std::size_t panel) {
    return std::get<ScatterPlot>(view.figure().panels.at(panel).plot);
}

QString insightOf(const Driver& driver) {
    driver.settle();
    return driver.find<QTextBrowser>("inspector").toPlainText();
}

void fillIn(const Driver& driver, const QString& text) {
    const QWidget* focus = QApplication::activeModalWidget()->focusWidget();
    Driver::require(focus != nullptr && !focus->inherits("QAbstractButton"), "the focus in the field");
    Driver::type(driver.find<QLineEdit>(), text);
    driver.settle();
}

double purityOf(const Driver& driver) {
    return driver.state().selection.focus()->result.scores.at("purity");
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aClusterIsFoundAndNamed() {
        const Driver driver;
        runStudy(driver);
        driver.clickTab("clusters");
        driver.openRows();
        const auto& table = driver.find<QTableWidget>("clusters-by-label");
        int married = 0;
        while (married < 2 && !table.verticalHeaderItem(married)->text().contains("married")) {
            ++married;
        }
        Driver::clickAt(*table.viewport(), table.visualItemRect(table.item(married, 0)).center());
        QVERIFY(insightOf(driver).contains("Telling words in Mean, span\nmarried"));
        const std::vector<int> rows = driver.state().selection.rows();
        QVERIFY(std::ranges::count_if(rows, [](int row) { return row % 3 == 1; }) == 40 &&
                driver.find<RowTable>().model()->rowCount() == std::ssize(rows));
        driver.clickMenu({"edit", "select-nothing"});
        Driver::clickAt(*table.viewport(), table.visualItemRect(table.item(married, 0)).center());
        QCOMPARE(driver.state().selection.rows(), rows);
        driver.clickMenu({"edit", "name-the-selection"});
        fillIn(driver, "<b>Weddings");
        QVERIFY(table.verticalHeaderItem(married)->text().endsWith("<b>Weddings"));
        driver.clickTab("scores-and-distances");
        QCOMPARE(driver.find<QTableWidget>("cluster-scores").verticalHeaderItem(0)->text(), "Silhouette");
        Driver::type(driver.find<QSpinBox>("k"), "5");
        driver.settle();
        QCOMPARE(table.rowCount(), 5);

        driver.clickTab("map");
        driver.clickMenu({"edit", "select-nothing"});
        auto& map = driver.find<MapView>();
        const ScatterPlot::Name& name = scatterOf(map, 1).names.at(0);
        QCOMPARE(name.text, "<b>Weddings");
        const PanelLayout& layout = map.figureLayout().panels[1];
        Driver::clickAt(map, placeRegionNames(scatterOf(map, 1), layout).at(0).box.topLeft() + QPointF(3, 3));
        QCOMPARE(driver.state().selection.rows(), rows);
    }

    static void theExportHasTheClustersOfTheTable() {
        const Driver driver;
        runStudy(driver);
        driver.clickTab("clusters");
        const auto& table = driver.find<QTableWidget>("clusters-by-label");
        Driver::type(driver.find<QSpinBox>("k"), "12");
        driver.settle();
        const auto exported = [&](const char* name) {
            driver.click("export-data");
            driver.choose("what", "clusters");
            driver.click("accept");
            driver.giveFile(driver.scratch / name);
            driver.settle();
            return QString::fromStdString(readBytes(driver.scratch / name));
        };
        const QString tried = exported("tried.jsonl");
        QCOMPARE(table.rowCount(), 12);
        for (int cluster = 0; cluster < 12; ++cluster) {
            QCOMPARE(tried.count(QString(": %1, \"cluster_name\": \"%1 ").arg(cluster + 1)),
                     table.item(cluster, 0)->text().toInt());
        }
        driver.click("keep-as-a-space");
        driver.settle();
        QCOMPARE(driver.state().selection.focus()->name(), "mean:clusters=12/span");
        QCOMPARE(driver.state().selection.shownSpaces().size(), 2U);
        QCOMPARE(exported("kept.jsonl"), tried);
    }

    static void aCutTableSaysSo() {
        const Driver driver;
        std::string rows;
        for (int row = 0; row < 320; ++row) {
            rows += coTypeLine(formatted("Name1 w{} verb{} Name2", row % 160, row / 160), "Name1", "Name2",
                               formatted("label{}", row));
        }
        driver.setUpStudy(rows);
        driver.click("dct");
        driver.click("gem");
        driver.click("run");
        driver.settle();
        driver.clickTab("clusters");
        QCOMPARE(driver.find<QSpinBox>("k").value(), 320);
        const QString limits = driver.find<QLabel>("cluster-limits").text();
        QVERIFY2(limits.contains("largest 300 of the 320 clusters") &&
                     limits.contains("commonest 300 of the 320 labels"),
                 qPrintable(limits));
        Driver::type(driver.find<QSpinBox>("k"), "310");
        driver.clickTab("scores-and-distances");
        QVERIFY(driver.find<FigureView>("distance-matrix").hasContent());
    }

    static void theLayoutBoxNamesWhatIsShown() {
        const Driver driver;
        runStudy(driver);
        driver.choose("layout", "tsne");
        driver.clickTab("morph");
        QCOMPARE(driver.find<MorphView>().figure().panels[0].details.last(),
                 driver.find<QComboBox>("layout").currentText() + ", seed 0");
        driver.choose("layout", "umap");
        driver.clickTab("map");
        QCOMPARE(driver.find<QComboBox>("layout").currentText(), "UMAP");
        QCOMPARE(driver.find<MapView>().figure().panels[0].details.last(), "UMAP, seed 0");
    }

    static void onlyWordVectorsThatASpaceReadsAreNamed() {
        const Driver driver;
        runStudy(driver);
        const auto& summary = driver.find<QLabel>("dataset-summary");
        QVERIFY(summary.text().endsWith("Uses word vectors words"));
        driver.chooseForImport(driver.scratch.write("other.json", toyRows(9)));
        driver.click("import");
        driver.settle();
        QCOMPARE(summary.text(), "9 rows, 9 labelled, 3 labels");
    }

    static void anOutlierIsExplained() {
        const Driver driver;
        runStudy(driver);
        auto& map = driver.find<MapView>();
        Driver::clickAt(map, map.positionOf(0, 120).value_or(QPointF()));
        const QString said = insightOf(driver);
        QVERIFY2(
            said.contains("It is farther from the centre than 99% of the rows. With 32 words it is longer than 99%"),
            qPrintable(said));
        QCOMPARE(scatterOf(map, 0).links.size(), 10U);

        Driver::type(driver.find<QLineEdit>("search"), "~ w5 w5 w5");
        QVERIFY(insightOf(driver).section("Nearest in", 1).section('\n', 1, 1).contains("Name1 w5 w5"));
        QCOMPARE(scatterOf(map, 1).names.at(0).text, "'w5 w5 w5'");
        QCOMPARE(driver.find<RowTable>().rowOfLine(0), 120);

        driver.clickTab("3-d");
        auto& cloud = driver.find<RowMapView>("3-d");
        const QPointF before = cloud.positionOf(0, 0).value_or(QPointF());
        Driver::drag(cloud, {50, 90}, {120, 120});
        QVERIFY(QLineF(cloud.positionOf(0, 0).value_or(before), before).length() > 1);
        Driver::clickAt(cloud, cloud.positionOf(0, 0).value_or(QPointF()));
        QCOMPARE(driver.state().selection.selectedRow(), 0);
    }

    static void theSentenceIsComparedWithTheSpan() {
        const Driver driver;
        runStudy(driver);
        driver.choose("colour", "change");
        driver.openRows();
        driver.choose("list", "changed-most");
        driver.settle();
        QVERIFY(driver.find<MapView>().figure().note.endsWith("neighbours in Mean, span are none in Mean, sentence"));
        QVERIFY(driver.find<RowTable>().model()->index(0, RowsView::Note).data().toString().contains("% new"));

        driver.clickTab("morph");
        auto& morph = driver.find<MorphView>();
        const auto position = [&] { return morph.positionOf(0, 7).value_or(QPointF()); };
        const QPointF start = position();
        auto& slider = driver.find<QSlider>("way");
        QTest::keyClick(&slider, Qt::Key_End);
        const QPointF end = position();
        QCOMPARE(morph.figure().panels[0].title, "Mean, span");
        for (int step = 0; step < MorphView::kSteps / 2; ++step) {
            QTest::keyClick(&slider, Qt::Key_Left);
        }
        QVERIFY(start != end && QLineF(position(), (start + end) / 2).length() < 0.1);

        driver.clickTab("audit");
        driver.click("audit-this-space");
        driver.settle();
        QVERIFY(driver.find<QTextEdit>("findings").toPlainText().contains("than in Mean, sentence"));
        driver.clickTab("sweep");
        QVERIFY(std::get<ChartPlot>(driver.find<FigureView>("sweep").figure().panels[0].plot)
                    .series.at(0)
                    .data.at(1)
                    .interval);
    }

    static void aLabelCanBeTypedAsTheLegendShowsIt() {
        const Driver driver;
        driver.setUpStudy(toyRows(30));
        driver.click("run");
        driver.settle();
        driver.state().selection.select(0);
        driver.clickMenu({"edit", "relabel"});
        fillIn(driver, "relation1");
        QCOMPARE(driver.state().workspace.contents().rows->rows[0].label, "/toy/relation1");
    }

    static void aLassoedGroupIsRelabelledUndoneAndReopened() {
        Driver driver;
        runStudy(driver);
        const double purity = purityOf(driver);
        driver.choose("layout", "umap");
        driver.settle();
        driver.click("lasso");
        auto& map = driver.find<MapView>();
        QPolygonF group;
        for (int row = 2; row < 120; row += 3) {
            group << map.positionOf(1, row).value_or(QPointF());
        }
        const QRectF box = group.boundingRect().adjusted(-4, -4, 4, 4);
        QTest::mousePress(&map, Qt::LeftButton, {}, box.topLeft().toPoint());
        for (const QPointF corner : QPolygonF(box)) {
            QTest::mouseMove(&map, corner.toPoint());
        }
        QTest::mouseRelease(&map, Qt::LeftButton, {}, box.topLeft().toPoint());
        QVERIFY(std::ranges::count_if(driver.state().selection.rows(), [](int row) { return row % 3 == 2; }) == 40);
        QTest::keyClicks(&driver.find<QLineEdit>("search"), "visited Name2*");
        QTest::keyClick(&driver.find<QLineEdit>("search"), Qt::Key_Return, Qt::AltModifier);
        driver.settle();
        const std::vector<int> rows = driver.state().selection.rows();
        QVERIFY(rows.size() > 10 && rows.size() < 40 && scatterOf(map, 0).selected);

        const auto labelOfFirst = [&] { return driver.state().workspace.contents().rows->rows[rows[0]].label; };
        driver.clickMenu({"edit", "relabel"});
        fillIn(driver, "married");
        QVERIFY(labelOfFirst() == "married" && purityOf(driver) < purity &&
                !driver.state().selection.focus()->outdated);
        driver.clickMenu({"edit", "undo"});
        driver.settle();
        QVERIFY(labelOfFirst() == "visited" && purityOf(driver) == purity);
        const std::vector<float> coordinates = scatterOf(map, 1).cloud->x;

        driver.restart(driver.scratch / "toy.phrasescope");
        QCOMPARE(driver.find<QComboBox>("layout").currentText(), "UMAP");
        QCOMPARE(scatterOf(driver.find<MapView>(), 1).cloud->x, coordinates);
        QCOMPARE(labelOfFirst(), "visited");
        QCOMPARE(driver.state().selection.rows(), rows);
        driver.clickMenu({"edit", "redo"});
        driver.settle();
        QCOMPARE(labelOfFirst(), "married");
    }
};

int main(int argc, char** argv) {
    return runWindowTest<WorkbenchTest>(argc, argv);
}

#include "workbench_test.moc"
