#pragma once

#include "ui/figures/paint/style.h"
#include "ui/state/app_state.h"

class QTextCursor;
class QWidget;

// Shows what an extraction takes of a sentence.

namespace phrasescope {

/// Writes a text as a paragraph, with its mentions underlined and `pieces` highlighted.
void addMarkedText(QTextCursor& cursor, const LocatedText& located, const std::vector<Range>& pieces,
                   const Theme& theme);

/// Gives a widget tool tips that explain the extraction at a position: in words, and on the selected row or, if that
/// has no mentions, on the first that has.
void explainExtractions(QWidget& widget, const AppState& state,
                        const std::function<std::optional<Extraction>(QPoint)>& extractionAt);

} // namespace phrasescope
