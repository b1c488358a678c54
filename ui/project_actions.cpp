#include "ui/project_actions.h"

#include "core/base/files.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/dialogs/study_dialog.h"

#include <QAction>
#include <QMenu>
#include <QSettings>

namespace phrasescope {
namespace {

constexpr const char* kRecentSetting = "recentProjects";
constexpr const char* kProjectFilter = "Phrasescope project (*.phrasescope)";
constexpr qsizetype kMostRecent = 8;

} // namespace

ProjectActions::ProjectActions(AppState& state, QWidget* window)
    : QObject(window), create(new QAction("&New project…", this)), open(new QAction("&Open project…", this)),
      recent(new QMenu("Open &recent", window)), sample(new QAction("Open the &sample", this)),
      import(new QAction("&Import dataset…", this)), study(new QAction("&Run study…", this)), m_state(state),
      m_window(window), m_studyDialog(new StudyDialog(state.workspace, window)) {
    const Workspace& workspace = state.workspace;
    create->setShortcut(QKeySequence::New);
    open->setShortcut(QKeySequence::Open);
    import->setShortcut(Qt::CTRL | Qt::Key_I);
    study->setShortcut(Qt::CTRL | Qt::Key_R);
    study->setEnabled(false);

    // A project is never overwritten: choosing one that exists opens it.
    connect(create, &QAction::triggered, this, [this] {
        askToSave(m_window, "New project", {kProjectFilter}, "study", false,
                  [this](const auto& path) { m_state.workspace.open(path, Project::Open::OrCreate); });
    });
    connect(open, &QAction::triggered, this, [this] {
        askToOpen(m_window, "Open project", {kProjectFilter, "All files (*)"}, false,
                  [this](const Paths& paths) { m_state.workspace.open(paths[0]); });
    });
    connect(sample, &QAction::triggered, &workspace, &Workspace::openSample);
    connect(import, &QAction::triggered, this, &ProjectActions::askForImport);
    connect(study, &QAction::triggered, m_studyDialog, &QDialog::open);
    connect(m_studyDialog, &QDialog::accepted, this, [this] {
        Study chosen = m_studyDialog->study();
        chosen.networkMemory = m_state.network.options().memory;
        m_state.workspace.run(chosen);
    });
    connect(&workspace, &Workspace::datasetChanged, m_studyDialog, &QDialog::reject);
    connect(&workspace, &Workspace::projectChanged, this, &ProjectActions::remember);
    connect(&state.jobs, &JobRunner::changed, this,
            [this] { study->setEnabled(m_state.workspace.contents().rows && !m_state.workspace.studying()); });
    fillRecent();
}

void ProjectActions::askForImport() {
    askToOpen(m_window, "Import dataset", {"CoType JSON lines (*.json *.jsonl *.gz)", "All files (*)"}, true,
              [this](const Paths& files) {
                  if (m_state.workspace.pipeline() && !m_state.workspace.isSample()) {
                      m_state.workspace.import(files);
                  } else {
                      askToSave(m_window, "Keep the dataset in project", {kProjectFilter},
                                QString::fromStdString(baseName(files[0])), false,
                                [this, files](const auto& path) { m_state.workspace.import(files, path); });
                  }
              });
}

void ProjectActions::remember() {
    if (m_state.workspace.isSample()) {
        return;
    }
    QStringList paths = QSettings().value(kRecentSetting).toStringList();
    paths.prepend(
        toQString(std::filesystem::absolute(m_state.workspace.pipeline()->project().path()).lexically_normal()));
    paths.removeDuplicates();
    QSettings().setValue(kRecentSetting, paths.mid(0, kMostRecent));
    fillRecent();
}

void ProjectActions::fillRecent() {
    recent->clear();
    for (const QString& path : QSettings().value(kRecentSetting).toStringList()) {
        recent->addAction(QString(path).replace("&", "&&"), this,
                          [this, path] { m_state.workspace.open(toPath(path)); });
    }
    recent->setEnabled(!recent->isEmpty());
}

} // namespace phrasescope
