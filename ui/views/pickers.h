#pragma once

#include "ui/state/app_state.h"

#include <QComboBox>

namespace phrasescope {

/// Chooses the space on one side. Any number of them stay in step, through the selection.
QComboBox* makeSpacePicker(AppState& state, std::size_t side);

/// Chooses what colours the maps. It is hidden while the dataset has nothing but labels.
QComboBox* makeColourPicker(AppState& state);

/// Chooses the score.
QComboBox* makeScorePicker(AppState& state);

} // namespace phrasescope
