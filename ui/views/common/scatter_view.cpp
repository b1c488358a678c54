#include "ui/views/common/scatter_view.h"

#include "ui/figures/paint/point_layer.h"
#include "ui/views/common/key_move.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QMouseEvent>

#include <QMenu>
#include <utility>

namespace phrasescope {

std::optional<std::size_t> ScatterView::mapAt(QPointF point) const {
    return hasContent() ? panelAt(point) : std::nullopt;
}

std::optional<int> ScatterView::rowAt(QPointF point) const {
    const auto panel = mapAt(point);
    if (!panel) {
        return std::nullopt;
    }
    const auto found = pointAt(scatterOf(*panel), figureLayout().panels[*panel], point);
    return found ? std::optional(scatterOf(*panel).cloud->rows[*found]) : std::nullopt;
}

void ScatterView::zoomTo(std::size_t panel, const QRectF& range) {
    m_zoom.setRange(panel, range == scatterOf(panel).cloud->bounds ? QRectF() : range);
    setRange(panel, range);
}

void ScatterView::addLiveChanges(FigureDescription& description, const Figure&) const {
    description.view.ranges = m_zoom.ranges;
}

QString ScatterView::tipAt(QPointF point) const {
    const QString name = FigureView::tipAt(point);
    return legendAt(point) == nullptr ? name : name + '\n' + tr("Click to hide or show; Shift+click to show it alone");
}

void ScatterView::laidOut() {
    if (m_drag && (!hasContent() || m_drag->panel >= figure().panels.size())) {
        m_drag.reset();
    }
}

void ScatterView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (const auto panel = mapAt(event->position())) {
        m_drag = Drag{*panel, event->position()};
    } else if (const LegendEntry* entry = legendAt(event->position()); entry != nullptr && entry->label) {
        labelClicked(*entry->label, event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void ScatterView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        const auto row = rowAt(event->position());
        rowPointedAt(row);
        const bool clickable = row || legendAt(event->position()) != nullptr;
        setCursor(clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    Drag& drag = *m_drag;
    const QPointF shift = event->position() - drag.from;
    drag.moved = drag.moved || shift.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (drag.moved) {
        setCursor(Qt::ClosedHandCursor);
        drag.from = event->position();
        pan(drag.panel, shift);
    }
}

void ScatterView::pan(std::size_t panel, QPointF shift) {
    const PanelLayout& layout = figureLayout().panels[panel];
    zoomTo(panel, dataRect(layout).translated(-shift.x() / layout.toFigure.m11(), -shift.y() / layout.toFigure.m22()));
}

void ScatterView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto drag = std::exchange(m_drag, std::nullopt); drag && !drag->moved) {
        clicked(event->position());
    }
    unsetCursor();
}

void ScatterView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto panel = mapAt(event->position())) {
        zoomTo(*panel, scatterOf(*panel).cloud->bounds);
    } else {
        mousePressEvent(event);
    }
}

void ScatterView::wheelEvent(QWheelEvent* event) {
    const QPointF point = event->position() / magnificationOf(*this);
    if (const auto panel = mapAt(point); panel && !m_drag) {
        zoomAbout(*panel, point, event->angleDelta().y() / 120.0);
    }
}

void ScatterView::zoomAbout(std::size_t panel, QPointF point, double steps) {
    const PanelLayout& layout = figureLayout().panels[panel];
    const QRectF range = dataRect(layout);
    const QRectF& all = scatterOf(panel).cloud->bounds;
    const double zoom = std::max(all.width() / range.width(), all.height() / range.height());
    const double factor = zoom / std::clamp(zoom * std::pow(1.25, steps), 0.5, 2000.0);
    const QPointF offset = point - layout.plot.bottomLeft();
    const QPointF fixed =
        range.topLeft() + QPointF(offset.x() / layout.toFigure.m11(), offset.y() / layout.toFigure.m22());
    zoomTo(panel, {fixed + (range.topLeft() - fixed) * factor, range.size() * factor});
}

void ScatterView::keyPressEvent(QKeyEvent* event) {
    const KeyMove move(*event);
    event->setAccepted(move.any() && hasContent());
    const std::size_t panels = figure().arrangement.multiples ? 1 : figure().panels.size(); // they share their range
    for (std::size_t panel = 0; event->isAccepted() && panel < panels; ++panel) {
        if (move.home) {
            zoomTo(panel, scatterOf(panel).cloud->bounds);
        } else if (move.zoom != 0) {
            zoomAbout(panel, figureLayout().panels[panel].plot.center(), move.zoom);
        } else {
            pan(panel, -0.1 * figureLayout().panels[panel].plot.width() * move.way);
        }
    }
}

void ScatterView::fillLabelMenu(QMenu& menu, const LegendEntry& entry) {
    const int label = entry.label.value_or(kUnlabelled);
    menu.addAction(entry.hidden ? tr("Show it") : tr("Hide it"), this, [this, label] { labelClicked(label, false); })
        ->setObjectName("toggle-label");
    menu.addAction(tr("Show it alone"), this, [this, label] { labelClicked(label, true); })
        ->setObjectName("show-it-alone");
}

void ScatterView::contextMenuEvent(QContextMenuEvent* event) {
    const LegendEntry* pointed = legendAt(QPointF(event->pos()) / magnificationOf(*this));
    if (figure().legend.empty() || (pointed == nullptr && event->reason() == QContextMenuEvent::Mouse)) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    connect(this, &FigureView::figureChanged, menu, &QMenu::close);
    for (const LegendEntry& entry : figure().legend) {
        if (pointed == nullptr || pointed == &entry) {
            fillLabelMenu(pointed == nullptr ? *menu->addMenu(menuText(entry.text)) : *menu, entry);
        }
    }
    menu->popup(event->globalPos());
}

void ScatterView::leaveEvent(QEvent*) {
    rowPointedAt(std::nullopt);
}

} // namespace phrasescope
