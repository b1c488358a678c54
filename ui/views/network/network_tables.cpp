#include "ui/views/network/network_tables.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTableWidget>

namespace phrasescope {
namespace {

constexpr std::size_t kMostTableRows = 100;

struct Line {
    int row = 0; ///< an index into the space's rows
    QVariantList cells;
};

struct TableHeading {
    QString text;
    QString help{};
};

using MakeLines = std::function<std::vector<Line>(const Network&)>;

/// Rounds to three significant digits. The result is a number and not text, so that it sorts as one.
double rounded(double value) {
    return QString::number(value, 'g', 3).toDouble();
}

void fill(QTableWidget& table, const Workspace::Contents& contents, const Network& network, std::vector<Line> lines) {
    table.setSortingEnabled(false);
    table.clearContents();
    table.setRowCount(static_cast<int>(lines.size()));
    for (int line = 0; auto& [row, cells] : lines) {
        const int id = network.rowSet.rows[row];
        const auto [located, excerpt] = extractRow(contents.rows->rows[id], network.space.recipe.textOptions());
        cells << (*contents.palette)[network.rowSet.labels[row]].shortName
              << QString::fromStdString(excerpt.text(located.text)).simplified();
        for (int column = 0; column < cells.size(); ++column) {
            auto* item = new QTableWidgetItem;
            item->setData(Qt::DisplayRole, cells[column]);
            item->setData(Qt::UserRole, id);
            if (column + 2 < cells.size()) {
                item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            }
            table.setItem(line, column, item);
        }
        ++line;
    }
    table.horizontalHeader()->setSortIndicator(-1, Qt::DescendingOrder);
    table.setSortingEnabled(true);
    // The text gets what is left; the inspector shows all of it on a click.
    const int label = table.columnCount() - 2;
    for (int column = 0; column < label; ++column) {
        table.resizeColumnToContents(column);
    }
    table.setColumnWidth(label, 13 * table.fontMetrics().averageCharWidth());
}

QTableWidget* makeTable(AppState& state, const QString& id, const QString& name, const QList<TableHeading>& headers) {
    auto* table = new QTableWidget(0, static_cast<int>(headers.size()));
    identify(table, id, name);
    for (int column = 0; column < headers.size(); ++column) {
        table->setHorizontalHeaderItem(column, new QTableWidgetItem(headers[column].text));
        table->horizontalHeaderItem(column)->setToolTip(headers[column].help);
    }
    table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    makeCompact(*table);
    table->setWordWrap(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setStretchLastSection(true);
    table->verticalHeader()->hide();
    QObject::connect(table, &QTableWidget::itemSelectionChanged, table, [table, &state] {
        if (const auto items = table->selectedItems();
            !items.isEmpty() && items[0]->data(Qt::UserRole) != state.selection.selectedRow()) {
            state.selection.select(items[0]->data(Qt::UserRole).toInt());
        }
    });
    QObject::connect(&state.selection, &Selection::rowsChanged, table, [table, &state] {
        QItemSelection marked;
        for (int line = 0; line < table->rowCount(); ++line) {
            const QModelIndex index = table->model()->index(line, 0);
            if (index.data(Qt::UserRole) == state.selection.selectedRow()) {
                marked.select(index, index);
            }
        }
        table->selectionModel()->select(marked, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    });
    return table;
}

QWidget* makeTables(AppState& state, const QString& id, const QString& name, const QList<TableHeading>& headers,
                    const MakeLines& makeLines) {
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins({});
    for (const std::size_t side : {0, 1}) {
        QTableWidget* table = makeTable(state, id, name, headers);
        row->addWidget(table);
        QObject::connect(&state.network, &NetworkState::changed, table, [table, side, makeLines, &state] {
            const Networks& networks = state.network.networks();
            table->setVisible(side < std::max<std::size_t>(1, state.selection.shownSpaces().size()));
            table->setRowCount(0);
            if (side < networks.size()) {
                fill(*table, state.workspace.contents(), *networks[side], makeLines(*networks[side]));
            }
        });
    }
    return both;
}

} // namespace

QWidget* makeHubTables(AppState& state) {
    const QList<TableHeading> headings{
        {QObject::tr("Degree"), QObject::tr("The rows that are closer to it than the threshold")},
        {QObject::tr("PageRank"),
         QObject::tr("The share of its time that a random walk in the largest component spends on it")},
        {QObject::tr("Duplicates"), QObject::tr("The other rows that have the same vector")},
        {QObject::tr("Label")},
        {QObject::tr("Text")}};
    return makeTables(state, "hub-table", QObject::tr("Hub table"), headings, [](const Network& network) {
        const Graph& graph = network.graph;
        std::vector<Line> lines;
        for (const int row : network.leadingRows(kMostTableRows)) {
            lines.push_back(
                {row,
                 {graph.degrees[row], graph.walked() ? QVariant(rounded(graph.pageRank[row])) : QVariant("–"),
                  network.twins[row] - 1}});
        }
        return lines;
    });
}

QWidget* makeComponentTables(AppState& state) {
    const QList<TableHeading> headings{
        {QObject::tr("Vertices"), QObject::tr("The component's rows")},
        {QObject::tr("Share, %"), QObject::tr("Of all rows that have an edge")},
        {QObject::tr("Edges"), QObject::tr("Its pairs of rows that are closer than the threshold")},
        {QObject::tr("Density"), QObject::tr("The share of its pairs of rows that are edges")},
        {QObject::tr("Hub's label")},
        {QObject::tr("Text")}};
    return makeTables(state, "component-table", QObject::tr("Component table"), headings, [](const Network& network) {
        const Graph& graph = network.graph;
        const auto vertices = static_cast<double>(graph.size().vertices);
        std::vector<Line> lines;
        for (const GraphSize& size : graph.components()) {
            if (lines.size() < kMostTableRows) {
                lines.push_back({-1,
                                 {qint64{size.vertices}, rounded(100 * static_cast<double>(size.vertices) / vertices),
                                  qint64{size.edges}, rounded(size.density())}});
            }
        }
        for (int row = 0; const int component : graph.componentOfRow) {
            if (component >= 0 && component < std::ssize(lines) &&
                (lines[component].row < 0 || graph.degrees[row] > graph.degrees[lines[component].row])) {
                lines[component].row = row;
            }
            ++row;
        }
        return lines;
    });
}

} // namespace phrasescope
