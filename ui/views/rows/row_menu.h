#pragma once

#include "ui/views/legend/legend_actions.h"

#include <QPoint>

namespace phrasescope {

/// Opens the menu of a right click: what can be done to the legend's `choice`, if any, and to the selected rows.
void showRowMenu(AppState& state, QWidget& view, QPoint global, const LegendChoice& choice = {});

} // namespace phrasescope
