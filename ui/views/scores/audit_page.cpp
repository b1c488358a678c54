#include "ui/views/scores/audit_page.h"

#include "ui/figures/captions.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/common/pages.h"
#include "ui/views/common/pickers.h"
#include "ui/views/common/plain_document.h"
#include "ui/widgets/ids.h"

#include <QEvent>
#include <QPushButton>
#include <QScrollBar>
#include <QTextEdit>

namespace phrasescope {

AuditPage::AuditPage(AppState& state)
    : m_state(state), m_job(state.jobs), m_run(withId(new QPushButton(tr("Audit this space")), "audit-this-space")),
      m_text(new QTextEdit) {
    identify(m_text, "findings", tr("Findings"));
    m_text->setReadOnly(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setAcceptDrops(false);
    m_text->document()->setDocumentMargin(16);
    layOutPage(this, {makeFocusPicker(state), m_run}, m_text);
    connect(m_run, &QPushButton::clicked, this, &AuditPage::start);
    connect(&state.selection, &Selection::shownSpacesChanged, this, &AuditPage::refresh);
    connect(&state.selection, &Selection::focusChanged, this, &AuditPage::refresh);
    refresh();
}

void AuditPage::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        refresh();
    }
}

std::string AuditPage::key() const {
    std::string keys;
    for (const Space& space : m_state.selection.focusAndRival()) {
        keys += space.keys.space;
    }
    return keys;
}

void AuditPage::start() {
    const auto found = [this, own = m_running = key()](const std::vector<Finding>& findings) {
        QMetaObject::invokeMethod(this, [this, own, findings] {
            m_findings[own] = findings;
            refresh();
        });
    };
    const auto ended = [this](const QString& error) {
        m_running.clear();
        m_state.workspace.reload(); // the audit has added intervals to the scores
        refresh();
        if (!error.isEmpty()) {
            Q_EMIT m_state.jobs.failed(tr("Audit"), error);
        }
    };
    m_findings.erase(m_running);
    m_finished.erase(m_running);
    m_job.start(
        tr("Audit"),
        [this, found, ended, spaces = m_state.selection.focusAndRival(),
         pipeline = m_state.workspace.pipeline()](const Progress& progress) {
            auditSpace(*pipeline, spaces[0], spaces.size() > 1 ? &spaces[1] : nullptr, progress, found);
            return [this, ended] {
                m_finished.insert(m_running);
                ended({});
            };
        },
        ended);
    refresh();
}

void AuditPage::refresh() {
    const std::vector<Space> spaces = m_state.selection.focusAndRival();
    const bool running = !spaces.empty() && m_running == key();
    const Theme theme = themeOf(*this);
    const int scrolled = m_text->verticalScrollBar()->value();
    m_run->setEnabled(!spaces.empty() && !running);
    m_text->clear();
    QTextCursor cursor(m_text->document());
    if (spaces.empty()) {
        addParagraph(cursor, 0, tr("There is no space to audit yet. %1").arg(m_state.workspace.nextStep()),
                     coloured(theme.muted));
        return;
    }
    const Captions captions(m_state.workspace.contents().spaces, m_state.workspace.contents().givenNames);
    const QString name = captions.title(spaces[0]);
    addParagraph(cursor, 0, spaces.size() > 1 ? tr("%1, against %2").arg(name, captions.title(spaces[1])) : name,
                 coloured(theme.text, true));
    const std::vector<Finding>& findings = m_findings[key()];
    for (const Finding& finding : findings) {
        addParagraph(cursor, 14, finding.warns ? tr("Take care.") + ' ' : QString(),
                     coloured(theme.ink(QColor(0xC2410C)), true));
        cursor.insertText(captions.inPlainWords(QString::fromStdString(finding.question)), coloured(theme.text, true));
        addParagraph(cursor, 2, captions.inPlainWords(QString::fromStdString(finding.answer)), coloured(theme.text));
    }
    if (!running && !findings.empty() && !m_finished.contains(key())) {
        addParagraph(cursor, 14, tr("The audit was stopped before all its checks."),
                     coloured(theme.ink(QColor(0xC2410C)), true));
    } else if (running || findings.empty()) {
        addParagraph(
            cursor, 14,
            running ? tr("Checking…")
                    : tr("The audit scores this space about 30 more times: with other seeds, resampled rows, "
                         "shuffled labels, random vectors, "
                         "unit-length rows, no duplicates and masked mentions. It then says what the scores rest on."),
            coloured(theme.muted));
    }
    m_text->verticalScrollBar()->setValue(scrolled);
}

} // namespace phrasescope
