#include "ui/figures/paint/graph_painter.h"

#include "ui/figures/paint/label_placement.h"
#include "ui/figures/paint/region_names.h"
#include "ui/figures/paint/text_painter.h"
#include "ui/figures/paint/typesetting.h"

#include <QPainter>
#include <QPainterPath>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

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
    return figureFont(vertex.hub ? 11 : 10, vertex.hub);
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

double gapBetween(const QRectF& box, const Anchor& vertex) {
    return QLineF(vertex.point, nearestIn(box, vertex.point)).length() - vertex.radius;
}

/// The labels that the author has put somewhere.
std::vector<VertexLabel> chosenLabels(const GraphPlot& graph, const std::vector<QPointF>& points, const QRectF& plot) {
    std::vector<VertexLabel> labels;
    for (std::size_t i = 0; i < points.size() && !graph.places.empty(); ++i) {
        const GraphPlot::Vertex& vertex = graph.vertices[i];
        const QString name = QString::fromStdString(rowPointName(vertex.row));
        if (graph.places.contains(name) && !vertex.text.isEmpty() && plot.contains(points[i])) {
            VertexLabel& label = labels.emplace_back(labelOf(graph, i));
            label.box = chosenBox(graph.places, name, label.box.size(), plot).value_or(QRectF());
            label.apart = gapBetween(label.box, {points[i], vertexRadius(graph, vertex, plot.size()), {}}) > 8;
        }
    }
    return labels;
}

/// Puts labels where they cover no vertex and no other label, and cannot be taken for another vertex's.
class VertexLabeller {
public:
    VertexLabeller(const GraphPlot& graph, const std::vector<QPointF>& points, const QRectF& plot)
        : labels(chosenLabels(graph, points, plot)), m_graph(graph), m_plot(plot) {
        for (const GraphPlot::Vertex& vertex : graph.vertices) {
            const QPointF point = points[m_anchors.size()] + (vertex.piled ? QPointF(2, -2) : QPointF());
            m_anchors.push_back({point, 1.15 * vertexRadius(graph, vertex, plot.size()) + (vertex.piled ? 3 : 0), {}});
        }
    }

    /// `needed` says that the label stands apart if there is no room beside its vertex.
    void place(std::size_t vertex, bool needed) {
        if (m_graph.vertices[vertex].text.isEmpty() || !m_plot.contains(m_anchors[vertex].point) ||
            std::ranges::count(labels, vertex, &VertexLabel::vertex) > 0) {
            return;
        }
        VertexLabel label = labelOf(m_graph, vertex);
        m_anchors[vertex].size = label.box.size();
        std::optional<QRectF> box = roomBeside(vertex);
        if (!box && needed && !m_graph.vertices[vertex].piled) { // two lines may fit where one does not
            const QFont font = labelFont(m_graph.vertices[vertex]);
            const double width = std::max(0.7 * label.box.width(), widestOf(label.lines[0].split(' '), font) + 1);
            if (const QStringList lines = wrapLines(label.lines[0], font, width); lines.size() == 2) {
                label.lines = lines;
                m_anchors[vertex].size = {std::ceil(widestOf(lines, font)) + 4, 2 * label.box.height() - 1.5};
                box = roomBeside(vertex);
            }
        }
        if (!box && needed) {
            box = roomApart(vertex);
            label.apart = true;
        }
        if (box) {
            label.box = *box;
            labels.push_back(label);
        } else if (needed) {
            Typesetting::report(QString("There is no room for “%1”.").arg(m_graph.vertices[vertex].text));
        }
    }

    bool shows(const QString& text) const {
        return std::ranges::any_of(
            labels, [&](const VertexLabel& label) { return m_graph.vertices[label.vertex].text == text; });
    }

    std::vector<VertexLabel> labels;

private:
    /// The gap between a box and the nearest vertex with another text. It is negative if the box covers any vertex.
    double clearance(const QRectF& box, std::size_t own) const {
        double least = 12;
        for (std::size_t i = 0; i < m_anchors.size(); ++i) {
            const double gap = i == own ? least : gapBetween(box, m_anchors[i]);
            if (gap < least && (gap < 0 || m_graph.vertices[i].text != m_graph.vertices[own].text)) {
                least = gap;
            }
        }
        return least;
    }

    std::optional<QRectF> roomBeside(std::size_t vertex) const {
        constexpr int kDirections = 16;
        std::optional<QRectF> best;
        double most = m_graph.vertices[vertex].hub ? 2.5 : 8;
        for (int turn = 0; turn < kDirections; ++turn) {
            const QRectF box = boxBeside(m_anchors[vertex], 0.1, turn * 2 * std::numbers::pi / kDirections);
            if (!m_plot.contains(box) ||
                std::ranges::any_of(labels, [&](const VertexLabel& other) { return other.box.intersects(box); })) {
                continue;
            }
            // Straight to a side, above or below reads best.
            if (const double merit =
                    (clearance(box, vertex) - gapBetween(box, m_anchors[vertex])) * (turn % 4 == 0 ? 1.3 : 1);
                merit > most + 1e-6) { // rounding must not decide a tie
                most = merit;
                best = box;
            }
        }
        return best;
    }

    /// Whether a balloon's tail would pass over another vertex or a label on its way to a box.
    bool tailIsCrossed(std::size_t vertex, const QRectF& box) const {
        const QLineF tail(m_anchors[vertex].point, nearestIn(box, m_anchors[vertex].point));
        for (auto step = static_cast<int>(m_anchors[vertex].radius) + 3; step < tail.length(); step += 3) {
            const QPointF point = tail.pointAt(step / tail.length());
            const auto covers = [&](const VertexLabel& label) {
                return label.box.adjusted(-3, -3, 3, 3).contains(point);
            };
            if (std::ranges::any_of(labels, covers) || std::ranges::any_of(m_anchors, [&](const Anchor& other) {
                    return &other != &m_anchors[vertex] && QLineF(point, other.point).length() < other.radius + 2;
                })) {
                return true;
            }
        }
        return false;
    }

    std::optional<QRectF> roomApart(std::size_t vertex) const {
        std::vector<QRectF> taken;
        std::ranges::transform(labels, std::back_inserter(taken), &VertexLabel::box);
        std::ranges::transform(m_anchors, std::back_inserter(taken), [](const Anchor& anchor) {
            return QRectF(anchor.point - QPointF(1, 1) * (anchor.radius + 2), QSizeF(2, 2) * (anchor.radius + 2));
        });
        const QRectF bounds = m_plot.adjusted(1, 1, -1, -1);
        const auto clear = findRoom(m_anchors[vertex], taken, bounds, m_plot.center(),
                                    [&](const QRectF& box) { return !tailIsCrossed(vertex, box); });
        return clear ? clear : findRoom(m_anchors[vertex], taken, bounds, m_plot.center());
    }

    const GraphPlot& m_graph;
    QRectF m_plot;
    std::vector<Anchor> m_anchors;
};

/// Labels for the hubs and the call-outs, then one for each text, and then for any other vertex that has room.
std::vector<VertexLabel> placeEveryLabel(const GraphPlot& graph, const std::vector<QPointF>& points,
                                         const QRectF& plot) {
    VertexLabeller labeller(graph, points, plot);
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (graph.vertices[i].hub || graph.vertices[i].calledOut) {
            labeller.place(i, true);
        }
    }
    std::vector<std::size_t> inwards(points.size()); // at the rim, a label covers the fewest edges
    std::iota(inwards.begin(), inwards.end(), 0);
    std::ranges::stable_sort(inwards, std::greater(),
                             [&](std::size_t i) { return QLineF(points[i], plot.center()).length(); });
    for (const std::size_t i : inwards) {
        if (!labeller.shows(graph.vertices[i].text)) {
            labeller.place(i, false);
        }
    }
    for (std::size_t i = 0; i < points.size() && !graph.terse; ++i) {
        labeller.place(i, false);
    }
    return labeller.labels;
}

/// A frame with a tapering tail, which no one takes for an edge.
void paintBalloon(QPainter& painter, const QRectF& box, const Anchor& vertex, const Theme& theme) {
    const double inset = std::min(box.width(), box.height()) / 2;
    const QPointF root = nearestIn(box.adjusted(inset, inset, -inset, -inset), vertex.point);
    const QLineF way = QLineF(vertex.point, root).unitVector();
    const QPointF aside = 3.5 * QPointF(-way.dy(), way.dx());
    QPainterPath tail;
    tail.addPolygon({way.pointAt(vertex.radius), root + aside, root - aside});
    tail.closeSubpath();
    QPainterPath frame;
    frame.addRoundedRect(box, 2, 2);
    painter.setPen(QPen(theme.text, 0.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(theme.background);
    painter.drawPath(frame.united(tail));
}

/// Labels that touch their vertices and overlap no other label. The earlier vertices choose first.
std::vector<VertexLabel> placeSomeLabels(const GraphPlot& graph, const std::vector<QPointF>& points,
                                         const QRectF& plot) {
    std::vector<QRectF> discs;
    for (std::size_t i = 0; i < points.size() && (graph.vertices[i].node > 0 || !graph.whole); ++i) {
        const double half = 0.85 * vertexRadius(graph, graph.vertices[i], plot.size());
        discs.emplace_back(points[i] - QPointF(half, half), points[i] + QPointF(half, half));
    }
    std::vector<VertexLabel> labels = chosenLabels(graph, points, plot);
    const std::vector<VertexLabel> chosen = labels;
    const auto isFree = [&](const QRectF& box) {
        return std::ranges::none_of(labels, [&](const VertexLabel& other) { return other.box.intersects(box); });
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const GraphPlot::Vertex& vertex = graph.vertices[i];
        // Rows' labels keep their distance, or they would hide the rows. That also spares measuring most of them.
        if (vertex.text.isEmpty() || !plot.contains(points[i]) ||
            std::ranges::count(chosen, i, &VertexLabel::vertex) > 0 ||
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
        if (radius >= 4 || vertex.hub) {
            drawMarker(painter, centre, radius + (vertex.hub ? 1.2 : 0.7), vertex.style.marker,
                       vertex.hub ? theme.text : theme.background);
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
        return (graph.vertices.size() > 500 ? 2.6 : 3.8) * vertex.style.size;
    }
    return (vertex.hub ? 10 : 5) * vertex.style.size *
           std::clamp(std::min(plot.width(), plot.height()) / 320, 0.7, 1.0);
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
        if (label.apart) {
            const double radius = vertexRadius(graph, graph.vertices[label.vertex], plot.size());
            paintBalloon(painter, label.box, {points[label.vertex], radius, {}}, theme);
        }
    }
    for (std::size_t rank = 0; rank < points.size(); ++rank) {
        const std::size_t i = graph.whole ? rank : points.size() - 1 - rank; // small nodes and hubs lie on top
        paintVertex(painter, graph.vertices[i], points[i], vertexRadius(graph, graph.vertices[i], plot.size()), theme);
    }
    for (const VertexLabel& label : labels) {
        const GraphPlot::Vertex& vertex = graph.vertices[label.vertex];
        const QColor colour = vertex.dimmed ? theme.frame : theme.text;
        if (label.apart) { // a halo would cut into the balloon's frame
            const double height = label.box.height() / static_cast<double>(label.lines.size());
            drawLines(painter, {label.box.topLeft(), QSizeF(label.box.width(), height)}, Qt::AlignHCenter, label.lines,
                      labelFont(vertex), colour);
        } else {
            paintHaloText(painter, label.box, label.lines, labelFont(vertex), colour, options);
        }
    }
}

void paintGraph(QPainter& painter, const GraphPlot& graph, const QRectF& plot, const PaintOptions& options) {
    const std::vector<QPointF> points = vertexPositions(graph, plot);
    painter.save();
    painter.setClipRect(plot);
    for (std::size_t edge = 0; const auto& [from, to] : graph.edges) {
        QPen pen = edgePen(graph, weightOf(graph, edge++), options.theme);
        pen.setWidthF(pen.widthF() * (graph.terse ? 0.6 : 1));
        painter.setPen(pen);
        painter.drawLine(points[from], points[to]);
    }
    paintVertices(painter, graph, points, plot, options);
    painter.restore();
}

} // namespace phrasescope
