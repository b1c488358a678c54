#include "ui/frame/bottom_bar.h"

#include "ui/figures/captions.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/ids.h"
#include "ui/widgets/jobs_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

namespace phrasescope {

BottomBar::BottomBar(AppState& state, QAction* toggleRows, const QList<QAction*>& paperFigures)
    : m_state(state), m_rows(makeToolButton(toggleRows)), m_chips(new QHBoxLayout) {
    setSizeGripEnabled(false);
    m_rows->setAutoRaise(true);
    m_rows->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* message = withId(new QLabel, "message");
    message->setTextFormat(Qt::PlainText);
    message->setForegroundRole(QPalette::PlaceholderText);
    message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* links = new QWidget;
    auto* linkRow = new QHBoxLayout(links);
    linkRow->setContentsMargins({});
    linkRow->setSpacing(0);
    for (QAction* action : paperFigures) {
        linkRow->addWidget(asLink(makeToolButton(action)));
    }
    // One permanent widget holds all, since a status bar hides its other widgets while it has a message.
    auto* all = new QWidget;
    auto* row = new QHBoxLayout(all);
    row->setContentsMargins(2, 0, 4, 0);
    row->addWidget(m_rows);
    row->addLayout(m_chips);
    row->addWidget(message, 1);
    row->addWidget(new JobsBar(state.jobs));
    row->addWidget(links);
    addPermanentWidget(all, 1);
    connect(this, &QStatusBar::messageChanged, message, [message](const QString& text) {
        message->setText(message->fontMetrics().elidedText(text, Qt::ElideMiddle, std::max(message->width(), 300)));
        message->setToolTip(plainTip(text));
    });
    connect(&state.jobs, &JobRunner::reported, this, [this](const QString& text) { showMessage(text, 10'000); });
    connect(&state.jobs, &JobRunner::changed, links, [links, &state] {
        links->setVisible(state.workspace.contents().dataset.rowsWithMentions > 0 && state.jobs.statuses().empty());
    });
    connect(&state.workspace, &Workspace::leaving, this, &QStatusBar::clearMessage);
    connect(&state.workspace, &Workspace::datasetChanged, this, &BottomBar::showFilters);
    connect(&state.workspace, &Workspace::rowsEdited, this, &BottomBar::showFilters);
    connect(&state.filters, &Filters::changed, this, &BottomBar::showFilters);
    links->hide();
}

void BottomBar::showFilters() {
    const Workspace::Contents& contents = m_state.workspace.contents();
    QString all = formatCount(contents.rows ? contents.dataset.rows : 0);
    if (const auto excluded = contents.rows ? std::ranges::count(contents.rows->excluded, true) : 0; excluded > 0) {
        all = tr("%1, with %2 excluded").arg(all, formatCount(excluded));
    }
    m_rows->defaultAction()->setIconText(
        m_state.filters.kept() ? tr("Rows: %1 of %2").arg(formatCount(std::ssize(m_state.filters.keptRows())), all)
                               : tr("Rows: %1").arg(all));
    const std::vector<Filters::Chip> chips = m_state.filters.chips();
    // The buttons are kept, since a brush changes a chip many times a second, and a chip's own click leads here.
    while (m_chips->count() < std::ssize(chips)) {
        auto* button = FlatStyle::withLook(withId(new QToolButton, "filter-chip"), FlatStyle::Look::Pill);
        button->setAutoRaise(true);
        button->setIcon(iconNamed("close"));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        connect(button, &QToolButton::clicked, this,
                [this, index = m_chips->count()] { m_state.filters.chips().at(index).remove(); });
        m_chips->addWidget(button);
    }
    const int room = width() / 2 / std::max(1, static_cast<int>(chips.size()));
    for (int index = 0; index < m_chips->count(); ++index) {
        auto* button = qobject_cast<QToolButton*>(m_chips->itemAt(index)->widget());
        button->setVisible(index < std::ssize(chips));
        if (index < std::ssize(chips)) {
            button->setText(menuText(fontMetrics().elidedText(chips[index].text, Qt::ElideRight, room)));
            button->setToolTip(plainTip(tr("%1\nClick to remove this filter.").arg(chips[index].text)));
        }
    }
}

void BottomBar::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(0, 0, width(), 1, palette().mid());
}

} // namespace phrasescope
