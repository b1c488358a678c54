#include "ui/views/graph_scene.h"

#include "ui/figures/graph_painter.h"
#include "ui/views/graph_overlay.h"

#include <QApplication>
#include <QMouseEvent>
#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkContextActor.h>
#include <vtkContextScene.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkMatrix4x4.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkTransform.h>

namespace phrasescope {

GraphScene::GraphScene(Selection& selection, QWidget* parent) : QVTKOpenGLNativeWidget(parent), m_selection(selection) {
    setAttribute(Qt::WA_DontCreateNativeAncestors);
    setAttribute(Qt::WA_NativeWindow);
    setAccessibleName("Graph");
    interactor()->SetInteractorStyle(nullptr); // VTK's own would take keys such as Q and 3 for itself
    renderWindow()->SetMultiSamples(4);
    renderWindow()->AddRenderer(m_renderer);
    m_renderer->UseOITOff(); // edges are all one colour, and order-independent blending would lose the multisampling

    const vtkNew<vtkPolyDataMapper> mapper;
    mapper->SetInputData(m_edges);
    m_edgeActor->SetMapper(mapper);
    m_edgeActor->GetProperty()->LightingOff();
    m_renderer->AddActor(m_edgeActor);
    const vtkNew<vtkContextActor> overlay;
    overlay->GetScene()->AddItem(m_overlay);
    m_renderer->AddActor(overlay);
    m_renderer->GetActiveCamera()->ParallelProjectionOn();
    connect(&selection, &Selection::rowsChanged, this, &GraphScene::redraw);
}

GraphScene::~GraphScene() = default;

void GraphScene::setGraph(const GraphPlot& graph, const Theme& theme) {
    const auto rowOf = &GraphPlot::Vertex::row;
    const bool continues =
        !m_graph.vertices.empty() && graph.solid == m_graph.solid &&
        std::ranges::mismatch(m_graph.vertices, graph.vertices, {}, rowOf, rowOf).in1 == m_graph.vertices.end();
    m_graph = graph;
    m_dragFrom.reset();
    m_theme = theme;
    m_renderer->SetBackground(theme.background.redF(), theme.background.greenF(), theme.background.blueF());
    const QColor colour = edgeColour(graph, theme);
    m_edgeActor->GetProperty()->SetColor(colour.redF(), colour.greenF(), colour.blueF());
    m_edgeActor->GetProperty()->SetOpacity(colour.alphaF());
    m_edgeActor->GetProperty()->SetLineWidth(static_cast<float>(devicePixelRatio()));
    const vtkNew<vtkCellArray> lines;
    for (const auto& [from, to] : graph.edges) {
        lines->InsertNextCell({from, to});
    }
    m_edges->SetLines(lines);
    m_overlay->setGraph(graph, theme, devicePixelRatio());
    m_dragOffsets.resize(continues ? m_dragOffsets.size() : 0);
    m_dragOffsets.resize(graph.vertices.size());
    const vtkNew<vtkPoints> points;
    for (std::size_t i = 0; const auto& [x, y, z] : fittedPositions(graph, size())) {
        const auto& offset = m_dragOffsets[i++];
        points->InsertNextPoint(x + offset[0], y + offset[1], z + offset[2]);
    }
    m_edges->SetPoints(points);
    const double growth = 1.0 * height() / std::exchange(m_fittedHeight, std::max(1, height()));
    if (continues) {
        m_renderer->GetActiveCamera()->SetParallelScale(m_renderer->GetActiveCamera()->GetParallelScale() * growth);
        redraw();
    } else {
        resetCamera();
    }
}

void GraphScene::resetCamera() {
    vtkCamera* camera = m_renderer->GetActiveCamera();
    camera->SetFocalPoint(0, 0, 0);
    camera->SetPosition(0, 0, 2 * (width() + height()));
    camera->SetViewUp(0, 1, 0);
    camera->SetParallelScale(height() / 2.0);
    turn(m_graph.solid ? QPointF(-50, 30) : QPointF());
}

std::vector<QPointF> GraphScene::vertexPoints() const {
    vtkMatrix4x4* toView = m_renderer->GetActiveCamera()->GetCompositeProjectionTransformMatrix(
        1.0 * width() / std::max(1, height()), -1, 1);
    std::vector<QPointF> points;
    for (vtkIdType i = 0; i < m_edges->GetNumberOfPoints(); ++i) {
        std::array<double, 4> point{0, 0, 0, 1};
        m_edges->GetPoint(i, point.data());
        toView->MultiplyPoint(point.data(), point.data());
        points.emplace_back((1 + point[0] / point[3]) * width() / 2, (1 - point[1] / point[3]) * height() / 2);
    }
    return points;
}

void GraphScene::redraw() {
    m_renderer->ResetCameraClippingRange();
    m_overlay->arrange(vertexPoints(), size(), m_selection.selectedRow(), m_selection.hoveredRow());
    if (isVisible() && isValid()) {
        renderWindow()->Render();
    }
}

std::optional<std::size_t> GraphScene::vertexAt(QPointF point) const {
    std::optional<std::size_t> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; const QPointF vertex : vertexPoints()) {
        if (const double distance = QLineF(point, vertex).length();
            distance < std::min(least, vertexRadius(m_graph.vertices[i]) + 5)) {
            least = distance;
            nearest = i;
        }
        ++i;
    }
    return nearest;
}

int GraphScene::rowAt(QPointF point) const {
    const auto vertex = vertexAt(point);
    return vertex ? m_graph.vertices[*vertex].row : Selection::kNoRow;
}

std::array<double, 3> GraphScene::inScene(QPointF shift) const {
    vtkCamera* camera = m_renderer->GetActiveCamera();
    const vtkMatrix4x4* view = camera->GetViewTransformMatrix();
    const double unit = 2 * camera->GetParallelScale() / height();
    std::array<double, 3> step{};
    for (int axis = 0; axis < 3; ++axis) {
        step[axis] = unit * (shift.x() * view->GetElement(0, axis) - shift.y() * view->GetElement(1, axis));
    }
    return step;
}

void GraphScene::pan(QPointF shift) {
    const vtkNew<vtkTransform> move;
    move->Translate(inScene(-shift).data());
    m_renderer->GetActiveCamera()->ApplyTransform(move);
    redraw();
}

void GraphScene::turn(QPointF shift) {
    constexpr double kDegreesPerPixel = 0.5;
    vtkCamera* camera = m_renderer->GetActiveCamera();
    camera->Azimuth(-kDegreesPerPixel * shift.x());
    camera->Elevation(std::clamp(kDegreesPerPixel * shift.y(), -80.0, 80.0));
    camera->OrthogonalizeViewUp();
    redraw();
}

void GraphScene::moveVertex(std::size_t vertex, QPointF shift) {
    vtkPoints* points = m_edges->GetPoints();
    std::array<double, 3> position = inScene(shift);
    std::ranges::transform(position, m_dragOffsets[vertex], m_dragOffsets[vertex].begin(), std::plus());
    std::ranges::transform(position, std::span(points->GetPoint(static_cast<vtkIdType>(vertex)), 3), position.begin(),
                           std::plus());
    points->SetPoint(static_cast<vtkIdType>(vertex), position.data());
    points->Modified();
    redraw();
}

void GraphScene::mousePressEvent(QMouseEvent* event) {
    m_heldVertex = vertexAt(event->position());
    m_dragFrom = event->position();
    m_dragged = false;
}

void GraphScene::mouseMoveEvent(QMouseEvent* event) {
    if (!m_dragFrom) {
        m_selection.hover(rowAt(event->position()));
        setCursor(m_selection.hoveredRow() == Selection::kNoRow ? Qt::ArrowCursor : Qt::PointingHandCursor);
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
    } else if (m_graph.solid && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        turn(shift);
    } else {
        pan(shift);
    }
}

void GraphScene::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_dragFrom, std::nullopt) && !m_dragged) {
        m_selection.select(rowAt(event->position()));
    }
}

void GraphScene::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const int row = rowAt(event->position()); row == Selection::kNoRow) {
        resetCamera();
    } else {
        Q_EMIT vertexActivated(row);
    }
}

void GraphScene::wheelEvent(QWheelEvent* event) {
    vtkCamera* camera = m_renderer->GetActiveCamera();
    const double before = camera->GetParallelScale();
    camera->SetParallelScale(
        std::clamp(before / std::pow(1.2, event->angleDelta().y() / 120.0), height() / 100.0, height() * 2.0));
    pan((event->position() - QRectF(rect()).center()) * (1 - before / camera->GetParallelScale()));
}

void GraphScene::leaveEvent(QEvent*) {
    m_selection.hover(Selection::kNoRow);
}

} // namespace phrasescope
