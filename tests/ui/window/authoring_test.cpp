#include "core/scoring/lead.h"
#include "tests/support/pdf_reading.h"
#include "tests/support/toy_tasks.h"
#include "tests/ui/window/driver.h"
#include "ui/dialogs/figure/print_preview.h"
#include "ui/figures/captions.h"
#include "ui/figures/project_figures.h"
#include "ui/figures/saved_figures.h"
#include "ui/views/common/pages.h"
#include "ui/views/maps/map_view.h"
#include "ui/views/scenes/graph_scene.h"
#include "ui/widgets/ids.h"

#include <QClipboard>
#include <QColorDialog>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLabel>
#include <QListWidget>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>
#include <QTableWidget>

using namespace phrasescope;

namespace {

void runToyStudy(const Driver& driver) {
    driver.setUpStudy(toyRows(90));
    driver.click("DCT");
    driver.click("Run");
    driver.settle();
}

void keepAs(const Driver& driver, const QString& name, const QString& button) {
    driver.click("export-figure");
    QTest::keyClicks(&driver.find<QLineEdit>("Name"), name);
    driver.click(button);
    driver.settle();
    if (QString(button) == "Save") { // pinning closes the dialog
        driver.click("close");
    }
}

/// Clicks a cell of a table, and types into its editor.
void typeInCell(QTableWidget& table, int row, int column, const QString& text) {
    Driver::clickAt(*table.viewport(), table.visualItemRect(table.item(row, column)).center());
    if (table.indexWidget(table.currentIndex()) == nullptr) {
        QTest::keyClick(&table, Qt::Key_F2);
    }
    QWidget* editor = table.indexWidget(table.currentIndex());
    Driver::require(editor != nullptr, "an editor");
    Driver::type(*editor, text);
    QTest::qWait(1); // the editor commits from the event loop
}

/// Names the first way in which two figures differ, or is empty.
QString differenceBetween(Figure shown, const Figure& saved) {
    // What only the screen has is put back as the saved figure has it.
    shown.arrangement = saved.arrangement;
    for (Panel& panel : shown.panels) {
        panel.titleIsCovered = false;
    }
    const Print first(shown, QSize(800, 500));
    const Print second(saved, QSize(800, 500));
    if (figureFile(first, ".csv").bytes != figureFile(second, ".csv").bytes) {
        return "numbers";
    }
    if (first.caption != second.caption) {
        return "caption: " + first.caption + " | " + second.caption;
    }
    figureImage(first, 1); // Qt's first outline of a letter differs slightly from its later ones
    return figureImage(first, 1) == figureImage(second, 1) ? "" : "picture";
}

/// Saves the visible figure through the export dialog, and draws it from the project as the command line would.
Figure savedAndRedrawn(const Driver& driver, const QString& name) {
    keepAs(driver, name, "Save");
    Pipeline pipeline(driver.scratch / "toy.phrasescope");
    const FigureRecord saved = findFigure(pipeline.project(), name.toStdString());
    return makeFigure(pipeline, datasetOfFigure(pipeline.project(), saved), descriptionOfJson(saved.request));
}

/// Zooms, drags or explores in the visible view, so that its description has something to lose.
void disturb(const Driver& driver, FigureView& view) {
    const QString id = view.objectName();
    if (id == "3-d") {
        Driver::drag(view, {100, 100}, {190, 130});
    } else if (id == "graph") {
        auto& scene = driver.find<GraphScene>();
        QTest::mouseDClick(&scene, Qt::LeftButton, {}, scene.vertexPoints()[0].toPoint());
        driver.settle();
        Driver::drag(scene, {3, 3}, {40, 20});
    } else if (id == "hubs") {
        auto& scene = driver.find<GraphScene>();
        QTest::mouseDClick(&scene, Qt::LeftButton, {}, scene.vertexPoints().back().toPoint());
        driver.settle();
        driver.state().network.setDimensions(3);
        driver.settle();
        Driver::drag(scene, scene.vertexPoints()[0], {40, 40});
    } else if (id == "distances") {
        const QPointF middle = view.figureLayout().panels[0].plot.center();
        Driver::drag(view, middle, middle - QPointF(30, 0));
    } else if (id == "morph") {
        driver.find<QSlider>().setValue(7);
    } else if (id == "groups") {
        Driver::clickAt(view, view.figureLayout().legend.at(1).center());
    }
    QTest::keyClick(&view, Qt::Key_Plus);
    driver.settle();
}

} // namespace

class AuthoringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aFigureIsPreparedExportedCopiedAndPinned() {
        const Driver driver;
        runToyStudy(driver);
        driver.click("export-figure");
        driver.choose("Preset", "ACL, one column");
        driver.settle();
        auto& preview = driver.find<PrintPreview>();
        const QImage first = preview.picture();
        QVERIFY(driver.find<QLabel>("Status").text().startsWith("77.0 × "));
        Driver::type(driver.find<QDoubleSpinBox>("Width"), "120");
        driver.clickTab("Parts");
        driver.click("Shared axes");
        QTest::keyClicks(&driver.find<QLineEdit>("Title 2"), "<i>50%</i>");
        driver.settle();
        QVERIFY(preview.picture() != first &&
                driver.find<QPlainTextEdit>("Caption").toPlainText().contains("(b) <i>50%</i>"));

        const Print like(driver.window->findChild<MapView*>("map")->viewedFigure(),
                         styleOfJson(QSettings().value("figureStyle").toString().toStdString()));
        const QPointF point =
            layOutFigure(like.figure, like.size)
                .panels[0]
                .toFigure.map(
                    std::get<ScatterPlot>(like.figure.panels[0].plot).cloud->positionOf(4).value_or(QPointF()));
        Driver::clickAt(preview, preview.page().topLeft() + point * preview.page().width() / like.size.width());
        driver.click("Export…");
        driver.giveFile(driver.scratch / "f.pdf");
        driver.settle();
        const ReadPdf pdf(driver.scratch / "f.pdf");
        VERIFY_NEAR(pdf.pages[0].width(), 340, 0.01);
        QVERIFY2(pdf.text.contains("(b) <i>50%</i>") && pdf.text.count("– Name") == 2, qPrintable(pdf.text));
        driver.click("Copy");
        driver.settle();
        QVERIFY(QApplication::clipboard()->image().width() == 1417 &&
                QApplication::clipboard()->mimeData()->data("application/pdf").startsWith("%PDF"));
        QTest::keyClicks(&driver.find<QLineEdit>("Name"), "one");
        driver.click("Pin");
        driver.settle();
        keepAs(driver, "two", "Save");

        driver.state().selection.select({0, 1, 2});
        driver.clickMenu({"Edit", "Exclude"});
        driver.settle();
        for (const auto& [name, rows] : {std::pair("one (pinned)", "90 rows,"), {"two", "87 rows,"}}) {
            driver.clickMenu({"File", "Saved figures", name});
            driver.settle();
            driver.settle();
            QVERIFY2(driver.find<QPlainTextEdit>("Caption").toPlainText().contains(QString("sentence. ") + rows), name);
            driver.click("Close");
        }
        driver.clickMenu({"File", "Saved figures", "one"});
        driver.settle();
        driver.click("Unpin");
        driver.click("Unpin");
        driver.settle();
        QVERIFY(!driver.state().workspace.contents().figures.at(0).pinned());
    }

    static void aFigureIsFinishedInThePreview() {
        const Driver driver;
        runToyStudy(driver);
        driver.state().maps.setOptions({.names = true});
        driver.settle();
        const Figure map = driver.find<MapView>().viewedFigure();
        driver.click("export-figure");
        driver.choose("Preset", "IEEE, two columns");
        driver.settle();
        const Print before(map, styleOfJson(QSettings().value("figureStyle").toString().toStdString()));
        const Print::Label label = before.labels().at(0);
        auto& preview = driver.find<PrintPreview>();
        const auto inPreview = [&](QPointF point) {
            return preview.page().topLeft() + point * preview.page().width() / before.size.width();
        };
        Driver::drag(preview, inPreview(label.box.center()), inPreview(label.plot.center()));
        driver.clickTab("axes");
        QTest::keyClicks(&driver.find<QLineEdit>("x-title"), "Across");
        driver.choose("panel", "2");
        QTest::keyClicks(&driver.find<QLineEdit>("y-range"), "-2, 2.5");
        driver.clickTab("series");
        auto& table = driver.find<QTableWidget>("series-table");
        typeInCell(table, 1, 0, "<b>second");
        typeInCell(table, 1, 2, "2");
        driver.click("earlier");
        Driver::clickAt(*table.viewport(), table.visualItemRect(table.item(0, 1)).center());
        auto* colours = table.findChild<QColorDialog*>();
        QVERIFY(colours != nullptr);
        colours->setCurrentColor(Qt::green);
        colours->accept();
        driver.click("names-in-every-figure");
        typeInCell(driver.find<QTableWidget>("names"), 0, 1, "Average");
        driver.click("accept");
        driver.settle();
        QVERIFY(driver.find<QPlainTextEdit>("Caption").toPlainText().contains("(b) Average, span"));
        QTest::keyClicks(&driver.find<QLineEdit>("Name"), "done");
        driver.click("Save");
        driver.settle();
        driver.click("close");
        QCOMPARE(driver.find<MapView>().figure().panels[0].title, "Average, sentence");

        const FigureStyle style = styleOfJson(driver.state().workspace.contents().figures.at(0).style);
        const Figure saved = Print(map, style).figure;
        QVERIFY(saved.legend[0].text == "<b>second" && saved.legend[0].label == map.legend[1].label);
        QVERIFY(saved.legend[0].style.colour == QColor(Qt::green) && saved.legend[0].style.size == 2);
        QVERIFY(saved.panels[0].x.title == "Across" && !saved.panels[0].y.fixed && saved.panels[1].y.high == 2.5);
        VERIFY_NEAR(style.places.at(label.key)[0], 0.5, 0.01);
        VERIFY_NEAR(style.places.at(label.key)[1], 0.5, 0.01);
        QVERIFY(styleOfJson(QSettings().value("figureStyle").toString().toStdString()).series.empty());
    }

    static void seriesAreChosenAndDegreesOverlaid() {
        const Driver driver;
        runToyStudy(driver);
        auto* sweep = driver.window->findChild<FigureView*>("sweep");
        reveal(*sweep);
        driver.settle();
        QCOMPARE_GT(sweep->figure().legend.size(), 1U);
        Driver::type(driver.find<QLineEdit>("only-spaces"), "mean/*");
        driver.settle();
        QVERIFY(sweep->figure().legend.size() == 1 && sweep->figure().legend[0].text == "Mean");
        auto* degrees = driver.window->findChild<FigureView*>("degrees");
        reveal(*degrees);
        driver.settle();
        driver.click("overlay");
        driver.settle();
        QVERIFY(degrees->figure().panels.size() == 1 && degrees->figure().legend.size() == 2);
    }

    static void everyViewIsSavedAsItIsShown() {
        const Driver driver;
        driver.setUpStudy(toyRows(90));
        for (const char* button : {"DCT", "GEM", "S3E", "Run"}) {
            driver.click(button);
        }
        driver.settle();
        writeToySentEval(driver.scratch);
        driver.clickTab("benchmarks");
        driver.click("Run benchmarks…");
        QTest::keyClicks(&driver.find<QLineEdit>("SentEval folder"),
                         QString::fromStdString(driver.scratch / "downstream"));
        for (const char* button : {"DCT", "GEM", "Run"}) {
            driver.click(button);
        }
        driver.settle();
        AppState& state = driver.state();
        state.selection.select({3, 4, 5, 6});
        state.selection.setClusterCount(4);
        state.maps.setOptions({.layout = MapLayout::parse("pca:2,3"), .names = true, .contours = true});
        state.maps.toggleLabel(1, false);
        std::vector<int> most(80);
        std::iota(most.begin(), most.end(), 0);
        state.filters.keepOnly("the first 80", most);
        state.maps.recolour(0, Qt::magenta);

        std::set<std::string> kinds;
        const auto check = [&](FigureView& view) {
            const QString name = view.objectName() + QString::number(kinds.size());
            QVERIFY2(view.hasContent(), qPrintable(name + ": " + view.accessibleDescription()));
            disturb(driver, view);
            kinds.insert(view.description().value_or(FigureDescription()).kind);
            // Under a VTK scene the canvas has only the titles and the legend.
            const Figure shown = view.findChild<Scene*>() == nullptr ? view.figure() : view.viewedFigure();
            const QString difference = differenceBetween(shown, savedAndRedrawn(driver, name));
            QVERIFY2(difference.isEmpty(), qPrintable(name + ": " + difference));
        };
        for (FigureView* view : driver.window->findChildren<FigureView*>()) {
            reveal(*view);
            driver.settle();
            if (view->objectName() == "workings") {
                driver.choose("Space", "s3e/span");
                driver.settle();
            }
            if (view->objectName() == "sandbox") {
                Driver::type(driver.find<QWidget>("sentences"), "w1 - w2 + verb1");
                driver.settle();
            }
            check(*view);
            if (view->objectName() == "sweep") {
                driver.click("Sentence against span");
                driver.settle();
                check(*view);
            }
        }
        QCOMPARE(kinds.size(), figureKinds().size());
    }

    static void aMapIsSavedWithItsLinksAndRecolouredValues() {
        const Driver driver;
        runToyStudy(driver);
        driver.state().maps.colourBy("cluster");
        driver.state().selection.select(7);
        driver.settle();
        driver.state().maps.recolour(0, Qt::magenta);
        const Figure shown = driver.find<MapView>().figure();
        QCOMPARE(std::get<ScatterPlot>(shown.panels[0].plot).links.size(), 10U);
        QCOMPARE(std::get<ScatterPlot>(shown.panels[0].plot).palette->operator[](0).style.colour, QColor(Qt::magenta));
        QCOMPARE(differenceBetween(shown, savedAndRedrawn(driver, "links")), "");
    }

    static void aMeasureAndAColumnOfOneNameStayApart() {
        Driver driver;
        QString rows;
        for (int row = 0; const QString& line : QString::fromStdString(toyRows(90)).split('\n', Qt::SkipEmptyParts)) {
            const QString text = QJsonDocument::fromJson(line.toUtf8()).object()["sentText"].toString().simplified();
            rows += QString("%1,label%2,group%3,size%4\n").arg(text).arg(row % 3).arg(row % 2).arg(row % 5);
            ++row;
        }
        driver.chooseForImport(driver.scratch.write("toy.csv", "text,label,cluster,length\n" + rows.toStdString()));
        driver.click("import");
        driver.giveFile(driver.scratch / "toy.phrasescope");
        driver.settle();
        driver.openOwnStudy();
        driver.click("Choose file…");
        driver.giveFile(driver.scratch.write("words.txt", toyVectors()));
        driver.click("Run");
        driver.settle();

        for (const auto& [item, note] : {std::pair("cluster", "coloured by cluster in Mean, sentence"),
                                         {"column:cluster", "coloured by cluster"},
                                         {"length", "coloured by the number of words in the sentence"},
                                         {"column:length", "coloured by length"}}) {
            driver.state().selection.showSpaces({driver.state().workspace.contents().spaces.at(0)});
            auto& picker = driver.find<QComboBox>("Colour");
            picker.setCurrentIndex(indexOfItem(picker, item));
            Q_EMIT picker.activated(picker.currentIndex());
            driver.settle();
            const Figure shown = driver.find<MapView>().figure();
            QVERIFY2(shown.note.endsWith(note), qPrintable(shown.note));
            QCOMPARE(differenceBetween(shown, savedAndRedrawn(driver, item)), "");

            driver.window = nullptr;
            driver.window = std::make_unique<MainWindow>();
            driver.window->show();
            driver.state().workspace.open(driver.scratch / "toy.phrasescope");
            driver.settle();
            QCOMPARE(differenceBetween(shown, driver.find<MapView>().viewedFigure()), "");
        }
    }

    static void aStudyFileAndAReport() {
        const Driver driver;
        driver.setUpStudy(toyRows(90));
        driver.click("Save as a file…");
        driver.giveFile(driver.scratch / "s.study");
        driver.click("Cancel");
        driver.settle();
        driver.clickMenu({"Project", "Run a study file"});
        driver.giveFile(driver.scratch / "s.study");
        driver.settle();
        QCOMPARE(driver.state().workspace.contents().spaces.size(), 6U);
        QCOMPARE(driver.state().workspace.contents().spaces[0].wordsName, "words");
        driver.clickMenu({"File", "Write a report"});
        driver.click("Choose file…");
        driver.giveFile(driver.scratch / "r.html");
        driver.settle();
        const std::vector<Space>& spaces = driver.state().workspace.contents().spaces;
        const QString best = Captions(spaces).title(*bestSpace(spaces));
        const QString html = QString::fromStdString(readBytes(driver.scratch / "r.html"));
        QVERIFY(html.contains("<b>Of 6 spaces, “" + best + "” has") && html.contains("<h2>Audit of " + best + "</h2>"));
    }

    static void aReportIsShapedAndTheProjectRemembersHow() {
        Driver driver;
        driver.setUpStudy(toyRows(90));
        driver.click("run");
        driver.settle();
        driver.clickMenu({"file", "export-figure"});
        driver.click("export");
        driver.giveFile(driver.scratch / "map.html");
        driver.settle();
        QVERIFY(readBytes(driver.scratch / "map.html").find("class=\"points\"") != std::string::npos);
        driver.clickTab("axes");
        Driver::type(driver.find<QLineEdit>("x-title"), "50% across");
        QTest::keyClick(&driver.find<QLineEdit>("x-title"), Qt::Key_Tab);
        driver.click("close");
        driver.clickMenu({"file", "export-figure"}); // closing has lost no edit
        driver.clickTab("axes");
        QCOMPARE(driver.find<QLineEdit>("x-title").text(), "50% across");
        QTest::keyClicks(&driver.find<QLineEdit>("name"), "My map");
        driver.click("save");
        driver.settle();
        driver.click("close");

        const auto toggle = [&](const QString& start) {
            auto& list = driver.find<QListWidget>("sections");
            const QListWidgetItem* item = list.findItems(start, Qt::MatchStartsWith).at(0);
            Driver::clickAt(*list.viewport(), list.visualItemRect(item).center());
            QTest::keyClick(&list, Qt::Key_Space);
        };
        const auto headingsOfReport = [&](const char* file) {
            driver.click("accept");
            driver.giveFile(driver.scratch / file);
            driver.settle();
            QStringList headings;
            const QString html = QString::fromStdString(readBytes(driver.scratch / file));
            for (const auto& match : QRegularExpression("<h[12]>([^<]*)").globalMatch(html)) {
                headings << match.captured(1);
            }
            return headings.join('|');
        };
        driver.clickMenu({"file", "write-a-report"});
        QTest::keyClicks(&driver.find<QLineEdit>("title"), "A & B");
        for (const char* start : {"The map", "Networks", "The audit", "Methods", "Saved figure"}) {
            toggle(start);
        }
        driver.click("move-up");
        driver.click("move-to-top");
        driver.click("move-down");
        QCOMPARE(headingsOfReport("first.html"), "A &amp; B|My map|Clustering|Scores");
        driver.restart(driver.scratch / "toy.phrasescope");
        driver.clickMenu({"file", "write-a-report"});
        QCOMPARE(headingsOfReport("second.html"), "A &amp; B|My map|Clustering|Scores");
    }
};

int main(int argc, char** argv) {
    return runWindowTest<AuthoringTest>(argc, argv);
}

#include "authoring_test.moc"
