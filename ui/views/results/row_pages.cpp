#include "core/review/drift.h"
#include "core/review/near_duplicates.h"
#include "core/review/results/duplicate_results.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/views/results/result_page.h"
#include "ui/views/results/result_pages.h"
#include "ui/widgets/compact_combo_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

// The pages that list rows: the odd, the repeated, the new and the decided.

namespace phrasescope {
namespace {

std::string splitColumnOf(const ProjectContents& contents, const ResultPage& page) {
    return page.isChosen("split") ? page.option("split") : guessSplitColumn(*contents.rows, contents.dataset);
}

/// Makes a button give a verdict on the rows of the chosen lines, and returns it.
QToolButton* asDecider(QToolButton* button, Verdict verdict, AppState& state, ResultPage* page, ResultTableView* view) {
    button->setEnabled(false);
    QObject::connect(view, &ResultTableView::linesChosen, button, [button, view, &state] {
        button->setEnabled(view->selectionModel()->hasSelection() && state.workspace.writable());
    });
    QObject::connect(button, &QToolButton::clicked, page, [verdict, page, view, &state] {
        std::map<int, std::string> rows;
        for (const int row : view->chosenRows()) {
            rows.try_emplace(row);
        }
        decideOnPage(state, *page, verdict, rows);
    });
    return button;
}

QToolButton* makeExcluder(AppState& state, ResultPage* page, ResultTableView* view) {
    return asDecider(makeToolButton("exclude-the-chosen", QObject::tr("Exclude"),
                                    QObject::tr("Leave the chosen rows out of every space. Ctrl+Z undoes it.")),
                     Verdict::Excluded, state, page, view);
}

/// Says how many rows would go, lets the user choose the split that keeps its rows, and excludes the others.
void askToKeepOne(AppState& state, ResultPage* page) {
    const ProjectContents& contents = state.workspace.contents();
    auto* dialog = new FormDialog(QObject::tr("Keep one of each"), state.workspace, page->window(),
                                  QObject::tr("Exclude the others"));
    auto* text = withId(new QLabel, "surplus");
    text->setWordWrap(true);
    dialog->form->addRow(text);
    const auto count = [dialog, text, page] {
        const std::int64_t rows = page->result() ? std::ssize(surplusRows(*page->result())) : 0;
        text->setText(QObject::tr("Rows to exclude: %1. Where a group's labels differ, each label keeps a row. Undo "
                                  "brings them all back.")
                          .arg(formatCount(rows)));
        dialog->go->setEnabled(rows > 0);
    };
    count();
    QObject::connect(page, &ResultPage::resultChanged, dialog, count);
    if (const std::string column = splitColumnOf(contents, *page); !column.empty()) {
        constexpr int kMostValues = 30;
        auto* prefer = dialog->add<QComboBox>("prefer", QObject::tr("Where it can, keep a row of"));
        const std::vector<std::string> values = splitValues(*contents.rows, contents.dataset, column);
        for (const std::string& value : std::set(values.begin(), values.end())) {
            if (prefer->count() < kMostValues) {
                prefer->addItem(QString::fromStdString(value));
            }
        }
        prefer->setPlaceholderText(QObject::tr("any"));
        prefer->setCurrentIndex(prefer->findText(QString::fromStdString(page->option("prefer"))));
        QObject::connect(prefer, &QComboBox::textActivated, page,
                         [page](const QString& value) { page->setOption("prefer", value.toStdString()); });
    }
    QObject::connect(dialog, &QDialog::accepted, page,
                     [page, &state] { decideOnPage(state, *page, Verdict::Duplicate, surplusRows(*page->result())); });
    dialog->open();
}

QComboBox* makeSplitPicker(AppState& state, ResultPage* page) {
    QComboBox* box =
        page->makeOptionPicker("split", QObject::tr("The column that divides training from test rows"), {});
    box->setPlaceholderText(QObject::tr("Split column"));
    QObject::connect(page, &ResultPage::requestChanged, box, [box, page, &state] {
        const ProjectContents& contents = state.workspace.contents();
        std::vector<std::string> columns = contents.rows ? contents.rows->columns : std::vector<std::string>();
        if (!contents.dataset.batches.empty()) {
            columns.emplace_back(kBatchSplit);
        }
        box->clear();
        for (const std::string& column : columns) {
            const QString name = QString::fromStdString(column);
            addItemWithId(box, name, QObject::tr("Split column: %1").arg(name), name);
        }
        box->setVisible(!columns.empty());
        if (!columns.empty()) {
            box->setCurrentIndex(box->findData(QString::fromStdString(splitColumnOf(contents, *page))));
        }
    });
    return box;
}

QString listOfRows(const std::vector<int>& rows) {
    QStringList ranges;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] == rows[last] + 1) {
            ++last;
        }
        ranges << QString("%1..%2").arg(rows[first]).arg(rows[last]);
    }
    return ranges.join(',');
}

/// Chooses one side of a comparison: a batch, a named selection, or the rows that are selected at that moment.
QComboBox* makeSidePicker(AppState& state, ResultPage* page, const std::string& side) {
    const bool later = side == "after";
    QComboBox* box = page->makeOptionPicker(
        side, later ? QObject::tr("The rows to look at") : QObject::tr("The rows to compare them with"), {});
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr);
    box->setMinimumWidth(30 * box->fontMetrics().averageCharWidth());
    box->lineEdit()->setPlaceholderText(QObject::tr("Choose rows, or type a search"));
    QObject::connect(box->lineEdit(), &QLineEdit::returnPressed, page, [box, page, side] {
        if (!box->currentText().trimmed().isEmpty() && box->findText(box->currentText()) < 0) {
            page->setOption(side, box->currentText().trimmed().toStdString());
        }
    });
    const auto fill = [=, &state] {
        const ProjectContents& contents = state.workspace.contents();
        box->clear();
        if (!contents.rows) {
            return;
        }
        if (!later) {
            addItemWithId(box, "others", QObject::tr("all other rows"), QString(""));
        }
        for (const std::string& name : namesOfRowSets(contents.dataset, *contents.rows, contents.namedRows)) {
            box->addItem(QString::fromStdString(name), QString::fromStdString(name));
        }
        const std::vector<std::string> batches = namesOfRowSets(contents.dataset, *contents.rows, {});
        const std::string own = page->option(side);
        const QString chosen =
            QString::fromStdString(own.empty() && later && batches.size() > 1 ? batches.back() : own);
        if (box->findData(chosen) < 0 && !chosen.isEmpty()) {
            addItemWithId(box, "chosen", chosen.contains("..") ? QObject::tr("the chosen rows") : chosen, chosen);
        }
        if (const std::vector<int>& rows = state.selection.rows(); rows.size() > 1) {
            addItemWithId(box, "selected", QObject::tr("the %1 selected rows").arg(formatCount(std::ssize(rows))),
                          listOfRows(rows));
        }
        box->setCurrentIndex(box->findData(chosen));
    };
    const auto refill = [box, fill] { whenClosed(box, fill); };
    QObject::connect(page, &ResultPage::requestChanged, box, refill, Qt::QueuedConnection);
    QObject::connect(&state.workspace, &Workspace::namesChanged, box, refill);
    QObject::connect(&state.workspace, &Workspace::rowsEdited, box, refill);
    QObject::connect(&state.selection, &Selection::selectionChanged, box, [box, refill] {
        if (box->isVisible()) {
            refill();
        }
    });
    QObject::connect(page, &ResultPage::shown, box, refill);
    return box;
}

} // namespace

QWidget* makeOutliersPage(AppState& state) {
    auto* page =
        new ResultPage(state, {"outliers", QObject::tr("Outliers"), {"outliers", {{{"top", "500"}}}}, {"outliers"}});
    page->layOut({}, {makeExcluder(state, page, &page->table("outliers"))});
    return page;
}

QWidget* makeDuplicatesPage(AppState& state) {
    auto* page =
        new ResultPage(state, {"near-duplicates", QObject::tr("Near-duplicates"), {"duplicates"}, {"duplicates"}});
    auto* similarity = new QDoubleSpinBox;
    identify(similarity, "similarity", QObject::tr("Similarity"));
    similarity->setToolTip(QObject::tr("The least cosine of two near-duplicates; 1 finds only equal vectors"));
    similarity->setPrefix(QObject::tr("Similarity ≥ "));
    similarity->setRange(0.5, 1);
    similarity->setSingleStep(0.01);
    similarity->setKeyboardTracking(false);
    QObject::connect(similarity, &QDoubleSpinBox::valueChanged, page,
                     [page](double value) { page->setOption("similarity", QString::number(value).toStdString()); });
    QObject::connect(page, &ResultPage::requestChanged, similarity, [page, similarity] {
        const QSignalBlocker quiet(similarity);
        similarity->setValue(QString::fromStdString(page->option("similarity")).toDouble());
    });
    QComboBox* only = page->makeOptionPicker("only", QObject::tr("Which groups"),
                                             {{"all", QObject::tr("All groups")},
                                              {"leaks", QObject::tr("Groups that leak across the split")},
                                              {"conflicts", QObject::tr("Groups that disagree on the label")}});
    QToolButton* keepOne =
        makeToolButton("keep-one-of-each", QObject::tr("Keep one of each…"),
                       QObject::tr("Exclude the listed rows whose “Keep” says no. Ctrl+Z undoes it."));
    keepOne->setEnabled(false);
    QObject::connect(page, &ResultPage::resultChanged, keepOne, [page, keepOne, &state] {
        keepOne->setEnabled(page->result() && !page->result()->tables[0].lines.empty() && state.workspace.writable());
    });
    QObject::connect(keepOne, &QToolButton::clicked, page, [page, &state] { askToKeepOne(state, page); });
    page->layOut({similarity, only, makeSplitPicker(state, page)},
                 {keepOne, makeExcluder(state, page, &page->table("duplicates"))});
    return page;
}

QWidget* makeNewRowsPage(AppState& state, QAction* addRows) {
    auto* page =
        new ResultPage(state, {"what-is-new", QObject::tr("What is new"), {"drift"}, {"topics", "words", "misfits"}});
    page->obstacle = [page, &state] {
        const ProjectContents& contents = state.workspace.contents();
        return namesOfRowSets(contents.dataset, *contents.rows, {}).size() > 1 || !page->option("after").empty()
                   ? QString()
                   : QObject::tr("Choose “Add rows” to see how a new batch differs.\nTo compare any two sets of rows, "
                                 "choose them above, or type a search for each.");
    };
    QObject::connect(&state.selection, &Selection::comparisonWanted, page,
                     [page, &state] { page->setOption("after", listOfRows(state.selection.rows()).toStdString()); });
    QObject::connect(&state.workspace, &Workspace::rowsAdded, page, [page] {
        page->setOption("before", {});
        page->setOption("after", {});
    });
    page->layOut({makeSidePicker(state, page, "after"), new QLabel(QObject::tr("against")),
                  makeSidePicker(state, page, "before")},
                 {makeToolButton(addRows)});
    return page;
}

QWidget* makeDecisionsPage(AppState& state) {
    auto* page = new ResultPage(state, {.id = "decisions",
                                        .title = QObject::tr("Your decisions"),
                                        .request = {"review", {{{"decisions", "true"}}}},
                                        .tables = {"decisions"},
                                        .hasSpace = false});
    page->layOut({makeMutedLabel(QObject::tr(
                     "For the whole dataset with these decisions applied, choose Export, then “Export data”."))},
                 {asDecider(makeToolButton("take-back", QObject::tr("Take back"),
                                           QObject::tr("Make the chosen rows as they were imported")),
                            Verdict::Withdrawn, state, page, &page->table("decisions"))});
    return page;
}

} // namespace phrasescope
