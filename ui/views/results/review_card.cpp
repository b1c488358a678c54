#include "ui/views/results/review_card.h"

#include "core/formats/output/table_writer.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/common/plain_document.h"
#include "ui/views/rows/extraction_example.h"
#include "ui/widgets/ids.h"

#include <QEvent>

namespace phrasescope {

ReviewCard::ReviewCard(const AppState& state) : m_state(state) {
    identify(this, "review-card", tr("The row under review"));
    setReadOnly(true);
    setFrameShape(NoFrame);
    setAcceptDrops(false);
    document()->setDocumentMargin(2);
}

void ReviewCard::showMessage(const QString& text) {
    m_case.reset();
    clear();
    QTextCursor cursor(document());
    addParagraph(cursor, 0, text, coloured(themeOf(*this).muted));
}

void ReviewCard::showCase(const Case& shown) {
    const ProjectContents& contents = m_state.workspace.contents();
    const Theme theme = themeOf(*this);
    const Row& row = contents.rows->rows[shown.row];
    m_case = shown;
    m_voters = shown.witnesses.voters;
    clear();
    QTextCursor cursor(document());
    QString heading = tr("Row %1").arg(shown.row);
    if (const std::vector<int> twins = contents.twins->of(shown.row); twins.size() > 1) {
        heading += tr(", which is there %1 times; those with this label are decided together").arg(twins.size());
    }
    addParagraph(cursor, 0, heading, coloured(theme.muted));
    addParagraph(cursor, 2);
    const int start = cursor.position();
    addMarkedText(cursor, locateMentions(row, Profile::Default), {}, theme);
    QTextCursor text = cursor;
    text.setPosition(start, QTextCursor::KeepAnchor);
    QTextCharFormat large;
    large.setFontPointSize(font().pointSizeF() * (row.text.size() < 250 ? 1.45 : 1.1));
    text.mergeCharFormat(large);
    if (row.hasMentions()) {
        addParagraph(cursor, 2, QString::fromStdString(row.head + " → " + row.tail), coloured(theme.muted));
    }
    if (shown.label != kUnlabelled) {
        addLabel(cursor, tr("Labelled"), shown.label, shown.witnesses.votesAgainst, shown.witnesses.own);
    }
    addLabel(cursor, tr("Suggested"), shown.suggested, shown.witnesses.votesFor, shown.witnesses.proposed);
    moveCursor(QTextCursor::Start);
}

void ReviewCard::addLabel(QTextCursor& cursor, const QString& role, int label, int votes,
                          const std::vector<int>& rows) const {
    const ProjectContents& contents = m_state.workspace.contents();
    const Theme theme = themeOf(*this);
    const LabelPalette::Entry& entry = (*contents.palette)[label];
    addParagraph(cursor, 14, role + "  ", coloured(theme.text));
    cursor.insertText(entry.shortName, coloured(theme.legible(entry.style.colour), true));
    if (m_voters > 0) {
        cursor.insertText("  " + tr("%1 of its %2 nearest rows have it.").arg(votes).arg(m_voters) +
                              (rows.empty() ? QString() : " " + tr("The nearest that do:")),
                          coloured(theme.muted));
    }
    for (const int row : rows) {
        constexpr qsizetype kLongest = 150;
        const Row& own = contents.rows->rows[row];
        const LocatedText located = locateMentions(own, Profile::Default);
        // In relation data, the neighbour is shown from its first mention on.
        const std::size_t from = located.mentions && located.text.size() > kLongest ? located.mentions->span.begin : 0;
        const QString text =
            (from > 0 ? "…" : "") + QString::fromStdString(onOneLine(std::string_view(located.text).substr(from)));
        addParagraph(cursor, 2, "•  " + (text.size() > kLongest ? text.left(kLongest) + "…" : text),
                     coloured(theme.text));
        QTextBlockFormat indented;
        indented.setLeftMargin(20);
        indented.setTextIndent(-12);
        cursor.mergeBlockFormat(indented);
    }
}

void ReviewCard::changeEvent(QEvent* event) {
    QTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && m_case) {
        showCase(Case(*m_case));
    }
}

} // namespace phrasescope
