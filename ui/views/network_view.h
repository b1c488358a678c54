#pragma once

#include "core/study/network.h"
#include "ui/state/app_state.h"
#include "ui/views/figure_view.h"

namespace phrasescope {

class GraphScene;

/// The hub neighbourhoods of the shown spaces. The figure gives the titles and the legend, and a VTK scene lies over
/// each panel. Graphs are computed only while this is visible.
class NetworkView : public FigureView {
    Q_OBJECT

public:
    explicit NetworkView(AppState& state, QWidget* parent = nullptr);

    void setRule(ThresholdRule rule);
    Figure viewedFigure() const override;

protected:
    void laidOut() override;
    void showEvent(QShowEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void invalidate();
    void compute();
    void showMessage(const QString& text);

    AppState& m_state;
    LatestJob m_computing;
    ThresholdRule m_rule;
    bool m_stale = true;
    std::vector<GraphScene*> m_scenes;
};

} // namespace phrasescope
