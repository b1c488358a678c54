#pragma once

#include "ui/views/network/network_view.h"

// The views of graphs. The figure gives the titles and the legend, and a VTK scene lies over each panel.

namespace phrasescope {

class GraphScene;

/// The scenes over a view's panels. Each is made on first use, so that the rest of the window needs no OpenGL.
class GraphScenes {
public:
    /// `activated` is called for a double click on a vertex.
    GraphScenes(AppState& state, FigureView& view, std::function<void(const GraphPlot::Vertex&)> activated)
        : m_state(state), m_view(view), m_activated(std::move(activated)) {}

    /// Fits the scenes to the view's figure.
    void arrange();
    /// Adds where the scenes have the vertices.
    void addPositions(FigureDescription& description) const;

private:
    AppState& m_state;
    FigureView& m_view;
    std::function<void(const GraphPlot::Vertex&)> m_activated;
    std::vector<GraphScene*> m_scenes;
};

/// The explored part of each network.
class NeighbourhoodView : public NetworkView {
    Q_OBJECT

public:
    explicit NeighbourhoodView(AppState& state);

protected:
    Content describe() const override;
    void addSceneChanges(FigureDescription& description) const override { m_scenes.addPositions(description); }
    void laidOut() override { m_scenes.arrange(); }

private:
    GraphScenes m_scenes;
};

/// The whole graph of the space in focus.
class WholeGraphView : public FigureView {
    Q_OBJECT

public:
    explicit WholeGraphView(AppState& state);

    /// Sets an option of the `graph` figure, which the project keeps.
    void setOption(const std::string& option, const std::string& value);
    std::string option(const std::string& option) const;
    /// Shows the rows of a node, counted from 1; with 0, of none.
    void open(int node);
    int openNode() const { return m_open; }

Q_SIGNALS:
    void optionsChanged();

protected:
    void adaptToScreen(Figure& figure) const override { figure.arrangement.note = false; }
    void addSceneChanges(FigureDescription& description) const override { m_scenes.addPositions(description); }
    void laidOut() override { m_scenes.arrange(); }

private:
    Content describe() const;

    GraphScenes m_scenes;
    int m_open = 0;
};

} // namespace phrasescope
