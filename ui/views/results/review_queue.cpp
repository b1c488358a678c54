#include "ui/views/results/review_queue.h"

#include "core/review/results/review_results.h"
#include "core/spaces/pipeline.h"
#include "ui/dialogs/label_dialogs.h"
#include "ui/views/results/review_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/ids.h"
#include "ui/widgets/wrapping_row.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QToolButton>
#include <QVBoxLayout>

namespace phrasescope {
namespace {

constexpr int kFurtherLabels = 3;

} // namespace

ReviewQueue::ReviewQueue(AppState& state)
    : ResultPage(state, {.id = "doubtful-labels",
                         .title = tr("Doubtful labels"),
                         .request = {"review", {{{"top", "100000"}}}},
                         .tables = {"review"},
                         .holdsStill = true}),
      m_list(table("review")), m_card(new ReviewCard(state)), m_count(makeMutedLabel({})), m_asking(state.jobs) {
    m_list.setSortingEnabled(false);
    m_list.setNotes(tr("Decision"), [this](std::size_t line) { return describeDecision(rowOf(line)); });
    identify(m_count, "reviewed", tr("Reviewed"));
    obstacle = [&state] {
        return state.workspace.contents().rows->labels.size() > 1
                   ? QString()
                   : tr("No labels yet. Select a few rows of each kind in Explore and choose Edit, Relabel; the others "
                        "then get suggestions here.");
    };
    QComboBox* rows = makeOptionPicker("unlabelled", tr("Which rows"),
                                       {{"false", tr("Labelled rows, the most doubtful first")},
                                        {"true", tr("Unlabelled rows, the surest suggestion first")}});
    QToolButton* again = makeToolButton("rank-again", tr("Rank again"),
                                        tr("Learn from your decisions, and list the rows that are left"));
    layOut({rows, makeMutedLabel(tr("Shift chooses several rows."))}, {m_count, again}, makeDesk(), 0.41);
    enable();
    connect(again, &QToolButton::clicked, this, &ResultPage::reload);
    connect(this, &ResultPage::resultChanged, this, [this] {
        m_labels.reset();
        if (result() && !m_list.table()->lines.empty()) {
            m_list.chooseLine(0);
            m_list.setFocus();
        }
    });
    connect(&m_list, &ResultTableView::linesChosen, this, &ReviewQueue::showChosen);
    connect(&state.workspace, &Workspace::spacesChanged, this, &ReviewQueue::followEdits);
    connect(this, &ResultPage::shown, this, [this, &state] {
        // With few labels there is little to doubt, so that is where a review starts.
        const ProjectContents& contents = state.workspace.contents();
        if (contents.rows && !isChosen("unlabelled") && contents.rows->labels.size() > 1 &&
            2 * contents.rows->labelledRows() < contents.dataset.rows) {
            setOption("unlabelled", "true");
        }
    });
}

QAction* ReviewQueue::addKey(const QString& id, const QString& text, Qt::Key key, const std::function<void()>& act) {
    QAction* action = withId(addAction(text, key, this, act), id);
    action->setAutoRepeat(false);
    m_keys << action;
    return action;
}

QWidget* ReviewQueue::makeDesk() {
    addKey("accept", tr("Accept the suggestion  (A)"), Qt::Key_A, [this] { decide(Verdict::Accepted); });
    addKey("keep", tr("Keep as it is  (K)"), Qt::Key_K, [this] { decide(Verdict::Kept); });
    addKey("another-label", tr("Relabel…  (R)"), Qt::Key_R, [this] {
        askForLabel(state().workspace, window(), std::ssize(m_list.chosenLines()),
                    [this](const std::string& label) { decide(Verdict::Relabelled, label); });
    });
    addKey("exclude-the-row", tr("Exclude  (X)"), Qt::Key_X, [this] {
        decide(Verdict::Excluded);
    })->setToolTip(tr("Leave the row out of every space. Ctrl+Z undoes any decision."));
    auto* buttons = new WrappingRow;
    for (QAction* action : std::as_const(m_keys)) {
        buttons->addWidget(FlatStyle::withLook(makeToolButton(action), action == m_keys[0] ? FlatStyle::Look::Primary
                                                                                           : FlatStyle::Look::Plain));
    }
    buttons->setSpacing(6);
    auto* desk = new QWidget;
    auto* column = new QVBoxLayout(desk);
    column->setContentsMargins(10, 0, 6, 4);
    column->setSpacing(0);
    column->addLayout(buttons);
    column->addSpacing(8);
    column->addWidget(m_card, 1);
    for (int digit = 0; digit < kFurtherLabels; ++digit) {
        m_digits << addKey(QString("further-label-%1").arg(digit + 1), tr("Give the row this label instead"),
                           static_cast<Qt::Key>(Qt::Key_1 + digit), [this, digit] {
                               decide(Verdict::Relabelled,
                                      state().workspace.contents().rows->labelName(m_further.at(digit)));
                           });
        QToolButton* link = asLink(makeToolButton(m_digits.back()));
        link->setMinimumWidth(1);
        connect(m_digits.back(), &QAction::enabledChanged, link, &QWidget::setVisible);
        column->addWidget(link, 0, Qt::AlignLeft);
    }
    return desk;
}

int ReviewQueue::rowOf(std::size_t line) const {
    return m_list.table()->rowsOfLine[line][0];
}

int ReviewQueue::labelIn(std::size_t line, std::string_view column) const {
    const std::vector<std::string>& labels = state().workspace.contents().rows->labels;
    const auto* name = std::get_if<std::string>(&m_list.table()->lines[line][m_list.table()->columnOf(column)]);
    return name == nullptr ? kUnlabelled : static_cast<int>(std::ranges::find(labels, *name) - labels.begin());
}

Verdict ReviewQueue::verdictOn(int row) const {
    return m_verdicts.contains(row) ? m_verdicts.at(row) : Verdict::None;
}

QString ReviewQueue::describeDecision(int row) const {
    const ProjectContents& contents = state().workspace.contents();
    switch (verdictOn(row)) {
    case Verdict::Accepted:
        return tr("✓ accepted");
    case Verdict::Kept:
        return tr("✓ kept");
    case Verdict::Excluded:
        return tr("✓ excluded");
    case Verdict::Relabelled:
        return contents.verdicts.contains(row) ? "→ " + (*contents.palette)[contents.rows->labelOfRow[row]].shortName
                                               : "→";
    default:
        return {};
    }
}

void ReviewQueue::amendExport(ResultTable& table) const {
    addDecisionColumns(table, *state().workspace.contents().rows, state().workspace.contents().verdicts);
}

void ReviewQueue::decide(Verdict verdict, const std::string& label) {
    const ProjectContents& contents = state().workspace.contents();
    std::map<int, std::string> labelOfRow;
    for (const std::size_t line : m_list.chosenLines()) {
        const int row = rowOf(line);
        for (const int twin : contents.twins->of(row)) {
            if (contents.rows->labelOfRow[twin] == contents.rows->labelOfRow[row] &&
                contents.rows->isExcluded(twin) == contents.rows->isExcluded(row) &&
                (verdict != Verdict::Excluded || verdictOn(twin) != verdict)) {
                labelOfRow[twin] =
                    verdict == Verdict::Accepted ? contents.rows->labelName(labelIn(line, "suggested")) : label;
            }
        }
    }
    for (const auto& decided : labelOfRow) {
        m_verdicts[decided.first] = verdict;
    }
    if (!labelOfRow.empty()) {
        decideOnPage(state(), *this, verdict, labelOfRow);
    }
    m_list.viewport()->update();
    moveOn();
}

void ReviewQueue::moveOn() {
    const std::vector<std::size_t> chosen = m_list.chosenLines();
    for (std::size_t line = chosen.empty() ? 0 : chosen.back() + 1; result() && line < m_list.table()->lines.size();
         ++line) {
        if (verdictOn(rowOf(line)) == Verdict::None) {
            m_list.chooseLine(line);
            break;
        }
    }
    m_list.setFocus();
}

void ReviewQueue::followEdits() {
    if (state().workspace.editing()) {
        return;
    }
    const std::map<int, Verdict> earlier = std::exchange(m_verdicts, state().workspace.contents().verdicts);
    m_count->setText(m_verdicts.empty() ? QString() : tr("%1 reviewed").arg(formatCount(std::ssize(m_verdicts))));
    m_list.viewport()->update();
    // After an undo, the row is up for review again.
    for (std::size_t line = 0;
         result() && isVisible() && earlier.size() > m_verdicts.size() && line < m_list.table()->lines.size(); ++line) {
        if (earlier.contains(rowOf(line)) && !m_verdicts.contains(rowOf(line))) {
            m_list.chooseLine(line);
            break;
        }
    }
    enable();
}

void ReviewQueue::showChosen() {
    m_asking.drop();
    m_further.clear();
    enable();
    const std::vector<std::size_t> lines = m_list.chosenLines();
    if (lines.size() != 1) {
        m_card->showMessage(lines.empty()
                                ? tr("No row is chosen.")
                                : tr("%1 rows are chosen. A key decides them all, each by its own suggestion.")
                                      .arg(formatCount(std::ssize(lines))));
        return;
    }
    const ReviewCard::Case asked{rowOf(lines[0]), labelIn(lines[0], "label"), labelIn(lines[0], "suggested")};
    m_card->showCase(asked);
    m_asking.start(tr("Find the neighbours"), [this, asked, known = m_labels, ranked = result(),
                                               pipeline = state().workspace.pipeline()](const Progress& progress) {
        const auto labels = known ? known
                                  : std::make_shared<const SpaceLabels>(
                                        predictSpaceLabels(*pipeline, ranked->space.value().recipe, progress));
        const Proposal proposal{
            static_cast<int>(std::ranges::lower_bound(labels->ids, asked.row) - labels->ids.begin()), asked.suggested};
        ReviewCard::Case argued = asked;
        argued.witnesses = witnessesOf(labels->rows, proposal, progress);
        for (std::vector<int>* rows : {&argued.witnesses.proposed, &argued.witnesses.own}) {
            std::ranges::transform(*rows, rows->begin(), [&](int index) { return labels->ids[index]; });
        }
        return [this, labels, argued,
                further = furtherLabels(labels->rows, *labels->predictions, proposal, kFurtherLabels)] {
            m_labels = labels;
            m_further = further;
            m_card->showCase(argued);
            enable();
        };
    });
}

void ReviewQueue::enable() {
    for (QAction* action : std::as_const(m_keys)) {
        if (!m_digits.contains(action)) {
            action->setEnabled(state().workspace.writable() && m_list.selectionModel()->hasSelection());
        }
    }
    for (int digit = 0; digit < kFurtherLabels; ++digit) {
        const bool offered = digit < std::ssize(m_further);
        m_digits[digit]->setEnabled(offered && m_keys[0]->isEnabled());
        if (offered) {
            m_digits[digit]->setIconText(
                tr("Relabel as %1  (%2)")
                    .arg(menuText((*state().workspace.contents().palette)[m_further[digit]].shortName),
                         QString::number(digit + 1)));
        }
    }
}

} // namespace phrasescope
