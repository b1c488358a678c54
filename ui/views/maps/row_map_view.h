#pragma once

#include "ui/views/common/scatter_view.h"
#include "ui/views/legend/legend_actions.h"

namespace phrasescope {

/// Scatterplots of the dataset's rows, which show the selection and change it. Shift adds, and Ctrl subtracts.
class RowMapView : public ScatterView {
    Q_OBJECT

public:
    RowMapView(AppState& state, const QString& id, const QString& name);

    /// The position of a row's point in a panel, in the figure's coordinates; nothing if the panel lacks the row.
    std::optional<QPointF> positionOf(std::size_t panel, int row) const;

protected:
    /// The description of a kind of map of the shown spaces, or the advice on how to get a space.
    Content describeMap(const std::string& kind) const;

    void addLiveChanges(FigureDescription& description, const Figure& drawn) const override;
    void paintMarks(QPainter& painter) override;
    void rowPointedAt(std::optional<int> row) override;
    void labelClicked(int label, bool alone) override;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void clicked(QPointF point) override;

private:
    const ScatterPlot* scatterAt(std::size_t panel) const;
    /// Whether the figure has the colouring that the state has now.
    bool isCurrent() const;
    const ScatterPlot::Name* regionAt(QPointF point) const;
    /// The rows of the name at a position, or else those of the point there.
    std::vector<int> rowsAt(QPointF point) const;
    LegendChoice choiceOf(const ScatterPlot::Name& name) const;
    QPolygonF outline() const;
    void paintRowMark(QPainter& painter, std::size_t panel, int row);

    std::shared_ptr<const std::vector<char>> m_mask; ///< the selection that was last drawn
    QPolygonF m_trail;                               ///< the pointer's path while a box or a lasso is dragged
    QPointF m_pointer;
    std::size_t m_trailPanel = 0;
    Selection::Mode m_mode = Selection::Mode::Replace;
};

/// What the modifier keys mean for a selection.
Selection::Mode modeOf(Qt::KeyboardModifiers modifiers);

} // namespace phrasescope
