#include "core/review/drift.h"
#include "core/review/near_duplicates.h"
#include "core/review/results/duplicate_results.h"
#include "ui/views/results/result_page.h"
#include "ui/views/results/result_pages.h"
#include "ui/widgets/compact_combo_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QDoubleSpinBox>
#include <QLabel>
#include <QToolButton>

// The pages that list rows: the odd, the repeated, the new and the decided.

namespace phrasescope {
namespace {

/// A button that excludes the rows of the chosen lines.
QToolButton* makeExcluder(AppState& state, ResultPage* page, ResultTableView* view) {
    QToolButton* button = makeToolButton("exclude-the-chosen", QObject::tr("Exclude"),
                                         QObject::tr("Leave the chosen rows out of every space. Ctrl+Z undoes it."));
    button->setEnabled(false);
    QObject::connect(view, &ResultTableView::linesChosen, button, [button, view, &state] {
        button->setEnabled(view->selectionModel()->hasSelection() && state.workspace.writable());
    });
    QObject::connect(button, &QToolButton::clicked, page, [page, view, &state] {
        std::map<int, std::string> rows;
        for (const int row : view->chosenRows()) {
            rows.try_emplace(row);
        }
        decideOnPage(state, *page, Verdict::Excluded, rows);
    });
    return button;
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
            addItemWithId(box, name, QObject::tr("Split by %1").arg(name), name);
        }
        box->setVisible(!columns.empty());
        if (!columns.empty()) {
            const std::string chosen = page->option("split");
            box->setCurrentIndex(box->findData(
                QString::fromStdString(chosen.empty() ? guessSplitColumn(*contents.rows, contents.dataset) : chosen)));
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
    box->setPlaceholderText(QObject::tr("Choose rows"));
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
        makeToolButton("keep-one-of-each", QObject::tr("Keep one of each"),
                       QObject::tr("Exclude the listed rows whose “Keep” says no. Ctrl+Z undoes it."));
    keepOne->setEnabled(false);
    QObject::connect(page, &ResultPage::resultChanged, keepOne, [page, keepOne, &state] {
        keepOne->setEnabled(page->result() && !page->result()->tables[0].lines.empty() && state.workspace.writable());
    });
    QObject::connect(keepOne, &QToolButton::clicked, page, [page, keepOne, &state] {
        keepOne->setEnabled(false);
        decideOnPage(state, *page, Verdict::Excluded, surplusRows(*page->result()));
    });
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
                   : QObject::tr("Choose “Add rows” to see how a new batch differs.\nTo compare other rows, select "
                                 "them or name a selection, and choose them above.");
    };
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
                 {});
    return page;
}

} // namespace phrasescope
