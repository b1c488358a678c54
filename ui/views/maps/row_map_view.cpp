#include "ui/views/maps/row_map_view.h"

#include "ui/figures/paint/point_layer.h"
#include "ui/figures/paint/region_names.h"
#include "ui/views/rows/row_card.h"
#include "ui/views/rows/row_menu.h"

#include <QApplication>
#include <QColorDialog>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

namespace phrasescope {

Selection::Mode modeOf(Qt::KeyboardModifiers modifiers) {
    if (modifiers.testFlag(Qt::ControlModifier)) {
        return Selection::Mode::Subtract;
    }
    return modifiers.testFlag(Qt::ShiftModifier) ? Selection::Mode::Add : Selection::Mode::Replace;
}

RowMapView::RowMapView(AppState& state, const QString& id, const QString& name) : ScatterView(state, id, name) {
    connect(&state.selection, &Selection::shownSpacesChanged, this, &RowMapView::reload);
    connect(&state.selection, &Selection::focusChanged, this, &RowMapView::reload);
    followLegend();
    connect(&state.maps, &MapState::optionsChanged, this, &RowMapView::reload);
    connect(&state.selection, &Selection::rowsChanged, this, [this, &state] {
        if (m_mask != state.selection.mask()) {
            m_mask = state.selection.mask();
            redraw();
        }
        update();
    });
}

FigureView::Content RowMapView::describeMap(const std::string& kind) const {
    if (state().selection.shownSpaces().empty()) {
        return Message{state().workspace.nextStep()};
    }
    return state().maps.describe(kind);
}

void RowMapView::addLiveChanges(FigureDescription& description, const Figure& drawn) const {
    ScatterView::addLiveChanges(description, drawn);
    if (state().selection.mask()) { // a single row gets a ring, and dims nothing
        description.view.selected = state().selection.rows();
    }
}

const ScatterPlot* RowMapView::scatterAt(std::size_t panel) const {
    return panel < figure().panels.size() ? std::get_if<ScatterPlot>(&figure().panels[panel].plot) : nullptr;
}

bool RowMapView::isCurrent() const {
    return scatterAt(0) != nullptr && state().maps.colouring() &&
           scatterAt(0)->palette->hasSameLabels(*state().maps.colouring()->palette);
}

std::optional<QPointF> RowMapView::positionOf(std::size_t panel, int row) const {
    const auto point = scatterAt(panel) == nullptr ? std::nullopt : scatterAt(panel)->cloud->positionOf(row);
    return point ? std::optional(figureLayout().panels[panel].toFigure.map(*point)) : std::nullopt;
}

void RowMapView::paintRowMark(QPainter& painter, std::size_t panel, int row) {
    const auto point = positionOf(panel, row);
    if (!point) {
        return;
    }
    const ScatterPlot& scatter = *scatterAt(panel);
    const PointCloud& cloud = *scatter.cloud;
    const auto index = static_cast<int>(std::ranges::find(cloud.rows, row) - cloud.rows.begin());
    const auto twins = std::ranges::find_if(
        cloud.twins, [&](const std::vector<int>& indices) { return std::ranges::count(indices, index) > 0; });
    drawMarker(painter, *point, 9, 0, theme().background);
    paintMark(painter, *point, 9, row == state().selection.selectedRow(), theme());
    if (twins == cloud.twins.end()) {
        const Style& style = (*scatter.palette)[cloud.labels[index]].style;
        drawMarker(painter, *point, 4.5, style.marker, theme().ink(style.colour));
    } else {
        paintTwins(painter, scatter, *twins, *point, 6, theme());
    }
}

void RowMapView::paintMarks(QPainter& painter) {
    for (std::size_t panel = 0; scatterAt(panel) != nullptr; ++panel) {
        painter.setClipRect(figureLayout().panels[panel].plot);
        for (const int row : {state().selection.hoveredRow(), state().selection.selectedRow()}) {
            paintRowMark(painter, panel, row);
        }
        if (panel == m_trailPanel && !m_trail.isEmpty()) {
            painter.setPen(QPen(theme().text, 1.2, Qt::DashLine));
            painter.setBrush(QColor(120, 150, 200, 40));
            painter.drawPolygon(outline());
        }
    }
    const std::size_t panel = panelAt(m_pointer).value_or(0);
    if (const int row = state().selection.hoveredRow(); const auto point = positionOf(panel, row)) {
        painter.setClipping(false);
        paintRowCard(painter, state(), row, *point, QRectF(QPointF(), QSizeF(size()) / magnificationOf(*this)),
                     theme());
    }
}

QPolygonF RowMapView::outline() const {
    return state().maps.tool() == MapState::Tool::Box ? QPolygonF(QRectF(m_trail.front(), m_trail.back())) : m_trail;
}

void RowMapView::mousePressEvent(QMouseEvent* event) {
    m_mode = modeOf(event->modifiers());
    const auto panel = panelAt(event->position());
    if (event->button() == Qt::LeftButton && panel && scatterAt(*panel) != nullptr &&
        (state().maps.tool() != MapState::Tool::Pan || m_mode != Selection::Mode::Replace)) {
        m_trail = QPolygonF({event->position()});
        m_trailPanel = *panel;
    } else {
        ScatterView::mousePressEvent(event);
    }
}

void RowMapView::mouseMoveEvent(QMouseEvent* event) {
    m_pointer = event->position();
    if (m_trail.isEmpty()) {
        ScatterView::mouseMoveEvent(event);
    } else {
        m_trail << event->position();
        update();
    }
}

void RowMapView::mouseReleaseEvent(QMouseEvent* event) {
    if (m_trail.isEmpty() || scatterAt(m_trailPanel) == nullptr) {
        m_trail.clear();
        ScatterView::mouseReleaseEvent(event);
        return;
    }
    const QPolygonF drawn = outline();
    m_trail.clear();
    update();
    if (const QSizeF size = drawn.boundingRect().size();
        size.width() + size.height() < QApplication::startDragDistance() / 2.0) {
        clicked(event->position());
    } else {
        state().selection.select(rowsInside(*scatterAt(m_trailPanel), figureLayout().panels[m_trailPanel], drawn),
                                 m_mode);
    }
}

const ScatterPlot::Name* RowMapView::regionAt(QPointF point) const {
    const auto panel = panelAt(point);
    if (!panel || scatterAt(*panel) == nullptr) {
        return nullptr;
    }
    // A name's box may cover points, which can still be picked by pointing right at them.
    const ScatterPlot::Name* name = nameAt(*scatterAt(*panel), figureLayout().panels[*panel], point);
    const auto marker = name == nullptr ? std::nullopt : positionOf(*panel, rowAt(point).value_or(Selection::kNoRow));
    return marker && QLineF(*marker, point).length() < 1.5 ? nullptr : name;
}

std::vector<int> RowMapView::rowsAt(QPointF point) const {
    if (const ScatterPlot::Name* name = regionAt(point); name != nullptr && name->rows) {
        return *name->rows;
    }
    const auto row = rowAt(point);
    std::vector<int> rows = row ? state().workspace.contents().twins->of(*row) : std::vector<int>();
    std::erase_if(rows, [&](int twin) { return !positionOf(panelAt(point).value_or(0), twin); });
    return rows;
}

LegendChoice RowMapView::choiceOf(const ScatterPlot::Name& name) const {
    LegendChoice choice{name.text};
    if (name.label != kUnlabelled && name.rows && isCurrent()) {
        for (const int row : *name.rows) {
            choice.labels.insert(state().maps.labelOfRow()[row]);
        }
    }
    // The name may be that of another space's topic, which then has other rows.
    if (const auto& topics = state().topics.topics();
        topics && name.level && *name.level < std::ssize(topics->levels)) {
        const std::vector<Topic>& all = topics->levels[*name.level].topics;
        const auto topic = std::ranges::find(all, name.text.toStdString(), &Topic::name);
        if (topic != all.end() && topics->rowsOfTopics(*name.level)[topic - all.begin()] == *name.rows) {
            choice.level = *name.level;
            choice.topics = {topic->name};
        }
    }
    return choice;
}

void RowMapView::clicked(QPointF point) {
    if (const auto panel = panelAt(point); panel && scatterAt(*panel) != nullptr) {
        state().selection.select(rowsAt(point), m_mode);
    }
}

void RowMapView::rowPointedAt(std::optional<int> row) {
    const ScatterPlot::Name* name = underMouse() ? regionAt(m_pointer) : nullptr;
    const LegendEntry* entry = underMouse() && isCurrent() ? legendAt(m_pointer) : nullptr;
    state().selection.hover(name == nullptr ? row.value_or(Selection::kNoRow) : Selection::kNoRow);
    if (entry != nullptr && entry->label && !entry->hidden) {
        state().maps.lift({*entry->label});
    } else if (name == nullptr || !state().maps.liftedLabels().contains(name->label)) {
        state().maps.lift(name == nullptr ? std::set<int>() : choiceOf(*name).labels);
    }
}

void RowMapView::labelClicked(int label, bool alone) {
    if (isCurrent()) {
        state().maps.toggleLabel(label, alone);
    }
}

void RowMapView::contextMenuEvent(QContextMenuEvent* event) {
    const QPointF point = QPointF(event->pos()) / magnificationOf(*this);
    LegendChoice choice;
    std::vector<int> rows;
    if (event->reason() == QContextMenuEvent::Mouse) {
        rows = rowsAt(point);
        if (const ScatterPlot::Name* name = regionAt(point)) {
            choice = choiceOf(*name);
        } else if (const LegendEntry* entry = legendAt(point); entry != nullptr && entry->label && isCurrent()) {
            choice = {entry->text, {*entry->label}};
            rows = state().maps.rowsWith([&](int label) { return choice.labels.contains(label); });
        }
    }
    // A point of the selection stands for all of it.
    if (!rows.empty() && (!choice.name.isEmpty() || !std::ranges::includes(state().selection.rows(), rows))) {
        state().selection.select(rows);
    }
    if (!state().selection.rows().empty() || !choice.name.isEmpty()) {
        showRowMenu(state(), *this, event->globalPos(), choice);
    }
}

} // namespace phrasescope
