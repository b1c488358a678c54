#pragma once

class QWidget;

namespace phrasescope {

class Workspace;

/// Opens a form in which the current dataset's methods, labels and extractions get their names in figures and tables.
void askForNames(Workspace& workspace, QWidget* window);

} // namespace phrasescope
