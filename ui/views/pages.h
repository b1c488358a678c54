#pragma once

#include "ui/state/app_state.h"

class QWidget;

// The window's tabs: each a row of controls over one FigureView at a time.
namespace phrasescope {

QWidget* makeMapPage(AppState& state);
QWidget* makeSweepPage(AppState& state);
QWidget* makeNetworkPage(AppState& state);

} // namespace phrasescope
