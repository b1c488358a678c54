#pragma once

#include "ui/state/app_state.h"

#include <QComboBox>

class QSpinBox;

namespace phrasescope {

/// Chooses the space on one side. Any number of them stay in step, through the selection.
QComboBox* makeSpacePicker(AppState& state, std::size_t side);

/// Shows one more space, or replaces the last if there is no room for more.
QComboBox* makeSpaceAdder(AppState& state);

/// Chooses the space in focus, and shows it if it is not shown.
QComboBox* makeFocusPicker(AppState& state);

/// Chooses a space for one page alone. `current` says which it shows, and `chosen` is given the id of another.
QComboBox* makeOwnSpacePicker(AppState& state, const std::function<const Space*()>& current,
                              const std::function<void(const std::string&)>& chosen);

/// Chooses what colours the maps.
QComboBox* makeColourPicker(AppState& state);

/// Chooses the number of clusters of the space in focus.
QSpinBox* makeClusterCountPicker(AppState& state);

/// Chooses the score.
QComboBox* makeScorePicker(AppState& state);

} // namespace phrasescope
