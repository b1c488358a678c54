#pragma once

#include "ui/figures/map_figure.h"
#include "ui/state/app_state.h"
#include "ui/views/figure_view.h"

namespace phrasescope {

/// The shown spaces as linked scatterplots. Drag pans, the wheel zooms, and a double click shows all.
class MapView : public FigureView {
    Q_OBJECT

public:
    explicit MapView(AppState& state, QWidget* parent = nullptr);

    void resetZoom();
    /// Where a row is in a panel; nothing if that space does not have it.
    std::optional<QPointF> positionOf(std::size_t panel, int row) const;

protected:
    void paintMarks(QPainter& painter) override;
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
        QRectF range;
        bool moved = false;
    };

    void load();
    void rebuild();
    void zoomTo(std::size_t panel, const QRectF& range);
    std::optional<std::size_t> mapAt(QPointF point) const;
    int rowAt(QPointF point) const;

    AppState& m_state;
    LatestJob m_loading;
    std::vector<Map> m_maps;
    std::shared_ptr<const Colouring> m_colouring; ///< that they were loaded with
    std::map<std::string, QRectF> m_ranges;       ///< of the spaces that were panned or zoomed, by key
    std::optional<Drag> m_drag;
};

} // namespace phrasescope
