#pragma once

#include "ui/state/app_state.h"

class QWidget;

namespace phrasescope {

/// Asks for the label of so many rows: one of the dataset's, or a new one.
void askForLabel(const Workspace& workspace, QWidget* window, std::int64_t rows,
                 const std::function<void(const std::string&)>& chosen);

/// Asks which label to merge into which, starting from these, and does it.
void askToMergeLabels(AppState& state, QWidget* window, const std::string& from = {}, const std::string& into = {});

} // namespace phrasescope
