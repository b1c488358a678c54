#include "ui/widgets/notice_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace phrasescope {

NoticeBar::NoticeBar(AppState& state, QWidget* parent) : QFrame(parent) {
    static constexpr qsizetype kMostShown = 3;
    QPalette tinted;
    tinted.setColor(QPalette::Window, QColor(240, 180, 30, 56));
    setPalette(tinted);
    setAutoFillBackground(true);
    auto* label = new QLabel;
    identify(label, "notice", tr("Notice"));
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    auto* showAll = withId(new QPushButton(tr("Show all")), "show-all-notes");
    auto* dismiss = withId(new QPushButton(tr("Dismiss")), "dismiss");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 4, 4);
    row->addWidget(label, 1);
    row->addWidget(showAll);
    row->addWidget(dismiss);
    connect(&state.jobs, &JobRunner::noted, this, [this, label, showAll](const QString& note) {
        m_notes << note;
        label->setText(m_notes.last(std::min(kMostShown, m_notes.size())).join('\n'));
        showAll->setText(tr("Show all %1").arg(m_notes.size()));
        showAll->setVisible(m_notes.size() > kMostShown);
        show();
    });
    connect(showAll, &QPushButton::clicked, this, &NoticeBar::showAllNotes);
    connect(dismiss, &QPushButton::clicked, this, [this] {
        m_notes.clear();
        hide();
    });
    connect(&state.workspace, &Workspace::leaving, dismiss, &QPushButton::click);
    hide();
}

void NoticeBar::showAllNotes() {
    auto* dialog = new QDialog(this);
    dialog->setWindowTitle(tr("Notes"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    resizeWithinScreen(*dialog, {900, 420});
    auto* text = new QPlainTextEdit(m_notes.join('\n'));
    identify(text, "notes", tr("Notes"));
    text->setReadOnly(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(text);
    column->addWidget(buttons);
    dialog->open();
}

} // namespace phrasescope
