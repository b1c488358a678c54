#pragma once

#include "ui/figures/paint/confusion_painter.h"
#include "ui/views/common/figure_view.h"

namespace phrasescope {

/// Shows a confusion matrix. The wheel, the arrow keys and a click on its small picture move along the diagonal.
class ConfusionView : public FigureView {
    Q_OBJECT

public:
    explicit ConfusionView(AppState& state);

    /// Brings the cell of these two labels into sight, and marks it.
    void mark(const std::string& label, const std::string& predicted);

Q_SIGNALS:
    /// Emitted when the user clicks a cell that has rows, with the names of its labels.
    void cellClicked(const std::string& label, const std::string& predicted);

protected:
    void addLiveChanges(FigureDescription& description, const Figure& drawn) const override;
    void loaded() override { m_marked.reset(); }
    void paintMarks(QPainter& painter) override;
    QString tipAt(QPointF point) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Unset while a message is shown.
    std::optional<ConfusionLayout> matrixLayout() const;
    std::string nameAt(int position) const;
    void centreOn(int position);
    void moveBy(int labels);

    std::string m_around;
    std::optional<std::pair<int, int>> m_marked;
};

} // namespace phrasescope
