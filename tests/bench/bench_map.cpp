#include "core/base/format.h"
#include "core/base/random.h"
#include "core/exchange/import.h"
#include "core/spaces/pipeline.h"
#include "core/store/text_index.h"
#include "ui/application.h"
#include "ui/figures/kinds/maps/map_figure.h"
#include "ui/figures/kinds/maps/map_names.h"
#include "ui/figures/paint/point_layer.h"
#include "ui/figures/project_figures.h"
#include "ui/frame/places.h"
#include "ui/main_window.h"
#include "ui/views/common/figure_canvas.h"

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QPainterPath>
#include <QSettings>
#include <QTemporaryDir>
#include <QWindow>
#include <fstream>
#include <iostream>
#include <vtkAxis.h>
#include <vtkChartXY.h>
#include <vtkContextScene.h>
#include <vtkContextView.h>
#include <vtkFloatArray.h>
#include <vtkPlotPoints.h>
#include <vtkRenderWindow.h>
#include <vtkTable.h>

// Times the redraw of a panned map, in the product and in vtkChartXY, and a brush in the window, and prints JSON:
// bench_map PROJECT SPACE POINTS
namespace phrasescope {
namespace {

constexpr QSize kSize(1200, 800);

/// The mean milliseconds of a frame, which counts the few that take long. `draw` shows a range, and returns when it is
/// on the screen.
double timeFrames(const QRectF& bounds, const std::function<void(const QRectF&)>& draw) {
    constexpr int kFrames = 21;
    QElapsedTimer clock;
    for (int frame = -1; frame < kFrames; ++frame) {
        if (frame == 0) {
            clock.start();
        }
        draw(bounds.translated(0.01 * frame * bounds.width(), 0));
    }
    return static_cast<double>(clock.nsecsElapsed()) / 1e6 / kFrames;
}

class PannedView : public FigureCanvas {
public:
    using FigureCanvas::setRange;
};

/// The map with a glow, a shade, and a name on each cell of a grid of 10 by 10 that has points.
Figure namedFigure(Map map, const std::shared_ptr<const LabelPalette>& palette) {
    const PointCloud& cloud = *map.cloud;
    std::vector<NamedGroup> groups(100);
    for (std::size_t i = 0; i < cloud.x.size(); ++i) {
        const auto along = [](double part) { return std::clamp(static_cast<int>(10 * part), 0, 9); };
        const int cell = 10 * along((cloud.x[i] - cloud.bounds.left()) / cloud.bounds.width()) +
                         along((cloud.y[i] - cloud.bounds.top()) / cloud.bounds.height());
        groups[cell].rows.push_back(cloud.rows[i]);
    }
    for (int number = 0; NamedGroup& group : groups) {
        group.text = QString("topic number %1").arg(number++);
    }
    map.names = nameGroups(cloud, std::move(groups));
    map.layout = {MapLayout::Kind::Umap};
    return mapFigure({map}, {palette});
}

/// Points and axes alone, as the release 62b84de drew a map. It drew every point again in each frame.
Figure bareFigure(const Map& map, const std::shared_ptr<const LabelPalette>& palette) {
    Figure figure = mapFigure({map}, {palette});
    std::get<ScatterPlot>(figure.panels[0].plot).shaded = false;
    return figure;
}

/// The time from a step of a brush until the window has painted its map, legend, charts and table again. The project
/// has a row for each of the cloud's points, with its position as its vector.
double timeBrush(const PointCloud& cloud) {
    const QTemporaryDir folder;
    const std::filesystem::path rows = folder.filePath("rows.csv").toStdString();
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, folder.path());
    std::ofstream file(rows);
    file << "text,label,amount,desk,embedding\n";
    Random random(0);
    for (std::size_t i = 0; i < cloud.x.size(); ++i) {
        file << formatted("text number {},label {},{},desk {},[{} {}]\n", i, cloud.labels[i], random.below(40),
                          random.below(5), cloud.x[i], cloud.y[i]);
    }
    file.close();
    MainWindow window;
    window.resize(1366, 768);
    window.show();
    AppState& state = window.state();
    const auto settle = [&] {
        do {
            QApplication::processEvents();
        } while (!state.jobs.idle());
    };
    state.workspace.import(std::make_shared<const Import>(readImport({rows})), {},
                           folder.filePath("p.phrasescope").toStdString(), {rows});
    settle();
    if (state.selection.focus() == nullptr || state.filters.charts().size() != 2) {
        throw Error("the window has no map to brush");
    }
    state.maps.setOptions({.names = true, .colourNames = true});
    window.findChild<Places*>()->showPage("explore");
    window.findChild<QAction*>("table-of-rows")->setChecked(true);
    settle();
    int first = 0;
    return timeFrames({}, [&](const QRectF&) {
        std::set<int> bins;
        for (int bin = first++ % 20; std::ssize(bins) < 20; ++bin) {
            bins.insert(bin);
        }
        state.filters.choose("column amount", bins);
        settle();
        QApplication::sync();
    });
}

/// With `zooming`, each frame has another scale, so that every point is drawn again.
double timeProduct(const Figure& figure, bool zooming) {
    PannedView view;
    view.resize(kSize);
    view.setFigure(figure);
    view.show();
    while (!view.windowHandle()->isExposed()) {
        QApplication::processEvents();
    }
    double zoom = 1;
    return timeFrames(figure.panels[0].range(), [&](const QRectF& range) {
        zoom *= zooming ? 1.001 : 1;
        view.setRange(0, {range.topLeft(), range.size() * zoom});
        view.repaint();
        QApplication::sync();
    });
}

/// Finding the rows under the pointer, in a lasso round most of the map, and with a common word.
std::string timeQueries(const Map& map, const std::shared_ptr<const LabelPalette>& palette, const Dataset& dataset) {
    const Figure figure = mapFigure({map}, {palette});
    const PanelLayout layout = layOutFigure(figure, kSize).panels[0];
    const auto& scatter = std::get<ScatterPlot>(figure.panels[0].plot);
    QPainterPath lasso;
    lasso.addEllipse(layout.plot);
    std::vector<Row> rows;
    for (const int row : map.cloud->rows) {
        rows.push_back({dataset.rows[row].text, {}, {}, {}});
    }
    const TextIndex index{Dataset(std::move(rows))};
    std::size_t found = 0;
    const auto time = [&](const std::function<std::size_t()>& query) {
        return timeFrames({}, [&](const QRectF&) { found = query(); });
    };
    const double hover = time([&] { return pointAt(scatter, layout, layout.plot.center()).value_or(0); });
    const double enclosing = time([&] { return rowsInside(scatter, layout, lasso.toFillPolygon()).size(); });
    const double search = time([&] { return index.find("was").size(); });
    return formatted(R"("hover_ms": {}, "lasso_ms": {}, "search_ms": {}, "found": {})", hover, enclosing, search,
                     found);
}

/// With markers 4 pixels across, as the product's are in such a crowd, and no multisampling.
double timeVtk(const PointCloud& cloud, const LabelPalette& palette) {
    const vtkNew<vtkContextView> view;
    const vtkNew<vtkChartXY> chart;
    view->GetRenderWindow()->SetSize(kSize.width(), kSize.height());
    view->GetRenderWindow()->SetMultiSamples(0);
    view->GetScene()->AddItem(chart);
    for (const int label : palette.order()) {
        const vtkNew<vtkTable> table;
        for (const auto& [name, values] : {std::pair("x", &cloud.x), {"y", &cloud.y}}) {
            const vtkNew<vtkFloatArray> column;
            column->SetName(name);
            for (std::size_t i = 0; i < values->size(); ++i) {
                if (cloud.labels[i] == label) {
                    column->InsertNextValue((*values)[i]);
                }
            }
            table->AddColumn(column);
        }
        if (table->GetNumberOfRows() == 0) {
            continue;
        }
        auto* plot = vtkPlotPoints::SafeDownCast(chart->AddPlot(vtkChart::POINTS));
        const Style& style = palette[label].style;
        plot->SetInputData(table, 0, 1);
        plot->SetColorF(style.colour.redF(), style.colour.greenF(), style.colour.blueF());
        plot->SetMarkerStyle(vtkPlotPoints::CROSS + style.marker % 5);
        plot->SetMarkerSize(4);
    }
    return timeFrames(cloud.bounds, [&](const QRectF& range) {
        chart->GetAxis(vtkAxis::BOTTOM)->SetRange(range.left(), range.right());
        chart->GetAxis(vtkAxis::BOTTOM)->SetBehavior(vtkAxis::FIXED);
        view->Render();
        view->GetRenderWindow()->WaitForCompletion();
    });
}

/// Further points are copies of the first, moved a little.
Map grown(Map map, std::size_t points) {
    PointCloud cloud = *map.cloud;
    cloud.twins.clear(); // the chart that this is compared with draws only points
    map.names.clear();
    Random random(0);
    const auto jitter = [&] { return static_cast<float>((random.uniform() - 0.5) * 0.01 * cloud.bounds.width()); };
    for (std::size_t i = 0; cloud.x.size() < points; ++i) {
        cloud.x.push_back(cloud.x[i] + jitter());
        cloud.y.push_back(cloud.y[i] + jitter());
        cloud.labels.push_back(cloud.labels[i]);
        cloud.rows.push_back(cloud.rows[i]);
    }
    map.cloud = std::make_shared<const PointCloud>(std::move(cloud));
    return map;
}

} // namespace
} // namespace phrasescope

int main(int argc, char** argv) try {
    using namespace phrasescope;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    prepareApplication();
    const QApplication application(argc, argv);
    Pipeline pipeline(arguments.at(0));
    const DatasetInfo dataset = findDataset(pipeline.project(), "");
    const DrawnFigure drawn = drawFigure({&pipeline, dataset}, {"map", {arguments.at(1)}});
    const Map map = grown(drawn.data<std::vector<Map>>()->at(0), std::stoul(arguments.at(2)));
    const auto palette = std::make_shared<const LabelPalette>(*pipeline.dataset(dataset));
    const double bare = timeProduct(bareFigure(map, palette), true);
    const double named = timeProduct(namedFigure(map, palette), false);
    const double zoomed = timeProduct(namedFigure(map, palette), true);
    const double brush = timeBrush(*map.cloud);
    std::cout << formatted(R"({{"pan_ms": {}, "zoom_ms": {}, "bare_ms": {}, "brush_ms": {}, "vtk_ms": {}, {}}})", named,
                           zoomed, bare, brush, timeVtk(*map.cloud, *palette),
                           timeQueries(map, palette, *pipeline.dataset(dataset)))
              << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
