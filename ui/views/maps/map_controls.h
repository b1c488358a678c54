#pragma once

#include "ui/state/app_state.h"

class QWidget;

// The controls over a map. Any number of each stay in step, through MapState.

namespace phrasescope {

/// Chooses the layout and its settings.
QWidget* makeLayoutPicker(AppState& state);
/// Chooses two principal components. `always` shows it under the other layouts too, for a view that is always on them.
QWidget* makeComponentPicker(MapState& maps, bool always);
/// A menu of what is drawn over the points.
QWidget* makeOverlayButton(MapState& maps);
QWidget* makeMultiplesButton(MapState& maps);
/// Chooses what a drag does.
QWidget* makeToolPicker(MapState& maps);

} // namespace phrasescope
