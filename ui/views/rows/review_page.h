#pragma once

#include "ui/state/app_state.h"

class QWidget;

namespace phrasescope {

/// Lists of the rows that may be wrong, and of those that have been edited.
QWidget* makeReviewPage(AppState& state);

} // namespace phrasescope
