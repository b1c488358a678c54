#pragma once

#include "ui/state/app_state.h"

class QAction;
class QMenu;
class QWidget;

namespace phrasescope {

class StudyDialog;

/// What the user does to a project: make, open, reopen, import and study, with the dialogs that those need.
class ProjectActions : public QObject {
    Q_OBJECT

public:
    ProjectActions(AppState& state, QWidget* window);

    QAction* const create;
    QAction* const open;
    QMenu* const recent;
    QAction* const sample;
    QAction* const import;
    QAction* const study;

private:
    void askForImport();
    void remember();
    void fillRecent();

    AppState& m_state;
    QWidget* m_window;
    StudyDialog* m_studyDialog;
};

} // namespace phrasescope
