#pragma once

#include "ui/state/app_state.h"

class QMenu;
class QWidget;

namespace phrasescope {

/// One or more entries of the legend, or a name on a map.
struct LegendChoice {
    QString name{};
    std::set<int> labels{};            ///< of the maps' colouring; none for a name that has no colour of its own
    int level = 0;                     ///< of `topics`
    std::vector<std::string> topics{}; ///< if they are topics of the space in focus: their names, the largest first
};

/// Adds what can be done to the choice: isolating, hiding and recolouring it and, for topics, editing them.
void addLegendActions(QMenu& menu, AppState& state, const LegendChoice& choice);

/// Opens the dialog that gives each row the name of its topic as its label.
void askToLabelByTopics(AppState& state, QWidget* window);

} // namespace phrasescope
