#pragma once

#include "ui/figures/kinds/maps/cloud_figure.h"
#include "ui/views/maps/row_map_view.h"

namespace phrasescope {

/// The space in focus on three principal components: the chosen two, and the first other. What pans a map turns it.
class CloudView : public RowMapView {
    Q_OBJECT

public:
    explicit CloudView(AppState& state);

protected:
    void addLiveChanges(FigureDescription& description, const Figure& drawn) const override;
    void pan(std::size_t panel, QPointF shift) override;

private:
    Rotation m_rotation = kDefaultRotation;
};

} // namespace phrasescope
