#include "ui/views/map_view.h"

#include "ui/figures/point_layer.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>

namespace phrasescope {

MapView::MapView(AppState& state, QWidget* parent) : FigureView(parent), m_state(state), m_loading(state.jobs) {
    setAccessibleName("Map");
    connect(&state.selection, &Selection::shownSpacesChanged, this, &MapView::load);
    connect(&state.selection, &Selection::colouringChanged, this, &MapView::load);
    connect(&state.selection, &Selection::hiddenLabelsChanged, this, &MapView::rebuild);
    connect(&state.selection, &Selection::rowsChanged, this, qOverload<>(&QWidget::update));
    connect(&state.workspace, &Workspace::spacesChanged, this, [this] {
        if (m_state.selection.shownSpaces().empty()) {
            rebuild();
        }
    });
    rebuild();
}

void MapView::load() {
    const std::vector<Space>& spaces = m_state.selection.shownSpaces();
    if (spaces.empty()) {
        m_loading.drop();
        m_maps.clear();
        m_ranges.clear();
        rebuild();
        return;
    }
    m_loading.start("Load the maps", [this, spaces, colouring = m_state.selection.colouring(),
                                      pipeline = m_state.workspace.pipeline()](const Progress&) {
        std::vector<Map> maps;
        maps.reserve(spaces.size());
        for (const Space& space : spaces) {
            maps.push_back(loadMap(pipeline->project(), space, *colouring));
        }
        return [this, maps, colouring] {
            m_colouring = colouring;
            m_maps = maps;
            rebuild();
        };
    });
}

void MapView::rebuild() {
    m_drag.reset();
    if (m_maps.empty()) {
        setFigure(messageFigure(m_state.workspace.nextStep()));
        return;
    }
    setFigure(mapFigure(m_maps, *m_colouring, m_state.selection.hiddenLabels()));
    for (std::size_t panel = 0; panel < m_maps.size(); ++panel) {
        if (const auto range = m_ranges.find(m_maps[panel].space.keys.space); range != m_ranges.end()) {
            setRange(panel, range->second);
        }
    }
}

void MapView::resetZoom() {
    m_ranges.clear();
    rebuild();
}

void MapView::zoomTo(std::size_t panel, const QRectF& range) {
    m_ranges[m_maps[panel].space.keys.space] = range;
    setRange(panel, range);
}

std::optional<std::size_t> MapView::mapAt(QPointF point) const {
    return m_maps.empty() ? std::nullopt : panelAt(point);
}

int MapView::rowAt(QPointF point) const {
    const auto panel = mapAt(point);
    if (!panel) {
        return Selection::kNoRow;
    }
    const auto found =
        pointAt(std::get<ScatterPlot>(figure().panels[*panel].plot), figureLayout().panels[*panel], point);
    return found ? m_maps[*panel].cloud->rows[*found] : Selection::kNoRow;
}

std::optional<QPointF> MapView::positionOf(std::size_t panel, int row) const {
    const PointCloud& cloud = *m_maps.at(panel).cloud;
    const auto place =
        (row == Selection::kNoRow ? cloud.rows.end() : std::ranges::find(cloud.rows, row)) - cloud.rows.begin();
    if (place == std::ssize(cloud.rows)) {
        return std::nullopt;
    }
    return figureLayout().panels[panel].toFigure.map(QPointF(cloud.x[place], cloud.y[place]));
}

void MapView::paintMarks(QPainter& painter) {

    for (std::size_t panel = 0; panel < m_maps.size(); ++panel) {
        painter.setClipRect(figureLayout().panels[panel].plot);
        for (const int row : {m_state.selection.hoveredRow(), m_state.selection.selectedRow()}) {
            if (const auto point = positionOf(panel, row)) {
                const PointCloud& cloud = *m_maps[panel].cloud;
                const Style& style =
                    (*m_colouring->palette)[cloud.labels[std::ranges::find(cloud.rows, row) - cloud.rows.begin()]]
                        .style;
                drawMarker(painter, *point, 9, 0, theme().background);
                paintMark(painter, *point, 9, row == m_state.selection.selectedRow(), theme());
                drawMarker(painter, *point, 4.5, style.marker, theme().ink(style.colour));
            }
        }
    }
}

QString MapView::tipAt(QPointF point) const {
    const QString name = FigureView::tipAt(point);
    return name.isEmpty() ? name : name + "\nClick to hide or show; Shift+click to show it alone";
}

void MapView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) {
        return;
    }
    if (const auto panel = mapAt(event->position())) {
        m_drag = Drag{*panel, event->position(), dataRect(figureLayout().panels[*panel])};
    } else if (const LegendEntry* entry = legendAt(event->position());
               entry != nullptr && entry->label && m_colouring == m_state.selection.colouring()) {
        if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            m_state.selection.isolateLabel(*entry->label);
        } else {
            m_state.selection.toggleLabel(*entry->label);
        }
    }
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        m_state.selection.hover(rowAt(event->position()));
        const bool clickable =
            m_state.selection.hoveredRow() != Selection::kNoRow || legendAt(event->position()) != nullptr;
        setCursor(clickable ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    Drag& drag = *m_drag;
    const QPointF shift = event->position() - drag.from;
    drag.moved = drag.moved || shift.manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (drag.moved) {
        setCursor(Qt::ClosedHandCursor);
        const double scale = figureLayout().panels[drag.panel].toFigure.m11();
        zoomTo(drag.panel, drag.range.translated(-shift.x() / scale, shift.y() / scale));
    }
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    if (const auto drag = std::exchange(m_drag, std::nullopt); drag && !drag->moved) {
        m_state.selection.select(rowAt(event->position()));
    }
    unsetCursor();
}

void MapView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const auto panel = mapAt(event->position())) {
        zoomTo(*panel, m_maps[*panel].cloud->bounds);
    } else {
        mousePressEvent(event);
    }
}

void MapView::wheelEvent(QWheelEvent* event) {
    const auto panel = mapAt(event->position());
    if (!panel || m_drag) {
        return;
    }
    const PanelLayout& layout = figureLayout().panels[*panel];
    const QRectF range = dataRect(layout);
    const QRectF& all = m_maps[*panel].cloud->bounds;
    const double zoom = std::max(all.width() / range.width(), all.height() / range.height());
    const double factor = zoom / std::clamp(zoom * std::pow(1.25, event->angleDelta().y() / 120.0), 0.5, 2000.0);
    const QPointF offset = event->position() - layout.plot.bottomLeft();
    const QPointF fixed = range.topLeft() + QPointF(offset.x(), -offset.y()) / layout.toFigure.m11();
    zoomTo(*panel, {fixed + (range.topLeft() - fixed) * factor, range.size() * factor});
}

void MapView::leaveEvent(QEvent*) {
    m_state.selection.hover(Selection::kNoRow);
}

} // namespace phrasescope
