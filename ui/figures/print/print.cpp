#include "ui/figures/print/print.h"

#include "ui/figures/paint/confusion_painter.h"
#include "ui/figures/paint/figure_painter.h"
#include "ui/figures/paint/graph_painter.h"
#include "ui/figures/paint/point_layer.h"
#include "ui/figures/paint/text_painter.h"
#include "ui/figures/paint/typesetting.h"

#include <QFontDatabase>
#include <QFontInfo>
#include <QPaintEngine>
#include <QPainter>
#include <algorithm>
#include <cmath>

namespace phrasescope {
namespace {

constexpr std::size_t kMostVectorPoints = 5000;

/// The ordinary text is 11 logical pixels high.
double millimetresPerPixel(const FigureStyle& style) {
    return style.points * 25.4 / 72 / 11;
}

QString letterOf(std::size_t panel) {
    return QString("(%1)").arg(QChar(u'a' + static_cast<int>(panel % 26)));
}

QString captionOf(const Figure& figure, bool letters) {
    QStringList sentences;
    // Small multiples have one caption, in the source.
    const auto panels = std::span(figure.panels).first(figure.arrangement.multiples ? 0 : figure.panels.size());
    for (std::size_t i = 0; const Panel& panel : panels) {
        QString text = (letters && figure.panels.size() > 1 ? letterOf(i++) + ' ' : QString()) + panel.title;
        for (const QString& detail : panel.details) {
            if (!detail.endsWith(u'…')) { // an ellipsis marks a value that is still being computed
                const char* stop = !detail.isEmpty() && detail[0].isLower() ? "; " : ". ";
                text += (text.endsWith(',') || text.endsWith('.') ? " " : stop) + detail;
            }
        }
        sentences << text.replace(" · ", ", ") + (text.endsWith('.') ? "" : ".");
    }
    QStringList hidden;
    for (const LegendEntry& entry : figure.legend) {
        if (entry.hidden) {
            hidden << entry.text;
        }
    }
    if (!hidden.isEmpty()) {
        sentences << "Not shown: " + hidden.join(", ") + '.';
    }
    sentences << (figure.source.isEmpty() ? figure.note + '.' : figure.source)
              << "Drawn with Phrasescope " PHRASESCOPE_VERSION ".";
    return printable(sentences.join(' '));
}

/// The painters see to what they draw, but a file's metadata has the titles too.
void makeTitlesPrintable(Figure& figure) {
    for (Panel& panel : figure.panels) {
        panel.title = printable(panel.title);
    }
}

void shareAxes(std::vector<Panel>& panels) {
    QRectF all;
    for (const Panel& panel : panels) {
        all |= panel.range();
    }
    for (Panel& panel : panels) {
        panel.setRange(all);
    }
}

/// Returns whether the panel has the point.
bool addCallout(Panel& panel, const std::string& name, const QString& text) {
    if (auto* scatter = std::get_if<ScatterPlot>(&panel.plot)) {
        const int row = name.starts_with("row ") ? QByteArrayView(name).mid(4).toInt() : -1;
        const auto position = name == rowPointName(row) ? scatter->cloud->positionOf(row) : std::nullopt;
        const PointCloud& cloud = *scatter->cloud;
        if (!position ||
            scatter->hidden.contains(cloud.labels[std::ranges::find(cloud.rows, row) - cloud.rows.begin()])) {
            return false;
        }
        scatter->names.insert(scatter->names.begin(), {*position, text, kUnlabelled});
        return true;
    }
    bool found = false;
    if (auto* graph = std::get_if<GraphPlot>(&panel.plot)) {
        for (GraphPlot::Vertex& vertex : graph->vertices) {
            if (rowPointName(vertex.row) == name) {
                vertex.text = text;
                found = true;
            }
        }
    } else if (auto* chart = std::get_if<ChartPlot>(&panel.plot)) {
        for (const Series& series : chart->series) {
            if (const auto datum = std::ranges::find(series.data, QString::fromStdString(name), &Datum::name);
                datum != series.data.end()) {
                chart->callouts.push_back({{datum->x, datum->y}, text});
                found = true;
            }
        }
    }
    return found;
}

/// In a small graph, one vertex of each label is named, and the hubs.
void thinLabels(GraphPlot& graph) {
    std::set<QString> named;
    for (GraphPlot::Vertex& vertex : graph.vertices) {
        if (!vertex.hub && !named.insert(vertex.text).second) {
            vertex.text.clear();
        }
    }
}

std::size_t columnsFor(const Figure& figure, double width) {
    double least = figure.arrangement.multiples ? 100 : 150;
    for (const Panel& panel : figure.panels) {
        const bool wide = std::holds_alternative<GraphPlot>(panel.plot) ||
                          std::holds_alternative<TextPlot>(panel.plot) ||
                          std::ranges::any_of(panel.y.ticks, &Tick::isName);
        if (!std::holds_alternative<ScatterPlot>(panel.plot)) {
            least = std::max(least, wide ? 280.0 : 200.0);
        }
    }
    const auto count = static_cast<double>(figure.panels.size());
    const double lines = std::ceil(count / std::clamp(std::floor(width / least), 1.0, count));
    return static_cast<std::size_t>(std::ceil(count / lines));
}

double plotHeightFor(const Panel& panel, double width) {
    if (const auto* text = std::get_if<TextPlot>(&panel.plot)) {
        return std::min(900.0, passagesHeight(*text, width, 15) + 1);
    }
    if (const auto* scatter = std::get_if<ScatterPlot>(&panel.plot); scatter != nullptr && scatter->islands) {
        return std::min(560.0, 0.8 * width);
    }
    if (std::holds_alternative<ScatterPlot>(panel.plot)) {
        return std::min(420.0, width * std::clamp(panel.range().height() / panel.range().width(), 0.7, 1.15));
    }
    if (std::holds_alternative<ChartPlot>(panel.plot)) {
        return std::max(std::clamp(0.5 * width, 130.0, 260.0), 15.0 * static_cast<double>(panel.y.ticks.size()));
    }
    if (const auto* matrix = std::get_if<ConfusionPlot>(&panel.plot)) {
        return std::min(width, confusionSide(*matrix));
    }
    return std::holds_alternative<HeatPlot>(panel.plot) ? std::min(width, 380.0) + 44 : std::min(0.75 * width, 400.0);
}

double heightFor(const Figure& figure, double width) {
    const double lines =
        std::ceil(static_cast<double>(figure.panels.size()) / static_cast<double>(figure.arrangement.columns));
    double height = 1500 * lines;
    for (int pass = 0; pass < 3; ++pass) {
        const FigureLayout layout = layOutFigure(figure, {width, height});
        double growth = -height;
        for (std::size_t i = 0; const PanelLayout& panel : layout.panels) {
            growth = std::max(growth, plotHeightFor(figure.panels[i++], panel.plot.width()) - panel.plot.height());
        }
        const bool beside = figure.arrangement.legend == LegendPosition::Right && figure.legend.size() <= 60;
        const auto sideLines = static_cast<double>(figure.legend.size() + layout.noteLines.size());
        height = std::max(height + lines * growth, beside ? 14 * sideLines + 10 : 0);
    }
    return height;
}

QSize naturalSize(const Figure& figure) {
    const auto panels = static_cast<int>(figure.panels.size());
    if (const auto* text = std::get_if<TextPlot>(&figure.panels[0].plot)) {
        constexpr int kTitlesAndNote = 90;
        return panels > 1 ? QSize(1100, 620)
                          : QSize(900, std::min(1200, kTitlesAndNote + static_cast<int>(passagesHeight(*text, 880))));
    }
    if (const auto* scatter = std::get_if<ScatterPlot>(&figure.panels[0].plot);
        figure.arrangement.multiples || (panels == 1 && scatter != nullptr && scatter->islands)) {
        return {1200, 900};
    }
    if (const auto* graph = std::get_if<GraphPlot>(&figure.panels[0].plot); graph != nullptr && graph->whole) {
        return {1200, 900};
    }
    if (const auto* matrix = std::get_if<ConfusionPlot>(&figure.panels[0].plot)) {
        const int side = std::clamp(static_cast<int>(confusionSide(*matrix)), 600, 4000);
        return {side + 40, side + 110};
    }
    if (panels == 1) {
        return std::holds_alternative<ChartPlot>(figure.panels[0].plot) ? QSize(900, 480) : QSize(800, 720);
    }
    return {550 * panels, 680};
}

void chooseParts(Figure& figure, const FigureStyle& style) {
    const LegendPosition legend = style.legend == LegendPosition::Auto ? figure.arrangement.legend : style.legend;
    for (std::size_t i = 0; Panel& panel : figure.panels) {
        if (!style.titles) {
            panel.title.clear();
        }
        if (style.letters && figure.panels.size() > 1) {
            panel.title = (letterOf(i++) + ' ' + panel.title).trimmed();
        }
        if (!style.details) {
            panel.details.clear();
        }
    }
    std::erase_if(figure.legend,
                  [&](const LegendEntry& entry) { return entry.hidden || legend == LegendPosition::None; });
    for (LegendEntry& entry : figure.legend) {
        if (!style.counts) {
            entry.count.clear();
        }
    }
    if (!style.note) {
        figure.note.clear();
    }
    const bool alike = std::ranges::all_of(figure.panels, [&](const Panel& panel) {
        return panel.plot.index() == figure.panels[0].plot.index() &&
               panel.x.ticks.size() == figure.panels[0].x.ticks.size();
    });
    figure.arrangement = {.legend = legend,
                          .columns = std::min<std::size_t>(style.columns, figure.panels.size()),
                          .sharedAxes = style.sharedAxes && alike,
                          .printed = style.width > 0,
                          .multiples = figure.arrangement.multiples};
    if (figure.arrangement.sharedAxes) {
        shareAxes(figure.panels);
    }
}

} // namespace

std::string rowPointName(int row) {
    return "row " + std::to_string(row);
}

Print::Print(Figure shown, QSize pixels)
    : figure(std::move(shown)), wholeLegend(figure.legend), size(pixels), caption(captionOf(figure, false)) {
    makeTitlesPrintable(figure);
}

Print::Print(Figure shown, FigureStyle wanted)
    : figure(std::move(shown)), wholeLegend(figure.legend), style(std::move(wanted)) {
    style.check();
    const Typesetting typesetting(QString::fromStdString(style.font));
    for (std::size_t i = 0; i < std::min(style.titleTexts.size(), figure.panels.size()); ++i) {
        if (!style.titleTexts[i].empty()) {
            figure.panels[i].title = QString::fromStdString(style.titleTexts[i]).simplified();
        }
    }
    makeTitlesPrintable(figure);
    caption = captionOf(figure, style.letters);
    chooseParts(figure, style);
    Arrangement& arrangement = figure.arrangement;
    const double width = style.width / millimetresPerPixel(style);
    if (arrangement.printed && arrangement.columns == 0) {
        arrangement.columns = columnsFor(figure, width - (style.legend == LegendPosition::Right ? 150 : 0));
    }
    if (arrangement.printed && style.height == 0 && style.legend == LegendPosition::Auto) {
        const bool beside = figure.panels.size() == 1 && figure.legend.size() > 8 && width > 520;
        arrangement.legend = beside ? LegendPosition::Right : LegendPosition::Below;
    }
    for (Panel& panel : figure.panels) {
        if (auto* graph = std::get_if<GraphPlot>(&panel.plot); graph != nullptr && !graph->crowded &&
                                                               arrangement.printed &&
                                                               width < 480 * static_cast<double>(arrangement.columns)) {
            thinLabels(*graph);
        }
    }
    // What stays in `style` are the call-outs that have no point.
    std::erase_if(style.callouts, [&](const auto& callout) {
        return std::ranges::count_if(figure.panels, [&](Panel& panel) {
                   return addCallout(panel, callout.first, QString::fromStdString(callout.second).simplified());
               }) > 0;
    });
    if (arrangement.printed) {
        size = {width, style.height > 0 ? style.height / millimetresPerPixel(style) : heightFor(figure, width)};
    } else {
        size = naturalSize(figure);
    }
}

QSizeF Print::millimetres() const {
    return size * millimetresPerPixel(style);
}

QStringList Print::paint(QPainter& painter) const {
    const QString font = QString::fromStdString(style.font);
    const Typesetting typesetting(font);
    if (!font.isEmpty() && !QFontDatabase::hasFamily(font)) {
        Typesetting::report(
            QString("The font “%1” is not installed, so “%2” stands in.").arg(font, QFontInfo(figureFont()).family()));
    }
    for (const auto& [name, text] : style.callouts) {
        Typesetting::report(QString("The figure has no point “%1” to call out.").arg(QString::fromStdString(name)));
    }
    if (style.titleTexts.size() > figure.panels.size()) {
        Typesetting::report("There are more titles than panels, so some are not shown.");
    }
    const bool pixels = painter.paintEngine()->type() == QPaintEngine::Raster;
    const PaintOptions options{
        Theme::light(), style.allVector ? std::numeric_limits<std::size_t>::max() : kMostVectorPoints,
        pixels ? painter.transform().m11() : style.dpi / 25.4 * millimetresPerPixel(style), true, !style.allVector};
    const FigureLayout layout = layOutFigure(figure, size);
    if (std::ranges::any_of(layout.panels, [](const PanelLayout& panel) {
            return std::min(panel.plot.width(), panel.plot.height()) < 40;
        })) {
        Typesetting::report("The texts leave too little room for the plots.");
    }
    painter.setRenderHint(QPainter::LosslessImageRendering);
    painter.fillRect(QRectF(QPointF(), size), options.theme.background);
    paintFigure(painter, figure, layout, options);
    return typesetting.problems();
}

std::string Print::pointNameAt(QPointF position) const {
    const Typesetting typesetting(QString::fromStdString(style.font));
    const FigureLayout layout = layOutFigure(figure, size);
    for (std::size_t i = 0; i < layout.panels.size(); ++i) {
        const PanelLayout& panel = layout.panels[i];
        const auto& plot = figure.panels[i].plot;
        if (!panel.plot.contains(position)) {
            continue;
        }
        if (const auto* scatter = std::get_if<ScatterPlot>(&plot)) {
            const auto point = pointAt(*scatter, panel, position);
            return point ? rowPointName(scatter->cloud->rows[*point]) : "";
        }
        if (const auto* chart = std::get_if<ChartPlot>(&plot)) {
            const Datum* datum = nearestDatum(*chart, panel, position);
            return datum == nullptr ? "" : datum->name().toStdString();
        }
        if (const auto* graph = std::get_if<GraphPlot>(&plot)) {
            const std::vector<QPointF> points = vertexPositions(*graph, panel.plot);
            const auto near =
                std::ranges::find_if(points, [&](QPointF point) { return QLineF(point, position).length() < 8; });
            return near == points.end() ? "" : rowPointName(graph->vertices[near - points.begin()].row);
        }
    }
    return {};
}

} // namespace phrasescope
