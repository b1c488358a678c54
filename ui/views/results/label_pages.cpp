#include "ui/dialogs/label_dialogs.h"
#include "ui/views/results/confusion_view.h"
#include "ui/views/results/result_page.h"
#include "ui/views/results/result_pages.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSpinBox>
#include <QToolButton>

// The pages on what separates: each label in each space, the labels that are confused, and the words of one row.

namespace phrasescope {
namespace {

std::function<QString()> needsLabels(const AppState& state) {
    return [&state] {
        return state.workspace.contents().rows->labels.size() > 1
                   ? QString()
                   : QObject::tr("This needs rows of two labels or more.");
    };
}

/// Makes a view show a figure of the page's result.
void drawResultIn(FigureView* view, ResultPage* page, const std::string& kind) {
    view->describeBy([page, kind]() -> FigureView::Content {
        const auto& result = page->result();
        if (!result || !result->space) {
            return Message{};
        }
        return FigureDescription{kind, {result->space->id}, page->request().options};
    });
    QObject::connect(page, &ResultPage::resultChanged, view, &FigureView::clearAndReload);
}

std::string textIn(const ResultTable& table, std::size_t line, std::size_t column) {
    return std::get<std::string>(table.lines[line][column]);
}

} // namespace

QWidget* makeLabelsPage(AppState& state) {
    auto* page = new ResultPage(state, {.id = "labels-by-space",
                                        .title = QObject::tr("Each label in each space"),
                                        .request = {"labels", {{{"across", "true"}}}},
                                        .tables = {"labels"},
                                        .hasSpace = false});
    page->obstacle = needsLabels(state);
    page->table("labels").pinFirstColumn();
    QComboBox* measure = page->makeOptionPicker("measure", QObject::tr("Measure"),
                                                {{"f1", QObject::tr("F1")},
                                                 {"precision", QObject::tr("Precision")},
                                                 {"recall", QObject::tr("Recall")},
                                                 {"in_best_cluster", QObject::tr("Share in its best cluster")}});
    auto* gain = withId(new QCheckBox(QObject::tr("Gain over the whole sentence")), "gain");
    QObject::connect(gain, &QCheckBox::clicked, page, [page](bool on) { page->setOption("gain", on ? "true" : ""); });
    QObject::connect(page, &ResultPage::requestChanged, gain, [page, gain, &state] {
        gain->setChecked(page->option("gain") == "true");
        gain->setVisible(state.workspace.contents().dataset.rowsWithMentions > 0);
    });
    page->layOut(
        {measure, gain, makeMutedLabel(QObject::tr("A click on a heading sorts. Review has the confusion matrix."))},
        {});
    return page;
}

QWidget* makeConfusedPage(AppState& state) {
    auto* page =
        new ResultPage(state, {"confused-labels", QObject::tr("Confused labels"), {"labels"}, {"confused", "labels"}});
    page->obstacle = needsLabels(state);
    auto* matrix = new ConfusionView(state);
    drawResultIn(matrix, page, "confusion");
    QToolButton* merge = makeToolButton("merge-the-pair", QObject::tr("Merge the pair…"),
                                        QObject::tr("Make one label of the pair that is chosen in the list"));
    merge->setEnabled(false);
    page->layOut({}, {merge}, matrix);

    ResultTableView* pairs = &page->table("confused");
    ResultTableView* labels = &page->table("labels");
    pairs->setSelectionMode(QAbstractItemView::SingleSelection);
    for (const ResultTableView* view : {pairs, labels}) {
        QObject::connect(view, &ResultTableView::linesChosen, matrix, [=, &state] {
            merge->setEnabled(pairs->selectionModel()->hasSelection() && state.workspace.writable());
            if (const std::vector<std::size_t> lines = view->chosenLines(); !lines.empty()) {
                (view == pairs ? labels : pairs)->clearSelection();
                matrix->mark(textIn(*view->table(), lines[0], 0),
                             textIn(*view->table(), lines[0], view == pairs ? 1 : 0));
            }
        });
    }
    QObject::connect(matrix, &ConfusionView::cellClicked, page,
                     [=](const std::string& label, const std::string& predicted) {
                         ResultTableView* view = label == predicted ? labels : pairs;
                         for (std::size_t line = 0; line < view->table()->lines.size(); ++line) {
                             if (textIn(*view->table(), line, 0) == label &&
                                 (view == labels || textIn(*view->table(), line, 1) == predicted)) {
                                 view->chooseLine(line);
                             }
                         }
                     });
    QObject::connect(merge, &QToolButton::clicked, page, [page, pairs, &state] {
        const std::size_t line = pairs->chosenLines().at(0);
        askToMergeLabels(state, page->window(), textIn(*pairs->table(), line, 0), textIn(*pairs->table(), line, 1));
    });
    return page;
}

QWidget* makeWordsPage(AppState& state) {
    auto* page = new ResultPage(
        state, {"holding-words", QObject::tr("The words that hold a row"), {"words"}, {"words"}, true, true});
    auto* figure = new FigureView(state, "holding-words-figure", QObject::tr("Words"));
    drawResultIn(figure, page, "words");
    auto* row = new QSpinBox;
    identify(row, "row", QObject::tr("Row"));
    row->setToolTip(QObject::tr("The row. Selecting one on a map or in a table chooses it too."));
    row->setPrefix(QObject::tr("Row "));
    row->setKeyboardTracking(false);
    QObject::connect(row, &QSpinBox::valueChanged, &state.selection, qOverload<int>(&Selection::select));
    QObject::connect(page, &ResultPage::requestChanged, row, [page, row, &state] {
        const QSignalBlocker quiet(row);
        row->setMaximum(static_cast<int>(state.workspace.contents().dataset.rows) - 1);
        row->setValue(QString::fromStdString(page->option("row")).toInt());
    });
    QObject::connect(&state.selection, &Selection::selectionChanged, page, [page, &state] {
        if (const std::vector<int>& rows = state.selection.rows();
            !rows.empty() && std::to_string(rows[0]) != page->option("row")) {
            page->setOption("row", std::to_string(rows[0]));
        }
    });
    page->layOut({row, page->makeOptionPicker(
                           "topics", QObject::tr("What it is held in"),
                           {{"false", QObject::tr("In its k-means cluster")}, {"true", QObject::tr("In its topic")}})},
                 {}, figure, 0.62);
    return page;
}

} // namespace phrasescope
