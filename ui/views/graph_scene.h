#pragma once

#include "ui/figures/figure.h"
#include "ui/state/selection.h"

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

class vtkActor;
class vtkPolyData;
class vtkRenderer;

namespace phrasescope {

class GraphOverlay;

/// One graph in VTK. Drag pans, the wheel zooms, and a click selects a vertex's row.
class GraphScene : public QVTKOpenGLNativeWidget {
    Q_OBJECT

public:
    GraphScene(Selection& selection, QWidget* parent);
    ~GraphScene() override;

    /// Fits the graph to the widget.
    void setGraph(const GraphPlot& graph, const Theme& theme);
    /// Where each vertex is in the widget.
    std::vector<QPointF> vertexPoints() const;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void fit();
    void pan(QPointF shift);
    void redraw();
    int rowAt(QPointF point) const;

    Selection& m_selection;
    GraphPlot m_graph;
    Theme m_theme;
    vtkNew<vtkRenderer> m_renderer;
    vtkNew<vtkPolyData> m_edges;
    vtkNew<vtkActor> m_edgeActor;
    vtkNew<GraphOverlay> m_overlay;
    std::optional<QPointF> m_dragFrom;
    bool m_dragged = false;
};

} // namespace phrasescope
