#pragma once

#include "ui/dialogs/file_dialogs.h"
#include "ui/state/app_state.h"

class QAction;
class QMenu;
class QWidget;

namespace phrasescope {

class BenchmarkDialog;
class CatalogueDialog;
class ImportDialog;
class StudyDialog;

/// The actions of the File and Project menus, with their dialogs.
class ProjectActions : public QObject {
    Q_OBJECT

public:
    ProjectActions(AppState& state, QWidget* window);

    /// Opens a project, runs a study file, or offers other files for import.
    void take(const Paths& files);
    /// The last project that was open and is still there, or an empty path.
    static std::filesystem::path lastProject();
    /// Opens the catalogue at this entry.
    void offerDownload(const QString& name);
    /// Returns false if quitting would lose something or have to wait for it. It then asks, and closes the window on a
    /// yes.
    bool mayQuit();

    QAction* const create;
    QAction* const open;
    QMenu* const recent;
    QAction* const sample;
    QAction* const saveAs;
    QAction* const import;
    QAction* const addRows;
    QAction* const importVectors;
    QAction* const exportData;
    QAction* const study;
    QAction* const studyFile;
    QAction* const benchmarks;
    QAction* const catalogue;
    QMenu* const deleteSpace;
    QAction* const deleteDataset;
    QAction* const compact;

Q_SIGNALS:
    void benchmarksStarted();

private:
    /// Calls `then`, but asks first if the sample is open and holds the user's own work, which leaving would lose.
    void askToLeaveSample(const std::function<void()>& then);
    void openProject(const std::filesystem::path& path, Project::Open how = Project::Open::Existing);
    void store(const std::shared_ptr<const Import>& rows, const std::string& name, const Paths& files,
               std::optional<ModelDownload> thenMap);
    void runChosenStudy();
    void makeCatalogue();
    void enable();
    void fillSpaces();
    void addToRecent();
    void fillRecent();

    AppState& m_state;
    QWidget* m_window;
    ImportDialog* m_importDialog;
    StudyDialog* m_studyDialog;
    BenchmarkDialog* m_benchmarkDialog;
    CatalogueDialog* m_catalogueDialog = nullptr;
    bool m_quitAgreed = false;
};

} // namespace phrasescope
