#include "ui/project_actions.h"

#include "core/base/files.h"
#include "core/base/output_guard.h"
#include "ui/dialogs/catalogue_dialog.h"
#include "ui/dialogs/exchange_dialogs.h"
#include "ui/dialogs/import/import_dialog.h"
#include "ui/dialogs/study/benchmark_dialog.h"
#include "ui/dialogs/study/method_picker.h"
#include "ui/dialogs/study/study_dialog.h"
#include "ui/dialogs/upkeep_dialogs.h"
#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/ids.h"

#include <QAction>
#include <QDir>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>
#include <QStandardPaths>

namespace phrasescope {
namespace {

constexpr const char* kRecentSetting = "recentProjects";

constexpr qsizetype kMostRecent = 8;

QString projectFilter() {
    return QObject::tr("Phrasescope project (*.phrasescope)");
}

/// A free name for a new project: beside the data or, if that folder cannot be written, among the user's documents.
std::filesystem::path newProjectPath(const std::filesystem::path& data) {
    QString folder = QFileInfo(toQString(data)).absolutePath();
    if (!QFileInfo(folder).isWritable()) {
        folder = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    }
    const QString start = folder + '/' + QString::fromStdString(baseName(data));
    QString path = start + ".phrasescope";
    for (int number = 2; QFileInfo::exists(path); ++number) {
        path = QString("%1 %2.phrasescope").arg(start, QString::number(number));
    }
    return toPath(path);
}

} // namespace

ProjectActions::ProjectActions(AppState& state, QWidget* window)
    : QObject(window), create(withId(new QAction(tr("&New project…"), this), "new-project")),
      open(withId(new QAction(tr("&Open project…"), this), "open-project")),
      recent(withId(new QMenu(tr("Open &recent"), window), "open-recent")),
      sample(withId(new QAction(tr("Open the &sample"), this), "open-the-sample")),
      saveAs(withId(new QAction(tr("Save &as…"), this), "save-as")),
      import(withId(new QAction(tr("&Import dataset…"), this), "import-dataset")),
      addRows(withId(new QAction(tr("Add ro&ws…"), this), "add-rows")),
      importVectors(withId(new QAction(tr("Import sentence &vectors…"), this), "import-sentence-vectors")),
      exportData(withId(new QAction(tr("Export &data…"), this), "export-data")),
      study(withId(new QAction(tr("&Run study…"), this), "run-study")),
      studyFile(withId(new QAction(tr("Run a study &file…"), this), "run-a-study-file")),
      benchmarks(withId(new QAction(tr("Run &benchmarks…"), this), "run-benchmarks")),
      catalogue(withId(new QAction(tr("&Catalogue…"), this), "catalogue")),
      deleteSpace(withId(new QMenu(tr("Delete a &space"), window), "delete-a-space")),
      deleteDataset(withId(new QAction(tr("&Delete this dataset…"), this), "delete-this-dataset")),
      compact(withId(new QAction(tr("Size and &compact…"), this), "size-and-compact")), m_state(state),
      m_window(window), m_importDialog(new ImportDialog(state.jobs, window)),
      m_studyDialog(new StudyDialog(state, window)), m_benchmarkDialog(new BenchmarkDialog(state, window)) {
    const Workspace& workspace = state.workspace;
    open->setIcon(iconNamed("open"));
    import->setIcon(iconNamed("add"));
    study->setIcon(iconNamed("run"));
    exportData->setIcon(iconNamed("table"));
    create->setShortcut(QKeySequence::New);
    open->setShortcut(QKeySequence::Open);
    import->setShortcut(Qt::CTRL | Qt::Key_I);
    study->setShortcut(Qt::CTRL | Qt::Key_R);
    benchmarks->setShortcut(Qt::CTRL | Qt::Key_B);
    saveAs->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
    exportData->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_E);

    // A project is never overwritten: choosing one that exists opens it.
    connect(create, &QAction::triggered, this, [this] {
        askToSave(m_window, tr("New project"), {projectFilter()}, "study", false,
                  [this](const auto& path) { openProject(path, Project::Open::OrCreate); });
    });
    connect(open, &QAction::triggered, this, [this] {
        askToOpen(m_window, tr("Open project"), {projectFilter(), tr("All files (*)")}, false,
                  [this](const Paths& paths) { openProject(paths[0]); });
    });
    connect(sample, &QAction::triggered, this,
            [this] { askToLeaveSample([this] { m_state.workspace.openSample(); }); });
    connect(saveAs, &QAction::triggered, this, [this] {
        askToSave(m_window, tr("Save as"), {projectFilter()},
                  tr("%1 copy").arg(QString::fromStdString(baseName(m_state.workspace.pipeline()->project().path()))),
                  false, [this](const auto& path) { m_state.workspace.saveAs(path); });
    });
    connect(import, &QAction::triggered, this, [this] { m_importDialog->start(); });
    m_importDialog->describeDestination = [&workspace](const Paths& files) {
        return workspace.writable() && !workspace.isSample()
                   ? tr("The rows join the open project, %1, as another dataset.")
                         .arg(toQString(workspace.pipeline()->project().path()))
                   : tr("The map and your work on it are saved as you go, in %1")
                         .arg(toQString(newProjectPath(files.at(0))));
    };
    m_importDialog->isNameTaken = [&workspace](const std::string& name, const Import& rows) {
        return workspace.writable() && !workspace.isSample() &&
               std::ranges::any_of(workspace.contents().datasets, [&](const DatasetInfo& other) {
                   return other.name == name && other.digest != rows.dataset.digest();
               });
    };
    connect(m_importDialog, &ImportDialog::confirmed, this, &ProjectActions::store);
    addRows->setToolTip(tr("Add a batch of rows to this dataset. They join its map, and Review says what is new."));
    connect(addRows, &QAction::triggered, this, [this] { m_importDialog->startBatch(); });
    m_importDialog->batchTarget = [this, &workspace]() -> std::optional<ImportDialog::Target> {
        if (!addRows->isEnabled()) {
            return std::nullopt;
        }
        return ImportDialog::Target{workspace.contents().dataset, workspace.contents().rows, workspace.settings()};
    };
    connect(m_importDialog, &ImportDialog::batchConfirmed, this,
            [this](const std::shared_ptr<const Import>& rows, const Paths& files) {
                m_state.workspace.append(rows, files, m_state.selection.shownSpaces());
            });
    for (const auto& [action, ask] : {std::pair(importVectors, &askForSentenceVectors),
                                      {exportData, &askToExportData},
                                      {deleteDataset, &askToDeleteDataset},
                                      {compact, &askToCompact}}) {
        connect(action, &QAction::triggered, this, [this, start = ask] { start(m_state, m_window); });
    }
    connect(deleteSpace, &QMenu::aboutToShow, this, &ProjectActions::fillSpaces);
    connect(&workspace, &Workspace::datasetChanged, deleteSpace, &QMenu::close);
    connect(study, &QAction::triggered, m_studyDialog, &QDialog::open);
    connect(studyFile, &QAction::triggered, this, [this] {
        askToOpen(
            m_window, tr("Run a study file"), {tr("Study (*.study)"), tr("All files (*)")}, false,
            [this](const Paths& paths) { m_state.workspace.runStudyFile(paths[0], m_state.network.options().memory); });
    });
    connect(m_studyDialog, &QDialog::accepted, this, &ProjectActions::runChosenStudy);
    connect(&workspace, &Workspace::datasetChanged, m_studyDialog, &QDialog::reject);
    connect(benchmarks, &QAction::triggered, m_benchmarkDialog, &QDialog::open);
    connect(m_benchmarkDialog, &QDialog::accepted, this, [this] {
        m_state.workspace.run(m_benchmarkDialog->evaluation());
        Q_EMIT benchmarksStarted();
    });
    connect(&workspace, &Workspace::projectChanged, this, &ProjectActions::addToRecent);
    connect(&state.jobs, &JobRunner::changed, this, &ProjectActions::enable);
    makeCatalogue();
    enable();
    fillRecent();
}

void ProjectActions::runChosenStudy() {
    Workspace& workspace = m_state.workspace;
    switch (m_studyDialog->preset()) {
    case StudyDialog::Preset::QuickLook:
        workspace.quickLook();
        break;
    case StudyDialog::Preset::Comparison:
        workspace.run(comparisonStudy(workspace.contents().dataset));
        break;
    case StudyDialog::Preset::Paper:
        workspace.runPaperStudy();
        break;
    case StudyDialog::Preset::Own:
        m_state.network.setMemory(m_studyDialog->study().networkMemory);
        workspace.run(m_studyDialog->study());
        break;
    }
}

std::filesystem::path ProjectActions::lastProject() {
    const QStringList paths = QSettings().value(kRecentSetting).toStringList();
    const auto found = std::ranges::find_if(paths, [](const QString& path) { return QFileInfo::exists(path); });
    return found == paths.end() ? std::filesystem::path() : toPath(*found);
}

void ProjectActions::offerDownload(const QString& name) {
    m_catalogueDialog->offer(name);
}

void ProjectActions::makeCatalogue() {
    auto* dialog = new CatalogueDialog(m_state.jobs, m_window);
    m_catalogueDialog = dialog;
    connect(catalogue, &QAction::triggered, dialog, [dialog] { dialog->offer(); });
    connect(dialog, &CatalogueDialog::importWanted, this, [this](const Paths& files) {
        m_studyDialog->reject();
        m_benchmarkDialog->reject();
        take(files);
    });
    const auto serve = [dialog]<class Dialog>(Dialog* user) {
        connect(user->methodPicker(), &MethodPicker::catalogueWanted, dialog, &CatalogueDialog::offer);
        connect(dialog, &CatalogueDialog::downloaded, user, &Dialog::offerDownloaded);
    };
    serve(m_studyDialog);
    serve(m_benchmarkDialog);
}

bool ProjectActions::mayQuit() {
    const QStringList unsaved = m_state.jobs.unsaved();
    if (m_quitAgreed || (unsaved.isEmpty() && !m_state.workspace.holdsWorkInSample())) {
        return true;
    }
    const auto quit = [this] {
        askToLeaveSample([this] {
            m_state.jobs.dropUnsaved();
            m_quitAgreed = true;
            m_window->close();
        });
    };
    if (unsaved.isEmpty()) {
        quit();
    } else {
        askToLose(m_window, tr("Quit"), tr("Not finished yet: %1. Quit without that?").arg(unsaved.join(", ")), quit);
    }
    return false;
}

void ProjectActions::askToLeaveSample(const std::function<void()>& then) {
    if (m_state.workspace.holdsWorkInSample()) {
        askToLose(m_window, tr("Leave the sample"),
                  tr("Your spaces, edits, names and figures in the sample are kept only by File, Save as. Leave "
                     "without them?"),
                  then);
    } else {
        then();
    }
}

void ProjectActions::openProject(const std::filesystem::path& path, Project::Open how) {
    askToLeaveSample([this, path, how] { m_state.workspace.open(path, how); });
}

void ProjectActions::take(const Paths& files) {
    if (files.size() == 1 && (extensionOf(files[0]) == ".phrasescope" || isProjectFile(files[0]))) {
        openProject(files[0]);
    } else if (files.size() == 1 && extensionOf(files[0]) == ".study") {
        if (studyFile->isEnabled()) {
            m_state.workspace.runStudyFile(files[0], m_state.network.options().memory);
        } else {
            Q_EMIT m_state.jobs.failed(
                tr("Run a study file"),
                tr("A study needs a dataset in a writable project, where no other study is running."));
        }
    } else {
        m_importDialog->start(files);
    }
}

void ProjectActions::store(const std::shared_ptr<const Import>& rows, const std::string& name, const Paths& files,
                           std::optional<ModelDownload> thenMap) {
    if (m_state.workspace.writable() && !m_state.workspace.isSample()) {
        m_state.workspace.import(rows, name, {}, files, thenMap);
        return;
    }
    askToLeaveSample([this, rows, name, files, thenMap] {
        if (thenMap) {
            const std::filesystem::path path = newProjectPath(files.at(0));
            QDir().mkpath(toQString(path.parent_path()));
            m_state.workspace.import(rows, name, path, files, thenMap);
            return;
        }
        askToSave(m_window, tr("Keep the dataset in project"), {projectFilter()},
                  QString::fromStdString(name.empty() ? rows->name : name), false,
                  [this, rows, name, files](const auto& path) { m_state.workspace.import(rows, name, path, files); });
    });
}

void ProjectActions::enable() {
    const Workspace& workspace = m_state.workspace;
    const bool hasRows = workspace.contents().rows != nullptr;
    const bool changeable = hasRows && workspace.writable() && !workspace.studying();
    for (QAction* action : {study, studyFile, importVectors}) {
        action->setEnabled(changeable);
    }
    addRows->setEnabled(changeable && !workspace.isSample());
    deleteDataset->setEnabled(changeable && !workspace.changing());
    deleteSpace->setEnabled(deleteDataset->isEnabled() && !workspace.contents().spaces.empty());
    benchmarks->setEnabled(workspace.writable() && !workspace.evaluating());
    exportData->setEnabled(hasRows);
    for (QAction* action : {saveAs, compact}) {
        action->setEnabled(workspace.pipeline() && !workspace.changing());
    }
}

void ProjectActions::fillSpaces() {
    qDeleteAll(deleteSpace->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    std::map<std::string, QMenu*> ofMethod;
    const Captions captions(m_state.workspace.contents().spaces, m_state.workspace.contents().givenNames);
    for (const Space& space : m_state.workspace.contents().spaces) {
        QMenu*& menu = ofMethod[space.methodName()];
        if (menu == nullptr) {
            menu = withId(deleteSpace->addMenu(menuText(captions.method(space))),
                          QString::fromStdString(space.methodName()));
        }
        menu->addAction(menuText(space.recipe.extraction.name()) + "…", this,
                        [this, space] { askToDeleteSpace(m_state, space, m_window); })
            ->setObjectName(space.recipe.extraction.name());
    }
}

void ProjectActions::addToRecent() {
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
        recent->addAction(menuText(path), this, [this, path] { openProject(toPath(path)); });
    }
    recent->setEnabled(!recent->isEmpty());
}

} // namespace phrasescope
