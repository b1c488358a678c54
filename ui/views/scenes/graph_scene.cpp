#include "ui/views/scenes/graph_scene.h"

#include "ui/figures/paint/graph_painter.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/rows/row_card.h"
#include "ui/views/rows/row_menu.h"
#include "ui/views/scenes/graph_overlay.h"
#include "ui/widgets/ids.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkContextActor.h>
#include <vtkContextScene.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

namespace phrasescope {

GraphScene::GraphScene(AppState& state, QWidget* parent) : Scene(parent), m_state(state) {
    identify(this, "scene", tr("Graph"));
    renderWindow()->SetMultiSamples(4);
    renderer()->UseOITOff(); // edges are all one colour, and order-independent blending would lose the multisampling

    for (int weight = 0; weight < kEdgeWeights; ++weight) {
        const vtkNew<vtkPolyDataMapper> mapper;
        m_edges.at(weight)->SetPoints(m_points);
        mapper->SetInputData(m_edges.at(weight));
        m_edgeActors.at(weight)->SetMapper(mapper);
        m_edgeActors.at(weight)->GetProperty()->LightingOff();
        renderer()->AddActor(m_edgeActors.at(weight));
    }
    const vtkNew<vtkContextActor> overlay;
    overlay->GetScene()->AddItem(m_overlay);
    renderer()->AddActor(overlay);
    connect(&state.selection, &Selection::rowsChanged, this, &GraphScene::redraw);
}

GraphScene::~GraphScene() = default;

void GraphScene::setGraph(const GraphPlot& graph, const Theme& theme) {
    const auto rowOf = &GraphPlot::Vertex::row;
    const bool continues =
        !m_graph.vertices.empty() && graph.threeDimensional == m_graph.threeDimensional &&
        std::ranges::mismatch(m_graph.vertices, graph.vertices, {}, rowOf, rowOf).in1 == m_graph.vertices.end();
    m_graph = graph;
    if (!continues) {
        m_dragFrom.reset();
        m_pointedNode.reset();
    }
    m_theme = theme;
    setBackground(theme);
    for (int weight = 0; weight < kEdgeWeights; ++weight) {
        const QPen pen = edgePen(graph, weight, theme);
        vtkProperty* look = m_edgeActors.at(weight)->GetProperty();
        look->SetColor(pen.color().redF(), pen.color().greenF(), pen.color().blueF());
        look->SetOpacity(pen.color().alphaF());
        look->SetLineWidth(static_cast<float>(pen.widthF() * devicePixelRatio()));
        const vtkNew<vtkCellArray> lines;
        for (std::size_t edge = 0; const auto& [from, to] : graph.edges) {
            if (weightOf(graph, edge++) == weight) {
                lines->InsertNextCell({from, to});
            }
        }
        m_edges.at(weight)->SetLines(lines);
    }
    m_dragOffsets.resize(continues ? m_dragOffsets.size() : 0);
    m_dragOffsets.resize(graph.vertices.size());
    m_points->Reset();
    for (std::size_t i = 0; const auto& [x, y, z] : fittedPositions(graph, size())) {
        const auto& offset = m_dragOffsets[i++];
        m_points->InsertNextPoint(x + offset[0], y + offset[1], z + offset[2]);
    }
    m_points->Modified();
    const double growth = 1.0 * height() / std::exchange(m_fittedHeight, std::max(1, height()));
    if (continues) {
        renderer()->GetActiveCamera()->SetParallelScale(renderer()->GetActiveCamera()->GetParallelScale() * growth);
        redraw();
    } else {
        resetCamera(m_graph.threeDimensional);
    }
}

std::vector<QPointF> GraphScene::vertexPoints() const {
    return onScreen(*m_points);
}

double GraphScene::radiusOf(std::size_t vertex) const {
    return vertexRadius(m_graph, m_graph.vertices[vertex], QSizeF(size()) / magnificationOf(*this));
}

bool GraphScene::isSelected(const GraphPlot::Vertex& vertex) const {
    const std::vector<int>& selected = m_state.selection.rows();
    return vertex.rows ? std::ranges::includes(selected, *vertex.rows)
                       : std::ranges::binary_search(selected, vertex.row);
}

void GraphScene::paintOverlay(QPainter& painter, const std::vector<QPointF>& points, const QRectF& plot) const {
    constexpr std::size_t kMostMarks = 60; // more rings would hide the graph
    std::set<std::size_t> marked;
    std::optional<std::size_t> pointed = m_pointedNode;
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (isSelected(m_graph.vertices[i])) {
            marked.insert(i);
        }
        pointed = !m_graph.vertices[i].rows && m_graph.vertices[i].row == m_state.selection.hoveredRow() ? i : pointed;
    }
    if (marked.size() > kMostMarks) {
        marked.clear();
    }
    if (pointed) {
        marked.insert(*pointed);
    }
    painter.setPen(QPen(m_theme.muted, 1));
    for (const auto& [from, to] : m_graph.edges) {
        if (marked.contains(from) || marked.contains(to)) {
            painter.drawLine(points[from], points[to]);
        }
    }
    for (const std::size_t i : marked) {
        paintMark(painter, points[i], radiusOf(i) + (m_graph.whole ? 4 : 0.4 * radiusOf(i) + 3),
                  isSelected(m_graph.vertices[i]), m_theme);
    }
    paintVertices(painter, m_graph, points, plot,
                  {.theme = m_theme, .imageScale = painter.device()->devicePixelRatio()});
    if (!pointed || m_dragFrom) {
        return;
    }
    if (const GraphPlot::Vertex& vertex = m_graph.vertices[*pointed]; vertex.rows) {
        paintCard(painter, vertex.text, m_theme.text, vertex.tip, points[*pointed], plot, m_theme);
    } else {
        paintRowCard(painter, m_state, vertex.row, points[*pointed], plot, m_theme);
    }
}

void GraphScene::redraw() {
    if (!isVisible()) {
        return;
    }
    const double scale = magnificationOf(*this);
    std::vector<QPointF> points = vertexPoints();
    std::ranges::for_each(points, [&](QPointF& point) { point /= scale; });
    QImage image(size() * devicePixelRatio(), QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(devicePixelRatio() * scale);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    paintOverlay(painter, points, {QPointF(), QSizeF(size()) / scale});
    painter.end();
    m_overlay->setImage(std::move(image));
    Scene::redraw();
}

void GraphScene::showEvent(QShowEvent* event) {
    Scene::showEvent(event);
    redraw();
}

std::optional<std::size_t> GraphScene::vertexAt(QPointF point) const {
    std::optional<std::size_t> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; const QPointF vertex : vertexPoints()) {
        if (const double distance = QLineF(point, vertex).length();
            distance < std::min(least, magnificationOf(*this) * radiusOf(i) + 5)) {
            least = distance;
            nearest = i;
        }
        ++i;
    }
    return nearest;
}

std::vector<int> GraphScene::rowsAt(QPointF point) const {
    const auto at = vertexAt(point);
    if (!at) {
        return {};
    }
    const GraphPlot::Vertex& vertex = m_graph.vertices[*at];
    return vertex.rows ? *vertex.rows : std::vector{vertex.row};
}

void GraphScene::point(std::optional<std::size_t> vertex) {
    const bool isNode = vertex && m_graph.vertices[*vertex].rows;
    const std::optional<std::size_t> node = isNode ? vertex : std::nullopt;
    if (std::exchange(m_pointedNode, node) != node) {
        redraw();
    }
    m_state.selection.hover(vertex && !isNode ? m_graph.vertices[*vertex].row : Selection::kNoRow);
    setCursor(vertex ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void GraphScene::moveVertex(std::size_t vertex, QPointF shift) {
    vtkPoints* points = m_points;
    std::array<double, 3> position = inScene(shift);
    std::ranges::transform(position, m_dragOffsets[vertex], m_dragOffsets[vertex].begin(), std::plus());
    std::ranges::transform(position, std::span(points->GetPoint(static_cast<vtkIdType>(vertex)), 3), position.begin(),
                           std::plus());
    points->SetPoint(static_cast<vtkIdType>(vertex), position.data());
    points->Modified();
    redraw();
}

void GraphScene::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    m_heldVertex = vertexAt(event->position());
    m_dragFrom = event->position();
    m_dragged = false;
}

void GraphScene::mouseMoveEvent(QMouseEvent* event) {
    if (!m_dragFrom) {
        point(vertexAt(event->position()));
        return;
    }
    const QPointF shift = event->position() - *m_dragFrom;
    m_dragged = m_dragged || shift.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (!m_dragged) {
        return;
    }
    m_dragFrom = event->position();
    if (m_heldVertex) {
        moveVertex(*m_heldVertex, shift);
    } else if (m_graph.threeDimensional && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        rotate(shift);
    } else {
        pan(shift);
    }
}

void GraphScene::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_dragFrom, std::nullopt) && !m_dragged) {
        m_state.selection.select(rowsAt(event->position()));
    }
}

void GraphScene::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto vertex = vertexAt(event->position())) {
        Q_EMIT vertexActivated(GraphPlot::Vertex(m_graph.vertices[*vertex]));
    } else {
        resetCamera(m_graph.threeDimensional);
    }
}

void GraphScene::contextMenuEvent(QContextMenuEvent* event) {
    if (const std::vector<int> rows = rowsAt(event->pos()); !std::ranges::includes(m_state.selection.rows(), rows)) {
        m_state.selection.select(rows);
    }
    if (!m_state.selection.rows().empty()) {
        showRowMenu(m_state, *this, event->globalPos());
    }
}

void GraphScene::keyPressEvent(QKeyEvent* event) {
    const int row = m_state.selection.rows().empty() ? Selection::kNoRow : m_state.selection.rows()[0];
    const auto holder = std::ranges::find_if(m_graph.vertices, [&](const GraphPlot::Vertex& vertex) {
        return vertex.rows && std::ranges::binary_search(*vertex.rows, row);
    });
    if (event->key() == Qt::Key_Return && row != Selection::kNoRow) {
        Q_EMIT vertexActivated(holder == m_graph.vertices.end() ? GraphPlot::Vertex{.row = row, .style = {}, .text = {}}
                                                                : *holder);
    } else {
        Scene::keyPressEvent(event);
    }
}

void GraphScene::leaveEvent(QEvent*) {
    point(std::nullopt);
}

} // namespace phrasescope
