#pragma once

#include "ui/frame/places.h"

namespace phrasescope {

/// The panel at the right, with the parts that the page in sight calls for. With none, it takes no room.
class SidePanel : public QWidget {
    Q_OBJECT

public:
    SidePanel(AppState& state, const Places& places);

    /// Checked while the user wants the panel.
    QAction* const toggle;

    QSize sizeHint() const override { return {300, 400}; }

private:
    void arrange();

    AppState& m_state;
    const Places& m_places;
    QWidget* m_study;
    QWidget* m_legend;
    QWidget* m_columns;
    QWidget* m_selection;
};

} // namespace phrasescope
