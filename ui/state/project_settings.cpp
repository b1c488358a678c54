#include "ui/state/project_settings.h"

#include "core/spaces/pipeline.h"

#include <QGuiApplication>

#include <algorithm>
#include <utility>

namespace phrasescope {

ProjectSettings::ProjectSettings(JobRunner& jobs) : m_jobs(jobs) {
    m_delay.setSingleShot(true);
    m_delay.setInterval(2000);
    QObject::connect(&m_delay, &QTimer::timeout, &m_delay, [this] {
        if (m_jobs.running(m_lastWrite)) { // so that writes do not pile up behind a long import
            m_delay.start();
        } else {
            save();
        }
    });
    // The user may be turning to a notebook, to read the selection there.
    if (const auto* application = qobject_cast<QGuiApplication*>(QCoreApplication::instance())) {
        QObject::connect(application, &QGuiApplication::applicationStateChanged, &m_delay,
                         [this](Qt::ApplicationState state) {
                             if (state != Qt::ApplicationActive && !m_jobs.running(m_lastWrite)) {
                                 save();
                             }
                         });
    }
}

void ProjectSettings::switchTo(const std::shared_ptr<Pipeline>& pipeline, const ProjectContents& contents) {
    save();
    if (pipeline != m_pipeline) {
        m_shownBefore.clear();
    } else if (m_dataset && m_dataset->id != contents.dataset.id) {
        m_shownBefore[m_dataset->id] = m_values;
    }
    // A later import may get the id of a dataset that has been deleted.
    std::erase_if(m_shownBefore, [&](const auto& entry) {
        return std::ranges::count(contents.datasets, entry.first, &DatasetInfo::id) == 0;
    });
    const auto known = m_shownBefore.extract(contents.dataset.id);
    m_values = known ? known.mapped() : contents.storedSettings;
    m_pipeline = pipeline;
    m_dataset = contents.rows ? std::optional(contents.dataset) : std::nullopt;
}

void ProjectSettings::set(const std::string& name, const std::string& value) {
    const auto found = m_values.find(name);
    if (!m_dataset || value == (found == m_values.end() ? "" : found->second)) {
        return;
    }
    if (value.empty()) {
        m_values.erase(found);
    } else {
        m_values[name] = value;
    }
    m_changed = true;
    m_delay.start();
}

void ProjectSettings::save() {
    m_delay.stop();
    if (!std::exchange(m_changed, false) || !m_dataset || m_pipeline->project().readOnly()) {
        return;
    }
    const auto write = [pipeline = m_pipeline, dataset = *m_dataset, values = m_values](const Progress&) {
        try {
            saveViewSettings(pipeline->project(), dataset, values);
        } catch (const Error& error) { // the dataset is gone, or the disk is full; none of the user's work is lost
            qWarning("%s", error.what());
        }
        return JobRunner::Finish();
    };
    m_lastWrite = m_jobs.enqueue(QObject::tr("Keep the views"), write);
}

void ProjectSettings::close() {
    save();
    m_dataset.reset();
}

} // namespace phrasescope
