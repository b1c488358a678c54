#pragma once

#include "ui/state/app_state.h"

class QWidget;

// The pages of Compare and Review that are each a ResultPage.
namespace phrasescope {

QWidget* makeLabelsPage(AppState& state);
QWidget* makeConfusedPage(AppState& state);
QWidget* makeWordsPage(AppState& state);

QWidget* makeOutliersPage(AppState& state);
QWidget* makeDuplicatesPage(AppState& state);
QWidget* makeNewRowsPage(AppState& state, QAction* addRows);
QWidget* makeDecisionsPage(AppState& state);

} // namespace phrasescope
