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
    m_graph = graph;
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
    fit();
}

void GraphScene::fit() {
    const vtkNew<vtkPoints> points;
    for (const auto& position : fittedPositions(m_graph, size())) {
        points->InsertNextPoint(position.data());
    }
    m_edges->SetPoints(points);
    vtkCamera* camera = m_renderer->GetActiveCamera();
    camera->SetFocalPoint(0, 0, 0);
    camera->SetPosition(0, 0, 2 * (width() + height()));
    camera->SetViewUp(0, 1, 0);
    camera->SetParallelScale(height() / 2.0);
    redraw();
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

int GraphScene::rowAt(QPointF point) const {
    int row = Selection::kNoRow;
    double least = 5;
    for (std::size_t i = 0; const QPointF vertex : vertexPoints()) {
        if (const double distance = QLineF(point, vertex).length() - vertexRadius(m_graph.vertices[i]);
            distance < least) {
            least = distance;
            row = m_graph.vertices[i].row;
        }
        ++i;
    }
    return row;
}

void GraphScene::pan(QPointF shift) {
    vtkCamera* camera = m_renderer->GetActiveCamera();
    vtkMatrix4x4* view = camera->GetViewTransformMatrix();
    const double unit = 2 * camera->GetParallelScale() / height();
    std::array<double, 3> focus{};
    std::array<double, 3> eye{};
    for (int axis = 0; axis < 3; ++axis) {
        const double step = unit * (shift.y() * view->GetElement(1, axis) - shift.x() * view->GetElement(0, axis));
        focus[axis] = camera->GetFocalPoint()[axis] + step;
        eye[axis] = camera->GetPosition()[axis] + step;
    }
    camera->SetFocalPoint(focus.data());
    camera->SetPosition(eye.data());
    redraw();
}

void GraphScene::mousePressEvent(QMouseEvent* event) {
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
    if (m_dragged) {
        m_dragFrom = event->position();
        pan(shift);
    }
}

void GraphScene::mouseReleaseEvent(QMouseEvent* event) {
    if (std::exchange(m_dragFrom, std::nullopt) && !m_dragged) {
        m_selection.select(rowAt(event->position()));
    }
}

void GraphScene::mouseDoubleClickEvent(QMouseEvent*) {
    fit();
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
