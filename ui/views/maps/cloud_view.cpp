#include "ui/views/maps/cloud_view.h"

namespace phrasescope {

CloudView::CloudView(AppState& state) : RowMapView(state, "3-d", tr("3-D")) {
    setLoadingText(tr("Finding the principal components…"));
    describeBy([this, &state] {
        Content content = describeMap("cloud");
        if (auto* described = std::get_if<FigureDescription>(&content)) {
            state.maps.narrowToFocus(*described);
            setRotation(*described, m_rotation);
        }
        return content;
    });
}

void CloudView::addLiveChanges(FigureDescription& description, const Figure& drawn) const {
    RowMapView::addLiveChanges(description, drawn);
    setRotation(description, m_rotation);
}

void CloudView::pan(std::size_t, QPointF shift) {
    constexpr double kRadiansPerPixel = 0.009;
    m_rotation = turned(m_rotation, kRadiansPerPixel * shift);
    redraw();
}

} // namespace phrasescope
