#pragma once

#include "ui/views/common/figure_view.h"

class QMenu;

namespace phrasescope {

/// Shows scatterplots. Drag pans, the wheel zooms, and a double click shows all; so do the arrows, + and -, and Home.
class ScatterView : public FigureView {
    Q_OBJECT

public:
    ScatterView(AppState& state, const QString& id, const QString& name) : FigureView(state, id, name) {
        setFocusPolicy(Qt::TabFocus);
    }

protected:
    /// The row of the point at, or very near, a position.
    std::optional<int> rowAt(QPointF point) const;

    /// Shows a range of a panel, and remembers it for later figures.
    virtual void zoomTo(std::size_t panel, const QRectF& range);
    /// Moves the points of a panel by `shift`, in the figure's coordinates.
    virtual void pan(std::size_t panel, QPointF shift);
    /// Forgets the remembered ranges, so that the next figure is shown whole.
    void forgetZoom() { m_zoom = {}; }
    void addLiveChanges(FigureDescription& description, const Figure& drawn) const override;

    virtual void rowPointedAt(std::optional<int>) {}
    /// Called for a click on a plot that was not a drag.
    virtual void clicked(QPointF) {}
    /// Called for a click on a legend entry. `alone` is true if Shift was held.
    virtual void labelClicked(int label, bool alone) = 0;

    void laidOut() override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    QString tipAt(QPointF point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Drag {
        std::size_t panel = 0;
        QPointF from;
        bool moved = false;
    };

    void fillLabelMenu(QMenu& menu, const LegendEntry& entry);
    std::optional<std::size_t> mapAt(QPointF point) const;
    void zoomAbout(std::size_t panel, QPointF point, double steps);
    const ScatterPlot& scatterOf(std::size_t panel) const { return std::get<ScatterPlot>(figure().panels[panel].plot); }

    std::optional<Drag> m_drag;
    ViewChanges m_zoom; ///< only its ranges are used
};

} // namespace phrasescope
