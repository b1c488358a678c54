#include "ui/views/maps/map_view.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "ui/figures/paint/region_names.h"
#include "ui/figures/paint/typesetting.h"
#include "ui/views/common/pickers.h"

#include <algorithm>

namespace phrasescope {
namespace {

/// The name of the view setting that holds the zoom of a map.
std::string rangeSetting(const Space& space, const MapLayout& layout) {
    return formatted("range {} {}", space.id, layout.name());
}

std::optional<QRectF> parseRange(const std::string& text) {
    std::vector<double> numbers;
    std::ranges::transform(splitWords(text), std::back_inserter(numbers),
                           [](std::string_view word) { return parseNumber<double>(word).value_or(0); });
    const bool sound = numbers.size() == 4 && std::isfinite(numbers[0] + numbers[1] + numbers[2] + numbers[3]) &&
                       std::min(numbers[2], numbers[3]) > 1e-9 * std::max(std::abs(numbers[0]), std::abs(numbers[1]));
    return sound ? std::optional(QRectF(numbers[0], numbers[1], numbers[2], numbers[3])) : std::nullopt;
}

} // namespace

MapView::MapView(AppState& state, Scope scope)
    : RowMapView(state, scope == Scope::Focus ? "explore" : "map", tr("Map")), m_scope(scope), m_layingOut(state.jobs) {
    describeBy([this] { return describe(); });
    for (std::size_t side = 0; scope == Scope::Shown && side < Selection::kMostShown; ++side) {
        QWidget* picker = m_pickers.emplace_back(makeSpacePicker(state, side));
        QFont bold;
        bold.setBold(true);
        picker->setParent(this);
        picker->setFont(bold);
        picker->setCursor(Qt::ArrowCursor);
        picker->hide();
    }
    connect(&state.selection, &Selection::scoreChanged, this, &MapView::reload);
    connect(&state.insight, &Insight::changed, this, &MapView::redraw);
    connect(&state.workspace, &Workspace::namesChanged, this, &MapView::reload);
    connect(&state.workspace, &Workspace::datasetChanged, this, [this] {
        m_layoutKey.clear();
        m_layingOut.drop();
    });
}

std::vector<Space> MapView::spaces() const {
    const Space* focus = state().selection.focus();
    return m_scope == Scope::Focus && focus != nullptr ? std::vector{*focus} : state().selection.shownSpaces();
}

FigureView::Content MapView::describe() const {
    Content content = describeMap("map");
    auto* described = std::get_if<FigureDescription>(&content);
    if (described == nullptr) {
        return content;
    }
    // A PCA map has the paper's scores, and any other that of the study grid.
    if (state().maps.options().layout.kind != MapLayout::Kind::Pca) {
        described->set("score", state().selection.score().name);
    }
    if (m_scope == Scope::Focus) {
        state().maps.narrowToFocus(*described);
        described->setFlag("multiples", state().maps.options().multiples);
        if (described->spaces.size() > 1) {
            described->setFlag("focus-only", true);
        }
    }
    return content;
}

void MapView::adaptToScreen(Figure& figure) const {
    // The controls and the side panel say all that the texts would.
    figure.arrangement.headings = m_scope == Scope::Shown;
    figure.arrangement.note = !state().maps.legendIsBeside();
    for (Panel& panel : m_scope == Scope::Shown ? std::span(figure.panels) : std::span<Panel>()) {
        panel.titleIsCovered = true;
    }
}

void MapView::laidOut() {
    RowMapView::laidOut();
    for (std::size_t side = 0; side < m_pickers.size(); ++side) {
        const bool shown = hasContent() && side < figureLayout().panels.size();
        m_pickers[side]->setVisible(shown);
        if (shown) {
            const PanelLayout& layout = figureLayout().panels[side];
            const QRect room = inWidget({QPointF(layout.indent, layout.frame.top() - 5), layout.frame.bottomRight()});
            m_pickers[side]->setGeometry({room.topLeft(), m_pickers[side]->sizeHint().boundedTo(room.size())});
        }
    }
}

void MapView::paintMarks(QPainter& painter) {
    const auto maps = drawingData<std::vector<Map>>();
    if (maps && m_scope == Scope::Focus && !figure().arrangement.multiples) {
        const Map& map = maps->at(0);
        const bool partial = map.space.result.rows < map.space.recipe.dataset.rows;
        const QString text =
            map.remark.isEmpty() && partial ? figure().panels[0].details[0].section(" · ", 0, 0) : map.remark;
        const QRectF plot = figureLayout().panels[0].plot;
        const QFont font = figureFont(12);
        paintHaloText(painter, {plot.left() + 6, plot.bottom() - 20, textWidth(text, font), 16}, {text}, font,
                      theme().muted, paintOptions());
    }
    RowMapView::paintMarks(painter);
}

UnfinishedWork MapView::startSlowWork() {
    std::string key = state().maps.options().layout.name();
    for (const Space& space : spaces()) {
        key += formatted("{} {} {}", space.id, space.keys.projection, space.recipe.seed());
    }
    if (std::exchange(m_layoutKey, key) != key) {
        layOut();
    }
    m_moved = false;
    return m_unfinished;
}

void MapView::layOut() {
    const std::vector<Space> spaces = this->spaces();
    const MapLayout layout = state().maps.options().layout;
    const int round = ++m_round;
    m_layingOut.drop();
    m_unfinished = {};
    if (layout.isStored() || spaces.empty()) {
        return;
    }
    for (const Space& space : spaces) {
        m_unfinished.layouts[space.id] = {nullptr, tr("The chosen layout is on its way…")};
    }
    const auto post = [this, round](const Space& space, const std::optional<UnfinishedWork::Layout>& soFar) {
        QMetaObject::invokeMethod(this, [this, round, id = space.id, soFar] {
            if (round == m_round) {
                showLayout(id, soFar);
            }
        });
    };
    const auto work = [spaces, layout, post, pipeline = state().workspace.pipeline()](const Progress& progress) {
        for (std::size_t panel = 0; panel < spaces.size(); ++panel) {
            const Space& space = spaces[panel];
            const auto onIteration = [&](const Projection& positions) {
                post(space, UnfinishedWork::Layout{std::make_shared<const Projection>(positions), tr("Settling…")});
            };
            try {
                positionsOf(*pipeline, space, layout, progress.nth(panel, spaces.size()), onIteration);
                post(space, std::nullopt); // the figure finds the finished layout in the cache
            } catch (const Error& error) {
                post(space, UnfinishedWork::Layout{nullptr, error.what()});
            }
        }
        return JobRunner::Finish();
    };
    m_layingOut.start(tr("Lay out the maps"), work, [this](const QString& error) {
        for (auto& [id, soFar] : m_unfinished.layouts) {
            soFar.remark = tr("Stopped before it had settled. %1").arg(error);
        }
        reload();
    });
}

void MapView::showLayout(const std::string& space, const std::optional<UnfinishedWork::Layout>& layout) {
    if (layout) {
        m_unfinished.layouts[space] = *layout;
    } else {
        m_unfinished.layouts.erase(space);
    }
    // A frame that is being drawn may finish, or a quick layout would never be seen to move.
    m_moved = true;
    if (!isLoading()) {
        reload();
    }
}

void MapView::loaded() {
    if (m_moved) {
        reload();
    }
}

void MapView::loadingStopped(const QString& error) {
    // An edit replaces a space while it is being read, and then the new one is on its way.
    if (!error.isEmpty() && !state().workspace.changing() &&
        std::ranges::none_of(state().selection.shownSpaces(), &Space::outdated)) {
        RowMapView::loadingStopped(error);
    }
}

NeighbourLinks MapView::linksOn(const Map& map) const {
    const std::vector<Insight::Around>& all = state().insight.around();
    const auto around = std::ranges::find(all, map.space.id, [](const Insight::Around& own) { return own.space.id; });
    if (around == all.end()) {
        return {};
    }
    NeighbourLinks links{.row = state().selection.selectedRow()};
    if (const auto position = around->sentencePosition; position && map.layout == state().maps.options().layout) {
        links.sentence = quotedBriefly(state().insight.sentence());
        links.sentencePosition = {position->x(), position->y()};
    }
    for (const Neighbour& neighbour : around->description.neighbours) {
        links.neighbours.push_back(neighbour.row);
    }
    return links;
}

void MapView::addLiveChanges(FigureDescription& description, const Figure& drawn) const {
    RowMapView::addLiveChanges(description, drawn);
    const auto maps = drawingData<std::vector<Map>>();
    for (std::size_t panel = 0; panel < maps->size(); ++panel) {
        const Map& map = (*maps)[panel];
        description.view.links.push_back(drawn.arrangement.multiples ? NeighbourLinks() : linksOn(map));
        description.view.setRange(
            panel, parseRange(state().workspace.setting(rangeSetting(map.space, map.layout))).value_or(QRectF()));
    }
}

void MapView::resetZoom() {
    for (const Space& space : spaces()) {
        state().workspace.remember(rangeSetting(space, state().maps.options().layout), {});
        if (m_unfinished.layouts.contains(space.id)) { // the stored layout may be shown meanwhile
            state().workspace.remember(rangeSetting(space, MapLayout()), {});
        }
    }
    redraw();
}

void MapView::zoomTo(std::size_t panel, const QRectF& range) {
    const auto maps = drawingData<std::vector<Map>>();
    const Map& map = maps->at(panel);
    const bool all = range == map.cloud->bounds;
    state().workspace.remember(rangeSetting(map.space, map.layout),
                               all ? ""
                                   : formatted("{} {} {} {}", range.x(), range.y(), range.width(), range.height()));
    if (figure().arrangement.multiples) { // they share their range
        redraw();
    } else {
        setRange(panel, range);
    }
}

} // namespace phrasescope
