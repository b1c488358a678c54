#pragma once

#include "ui/state/app_state.h"

class QWidget;

// Small dialogs that open, ask, and start their job.
namespace phrasescope {

/// Rows, texts, coordinates, clusters, vectors or scores; of all rows or of some.
void askToExportData(AppState& state, QWidget* window);

/// Vectors from an outside model, which become a space.
void askForSentenceVectors(AppState& state, QWidget* window);

} // namespace phrasescope
