#include "core/exchange/network_export.h"
#include "core/spaces/space_vectors.h"
#include "tests/support/toy_project.h"
#include "ui/figures/captions.h"
#include "ui/figures/print/print.h"
#include "ui/figures/project_figures.h"
#include "ui/report/report.h"

using namespace phrasescope;

namespace {

std::int64_t edgesAmong(const std::vector<int>& rows, const Points& points, double threshold) {
    std::int64_t edges = 0;
    for (const int a : rows) {
        edges += std::ranges::count_if(rows, [&](int b) { return a < b && points.distance(a, b) < threshold; });
    }
    return edges;
}

template <class Vertex>
std::vector<int> rowsOf(const std::vector<Vertex>& vertices) {
    std::vector<int> rows;
    std::ranges::transform(vertices, std::back_inserter(rows), &Vertex::row);
    return rows;
}

} // namespace

class HubsFigureTest : public QObject {
    Q_OBJECT

    static constexpr double kQuantile = 0.15;
    // Each row has a duplicate, of the same degree. No space drops a row, so row ids are row indices.
    ToyProject m_toy{toyRows(150) + toyRows(150)};
    Space m_default;
    Space m_paper;

    Exploration explore(const Space& space) {
        const NetworkOptions options{{ThresholdRule::Kind::Quantile, kQuantile}};
        return exploreHubs(m_toy.pipeline, analyseNetworks(m_toy.pipeline, {space}, options))[0];
    }

    Figure figureOf(const Space& space, const char* rule) {
        return makeFigure(
            m_toy.pipeline, m_toy.dataset(),
            FigureDescription{"hubs", {space.id}}.set("quantile", std::to_string(kQuantile)).set("hub-rule", rule));
    }

private Q_SLOTS:
    void initTestCase() {
        m_default = m_toy.run("mean", "span")[0];
        m_paper = m_toy.run("mean:profile=paper", "span")[0];
    }

    void theHubsDifferAndEveryEdgeIsDrawn() {
        const auto vectors = m_toy.pipeline.vectors(m_default.recipe, {});
        const Points& points = vectors->points;
        Exploration hubs = explore(m_default);
        const Graph& graph = hubs.network->graph;
        const int first = hubs.neighbourhood.vertices[0].row;
        const int second = hubs.neighbourhood.vertices[1].row;
        QCOMPARE(graph.degrees[first], graph.maxDegree());
        QCOMPARE_GT(points.distance(first, second), 0);
        const std::vector<int> twins = findHubs(graph, 2, 0);
        QCOMPARE(points.distance(twins[0], twins[1]), 0);
        for (int row = 0; row < points.rows(); ++row) {
            QVERIFY(points.distance(first, row) == 0 || graph.degrees[row] <= graph.degrees[second]);
        }
        const auto missing = [&] {
            return edgesAmong(rowsOf(hubs.neighbourhood.vertices), points, graph.threshold) -
                   hubs.neighbourhood.size().edges;
        };
        QCOMPARE(missing(), 0);
        const Figure figure = figureOf(m_default, "");
        QCOMPARE(std::ssize(std::get<GraphPlot>(figure.panels[0].plot).edges), hubs.neighbourhood.size().edges);
        QVERIFY(!figure.note.contains("left out") && !figure.panels[0].details.join(' ').contains("left out"));

        hubs.resample(points);
        QCOMPARE(missing(), 0);
        hubs.expand(points, first);
        QCOMPARE(missing(), 0);
        int outside = static_cast<int>(points.rows()) - 1;
        while (hubs.neighbourhood.find(outside) >= 0 || graph.componentOfRow[outside] != graph.componentOfRow[first]) {
            --outside;
        }
        hubs.tracePath(points, first, outside);
        QVERIFY(!hubs.neighbourhood.path.empty());
        QCOMPARE(missing(), 0);
    }

    void thePaperProfileSaysWhatItLeavesOut() {
        const Exploration hubs = explore(m_paper);
        const Figure figure = figureOf(m_paper, "");
        const auto& graph = std::get<GraphPlot>(figure.panels[0].plot);
        const std::int64_t all = edgesAmong(rowsOf(graph.vertices), m_toy.pipeline.vectors(m_paper.recipe, {})->points,
                                            hubs.network->graph.threshold);
        QCOMPARE_LT(std::ssize(graph.edges), all);
        const QString remark =
            QString("left out: %1 of %2.").arg(formatCount(all - std::ssize(graph.edges)), formatCount(all));
        const QString caption = Print(figure, FigureStyle()).caption;
        QVERIFY2(caption.contains(remark) && caption.contains("The hubs are duplicates"), qPrintable(caption));
        exportNeighbourhood(m_toy.pipeline, hubs, m_toy.scratch / "hubs.graphml");
        QVERIFY(QString::fromStdString(readBytes(m_toy.scratch / "hubs.graphml")).contains(remark + "</desc>"));
    }

    void theRuleOverridesTheProfile() {
        QVERIFY(Print(figureOf(m_default, "paper"), FigureStyle()).caption.contains("are left out"));
        QVERIFY(!Print(figureOf(m_paper, "complete"), FigureStyle()).caption.contains("left out"));
    }

    void aReportTakesTheSameLabelRule() {
        const NetworkOptions options{{ThresholdRule::Kind::SameLabelMean, 0}};
        const QString html =
            reportAsHtml(makeReport(m_toy.pipeline, m_toy.dataset(), {{m_default.id}, false, options}));
        const double threshold = analyseNetwork(m_toy.pipeline, m_default, options).graph.threshold;
        QVERIFY(html.contains("Threshold " + QString::number(threshold, 'g', 4) + " (same-label mean)"));
        QVERIFY(html.contains("Threshold</td><td>" + formatScore(threshold) + "</td>"));
    }
};

QTEST_MAIN(HubsFigureTest)
#include "hubs_figure_test.moc"
