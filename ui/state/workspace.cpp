#include "ui/state/workspace.h"

#include "core/base/text.h"
#include "core/exchange/append.h"
#include "core/hub/consent.h"
#include "core/studies/edits.h"
#include "ui/figures/label_colours.h"
#include "ui/state/sample_project.h"

#include <algorithm>
#include <utility>

namespace phrasescope {
namespace {

std::shared_ptr<Pipeline> openProject(const std::filesystem::path& path, Project::Open how, const Progress& progress) {
    auto pipeline = std::make_shared<Pipeline>(path, how);
    if (const std::string& note = pipeline->project().upgradeNote(); !note.empty()) {
        progress.note(note);
    }
    return pipeline;
}

/// The dataset that the window shows, with any edits that another program has made since. Throws Error if it has been
/// deleted, even if other rows now have its name.
DatasetInfo asStored(const Project& project, const DatasetInfo& shown) {
    DatasetInfo stored = findDataset(project, shown.name);
    const Transaction transaction(project, Transaction::Mode::Read);
    requireDataset(project, shown);
    return stored;
}

} // namespace

Workspace::Workspace(JobRunner& jobs)
    : m_jobs(jobs), m_settings(jobs), m_opening(jobs), m_openingForLesson(jobs), m_loading(jobs), m_study(jobs),
      m_evaluation(jobs), m_rescoring(jobs) {
    m_reloadSoon.setSingleShot(true);
    m_reloadSoon.setInterval(250);
    connect(&m_reloadSoon, &QTimer::timeout, this, &Workspace::reload);
}

void Workspace::open(const std::filesystem::path& path, Project::Open how) {
    Q_EMIT leaving();
    m_settings.save(); // first, since it may be the same file
    m_opening.enqueue(tr("Open the project"), [this, path, how](const Progress& progress) {
        const auto pipeline = openProject(path, how, progress);
        return [this, pipeline, contents = readContents(*pipeline, 0)] { switchProject(pipeline, contents, false); };
    });
}

void Workspace::openSample() {
    Q_EMIT leaving();
    m_opening.enqueue(tr("Open the sample"), [this](const Progress& progress) {
        const auto pipeline = openSampleProject(progress);
        return [this, pipeline, contents = readContents(*pipeline, 0)] {
            switchProject(pipeline, contents, true);
            completeOpenSample(namedMapShower());
        };
    });
}

void Workspace::completeOpenSample(const SpacesReady& ready) {
    const auto complete = [ready](Pipeline& own, const DatasetInfo& dataset, const Progress& running,
                                  const auto& stored) { return completeSample(own, dataset, running, stored, ready); };
    startStudy(complete, true);
    m_spacesBeforeWork.reset(); // that study is not the user's
}

void Workspace::saveAs(const std::filesystem::path& path) {
    m_settings.save();
    const auto work = [this, path, source = m_pipeline, id = m_wantedDataset](const Progress& progress) {
        source->project().saveAs(path, progress);
        const auto copy = openProject(path, Project::Open::Existing, progress);
        return [this, source, copy, contents = readContents(*copy, id)] { showWritten(source, copy, contents); };
    };
    m_jobs.enqueueSaving(tr("Save as"), work);
}

void Workspace::close() {
    m_openingForLesson.drop();
    m_opening.drop();
    m_reloadSoon.stop();
    m_settings.close();
}

void Workspace::selectDataset(std::int64_t id) {
    if (std::exchange(m_wantedDataset, id) != id) {
        Q_EMIT leaving();
    }
    reload();
}

void Workspace::reload() {
    m_reloadSoon.stop();
    const auto work = [this, pipeline = m_pipeline, id = m_wantedDataset](const Progress&) {
        return [this, contents = readContents(*pipeline, id)] { show(contents); };
    };
    const QString title = tr("Read the project");
    m_loading.start(title, work, [this, title](const QString& error) {
        m_wantedDataset = m_contents.dataset.id;
        Q_EMIT spacesChanged();
        if (!error.isEmpty()) {
            Q_EMIT m_jobs.failed(title, error);
        }
    });
}

void Workspace::import(const std::shared_ptr<const Import>& rows, const std::string& name,
                       const std::filesystem::path& projectPath, const std::vector<std::filesystem::path>& files,
                       std::optional<ModelDownload> thenMap) {
    Q_EMIT leaving();
    const auto work = [this, rows, name, projectPath, files, thenMap, current = m_pipeline](const Progress& progress) {
        const ImportExtras extras = readImportExtras(*rows, files, progress.silent());
        const auto target = projectPath.empty() ? current : openProject(projectPath, Project::Open::OrCreate, progress);
        Project& project = target->project();
        const DatasetInfo dataset =
            name.empty() ? addImport(project, *rows, progress) : addImportAs(project, *rows, name, progress);
        saveRecordsLeftOut(project, dataset, extras.leftOut);
        return [this, current, target, extras, thenMap, contents = readContents(*target, dataset.id)] {
            showWritten(current, target, contents);
            if (thenMap && target == m_pipeline) {
                const auto look = [extras, rest = quickLookRun(*thenMap, namedMapShower())](
                                      Pipeline& own, const DatasetInfo& added, const Progress& running,
                                      const auto& stored) {
                    importVectorColumns(own, added, extras, choicesForFirstMap(added), running.silent());
                    return rest(own, findDataset(own.project(), added.name), running, stored);
                };
                startStudy(look, true);
            } else if (!extras.vectorColumns.empty()) { // scoring is slow, so it runs beside the queue
                compute(tr("Import sentence vectors"),
                        [target, extras, dataset = contents.dataset](Pipeline&, const Progress& scoring) {
                            const std::vector<Space> spaces =
                                importVectorColumns(*target, dataset, extras, {}, scoring);
                            std::vector<std::string> names;
                            std::ranges::transform(spaces, std::back_inserter(names), &Space::name);
                            const QString report = names.empty()
                                                       ? tr("The vectors were not imported")
                                                       : tr("Added %1").arg(QString::fromStdString(join(names, ", ")));
                            return report.toStdString();
                        });
            }
        };
    };
    trackWriter(m_jobs.enqueueSaving(tr("Import"), work));
}

void Workspace::studySubset(const std::vector<int>& rows, const std::string& name, const std::vector<Space>& like) {
    Q_EMIT leaving();
    Study study;
    for (const Space& space : like) {
        if (!space.recipe.method.imported) {
            study.methods.push_back(space.recipe.method);
            study.extractions.push_back(space.recipe.extraction);
        }
    }
    const auto work = [this, rows, name, study, pipeline = m_pipeline,
                       dataset = m_contents.dataset](const Progress& progress) {
        const std::int64_t id = addSubset(*pipeline, dataset, rows, name, progress).id;
        return [this, study, pipeline, contents = readContents(*pipeline, id)] {
            if (pipeline != m_pipeline) {
                return;
            }
            showWritten(pipeline, pipeline, contents);
            if (!study.methods.empty()) {
                run(study);
            }
        };
    };
    trackWriter(m_jobs.enqueueSaving(tr("Import the selection"), work));
}

void Workspace::edit(const Change& work, const std::vector<Space>& first) {
    m_rescoring.drop();
    ++m_pendingEdits;
    const auto job = [this, work, first, pipeline = m_pipeline, id = m_contents.dataset.id](const Progress& progress) {
        const std::string report = work(*pipeline, progress);
        return [this, report, first, pipeline, contents = readContents(*pipeline, id)] {
            --m_pendingEdits;
            if (pipeline == m_pipeline && contents.dataset.id == m_wantedDataset) {
                m_loading.drop();
                show(contents);
                m_editedDuringStudy = studying() ? std::optional(contents.dataset) : std::nullopt;
                if (!editing()) { // otherwise the next edit would outdate the scores again
                    rescore(first);
                }
            }
            Q_EMIT m_jobs.reported(QString::fromStdString(report));
        };
    };
    const QString title = tr("Edit");
    const auto stopped = [this, pipeline = m_pipeline, report = reloadAndReportError(title)](const QString& error) {
        --m_pendingEdits;
        report(error);
        // An earlier edit may have left its rescoring to this one.
        if (pipeline == m_pipeline && !editing() && std::ranges::any_of(m_contents.spaces, &Space::outdated)) {
            rescore({});
        }
    };
    m_jobs.enqueueSaving(title, job, stopped);
}

void Workspace::editDataset(const std::function<std::string(Pipeline&, const DatasetInfo&)>& work,
                            const std::vector<Space>& first) {
    edit([work, shown = m_contents.dataset](
             Pipeline& pipeline, const Progress&) { return work(pipeline, asStored(pipeline.project(), shown)); },
         first);
}

void Workspace::append(const std::shared_ptr<const Import>& rows, const std::vector<std::filesystem::path>& files,
                       const std::vector<Space>& first) {
    const auto work = [rows, files, shown = m_contents.dataset](Pipeline& pipeline, const Progress& progress) {
        const ImportExtras extras = readImportExtras(*rows, files, progress.silent());
        const BatchInfo batch = appendImport(pipeline, asStored(pipeline.project(), shown), *rows, extras, progress);
        return tr("Added %1").arg(QString::fromStdString(counted(batch.rows, "row"))).toStdString();
    };
    edit(work, first);
}

void Workspace::change(const QString& title, const Change& work) {
    m_settings.save(); // first, since saving a figure depends on the labels' colours
    trackWriter(m_jobs.enqueueSaving(title, workAndReload(work), reloadAndReportError(title)));
}

void Workspace::quickLook() {
    startStudy(quickLookRun(ModelDownload::No, namedMapShower()), true);
}

SpacesReady Workspace::namedMapShower() {
    return [this, pipeline = m_pipeline](const std::vector<Space>& spaces) {
        m_jobs.post([this, pipeline, spaces] { showWhenRead(pipeline, spaces, true); });
    };
}

void Workspace::showWhenRead(const std::shared_ptr<Pipeline>& pipeline, const std::vector<Space>& spaces,
                             bool namedMap) {
    if (pipeline == m_pipeline && !spaces.empty() && spaces[0].recipe.dataset.id == m_wantedDataset) {
        m_made = spaces;
        m_madeNamedMap = namedMap;
        reload();
    }
}

void Workspace::run(const Study& study) {
    startStudy([study](Pipeline& pipeline, const DatasetInfo& dataset, const Progress& progress, const auto& stored) {
        return runStudy(pipeline, dataset, study, progress, stored);
    });
}

void Workspace::run(const std::vector<Recipe>& recipes) {
    startStudy(recipesRun(recipes));
}

void Workspace::runStudyFile(const std::filesystem::path& path, std::int64_t networkMemory) {
    startStudy(studyFileRun(path, networkMemory));
}

void Workspace::noteUsersWork() {
    m_spacesBeforeWork = m_spacesBeforeWork.value_or(m_contents.spaces.size());
}

bool Workspace::holdsWorkInSample() const {
    if (m_setAside) {
        return m_setAside->holdsWork || holdsWorkInLesson();
    }
    return m_sample && (m_contents.holdsUsersWork() || !m_contents.benchmarks.empty() ||
                        m_contents.spaces.size() > m_spacesBeforeWork.value_or(m_contents.spaces.size()));
}

void Workspace::startStudy(const StudyRun& study, bool showsItself) {
    noteUsersWork();
    const QString title = tr("Study");
    if (studying()) {
        Q_EMIT m_jobs.noted(tr("The study that was running has been stopped. The project keeps its finished spaces."));
    }
    const auto ended = [this, reloadAndReport = reloadAndReportError(title)](const QString& error) {
        reloadAndReport(error);
        // The spaces that the study has stored since the edit have the earlier labels.
        if (const auto edited = std::exchange(m_editedDuringStudy, std::nullopt); edited && !editing()) {
            rescoreDataset(*edited, {});
        }
    };
    const auto work = [this, study, ended, showsItself, pipeline = m_pipeline,
                       dataset = m_contents.dataset](const Progress& progress) {
        const std::vector<Space> made = runAndCheckStudy(study, *pipeline, dataset, progress, [this] { reloadSoon(); });
        return [this, ended, showsItself, pipeline, made] {
            ended({});
            if (!showsItself) {
                showWhenRead(pipeline, made, false);
            }
        };
    };
    m_editedDuringStudy.reset();
    m_study.start(title, work, ended);
    Q_EMIT spacesChanged();
}

void Workspace::run(const Evaluation& evaluation) {
    const auto work = [this, evaluation, pipeline = m_pipeline](const Progress& progress) {
        runAndCheckBenchmarks(evaluation, pipeline->project(), progress, [this] { reloadSoon(); });
        return [this] { reload(); };
    };
    const QString title = tr("Benchmarks");
    m_evaluation.start(title, work, reloadAndReportError(title));
}

void Workspace::rescore(const std::vector<Space>& first) {
    rescoreDataset(m_contents.dataset, first);
}

void Workspace::rescoreDataset(const DatasetInfo& dataset, const std::vector<Space>& first) {
    std::vector<std::string> ids;
    std::ranges::transform(first, std::back_inserter(ids), &Space::id);
    const auto work = [this, ids, dataset, pipeline = m_pipeline](const Progress& progress) {
        updateSpaces(*pipeline, dataset, progress, ids, [this] { reloadSoon(); });
        return [this] { reload(); };
    };
    const QString title = tr("Update the scores");
    m_rescoring.start(title, work, reloadAndReportError(title));
}

void Workspace::compute(const QString& title, const Change& work) {
    noteUsersWork();
    trackWriter(m_jobs.startSaving(title, workAndReload(work), reloadAndReportError(title)));
}

void Workspace::trackWriter(int job) {
    std::erase_if(m_writers, [this](int earlier) { return !m_jobs.running(earlier); });
    m_writers.push_back(job);
}

std::string Workspace::setting(std::string_view name, const std::string& otherwise) const {
    const auto found = m_settings.values().find(name);
    return found == m_settings.values().end() ? otherwise : found->second;
}

void Workspace::recolour(int label, const QColor& colour) {
    remember(labelColourSetting(m_contents.rows->labels.at(label)), colour.name().toStdString());
    m_contents.palette = std::make_shared<const LabelPalette>(m_contents.palette->recoloured(label, colour));
    Q_EMIT rowsEdited();
}

bool Workspace::changing() const {
    return studying() || evaluating() || editing() || m_rescoring.running() ||
           std::ranges::any_of(m_writers, [this](int job) { return m_jobs.running(job); });
}

QString Workspace::nextStep() const {
    if (!m_pipeline) {
        return m_opening.running() ? tr("Opening…") : tr("Drop a file here, or open a project from the File menu.");
    }
    if (!m_contents.rows) {
        return tr("This project is empty. Choose “Import dataset”, or drop a file here.");
    }
    if (studying()) {
        return tr("The study is running. The first map appears as soon as it is ready.");
    }
    if (!m_contents.spaces.empty()) {
        return tr("No space could be scored: %1").arg(QString::fromStdString(m_contents.spaces[0].result.problem));
    }
    return tr("Choose “Run study” to embed and score this dataset.");
}

JobRunner::Work Workspace::workAndReload(const Change& work) {
    return [this, work, pipeline = m_pipeline](const Progress& progress) {
        return [this, report = work(*pipeline, progress)] {
            reload();
            Q_EMIT m_jobs.reported(QString::fromStdString(report));
        };
    };
}

JobRunner::Stopped Workspace::reloadAndReportError(const QString& title) {
    return [this, title](const QString& error) {
        reload();
        if (!error.isEmpty()) {
            Q_EMIT m_jobs.failed(title, error);
        }
    };
}

void Workspace::reloadSoon() {
    m_jobs.post([this] {
        if (!m_reloadSoon.isActive() && !m_loading.running()) {
            m_reloadSoon.start();
        }
    });
}

void Workspace::switchProject(std::shared_ptr<Pipeline> pipeline, Contents contents, bool sample,
                              std::optional<SetAside> setAside) {
    // Queued changes and exports go on: each holds the project that it was asked for.
    m_openingForLesson.drop();
    m_rescoring.drop();
    m_loading.drop();
    m_study.drop();
    m_evaluation.drop();
    m_reloadSoon.stop();
    withdrawAgreements(); // they were given for the texts of another project
    m_pipeline = std::move(pipeline);
    m_sample = sample;
    m_setAside = std::move(setAside);
    m_contents.dataset.id = -1; // so that `show` takes even an equal dataset for another
    show(std::move(contents));
    Q_EMIT projectChanged();
}

void Workspace::showWritten(const std::shared_ptr<Pipeline>& from, const std::shared_ptr<Pipeline>& to,
                            const Contents& contents) {
    if (to == m_pipeline) {
        m_loading.drop();
        show(contents);
    } else if (from == m_pipeline || m_sample) {
        switchProject(to, contents, false);
    } else {
        Q_EMIT m_jobs.reported(tr("Wrote %1").arg(QString::fromStdString(to->project().path().string())));
    }
}

void Workspace::show(Contents contents) {
    const bool anotherDataset =
        contents.dataset.id != m_contents.dataset.id || contents.dataset.digest != m_contents.dataset.digest;
    const bool grown = !anotherDataset && contents.dataset.rows > m_contents.dataset.rows;
    const bool edited = contents.dataset.labelRevision != m_contents.dataset.labelRevision ||
                        contents.dataset.edits.size() != m_contents.dataset.edits.size();
    const bool renamed = contents.namedRows != m_contents.namedRows ||
                         topicEditsAmong(contents.topicSteps) != topicEditsAmong(m_contents.topicSteps);
    const bool named = contents.givenNames != m_contents.givenNames;
    if (anotherDataset) {
        m_settings.switchTo(m_pipeline, contents);
    } else {
        contents.palette = m_contents.palette;
    }
    if (contents.rows && (anotherDataset || edited || named)) {
        contents.palette = std::make_shared<const LabelPalette>(
            labelPaletteOf(*contents.rows, m_settings.values(), contents.givenNames));
    }
    m_contents = std::move(contents);
    m_wantedDataset = m_contents.dataset.id;
    if (anotherDataset || grown) {
        Q_EMIT datasetChanged();
    } else if (edited || named) {
        Q_EMIT rowsEdited();
    } else if (renamed) {
        Q_EMIT namesChanged();
    }
    if (named && !anotherDataset) {
        Q_EMIT givenNamesChanged();
    }
    Q_EMIT spacesChanged();
    if (grown) {
        Q_EMIT rowsAdded(m_contents.dataset.batches.back());
    }
    std::vector<Space> made = m_contents.spaces;
    std::erase_if(made, [this](const Space& space) {
        return !space.usable() || std::ranges::count(m_made, space.id, &Space::id) == 0;
    });
    m_made.clear();
    if (!made.empty()) {
        Q_EMIT spacesMade(made, m_madeNamedMap);
    }
}

} // namespace phrasescope
