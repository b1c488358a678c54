#pragma once

#include "ui/state/job_runner.h"
#include "ui/state/project_contents.h"

namespace phrasescope {

/// The state of the views, such as the current tab or a map's zoom, which a project stores for each dataset. A value
/// changes in memory at once, and goes to the write queue when none has changed for two seconds, or when the user turns
/// to another program.
class ProjectSettings {
public:
    explicit ProjectSettings(JobRunner& jobs);

    /// Saves the settings of the dataset shown so far, and turns to those of the current dataset in `contents`.
    void switchTo(const std::shared_ptr<Pipeline>& pipeline, const ProjectContents& contents);
    /// Adds the settings to the write queue now, if any has changed.
    void save();
    /// Saves the settings, and ignores changes from then on.
    void close();

    const ViewSettings& values() const { return m_values; }
    /// An empty value removes the setting. Does nothing while there is no dataset.
    void set(const std::string& name, const std::string& value);

private:
    JobRunner& m_jobs;
    QTimer m_delay;
    std::shared_ptr<Pipeline> m_pipeline;
    std::optional<DatasetInfo> m_dataset;
    ViewSettings m_values;
    /// By id, the project's other datasets that have been shown. Their settings may still be in the write queue.
    std::map<std::int64_t, ViewSettings> m_shownBefore;
    bool m_changed = false;
    int m_lastWrite = 0; ///< a job's id
};

} // namespace phrasescope
