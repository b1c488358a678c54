#include "ui/figures/paint/graph_painter.h"

#include "ui/figures/paint/label_placement.h"
#include "ui/figures/paint/region_names.h"
#include "ui/figures/paint/typesetting.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace phrasescope {
namespace {

constexpr double kPathWidth = 3;

/// The pixels to a unit of a whole graph's positions.
double unitOf(QSizeF plot) {
    return 0.94 * std::min(plot.height(), plot.width() / kNodeAspect);
}

QFont labelFont(const GraphPlot::Vertex& vertex) {
    if (vertex.node > 0) {
        return figureFont(vertex.radius > 0.04 ? 12 : 11, vertex.radius > 0.055);
    }
    return figureFont(vertex.hub ? 12 : 10, vertex.hub);
}

VertexLabel labelOf(const GraphPlot& graph, std::size_t vertex) {
    constexpr double kLongestLabel = 240;
    const QFont font = labelFont(graph.vertices[vertex]);
    const GraphPlot::Vertex& own = graph.vertices[vertex];
    QStringList lines =
        wrapLines(own.text, font, graph.crowded ? (own.node > 0 ? 9.5 : 14) * font.pixelSize() : kLongestLabel,
                  graph.crowded ? 2 : 1);
    for (QString& line : lines) {
        line = fitted(line, font, kLongestLabel, Qt::ElideMiddle);
    }
    return {vertex,
            {0, 0, std::ceil(widestOf(lines, font)) + 4,
             (font.pixelSize() + 1.5) * static_cast<double>(lines.size()) + 1.5},
            lines};
}

/// A label for each vertex, as near as it can be while it overlaps neither another label nor a vertex.
std::vector<VertexLabel> placeEveryLabel(const GraphPlot& graph, const std::vector<QPointF>& points,
                                         const QRectF& plot) {
    std::vector<Anchor> anchors;
    std::vector<VertexLabel> all;
    for (const GraphPlot::Vertex& vertex : graph.vertices) {
        all.push_back(labelOf(graph, all.size()));
        anchors.push_back({points[anchors.size()],
                           1.2 * vertexRadius(graph, vertex, plot.size()) + (vertex.piled ? 4 : 0),
                           vertex.text.isEmpty() ? QSizeF() : all.back().box.size()});
    }
    std::vector<VertexLabel> labels;
    for (std::size_t i = 0; const auto& box : placeLabels(anchors, plot)) {
        if (box) {
            labels.push_back({i, *box, all[i].lines});
        } else if (!graph.vertices[i].text.isEmpty() && plot.contains(points[i])) {
            Typesetting::report(QString("There is no room for “%1”.").arg(graph.vertices[i].text));
        }
        ++i;
    }
    return labels;
}

/// Labels that touch their vertices and overlap no other label. The earlier vertices choose first.
std::vector<VertexLabel> placeSomeLabels(const GraphPlot& graph, const std::vector<QPointF>& points,
                                         const QRectF& plot) {
    std::vector<QRectF> discs;
    for (std::size_t i = 0; i < points.size() && (graph.vertices[i].node > 0 || !graph.whole); ++i) {
        const double half = 0.85 * vertexRadius(graph, graph.vertices[i], plot.size());
        discs.emplace_back(points[i] - QPointF(half, half), points[i] + QPointF(half, half));
    }
    std::vector<VertexLabel> labels;
    const auto isFree = [&](const QRectF& box) {
        return std::ranges::none_of(labels, [&](const VertexLabel& other) { return other.box.intersects(box); });
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const GraphPlot::Vertex& vertex = graph.vertices[i];
        // Rows' labels keep their distance, or they would hide the rows. That also spares measuring most of them.
        if (vertex.text.isEmpty() || !plot.contains(points[i]) ||
            (graph.whole && vertex.node == 0 &&
             (vertex.dimmed || !isFree({points[i] - QPointF(70, 45), QSizeF(140, 90)})))) {
            continue;
        }
        VertexLabel label = labelOf(graph, i);
        const double radius = vertexRadius(graph, vertex, plot.size());
        const double up = radius + label.box.height() / 2 + 1;
        const double aside = radius + label.box.width() / 2 + 1;
        // The place that covers the fewest other vertices. A label that fits inside its own node goes there.
        std::optional<std::pair<std::ptrdiff_t, QRectF>> best;
        const QPointF first(0, 2.2 * radius > label.box.width() && vertex.filled > 0.9 ? 0 : up);
        for (const QPointF offset : {first, {0, -up}, {aside, 0}, {-aside, 0}, {0, up}}) {
            label.box.moveCenter(points[i] + offset);
            const auto covered = std::ranges::count_if(
                discs, [&](const QRectF& disc) { return disc.intersects(label.box) && disc.center() != points[i]; });
            if (plot.contains(label.box) && isFree(label.box) && (!best || covered < best->first)) {
                best = {covered, label.box};
            }
        }
        if (best) {
            labels.push_back({i, best->second, label.lines});
        }
    }
    return labels;
}

void paintVertex(QPainter& painter, const GraphPlot::Vertex& vertex, QPointF point, double radius, const Theme& theme) {
    const QColor colour = vertex.dimmed ? theme.dimmed() : theme.ink(vertex.style.colour);
    if (vertex.node > 0) {
        painter.setPen(QPen(vertex.dimmed ? theme.dimmed() : theme.frame, 1));
        painter.setBrush(theme.background);
        painter.drawEllipse(point, radius, radius);
        const QSizeF half = QSizeF(radius, radius) * std::sqrt(vertex.filled);
        painter.setPen(Qt::NoPen);
        for (double turn = 0.25; const GraphPlot::Slice& slice : vertex.slices) {
            constexpr int kWholeTurn = 16 * 360;
            painter.setBrush(vertex.dimmed || slice.dimmed ? theme.dimmed()
                                                           : blend(theme.background, theme.ink(slice.colour), 0.85));
            painter.drawPie(QRectF(point - QPointF(half.width(), half.height()), 2 * half), qRound(kWholeTurn * turn),
                            -qCeil(kWholeTurn * slice.share));
            turn -= slice.share;
        }
        return;
    }
    for (int behind = vertex.piled ? 2 : 0; behind >= 0; --behind) {
        const QPointF centre = point + QPointF(2.5, -2.5) * behind;
        if (radius >= 5) {
            drawMarker(painter, centre, radius + 1.2, vertex.style.marker, vertex.hub ? theme.text : theme.background);
        }
        drawMarker(painter, centre, radius, vertex.style.marker, colour);
    }
}

} // namespace

double vertexRadius(const GraphPlot& graph, const GraphPlot::Vertex& vertex, QSizeF plot) {
    if (vertex.node > 0) {
        return std::max(2.5, vertex.radius * unitOf(plot));
    }
    if (graph.whole) {
        return graph.vertices.size() > 500 ? 2.6 : 3.8;
    }
    return vertex.hub ? 11 : 5;
}

int weightOf(const GraphPlot& graph, std::size_t edge) {
    return edge < graph.weights.size() ? graph.weights[edge] : 0;
}

QPen edgePen(const GraphPlot& graph, int weight, const Theme& theme) {
    const float ofRows =
        std::clamp(4.5F / std::sqrt(static_cast<float>(graph.edges.size() + 1)), graph.whole ? 0.16F : 0.06F, 0.5F);
    QColor colour = theme.muted;
    colour.setAlphaF(std::array{ofRows, 0.2F, 0.36F, 0.5F}.at(weight));
    return {colour, std::array{1.0, 1.0, 2.0, 4.0}.at(weight)};
}

std::vector<std::array<double, 3>> fittedPositions(const GraphPlot& graph, QSizeF size) {
    std::vector<std::array<double, 3>> positions;
    if (graph.whole) {
        const double unit = unitOf(size);
        const double across = graph.threeDimensional ? unit : std::min(0.96 * size.width() / kNodeAspect, 1.4 * unit);
        const double up = graph.threeDimensional ? unit : std::min(0.94 * size.height(), 1.4 * unit);
        for (const GraphPlot::Vertex& vertex : graph.vertices) {
            positions.push_back({across * vertex.position[0], up * vertex.position[1], unit * vertex.position[2]});
        }
        return positions;
    }
    std::array<double, 3> centre{};
    std::array<double, 3> extent{};
    for (std::size_t axis = 0; axis < 3 && !graph.vertices.empty(); ++axis) {
        const auto [low, high] = std::ranges::minmax(
            graph.vertices, {}, [&](const GraphPlot::Vertex& vertex) { return vertex.position[axis]; });
        centre[axis] = (low.position[axis] + high.position[axis]) / 2;
        extent[axis] = std::max(high.position[axis] - low.position[axis], 1e-6);
    }
    // The sides are kept for labels. A layout may be stretched, but not out of recognition.
    const double across = 0.7 * size.width() / extent[0];
    const double up = 0.86 * size.height() / extent[1];
    const double even =
        0.85 * std::min(size.width(), size.height()) / std::ranges::max(extent); // it may be turned any way
    const auto scale = graph.threeDimensional ? std::array{even, even, even}
                                              : std::array{std::min(across, 2 * up), std::min(up, 2 * across), 0.0};
    for (const GraphPlot::Vertex& vertex : graph.vertices) {
        auto& position = positions.emplace_back();
        for (std::size_t axis = 0; axis < 3; ++axis) {
            position[axis] = (vertex.position[axis] - centre[axis]) * scale[axis];
        }
    }
    return positions;
}

std::vector<QPointF> vertexPositions(const GraphPlot& graph, const QRectF& plot) {
    std::vector<QPointF> points;
    points.reserve(graph.vertices.size());
    for (const QPointF point : graph.viewed) {
        points.push_back(plot.topLeft() + QPointF(point.x() * plot.width(), point.y() * plot.height()));
    }
    if (points.empty()) {
        for (const auto& [x, y, z] : fittedPositions(graph, plot.size())) {
            points.push_back(plot.center() + QPointF(x, -y));
        }
    }
    return points;
}

std::vector<VertexLabel> placeVertexLabels(const GraphPlot& graph, const std::vector<QPointF>& points,
                                           const QRectF& plot) {
    return (graph.crowded ? placeSomeLabels : placeEveryLabel)(graph, points, plot);
}

void paintVertices(QPainter& painter, const GraphPlot& graph, const std::vector<QPointF>& points, const QRectF& plot,
                   const PaintOptions& options) {
    const Theme& theme = options.theme;
    painter.setPen(QPen(theme.text, kPathWidth));
    for (std::size_t i = 1; i < graph.path.size(); ++i) {
        painter.drawLine(points[graph.path[i - 1]], points[graph.path[i]]);
    }
    const std::vector<VertexLabel> labels = placeVertexLabels(graph, points, plot);
    for (const VertexLabel& label : labels) {
        const GraphPlot::Vertex& vertex = graph.vertices[label.vertex];
        const QLineF leader(points[label.vertex], nearestIn(label.box, points[label.vertex]));
        if (leader.length() > 1.8 * vertexRadius(graph, vertex, plot.size()) + (vertex.piled ? 9 : 3)) {
            painter.setPen(QPen(vertex.dimmed ? theme.dimmed() : theme.ink(vertex.style.colour), 1, Qt::DotLine));
            painter.drawLine(leader);
        }
    }
    for (std::size_t rank = 0; rank < points.size(); ++rank) {
        const std::size_t i = graph.whole ? rank : points.size() - 1 - rank; // small nodes and hubs lie on top
        paintVertex(painter, graph.vertices[i], points[i], vertexRadius(graph, graph.vertices[i], plot.size()), theme);
    }
    for (const VertexLabel& label : labels) {
        const GraphPlot::Vertex& vertex = graph.vertices[label.vertex];
        paintHaloText(painter, label.box, label.lines, labelFont(vertex), vertex.dimmed ? theme.frame : theme.text,
                      options);
    }
}

void paintGraph(QPainter& painter, const GraphPlot& graph, const QRectF& plot, const PaintOptions& options) {
    const std::vector<QPointF> points = vertexPositions(graph, plot);
    painter.save();
    painter.setClipRect(plot);
    for (std::size_t edge = 0; const auto& [from, to] : graph.edges) {
        painter.setPen(edgePen(graph, weightOf(graph, edge++), options.theme));
        painter.drawLine(points[from], points[to]);
    }
    paintVertices(painter, graph, points, plot, options);
    painter.restore();
}

} // namespace phrasescope
