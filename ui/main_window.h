#pragma once

#include "ui/state/app_state.h"

#include <QMainWindow>

namespace phrasescope {

class FigureActions;
class LessonBar;
class Places;
class Presentation;
class ProjectActions;
class WelcomeBar;

/// Puts the places, bars, panels and menus around one AppState.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    AppState& state() { return m_state; }
    /// Opens a project, or a data file's preview. With an empty path it opens the sample, and offers the last project.
    void start(const std::filesystem::path& file);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addMenus(QMenu* edit);
    void addHelpMenu();
    void addViewMenu(const QList<QAction*>& paperFigures, const QList<QAction*>& parts);
    /// Actions that show the paper's PCA maps, its sweep and its Figure 4.
    QList<QAction*> makePaperActions();
    void showMadeSpaces(bool namedMap);
    void showTitle();
    void showError(const QString& title, const QString& error);

    AppState m_state;
    ProjectActions* m_project = nullptr;
    WelcomeBar* m_welcome;
    Places* m_places = nullptr;
    FigureActions* m_figures = nullptr;
    LessonBar* m_lesson = nullptr;
    Presentation* m_presentation = nullptr;
};

} // namespace phrasescope
