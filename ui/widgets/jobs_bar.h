#pragma once

#include "ui/state/job_runner.h"

#include <QWidget>

namespace phrasescope {

/// A line for each of the two oldest running jobs, with its progress, the time left and a button to cancel it.
class JobsBar : public QWidget {
    Q_OBJECT

public:
    explicit JobsBar(JobRunner& jobs, QWidget* parent = nullptr);

private:
    void refresh();
    QWidget* addLine(int job);

    JobRunner& m_jobs;
    std::map<int, QWidget*> m_lines;
};

} // namespace phrasescope
