#pragma once

#include "ui/figures/paint/style.h"
#include "ui/state/app_state.h"

class QTextCursor;

namespace phrasescope {

/// Writes the neighbours of the selected row or of a typed sentence, or a larger selection's labels, words and typical
/// rows. Each row is a link to `row:N`.
void addInsight(QTextCursor& cursor, const AppState& state, const Theme& theme);

} // namespace phrasescope
