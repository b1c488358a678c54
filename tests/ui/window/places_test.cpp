#include "tests/ui/window/driver.h"
#include "tests/ui/window/models.h"
#include "ui/figures/paint/region_names.h"
#include "ui/views/maps/map_view.h"

#include <QAbstractSpinBox>
#include <QHeaderView>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>
#include <QTableWidget>
#include <QToolTip>

using namespace phrasescope;

namespace {

constexpr QSize kLaptop(1366, 768);

void resize(const Driver& driver, QSize size) {
    driver.window->resize(size);
    driver.settle();
    Driver::require(driver.window->size() == size,
                    QString("a window of %1 by %2").arg(size.width()).arg(size.height()));
}

double shareOfWindow(const Driver& driver) {
    double area = 0;
    for (const PanelLayout& panel : driver.find<MapView>().figureLayout().panels) {
        area += panel.plot.width() * panel.plot.height();
    }
    return area / (kLaptop.width() * kLaptop.height());
}

/// The share of the plot's width and height that the points span.
QSizeF spanOfPoints(const MapView& map) {
    const PointCloud& cloud = *std::get<ScatterPlot>(map.figure().panels[0].plot).cloud;
    const PanelLayout& layout = map.figureLayout().panels[0];
    QPolygonF points;
    for (std::size_t i = 0; i < cloud.x.size(); ++i) {
        points << layout.toFigure.map(QPointF(cloud.x[i], cloud.y[i]));
    }
    return {points.boundingRect().width() / layout.plot.width(), points.boundingRect().height() / layout.plot.height()};
}

/// The controls and texts in sight that are smaller than they need to be, or reach out of what holds them.
QStringList clippedIn(const QWidget& window) {
    QStringList found;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        const bool control = label != nullptr || widget->inherits("QAbstractButton") || widget->inherits("QComboBox") ||
                             widget->inherits("QTabBar") || widget->inherits("QAbstractSpinBox");
        if (!control || !widget->isVisible() || widget->window() != &window || widget->size().isEmpty() ||
            widget->parentWidget()->inherits("QLineEdit")) {
            continue;
        }
        const QSize needed = label != nullptr && label->wordWrap() ? QSize(0, label->heightForWidth(label->width()))
                                                                   : widget->sizeHint();
        bool clipped = widget->width() < needed.width() || widget->height() < needed.height();
        for (const QWidget* outer = widget->parentWidget();
             outer != nullptr && qobject_cast<const QScrollArea*>(outer->parentWidget()) == nullptr;
             outer = outer->isWindow() ? nullptr : outer->parentWidget()) {
            clipped = clipped || !outer->rect().contains(QRect(widget->mapTo(outer, QPoint()), widget->size()));
        }
        if (clipped) {
            found << QString("%1 %2 %3")
                         .arg(widget->metaObject()->className(), widget->objectName(),
                              widget->property("text").toString());
        }
    }
    return found;
}

void studyToy(const Driver& driver) {
    driver.setUpStudy(toyRows(150));
    for (const char* button : {"sif", "s3e", "spanBA3", "surroundings20", "run"}) {
        driver.click(button);
    }
    driver.settle();
}

} // namespace

/// How the window divides its room.
class PlacesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void theMapsGetMostOfALaptopsScreen() {
        const Driver driver;
        driver.setUpStudy(toyRows(150));
        driver.click("run");
        resize(driver, kLaptop);
        for (const char* layout : {"pca", "umap"}) {
            driver.choose("layout", layout);
            driver.settle();
            QCOMPARE(driver.find<MapView>().figure().panels.size(), 2U);
            qInfo("two maps by %s, on %.0f%% of the window", layout, 100 * shareOfWindow(driver));
            QCOMPARE_GE(shareOfWindow(driver), 0.45);
        }
        driver.clickTab("explore");
        driver.choose("space-in-focus", "mean/sentence");
        driver.settle();
        QCOMPARE_GE(shareOfWindow(driver), 0.6);
        const QSizeF span = spanOfPoints(driver.find<MapView>());
        QCOMPARE_GE(span.width() * span.height(), 0.5);
    }

    static void bankingMessagesHaveFortyNamesOnTheirOwnRows() {
        const Driver driver;
        const std::filesystem::path data = sharedData("text/banking77/test.csv");
        if (!useRealModel() || !std::filesystem::exists(data)) {
            QSKIP("this needs Banking77 and the default model");
        }
        resize(driver, kLaptop);
        driver.mapFile(driver.scratch.write("messages.csv", readBytes(data)));
        driver.click("topics-or-labels");
        driver.settle();
        driver.settle();
        const auto& map = driver.find<MapView>();
        const auto& scatter = std::get<ScatterPlot>(map.figure().panels[0].plot);
        const std::vector<PlacedName> names = placeRegionNames(scatter, map.figureLayout().panels[0]);
        qInfo("%zu names, on %.0f%% of the window", names.size(), 100 * shareOfWindow(driver));
        QCOMPARE_GE(names.size(), 40U);
        QCOMPARE_GE(shareOfWindow(driver), 0.6);
        QVERIFY(spanOfPoints(map).width() > 0.85 && spanOfPoints(map).height() > 0.85);
        for (const PlacedName& placed : names) {
            const QRectF near = placed.box.adjusted(-7, -7, 7, 7);
            QVERIFY2(placed.name->level == 0 &&
                         std::ranges::any_of(
                             *placed.name->rows,
                             [&](int row) { return near.contains(map.positionOf(0, row).value_or(QPointF())); }),
                     qPrintable(placed.name->text));
            QCOMPARE(
                std::ranges::count_if(names, [&](const PlacedName& other) { return other.box.intersects(placed.box); }),
                1);
        }

        QTest::keyClick(&driver.find<QSlider>("topic-level"), Qt::Key_End);
        driver.settle();
        const std::size_t broadest = driver.state().topics.topics()->levels.back().topics.size();
        QCOMPARE(std::get<ScatterPlot>(map.figure().panels[0].plot).names.size(), broadest);
        QCOMPARE(driver.find<QLabel>("legend-heading").text(), QString("%1 topics").arg(broadest));
    }

    static void nothingIsClipped_data() {
        QTest::addColumn<QSize>("size");
        QTest::newRow("1366 by 768") << kLaptop;
        QTest::newRow("2560 by 1440") << QSize(2560, 1440);
        QTest::newRow("1920 by 1080 at 150%") << QSize(1280, 720);
        QTest::newRow("1366 by 768 at 150%") << QSize(910, 512);
    }

    static void nothingIsClipped() {
        QFETCH(const QSize, size);
        const Driver driver;
        studyToy(driver);
        resize(driver, size);
        auto& places = *driver.window->findChild<Places*>();
        const QString first = places.page();
        QStringList clipped;
        do {
            for (const QString& what : clippedIn(*driver.window)) {
                clipped << places.page() + ": " + what;
            }
            places.turn(1);
            driver.settle();
            QCOMPARE(driver.window->size(), size);
        } while (places.page() != first);
        QCOMPARE(clipped.join('\n'), "");
        const auto& grid = driver.find<QTableWidget>("study-grid");
        QCOMPARE(grid.horizontalScrollBar()->maximum(), 0);
        QVERIFY(grid.horizontalHeader()->length() <= grid.viewport()->width());
    }

    static void theGridStarsTheBestAndExplainsItsExtractions() {
        const Driver driver;
        studyToy(driver);
        const auto& grid = driver.find<QTableWidget>("study-grid");
        const std::vector<Space>& spaces = driver.state().workspace.contents().spaces;
        const auto scoreOf = [&](const Space& space) {
            return space.result.score(driver.state().selection.score().name).value_or(-1);
        };
        const double best = scoreOf(std::ranges::max(spaces, {}, scoreOf));
        const QList<QTableWidgetItem*> starred = grid.findItems("★", Qt::MatchStartsWith);
        QCOMPARE(starred.size(), std::ranges::count(spaces, best, scoreOf));
        QCOMPARE(starred.at(0)->text().mid(1), QString::number(best, 'f', 3));

        driver.state().selection.select(7);
        QWidget* header = grid.horizontalHeader()->viewport();
        QCOMPARE(grid.horizontalHeaderItem(1)->text(), "span");
        const QPoint span(grid.columnViewportPosition(1) + 4, 4);
        QHelpEvent hover(QEvent::ToolTip, span, header->mapToGlobal(span));
        QApplication::sendEvent(header, &hover);
        QTextDocument tip;
        tip.setHtml(QToolTip::text());
        QCOMPARE(tip.toPlainText().toStdString(), "span: the two names and the words between them\n" +
                                                      driver.state().workspace.contents().rows->rows[7].text);
    }

    static void thePapersFiguresAreOneClickAway() {
        const Driver driver;
        studyToy(driver);
        driver.choose("layout", "umap");
        for (const auto& [link, view] : {std::pair("the-hubs", "hubs"), {"the-sweep", "sweep"}, {"pca-maps", "map"}}) {
            driver.clickTab("learn");
            Driver::clickAt(driver.find<QAbstractButton>(link), {7, 7});
            driver.settle();
            QVERIFY2(driver.find<FigureView>(view).hasContent(), view);
        }
        QVERIFY(driver.find<MapView>().figure().panels[0].x.title.startsWith("PC 1"));
    }

    static void anEmptyPaneTakesNoRoom() {
        const Driver driver;
        studyToy(driver);
        driver.clickTab("degrees");
        const int width = driver.find<FigureView>().width();
        QCOMPARE(width, driver.window->width());
        driver.state().selection.select(3);
        driver.settle();
        QVERIFY(driver.find<QWidget>("inspector").isVisible() && driver.find<FigureView>().width() < width);
    }

    static void aDarkMenuHasAnEdge() {
        const Driver driver;
        driver.clickMenu({"view", "theme", "dark"});
        driver.settle();
        driver.clickMenu({"file"});
        const QImage menu = QApplication::activePopupWidget()->grab().toImage();
        QApplication::activePopupWidget()->close();
        const int window = driver.window->palette().color(QPalette::Window).lightness();
        QCOMPARE_GT(menu.pixelColor(menu.width() - 1, menu.height() / 2).lightness(), window + 40);
    }
};

int main(int argc, char** argv) {
    return runWindowTest<PlacesTest>(argc, argv);
}

#include "places_test.moc"
#include <QSlider>
