#include "ui/views/rows/row_table.h"

#include "ui/figures/captions.h"
#include "ui/views/common/pages.h"
#include "ui/views/rows/row_menu.h"
#include "ui/widgets/compact_combo_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QLabel>
#include <QLayout>
#include <QScopedValueRollback>
#include <QToolButton>
#include <algorithm>

namespace phrasescope {

RowTable::RowTable(AppState& state, const QString& id, const QString& name) : m_state(state), m_job(state.jobs) {
    identify(this, id, name);
    setFrameShape(NoFrame);
    setSelectionMode(ExtendedSelection);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorShown(true);
    horizontalHeader()->setSortIndicatorClearable(true);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &RowTable::load);
    const auto refill = [this](bool another) {
        const QScopedValueRollback leading(m_leading, true);
        m_listedSelection = another ? ListedRows() : m_listedSelection;
        setRows(m_state.workspace.contents().rows, m_state.workspace.contents().palette);
        setTopics(topicColumn());
        load();
    };
    connect(&state.topics, &TopicState::changed, this, [this] { setTopics(topicColumn()); });
    connect(&state.maps, &MapState::optionsChanged, this, [this] { setTopics(topicColumn()); });
    connect(&state.filters, &Filters::changed, this, &RowTable::load);
    connect(&state.workspace, &Workspace::datasetChanged, this, [refill] { refill(true); });
    connect(&state.workspace, &Workspace::rowsEdited, this, [refill] { refill(false); });
    for (const auto signal : {&Selection::shownSpacesChanged, &Selection::focusChanged}) {
        connect(&state.selection, signal, this, [this] {
            if (m_list == RowList::Changed) {
                load();
            }
        });
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (m_leading) {
            return;
        }
        const QScopedValueRollback leading(m_leading, true);
        std::vector<int> rows;
        for (const QItemSelectionRange& range : selectionModel()->selection()) {
            for (int line = range.top(); line <= range.bottom(); ++line) {
                rows.push_back(rowOfLine(line));
            }
        }
        m_state.selection.select(rows);
    });
    connect(&state.selection, &Selection::selectionChanged, this, &RowTable::follow);
}

TopicColumn RowTable::topicColumn() const {
    return {m_state.topics.topics(), static_cast<std::size_t>(m_state.maps.options().topicLevel)};
}

ListedRows RowTable::selectedRows() const {
    const Selection& selection = m_state.selection;
    if (!selection.ranking().title.isEmpty()) {
        return selection.ranking();
    }
    return {selection.mask() ? selection.rows() : std::vector<int>()};
}

void RowTable::showEvent(QShowEvent* event) {
    RowsView::showEvent(event);
    if (m_stale) {
        load();
    }
}

void RowTable::contextMenuEvent(QContextMenuEvent* event) {
    if (!m_state.selection.rows().empty()) {
        showRowMenu(m_state, *this, event->globalPos());
    }
}

void RowTable::setList(RowList list) {
    m_list = list;
    m_listedSelection = selectedRows();
    const QSignalBlocker quiet(horizontalHeader());
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    load();
}

void RowTable::follow() {
    const Selection& selection = m_state.selection;
    if (m_leading) {
        setTinted({});
        return;
    }
    const bool listsAll = m_listedSelection.rows.empty() && m_listedSelection.title.isEmpty();
    const bool stays = !selection.mask() && selection.ranking().title.isEmpty() &&
                       (listsAll || std::ranges::count(m_listedSelection.rows, selection.selectedRow()) > 0);
    if (m_list == RowList::Selected && !stays) {
        m_listedSelection = selectedRows();
        load();
    }
    showCurrent();
}

void RowTable::showCurrent() {
    const QScopedValueRollback leading(m_leading, true);
    setTinted(m_list == RowList::Selected ? nullptr : m_state.selection.mask());
    clearSelection();
    if (const int line = lineOfRow(m_state.selection.selectedRow()); line >= 0) {
        selectionModel()->setCurrentIndex(model()->index(line, 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        scrollTo(currentIndex());
    }
}

void RowTable::load() {
    m_job.drop();
    const Workspace::Contents& contents = m_state.workspace.contents();
    m_stale = !isVisible();
    if (!contents.rows || m_stale) {
        Q_EMIT listed({});
        return;
    }
    const auto show = [this](const ListedRows& rows, const QString& summary) {
        const QScopedValueRollback leading(m_leading, true);
        setLines(rows.rows, rows.notes);
        showCurrent();
        Q_EMIT listed(summary);
    };
    const auto work = [show, list = m_list, selected = m_listedSelection, dataset = contents.rows,
                       kept = m_state.filters.kept(), topics = topicColumn(),
                       spaces = m_state.selection.focusAndRival(), pipeline = m_state.workspace.pipeline(),
                       column = horizontalHeader()->sortIndicatorSection(),
                       order = horizontalHeader()->sortIndicatorOrder()](const Progress& progress) {
        ListedRows rows = listRows(list, *pipeline, *dataset, spaces, selected, progress);
        const std::size_t stopped = std::erase_if(rows.rows, [&](int row) { return !hasRow(kept, row); });
        if (column >= 0) {
            sortRows(rows.rows, *dataset, topics, rows.notes, column, order);
        }
        QString summary =
            (rows.rows.size() == 1 ? tr("%1 row") : tr("%1 rows")).arg(formatCount(std::ssize(rows.rows)));
        summary += rows.title.isEmpty() ? "" : ' ' + rows.title;
        if (stopped > 0) {
            summary = tr("%1; the filters hide %2").arg(summary, formatCount(static_cast<std::int64_t>(stopped)));
        }
        return [show, rows, summary] { show(rows, summary); };
    };
    m_job.start(tr("List the rows"), work, [show](const QString& error) { show({}, error); });
}

namespace {

/// A label that says what a table lists.
QLabel* makeListedLabel(const RowTable& table) {
    QLabel* label = makeMutedLabel({});
    identify(label, "listed", QObject::tr("Listed"));
    QObject::connect(&table, &RowTable::listed, label, [label](const QString& text) {
        label->setText(label->fontMetrics().elidedText(text, Qt::ElideRight, label->window()->width() / 2));
    });
    return label;
}

} // namespace

QWidget* makeRowsDrawer(AppState& state, QAction* toggle) {
    auto* table = new RowTable(state, "rows", QObject::tr("Rows"));
    auto* list = new CompactComboBox;
    identify(list, "list", QObject::tr("List"));
    // In the order of RowList.
    addItemWithId(list, "selected-or-all", QObject::tr("Selected, or all"));
    addItemWithId(list, "all-rows", QObject::tr("All rows"));
    addItemWithId(list, "changed-most", QObject::tr("Changed most"));
    list->setToolTip(
        QObject::tr("Which rows the table lists.\nChanged most: those whose neighbours differ most between "
                    "the space in focus and the one beside it."));
    QToolButton* meaning = asLink(makeToolButton("search-by-meaning", QObject::tr("Search by meaning instead")));
    meaning->hide();
    QToolButton* close = makeIconButton("close-the-table", "close", QObject::tr("Close the table"));
    QObject::connect(list, &QComboBox::currentIndexChanged, table,
                     [table](int index) { table->setList(static_cast<RowList>(index)); });
    QObject::connect(meaning, &QToolButton::clicked, &state.selection, &Selection::meaningWanted);
    QObject::connect(close, &QToolButton::clicked, toggle, &QAction::toggle);
    QObject::connect(&state.selection, &Selection::selectionChanged, meaning,
                     [meaning, &state] { meaning->setVisible(state.selection.ranking().hasMeaning); });
    QObject::connect(&state.selection, &Selection::tableWanted, list, [list, toggle] {
        list->setCurrentIndex(0);
        toggle->setChecked(true);
    });
    QWidget* drawer = makePage({list, makeListedLabel(*table), meaning, nullptr, close}, table);
    QObject::connect(toggle, &QAction::toggled, drawer, &QWidget::setVisible);
    drawer->hide();
    return drawer;
}

} // namespace phrasescope
