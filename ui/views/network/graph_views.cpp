#include "ui/views/network/graph_views.h"

#include "ui/views/scenes/graph_scene.h"

namespace phrasescope {

void GraphScenes::arrange() {
    const std::vector<Panel>& panels = m_view.figure().panels;
    for (std::size_t i = 0; i < std::max(panels.size(), m_scenes.size()); ++i) {
        const GraphPlot* graph = i < panels.size() ? std::get_if<GraphPlot>(&panels[i].plot) : nullptr;
        while (graph != nullptr && m_scenes.size() <= i) {
            m_scenes.push_back(new GraphScene(m_state, &m_view));
            QObject::connect(m_scenes.back(), &GraphScene::vertexActivated, &m_view, m_activated);
        }
        if (graph != nullptr) {
            m_scenes[i]->setGeometry(m_view.inWidget(m_view.figureLayout().panels[i].plot));
            m_scenes[i]->setGraph(*graph, themeOf(m_view));
        }
        if (i < m_scenes.size()) {
            m_scenes[i]->setVisible(graph != nullptr);
        }
    }
}

void GraphScenes::addPositions(FigureDescription& description) const {
    const std::vector<Panel>& panels = m_view.figure().panels;
    description.view.graphs.resize(panels.size());
    for (std::size_t i = 0; i < panels.size(); ++i) {
        if (const auto* graph = std::get_if<GraphPlot>(&panels[i].plot)) {
            ExploredGraph& viewed = description.view.graphs[i];
            viewed.rows.clear();
            std::ranges::transform(graph->vertices, std::back_inserter(viewed.rows), &GraphPlot::Vertex::row);
            const QSizeF size = m_scenes[i]->size();
            for (const QPointF point : m_scenes[i]->vertexPoints()) {
                viewed.viewPositions.push_back({point.x() / size.width(), point.y() / size.height()});
            }
        }
    }
}

NeighbourhoodView::NeighbourhoodView(AppState& state)
    : NetworkView(state, "hubs", tr("Hubs")), m_scenes(state, *this, [&state](const GraphPlot::Vertex& vertex) {
          state.network.explore([row = vertex.row](Exploration& exploration, const Points& points, const Progress&) {
              exploration.expand(points, row);
          });
      }) {
    followLegend();
    connect(&state.network, &NetworkState::explored, this, &NeighbourhoodView::reload);
    connect(&state.network, &NetworkState::captionsChanged, this, &NeighbourhoodView::reload);
}

FigureView::Content NeighbourhoodView::describe() const {
    if (!Scene::obstacle().isEmpty()) {
        return Message{Scene::obstacle()};
    }
    Content content = NetworkView::describe();
    if (auto* described = std::get_if<FigureDescription>(&content)) {
        state().maps.addColouring(*described);
        described->setFlag("texts", state().network.captionsAreTexts());
        described->view.graphs = state().network.exploredGraphs();
    }
    return content;
}

WholeGraphView::WholeGraphView(AppState& state)
    : FigureView(state, "graph", tr("Whole graph")), m_scenes(state, *this, [this](const GraphPlot::Vertex& vertex) {
          if (vertex.node > 0) {
              open(vertex.node);
          }
      }) {
    setLoadingText(tr("Finding the communities…"));
    describeBy([this] { return describe(); });
    followLegend();
    connect(&state.selection, &Selection::shownSpacesChanged, this, [this] { open(0); });
    connect(&state.selection, &Selection::focusChanged, this, [this] { open(0); });
    connect(&state.network, &NetworkState::ruleChanged, this, &WholeGraphView::reload);
    connect(&state.network, &NetworkState::captionsChanged, this, &WholeGraphView::reload);
    connect(&state.workspace, &Workspace::datasetChanged, this, &WholeGraphView::optionsChanged);
}

std::string WholeGraphView::option(const std::string& option) const {
    return state().workspace.setting("graph " + option);
}

void WholeGraphView::setOption(const std::string& option, const std::string& value) {
    state().workspace.remember("graph " + option, value);
    open(option == "nodes" ? 0 : m_open);
}

void WholeGraphView::open(int node) {
    m_open = node;
    reload();
    Q_EMIT optionsChanged();
}

FigureView::Content WholeGraphView::describe() const {
    if (state().selection.focus() == nullptr || !Scene::obstacle().isEmpty()) {
        return Message{state().selection.focus() == nullptr ? state().workspace.nextStep() : Scene::obstacle()};
    }
    FigureDescription described = state().maps.describe("graph");
    state().maps.narrowToFocus(described);
    setNetworkOptions(described, state().network.options());
    for (const char* name : {"edges", "nodes", "dimensions", "components"}) {
        described.set(name, option(name));
    }
    return described.set("open", m_open).setFlag("texts", state().network.captionsAreTexts());
}

} // namespace phrasescope
