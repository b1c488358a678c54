#include "ui/state/workspace.h"

#include "core/study/import.h"

#include <QDir>
#include <QTemporaryDir>

namespace phrasescope {
namespace {

/// With the last dataset, if there is none with this id.
Workspace::Contents readContents(Pipeline& pipeline, std::int64_t id) {
    Workspace::Contents contents;
    contents.datasets = listDatasets(pipeline.project());
    contents.wordTables = listWordTables(pipeline.project());
    if (!contents.datasets.empty()) {
        const auto found = std::ranges::find(contents.datasets, id, &DatasetInfo::id);
        contents.dataset = found == contents.datasets.end() ? contents.datasets.back() : *found;
        contents.rows = pipeline.dataset(contents.dataset);
        contents.palette = std::make_shared<const LabelPalette>(*contents.rows);
        contents.spaces = listSpaces(pipeline.project(), contents.dataset);
    }
    return contents;
}

/// The folder goes when the last job has let go of the project.
std::shared_ptr<Pipeline> temporaryProject() {
    struct Temporary {
        QTemporaryDir folder;
        std::optional<Pipeline> pipeline;
    };
    const auto temporary = std::make_shared<Temporary>();
    if (!temporary->folder.isValid()) {
        throw Error("no temporary folder could be made: " + temporary->folder.errorString().toStdString());
    }
    return {temporary,
            &temporary->pipeline.emplace(QDir(temporary->folder.path()).filesystemPath() / "sample.phrasescope",
                                         Project::Open::OrCreate)};
}

} // namespace

Workspace::Workspace(JobRunner& jobs) : m_jobs(jobs), m_opening(jobs), m_loading(jobs), m_study(jobs) {
    m_reloadSoon.setSingleShot(true);
    m_reloadSoon.setInterval(250);
    connect(&m_reloadSoon, &QTimer::timeout, this, &Workspace::reload);
}

void Workspace::open(const std::filesystem::path& path, Project::Open how) {
    m_opening.start("Open the project", [this, path, how](const Progress&) {
        const auto pipeline = std::make_shared<Pipeline>(path, how);
        return [this, pipeline, contents = readContents(*pipeline, 0)] { adopt(pipeline, contents, false); };
    });
}

void Workspace::openSample() {
    m_opening.start("Open the sample", [this](const Progress& progress) {
        const auto pipeline = temporaryProject();
        addImport(pipeline->project(), sampleImport(), progress);
        return [this, pipeline, contents = readContents(*pipeline, 0)] {
            adopt(pipeline, contents, true);
            run(sampleStudy());
        };
    });
}

void Workspace::import(const std::vector<std::filesystem::path>& files, const std::filesystem::path& projectPath) {
    m_jobs.start("Import", [this, files, projectPath, current = m_pipeline](const Progress& progress) {
        const Import import = readImport(files, progress.part(0, 0.7));
        const auto pipeline =
            projectPath.empty() ? current : std::make_shared<Pipeline>(projectPath, Project::Open::OrCreate);
        const std::int64_t id = addImport(pipeline->project(), import, progress.part(0.7, 1)).id;
        return [this, pipeline, contents = readContents(*pipeline, id)] {
            if (pipeline == m_pipeline) {
                m_loading.drop();
                show(contents);
            } else {
                adopt(pipeline, contents, false);
            }
        };
    });
}

void Workspace::selectDataset(std::int64_t id) {
    m_wantedDataset = id;
    reload();
}

void Workspace::run(const Study& study) {
    const auto work = [this, study, pipeline = m_pipeline, dataset = m_contents.dataset](const Progress& progress) {
        const auto stored = [this] {
            QMetaObject::invokeMethod(this, [this] {
                if (!m_reloadSoon.isActive() && !m_loading.running()) {
                    m_reloadSoon.start();
                }
            });
        };
        const std::vector<Space> spaces = runStudy(*pipeline, dataset, study, progress, stored);
        const auto unscored = std::ranges::find(spaces, false, &Space::usable);
        if (unscored != spaces.end()) {
            const std::string cause = unscored->name() + ": " + unscored->result.problem;
            const std::int64_t scored = std::ranges::count_if(spaces, &Space::usable);
            if (scored == 0) {
                throw Error("No space could be scored. " + cause);
            }
            progress.note(counted(std::ssize(spaces) - scored, "space") + " could not be scored. " + cause);
        }
        return [this] { reload(); };
    };
    m_study.start("Study", work, [this](const QString& error) {
        reload();
        if (!error.isEmpty()) {
            Q_EMIT m_jobs.failed("Study", error);
        }
    });
    Q_EMIT spacesChanged();
}

QString Workspace::nextStep() const {
    if (!m_pipeline) {
        return m_opening.running() ? "Opening…" : "Open a project, or import a dataset, from the File menu.";
    }
    if (!m_contents.rows) {
        return "This project is empty. Choose “Import dataset” to add labelled sentences.";
    }
    if (studying()) {
        return "The study is running. Each space appears as soon as it is scored.";
    }
    if (!m_contents.spaces.empty()) {
        return "No space could be scored: " + QString::fromStdString(m_contents.spaces[0].result.problem);
    }
    return "Choose “Run study” to embed and score this dataset.";
}

void Workspace::adopt(std::shared_ptr<Pipeline> pipeline, Contents contents, bool sample) {
    // Imports and exports go on: each holds the project that it began with.
    m_opening.drop();
    m_loading.drop();
    m_study.drop();
    m_reloadSoon.stop();
    m_pipeline = std::move(pipeline);
    m_sample = sample;
    m_contents.dataset.id = -1;
    show(std::move(contents));
    Q_EMIT projectChanged();
}

void Workspace::reload() {
    m_reloadSoon.stop();
    m_loading.start("Read the project", [this, pipeline = m_pipeline, id = m_wantedDataset](const Progress&) {
        return [this, contents = readContents(*pipeline, id)] { show(contents); };
    });
}

void Workspace::show(Contents contents) {
    const bool another = contents.dataset.id != m_contents.dataset.id;
    m_contents = std::move(contents);
    m_wantedDataset = m_contents.dataset.id;
    if (another) {
        Q_EMIT datasetChanged();
    }
    Q_EMIT spacesChanged();
}

} // namespace phrasescope
