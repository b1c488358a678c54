#pragma once

#include "ui/figures/paint/figure.h"
#include "ui/state/app_state.h"

#include "ui/figures/paint/graph_painter.h"
#include "ui/views/scenes/scene.h"

class vtkActor;
class vtkPolyData;

namespace phrasescope {

class GraphOverlay;

/// One graph in VTK. A click selects a vertex's rows, and the wheel zooms. A drag moves a vertex; on the background it
/// pans or, in three dimensions and without Shift, rotates.
class GraphScene : public Scene {
    Q_OBJECT

public:
    GraphScene(AppState& state, QWidget* parent);
    ~GraphScene() override;

    /// Fits the graph to the widget. If it is the previous graph, or extends it, the camera and dragged vertices stay.
    void setGraph(const GraphPlot& graph, const Theme& theme);
    /// Where each vertex is in the widget.
    std::vector<QPointF> vertexPoints() const;

Q_SIGNALS:
    /// Emitted on a double click on a vertex, or on Enter for the first selected row or its node.
    void vertexActivated(const phrasescope::GraphPlot::Vertex& vertex);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void redraw() override;
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void moveVertex(std::size_t vertex, QPointF shift);
    std::optional<std::size_t> vertexAt(QPointF point) const;
    std::vector<int> rowsAt(QPointF point) const;
    bool isSelected(const GraphPlot::Vertex& vertex) const;
    double radiusOf(std::size_t vertex) const;
    void point(std::optional<std::size_t> vertex);
    void paintOverlay(QPainter& painter, const std::vector<QPointF>& points, const QRectF& plot) const;

    AppState& m_state;
    GraphPlot m_graph;
    Theme m_theme;
    vtkNew<vtkPoints> m_points;
    std::array<vtkNew<vtkPolyData>, kEdgeWeights> m_edges; ///< by weight
    std::array<vtkNew<vtkActor>, kEdgeWeights> m_edgeActors;
    vtkNew<GraphOverlay> m_overlay;
    std::vector<std::array<double, 3>> m_dragOffsets; ///< how far the user has dragged each vertex
    int m_fittedHeight = 1;
    std::optional<QPointF> m_dragFrom;
    std::optional<std::size_t> m_heldVertex;
    std::optional<std::size_t> m_pointedNode;
    bool m_dragged = false;
};

} // namespace phrasescope
