#pragma once

#include "ui/state/app_state.h"

class QWidget;

class QCheckBox;

namespace phrasescope {

/// A view of the explorations, under the buttons that take their steps.
QWidget* makeExplorationPage(AppState& state, QWidget* view);

/// Chooses whether vertices are captioned with their texts.
QCheckBox* makeTextsCheck(AppState& state);

/// A menu of the exports and the memory budget.
QWidget* makeNetworkMenuButton(AppState& state);

} // namespace phrasescope
