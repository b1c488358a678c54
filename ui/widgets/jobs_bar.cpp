#include "ui/widgets/jobs_bar.h"

#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

namespace phrasescope {

JobsBar::JobsBar(JobRunner& jobs, QWidget* parent) : QWidget(parent), m_jobs(jobs) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(16);
    setMinimumHeight(QPushButton().sizeHint().height()); // so that the views do not jump when a job comes
    connect(&jobs, &JobRunner::changed, this, &JobsBar::refresh);
}

QWidget* JobsBar::addLine(int job) {
    auto* line = new QWidget;
    auto* row = new QHBoxLayout(line);
    row->setContentsMargins({});
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setMinimumWidth(1);
    label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* bar = new QProgressBar;
    bar->setFixedWidth(100);
    auto* cancel = withId(new QPushButton(tr("Cancel")), "cancel");
    connect(cancel, &QPushButton::clicked, this, [this, job] { m_jobs.cancel(job); });
    row->addWidget(label, 1);
    row->addWidget(bar);
    row->addWidget(cancel);
    layout()->addWidget(line);
    return line;
}

void JobsBar::refresh() {
    constexpr std::size_t kMostLines = 2;
    std::map<int, QWidget*> ended = std::exchange(m_lines, {});
    for (const JobRunner::Status& job : m_jobs.statuses()) {
        if (m_lines.size() == kMostLines) {
            break;
        }
        const auto known = ended.extract(job.id);
        const QWidget* line = m_lines[job.id] = known ? known.mapped() : addLine(job.id);
        QString text = job.title;
        if (!job.step.isEmpty()) {
            text += ": " + job.step;
        }
        if (!job.timeLeft.isEmpty()) {
            text += ", " + job.timeLeft;
        }
        line->findChild<QLabel*>()->setText(fontMetrics().elidedText(
            text, Qt::ElideMiddle, window()->width() / (m_jobs.statuses().size() > 1 ? 6 : 2)));
        line->findChild<QLabel*>()->setToolTip(text.toHtmlEscaped());
        line->findChild<QProgressBar*>()->setValue(static_cast<int>(100 * job.fraction));
    }
    for (const auto& [id, line] : ended) {
        line->hide();
        line->deleteLater();
    }
}

} // namespace phrasescope
