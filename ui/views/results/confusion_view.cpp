#include "ui/views/results/confusion_view.h"

#include "core/review/label_scores.h"
#include "ui/figures/captions.h"

#include <QMouseEvent>

namespace phrasescope {

ConfusionView::ConfusionView(AppState& state) : FigureView(state, "confusion", tr("Confusion matrix")) {
    setFocusPolicy(Qt::TabFocus);
}

std::optional<ConfusionLayout> ConfusionView::matrixLayout() const {
    const auto* matrix = figure().panels.empty() ? nullptr : std::get_if<ConfusionPlot>(&figure().panels[0].plot);
    return matrix == nullptr ? std::nullopt : std::optional(ConfusionLayout(*matrix, figureLayout().panels[0].plot));
}

std::string ConfusionView::nameAt(int position) const {
    return (*state().workspace.contents().palette)[drawingData<LabelScores>()->labels.at(position).label]
        .name.toStdString();
}

void ConfusionView::centreOn(int position) {
    m_around = nameAt(std::clamp(position, 0, static_cast<int>(drawingData<LabelScores>()->labels.size()) - 1));
    redraw();
}

void ConfusionView::moveBy(int labels) {
    if (const auto layout = matrixLayout()) {
        centreOn(layout->first + (layout->shown / 2) + labels);
    }
}

void ConfusionView::mark(const std::string& label, const std::string& predicted) {
    const auto layout = matrixLayout();
    if (!layout) {
        return;
    }
    std::pair cell(0, 0);
    for (int position = 0; position < layout->labels; ++position) {
        cell.first = nameAt(position) == label ? position : cell.first;
        cell.second = nameAt(position) == predicted ? position : cell.second;
    }
    m_marked = cell;
    // Not only if the cell is out of sight: the table of rows may open, and take some of the room.
    centreOn(std::abs(cell.first - cell.second) < layout->shown / 2 ? (cell.first + cell.second) / 2 : cell.first);
}

void ConfusionView::addLiveChanges(FigureDescription& description, const Figure&) const {
    description.set("around", m_around);
}

void ConfusionView::paintMarks(QPainter& painter) {
    if (const auto layout = matrixLayout();
        layout && m_marked && layout->shows(m_marked->first) && layout->shows(m_marked->second)) {
        const QRectF box = layout->boxOf(m_marked->first, m_marked->second);
        QColor band = theme().text;
        band.setAlpha(24);
        painter.fillRect(QRectF(QPointF(layout->corner.left(), box.top()), box.bottomLeft()), band);
        painter.fillRect(QRectF(QPointF(box.left(), layout->corner.top()), box.topRight()), band);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(theme().text, 1.6));
        painter.drawRect(box);
    }
}

QString ConfusionView::tipAt(QPointF point) const {
    const auto layout = matrixLayout();
    if (!layout) {
        return {};
    }
    const auto cell = layout->cellAt(point);
    if (!cell) {
        return layout->overview.contains(point)
                   ? tr("The whole matrix. Click it, or turn the wheel, to see other labels.")
                   : QString();
    }
    const auto scores = drawingData<LabelScores>();
    return tr("%1 of the %2 rows of “%3”\nare predicted as “%4”")
        .arg(formatCount(scores->count(cell->first, cell->second)), formatCount(scores->labels[cell->first].rows),
             QString::fromStdString(nameAt(cell->first)), QString::fromStdString(nameAt(cell->second)));
}

void ConfusionView::mousePressEvent(QMouseEvent* event) {
    const auto layout = matrixLayout();
    if (const auto cell = layout ? layout->cellAt(event->position()) : std::nullopt) {
        if (drawingData<LabelScores>()->cells.contains(*cell)) {
            Q_EMIT cellClicked(nameAt(cell->first), nameAt(cell->second));
        }
    } else {
        mouseMoveEvent(event);
    }
}

void ConfusionView::mouseMoveEvent(QMouseEvent* event) {
    if (const auto layout = matrixLayout();
        layout && event->buttons() == Qt::LeftButton && layout->overview.contains(event->position())) {
        centreOn(static_cast<int>((event->position().y() - layout->overview.top()) / layout->overview.height() *
                                  layout->labels));
    }
}

void ConfusionView::wheelEvent(QWheelEvent* event) {
    moveBy(-event->angleDelta().y() / 30);
}

void ConfusionView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) {
        moveBy(event->key() == Qt::Key_Down ? 4 : -4);
    } else {
        FigureView::keyPressEvent(event);
    }
}

} // namespace phrasescope
