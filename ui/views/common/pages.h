#pragma once

#include "ui/state/app_state.h"

class QTabWidget;
class QWidget;

// The window's pages: each a row of controls over one FigureView at a time.
namespace phrasescope {

/// A row of controls over a view. A null control is a stretch.
void layOutPage(QWidget* page, const QList<QWidget*>& controls, QWidget* view);
QWidget* makePage(std::initializer_list<QWidget*> controls, QWidget* view);

/// Switches to the tabs that hold a widget.
void reveal(QWidget& widget);

/// A tab widget for the views within a page, with its tabs at the bottom.
QTabWidget* makeLowerTabs();

QWidget* makeExplorePage(AppState& state);
QWidget* makeMapsPage(AppState& state);
QWidget* makeMorphPage(AppState& state);
QWidget* makeCloudPage(AppState& state);
QWidget* makeSweepPage(AppState& state);
QWidget* makeWholeGraphPage(AppState& state);
QWidget* makeHubsPage(AppState& state);
QWidget* makeDistancesPage(AppState& state);
QWidget* makeDegreesPage(AppState& state);
QWidget* makeComponentsPage(AppState& state);
QWidget* makePathsPage(AppState& state);

} // namespace phrasescope
