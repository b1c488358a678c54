#include "ui/views/rows/inspector.h"

#include "ui/figures/captions.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/common/plain_document.h"
#include "ui/views/rows/extraction_example.h"
#include "ui/views/rows/insight_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QTextCursor>
#include <QToolButton>

namespace phrasescope {
namespace {

void addLabels(QTextCursor& cursor, const Workspace::Contents& contents, int id, const Theme& theme) {
    constexpr std::size_t kMostTwins = 6;
    const Dataset& dataset = *contents.rows;
    std::vector<int> rows = contents.twins->of(id);
    std::ranges::stable_partition(rows, [&](int row) { return row == id; });
    for (const int row : std::span(rows).first(std::min(rows.size(), kMostTwins))) {
        const LabelPalette::Entry& label = (*contents.palette)[dataset.labelOfRow[row]];
        addParagraph(cursor, 0, label.shortName, coloured(theme.legible(label.style.colour), true));
        QStringList notes{(row == id ? QObject::tr("row %1") : QObject::tr("its twin, row %1")).arg(row)};
        if (dataset.importedLabel(row) != dataset.labelOfRow[row]) {
            notes << QObject::tr("was %1").arg((*contents.palette)[dataset.importedLabel(row)].shortName);
        }
        if (dataset.isExcluded(row)) {
            notes << QObject::tr("excluded");
        }
        cursor.insertText("  " + notes.join(", "), coloured(theme.muted));
        if (rows.size() == 1 && label.name != label.shortName) {
            addParagraph(cursor, 0, label.name, coloured(theme.muted));
        }
    }
    if (rows.size() > kMostTwins) {
        addParagraph(cursor, 0, QObject::tr("and %1 more twins").arg(rows.size() - kMostTwins), coloured(theme.muted));
    }
}

void addOtherColumns(QTextCursor& cursor, const Dataset& dataset, const Row& row, const Theme& theme) {
    double gap = 8;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (!row.cells[column].empty()) {
            addParagraph(cursor, std::exchange(gap, 0), QString::fromStdString(dataset.columns[column] + "  "),
                         coloured(theme.muted));
            cursor.insertText(QString::fromStdString(row.cells[column]), coloured(theme.text));
        }
    }
}

QString whyDropped(Excerpt::Outcome outcome, bool unlabelled) {
    if (unlabelled) {
        return QObject::tr("Not in this space: it has no label.");
    }
    if (outcome == Excerpt::Outcome::Kept) {
        return QObject::tr("Not in this space: it repeats another row, or was not sampled.");
    }
    return outcome == Excerpt::Outcome::MentionMissing ? QObject::tr("Not in this space: a mention is not in the text.")
                                                       : QObject::tr("Not in this space: its span is too short.");
}

} // namespace

Inspector::Inspector(AppState& state, QWidget* parent) : QTextBrowser(parent), m_state(state), m_loading(state.jobs) {
    identify(this, "inspector", tr("Inspector"));
    setOpenLinks(false);
    setFrameShape(NoFrame);
    viewport()->setAutoFillBackground(false);
    setAcceptDrops(false); // the main window handles dropped files
    document()->setDocumentMargin(1);
    const auto rowOf = [](const QUrl& link) { return link.isEmpty() ? Selection::kNoRow : link.path().toInt(); };
    connect(
        this, &QTextBrowser::anchorClicked, this,
        [this, rowOf](const QUrl& link) { m_state.selection.select(rowOf(link)); }, Qt::QueuedConnection);
    connect(this, &QTextBrowser::highlighted, this,
            [this, rowOf](const QUrl& link) { m_state.selection.hover(rowOf(link)); });
    connect(&state.insight, &Insight::changed, this, &Inspector::rebuild);
    connect(&state.workspace, &Workspace::rowsEdited, this, &Inspector::rebuild);
    connect(&state.selection, &Selection::shownSpacesChanged, this, &Inspector::load);
    rebuild();
}

void Inspector::load() {
    m_rowSets.clear();
    m_loading.drop();
    rebuild();
    const std::vector<Space>& spaces = m_state.selection.shownSpaces();
    if (spaces.empty()) {
        return;
    }
    m_loading.start(tr("Load the rows"), [this, spaces, pipeline = m_state.workspace.pipeline()](const Progress&) {
        std::vector<RowSet> rowSets;
        std::ranges::transform(spaces, std::back_inserter(rowSets),
                               [&](const Space& space) { return loadStages(pipeline->project(), space.keys).rowSet; });
        return [this, spaces, rowSets] {
            m_spaces = spaces;
            m_rowSets = rowSets;
            rebuild();
        };
    });
}

void Inspector::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        rebuild();
    }
}

void Inspector::rebuild() {
    clear();
    QTextCursor cursor(document());
    if (const int row = m_state.selection.selectedRow();
        row != Selection::kNoRow && m_state.insight.sentence().empty()) {
        addRow(cursor, row);
    }
    addInsight(cursor, m_state, themeOf(*this));
    moveCursor(QTextCursor::Start);
}

void Inspector::addRow(QTextCursor& cursor, int id) const {
    const Theme theme = themeOf(*this);
    const Workspace::Contents& contents = m_state.workspace.contents();
    const Row& row = contents.rows->rows[id];
    if (!contents.rows->labels.empty() || contents.twins->hasOthers(id) || contents.rows->isExcluded(id)) {
        addLabels(cursor, contents, id, theme);
    }
    if (row.hasMentions()) {
        addParagraph(cursor, 4, QString::fromStdString(row.head + " → " + row.tail), coloured(theme.text));
    }

    const std::vector<Space>& spaces = m_spaces;
    const Captions captions(spaces, m_state.workspace.contents().givenNames);
    for (std::size_t i = 0; i < m_rowSets.size(); ++i) {
        const TextOptions options = spaces[i].recipe.textOptions();
        const auto [located, excerpt] = extractRow(row, options);
        const bool kept = m_rowSets[i].indexOf(id) >= 0;
        const bool whole = options.extraction == kSentence;
        if (i > 0 && kept && spaces[i].recipe.extraction == spaces[i - 1].recipe.extraction) {
            continue;
        }
        if (m_rowSets.size() > 1 || !whole) {
            addParagraph(cursor, 10, captions.title(spaces[i]), coloured(theme.muted, true));
            cursor.insertText(": " + explainExtraction(options.extraction), coloured(theme.muted));
        }
        addMarkedText(cursor, located, kept && !whole ? excerpt.pieces : std::vector<Range>(), theme);
        if (!kept) {
            addParagraph(cursor, 4,
                         contents.rows->isExcluded(id)
                             ? tr("Not in this space: it is excluded.")
                             : whyDropped(excerpt.outcome, !contents.rows->studied(id) && !options.unlabelled),
                         coloured(theme.muted));
        }
    }
    if (m_rowSets.empty()) {
        addMarkedText(cursor, locateMentions(row, Profile::Default), {}, theme);
    }
    addOtherColumns(cursor, *contents.rows, row, theme);
}

QWidget* makeSelectionPanel(AppState& state) {
    QLabel* heading = makeHeading("selection-heading");
    QObject::connect(&state.insight, &Insight::changed, heading, [heading, &state] {
        const Selection& selection = state.selection;
        heading->setText(selection.selectedRow() == Selection::kNoRow
                             ? QObject::tr("%1 rows selected").arg(formatCount(std::ssize(selection.rows())))
                             : QObject::tr("Row %1").arg(selection.selectedRow()));
    });
    QToolButton* actions = asLink(makeMenuButton("selection", QObject::tr("Actions")));
    actions->menu()->addActions(state.onSelection);
    QToolButton* close = makeIconButton("deselect", "close", QObject::tr("Select nothing (Esc)"));
    QObject::connect(close, &QToolButton::clicked, close, [&state] {
        state.selection.select(Selection::kNoRow);
        state.insight.ask({});
    });
    auto* top = new QHBoxLayout;
    top->addWidget(heading, 1);
    top->addWidget(actions);
    top->addWidget(close);
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(top);
    column->addWidget(new Inspector(state), 1);
    return panel;
}

} // namespace phrasescope
