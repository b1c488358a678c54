#include "ui/views/network_view.h"

#include "ui/figures/hubs_figure.h"
#include "ui/views/graph_scene.h"

namespace phrasescope {

NetworkView::NetworkView(AppState& state, QWidget* parent)
    : FigureView(parent), m_state(state), m_computing(state.jobs) {
    setAccessibleName("Network");
    connect(&state.selection, &Selection::shownSpacesChanged, this, &NetworkView::invalidate);
    connect(&state.workspace, &Workspace::spacesChanged, this, [this] {
        if (m_state.selection.shownSpaces().empty()) {
            invalidate();
        }
    });
}

void NetworkView::setRule(ThresholdRule rule) {
    if (std::exchange(m_rule, rule) != rule) {
        invalidate();
    }
}

void NetworkView::invalidate() {
    m_computing.drop();
    m_stale = true;
    showMessage({});
    compute();
}

void NetworkView::showEvent(QShowEvent*) {
    compute();
}

void NetworkView::mouseReleaseEvent(QMouseEvent*) {
    compute();
}

void NetworkView::showMessage(const QString& text) {
    setFigure(messageFigure(text));
}

void NetworkView::compute() {
    if (!m_stale || !isVisible()) {
        return;
    }
    m_stale = false;
    const std::vector<Space>& spaces = m_state.selection.shownSpaces();
    if (spaces.empty()) {
        showMessage(m_state.workspace.nextStep());
        return;
    }
    showMessage("Measuring all pairs of rows…");
    const auto work = [this, spaces, rule = m_rule, pipeline = m_state.workspace.pipeline(),
                       palette = m_state.workspace.contents().palette](const Progress& progress) {
        return [this, made = hubsFigure(spaces, hubNetworks(*pipeline, spaces, rule, progress), *palette)] {
            setFigure(made);
        };
    };
    m_computing.start("Network", work, [this](const QString& error) {
        m_stale = true;
        showMessage((error.isEmpty() ? "The network was cancelled." : error) + "\nClick here to try again.");
    });
}

void NetworkView::laidOut() {
    const std::vector<Panel>& panels = figure().panels;
    for (std::size_t i = 0; i < std::max(panels.size(), m_scenes.size()); ++i) {
        const GraphPlot* graph = i < panels.size() ? std::get_if<GraphPlot>(&panels[i].plot) : nullptr;
        // Made on first use, so that the rest of the window needs no OpenGL.
        while (graph != nullptr && m_scenes.size() <= i) {
            m_scenes.push_back(new GraphScene(m_state.selection, this));
        }
        if (graph != nullptr) {
            m_scenes[i]->setGeometry(figureLayout().panels[i].plot.toRect());
            m_scenes[i]->setGraph(*graph, theme());
        }
        if (i < m_scenes.size()) {
            m_scenes[i]->setVisible(graph != nullptr);
        }
    }
}

Figure NetworkView::viewedFigure() const {
    Figure viewed = figure();
    for (std::size_t i = 0; i < viewed.panels.size(); ++i) {
        if (auto* graph = std::get_if<GraphPlot>(&viewed.panels[i].plot)) {
            const QSizeF size = m_scenes[i]->size();
            for (const QPointF point : m_scenes[i]->vertexPoints()) {
                graph->viewed.emplace_back(point.x() / size.width(), point.y() / size.height());
            }
        }
    }
    return viewed;
}

} // namespace phrasescope
