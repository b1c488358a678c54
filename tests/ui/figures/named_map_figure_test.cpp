#include "core/base/random.h"
#include "core/inspect/search.h"
#include "core/inspect/whole_graph.h"
#include "core/scoring/network.h"
#include "core/spaces/plain_names.h"
#include "tests/support/toy_project.h"
#include "ui/figures/columns.h"
#include "ui/figures/kinds/maps/map_names.h"
#include "ui/figures/paint/region_names.h"
#include "ui/figures/print/figure_export.h"
#include "ui/figures/project_figures.h"

#include <QPainter>

using namespace phrasescope;

namespace {

/// Adds a round island of points, and returns their rows.
std::vector<int> addIsland(PointCloud& cloud, QPointF centre, double spread, int count, int label = 0) {
    Random random(cloud.rows.size());
    std::vector<int> rows;
    for (int i = 0; i < count; ++i) {
        cloud.x.push_back(static_cast<float>(centre.x() + spread * random.normal()));
        cloud.y.push_back(static_cast<float>(centre.y() + spread * random.normal()));
        cloud.labels.push_back(label);
        rows.push_back(cloud.rows.emplace_back(cloud.rows.size()));
    }
    cloud.bounds = {0, 0, 100, 100};
    return rows;
}

Figure figureOf(const PointCloud& cloud, std::vector<ScatterPlot::Name> names = {}) {
    const auto palette = std::make_shared<const LabelPalette>(std::vector<std::string>{"a", "b"}, cloud.labels, "none");
    Panel panel{.x = {.hidden = true},
                .y = {.hidden = true},
                .plot = ScatterPlot{.cloud = std::make_shared<const PointCloud>(cloud),
                                    .palette = palette,
                                    .names = std::move(names),
                                    .shaded = true,
                                    .islands = true}};
    panel.setRange(cloud.bounds);
    return {.panels = {panel}};
}

QStringList shownNames(const Figure& figure) {
    QStringList texts;
    for (const PlacedName& placed :
         placeRegionNames(std::get<ScatterPlot>(figure.panels[0].plot), layOutFigure(figure, {500, 500}).panels[0])) {
        texts << placed.name->text;
    }
    return texts;
}

Dataset datasetOfCells(const std::vector<std::string>& cells) {
    std::vector<Row> rows(cells.size());
    for (std::size_t row = 0; row < cells.size(); ++row) {
        rows[row].cells = {cells[row]};
    }
    Dataset dataset(std::move(rows));
    dataset.columns = {"Paid at"};
    return dataset;
}

} // namespace

/// The names, density, columns and whole graph of the figures.
class NamedMapFigureTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aPannedMapLooksAsIfItWereDrawnAfresh() {
        PointCloud cloud;
        for (const double x : {-60, -10, 30, 70, 110, 160}) {
            addIsland(cloud, {x, 50}, 6, 400, x > 50 ? 1 : 0);
        }
        Figure figure = figureOf(cloud);
        const QSize size(600, 400);
        std::map<const ScatterPlot*, PannedPoints> panned;
        const auto drawn = [&](const PaintOptions& options) {
            QImage image(size, QImage::Format_RGB32);
            image.fill(Qt::white);
            QPainter painter(&image);
            paintFigure(painter, figure, layOutFigure(figure, size), options);
            return image;
        };
        const QRectF range = figure.panels[0].range();
        const double pixel = 1 / layOutFigure(figure, size).panels[0].toFigure.m11();
        for (const int pixels : {0, 7, 60, 400, -350}) {
            figure.panels[0].setRange(range.translated(pixels * pixel, 0));
            const QImage kept = drawn({.panned = &panned});
            const QImage fresh = drawn({});
            int differing = 0;
            for (qsizetype i = 0; i < kept.sizeInBytes(); ++i) {
                differing += std::abs(kept.constBits()[i] - fresh.constBits()[i]) > 32 ? 1 : 0;
            }
            QVERIFY2(differing < 50, qPrintable(QString("%1 values differ at %2").arg(differing).arg(pixels)));
            QCOMPARE(panned.begin()->second.image.isNull(), pixels == 0);
        }
    }

    static void aNameIsOnTheLargestIslandOfItsGroupAndNotBetweenThem() {
        PointCloud cloud;
        std::vector<int> split = addIsland(cloud, {10, 10}, 1, 45);
        for (const QPointF centre : {QPointF(50, 50), {90, 90}}) {
            std::ranges::copy(addIsland(cloud, centre, 1, centre.x() < 60 ? 15 : 35), std::back_inserter(split));
        }
        addIsland(cloud, {50, 50}, 1, 200, 1); // around the group's median
        QCOMPARE_LT(QLineF(nameGroups(cloud, {{"split", split}}).at(0).at, {10, 10}).length(), 3);
    }

    static void aLabelThatIsStrewnAmongOthersHasNoName() {
        PointCloud cloud;
        const std::vector<NamedGroup> groups{{"one", addIsland(cloud, {30, 30}, 8, 600)},
                                             {"other", addIsland(cloud, {30, 30}, 8, 600)},
                                             {"apart", addIsland(cloud, {80, 80}, 2, 50)}};
        const std::vector<ScatterPlot::Name> names = nameGroups(cloud, groups, Strewn::Unnamed);
        QCOMPARE(names.size(), 1U);
        QCOMPARE(names[0].text, "apart");
    }

    static void finerNamesAppearOnZooming() {
        PointCloud cloud;
        std::vector<NamedGroup> fine;
        for (int cell = 0; cell < 144; ++cell) {
            const auto [line, column] = std::div(cell, 12);
            fine.push_back({"fine", addIsland(cloud, {6.0 + 8 * column, 6.0 + 8 * line}, 0.5, 10)});
        }
        std::vector<ScatterPlot::Name> names = nameGroups(cloud, fine);
        std::ranges::for_each(names, [](ScatterPlot::Name& name) { name.level = 0; });
        names.push_back({.at = {50, 50}, .text = "coarse", .weight = 1, .level = 1});
        Figure figure = figureOf(cloud, names);
        QCOMPARE(shownNames(figure), QStringList{"coarse"});
        figure.panels[0].setRange({26, 26, 32, 32});
        QCOMPARE(shownNames(figure), QStringList(16, "fine"));
    }

    static void aCrowdIsDarkerWhereItIsDenser() {
        PointCloud cloud;
        addIsland(cloud, {50, 50}, 12, 100'000);
        const QImage picture = figureImage(Print(figureOf(cloud), QSize(500, 500)), 1);
        // Markers cover the plot at all three, so without the shade they would have one colour.
        const auto greyAt = [&](int x) {
            return qGray(picture.copy(x - 4, 246, 8, 8)
                             .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                             .pixel(0, 0));
        };
        QVERIFY2(greyAt(250) + 5 < greyAt(310) && greyAt(310) + 5 < greyAt(345),
                 qPrintable(QString("%1 %2 %3").arg(greyAt(250)).arg(greyAt(310)).arg(greyAt(345))));
    }

    static void columnsAreReadAsNumbersDatesOrTexts() {
        const auto read = [](const std::vector<std::string>& cells) { return readColumn(datasetOfCells(cells), 0); };
        QCOMPARE(read({"3", " -1.5", "NA", ""}).numbers.at(1), -1.5);
        for (const char* date :
             {"2024-03-31", "2024-03-31T23:10:00Z", "2024/3/31 08:00", "31.03.2024", "31/3/2024", "03/31/2024"}) {
            const ColumnValues values = read({date, ""});
            QVERIFY2(values.kind == ColumnKind::Date && dateInWords(values.numbers[0]) == "2024-03-31", date);
        }
        for (const char* text : {"01/02/2024", "2024-02-30", "three", ""}) {
            QVERIFY2(read({text}).kind == ColumnKind::Text, text);
        }
    }

    static void binsHoldEveryValueInOrder() {
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            Random random(seed);
            ColumnValues values{seed % 3 == 0 ? ColumnKind::Date : ColumnKind::Number};
            const double spread =
                std::pow(10, values.kind == ColumnKind::Date ? 4.5 * random.uniform() : 40 * random.uniform() - 20);
            for (Index row = 0; row <= random.below(900); ++row) {
                const double value = spread * random.normal() * (row == 7 && seed % 2 == 0 ? 9 : 1);
                values.numbers.push_back(values.kind == ColumnKind::Date ? std::round(2'460'000 + value) : value);
            }
            std::ranges::sort(values.numbers);
            const ColumnBins binned = binValues(values);
            QVERIFY(binned.bins.size() <= 48 && std::ranges::is_sorted(binned.binOfRow) && binned.binOfRow[0] == 0);
            QVERIFY(binned.bins.front().rows > 0 && binned.bins.back().rows > 0);
            for (int bin = 0; bin < std::ssize(binned.bins); ++bin) {
                QCOMPARE(std::ranges::count(binned.binOfRow, bin), binned.bins[bin].rows);
            }
        }
    }

    static void aTypedSearchNamesItsColumn() {
        const Dataset dataset = datasetOfCells({"1"});
        using enum Search::Test;
        for (const auto& [typed, column, test, value] : {std::tuple("card: lost", 0U, Words, "card: lost"),
                                                         {"/a:b/", 0U, Pattern, "a:b"},
                                                         {"paid at >= 3", 4U, AtLeast, "3"},
                                                         {"PAID AT<3", 4U, AtMost, "2.9999999999999996"},
                                                         {"label: /^x/", 1U, Pattern, "^x"},
                                                         {"label = a=b", 1U, Equals, "a=b"}}) {
            const Search search = parseSearch(typed, dataset);
            QVERIFY2(search.column == column && search.test == test && search.value == value, typed);
        }
    }

    static void aModelGoesByItsShortNameButNeverByAnotherMethods() {
        for (const auto& [method, title] : {std::pair("sbert:model=sentence-transformers/all-MiniLM-L6-v2", "MiniLM"),
                                            {"sbert:model=models/mine/", "mine"},
                                            {"bert:model=bert-base-uncased", "Average BERT"},
                                            {"bert:model=all-MiniLM-L6-v2", "Average BERT with MiniLM"},
                                            {"sbert:model=bert-base-uncased", "Sentence-BERT with BERT"},
                                            {"gem", "GEM"}}) {
            QCOMPARE(plainTitle(Method::parse(method)), title);
        }
    }

    static void theWholeGraphIsTheNetworkOfTheSameThreshold() {
        ToyProject toy(toyRows(600));
        const Space space = toy.run("mean", "span").at(0);
        for (const ThresholdRule rule :
             {ThresholdRule(), {ThresholdRule::Kind::Quantile, 0.0042}, {ThresholdRule::Kind::SameLabelMean, 0}}) {
            const Graph graph = analyseNetwork(toy.pipeline, space, {rule}).graph;
            const ThresholdGraph whole = thresholdGraphOf(toy.pipeline, space, rule);
            QCOMPARE(whole.threshold, graph.threshold);
            QCOMPARE(whole.summary.edges, graph.size().edges);
        }
    }

    static void aFilteredFigureSaysSoAndHasOnlyItsRowsAsNumbers() {
        ToyProject toy;
        toy.run("mean", "span");
        FigureDescription description{"map"};
        description.view = {.filter = "desk: web", .kept = {3, 5}};
        const Print print(makeFigure(toy.pipeline, toy.dataset(), description), FigureStyle());
        QVERIFY2(print.caption.contains("the 2 rows with desk: web"), qPrintable(print.caption));
        QCOMPARE(figureFile(print, ".csv").bytes.count('\n'), 3);
    }
};

QTEST_MAIN(NamedMapFigureTest)
#include "named_map_figure_test.moc"
