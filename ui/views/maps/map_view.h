#pragma once

#include "ui/figures/kinds/maps/map_figure.h"
#include "ui/views/maps/row_map_view.h"

namespace phrasescope {

/// The space in focus as one large map, or the shown spaces as linked ones, with the neighbours of the selected row or
/// of a typed sentence.
class MapView : public RowMapView {
    Q_OBJECT

public:
    enum class Scope : std::uint8_t { Focus, Shown };

    MapView(AppState& state, Scope scope);

    void resetZoom();

protected:
    /// Lays the maps out in a job of its own, so that a change of colour does not restart UMAP or t-SNE.
    UnfinishedWork startSlowWork() override;
    void addLiveChanges(FigureDescription& description, const Figure& drawn) const override;
    void adaptToScreen(Figure& figure) const override;
    void paintMarks(QPainter& painter) override;
    void laidOut() override;
    void loaded() override;
    void loadingStopped(const QString& error) override;
    void zoomTo(std::size_t panel, const QRectF& range) override;

private:
    std::vector<Space> spaces() const;
    Content describe() const;
    void layOut();
    /// Takes a space's layout so far, or nothing once it is finished, and draws the maps again.
    void showLayout(const std::string& space, const std::optional<UnfinishedWork::Layout>& layout);
    NeighbourLinks linksOn(const Map& map) const;

    Scope m_scope;
    std::vector<QWidget*> m_pickers; ///< for the shown spaces, each in the place of its panel's title
    LatestJob m_layingOut;
    std::string m_layoutKey; ///< names the spaces and the layout that `m_layingOut` was started for
    UnfinishedWork m_unfinished;
    int m_round = 0;      ///< counts the layout jobs, so that positions from an earlier one are ignored
    bool m_moved = false; ///< new positions have arrived since the drawing began
};

} // namespace phrasescope
