#include "ui/views/row_table.h"

#include <QAbstractTableModel>
#include <QHeaderView>

namespace phrasescope {
namespace {

class RowModel : public QAbstractTableModel {
public:
    enum Column : std::uint8_t { Id, Label, Head, Tail, Text, ColumnCount };

    RowModel(const Workspace& workspace, QObject* parent) : QAbstractTableModel(parent) {
        connect(&workspace, &Workspace::datasetChanged, this, [this, &workspace] {
            beginResetModel();
            m_dataset = workspace.contents().rows;
            m_palette = workspace.contents().palette;
            endResetModel();
        });
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() || !m_dataset ? 0 : static_cast<int>(m_dataset->rows.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        static const QStringList titles{"Row", "Label", "Head", "Tail", "Text"};
        return role == Qt::DisplayRole && orientation == Qt::Horizontal ? titles.value(section) : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        const Row& row = m_dataset->rows[index.row()];
        const LabelPalette::Entry& label = (*m_palette)[m_dataset->labelOfRow[index.row()]];
        if (role == Qt::DecorationRole && index.column() == Label) {
            QImage marker = markerImage(9, label.style.marker, label.style.colour);
            marker.setDevicePixelRatio(2);
            return marker;
        }
        if (role != Qt::DisplayRole) {
            return {};
        }
        switch (index.column()) {
        case Id:
            return QString::number(index.row());
        case Label:
            return label.shortName;
        case Head:
            return QString::fromStdString(row.head);
        case Tail:
            return QString::fromStdString(row.tail);
        default:
            return QString::fromStdString(row.text).simplified();
        }
    }

private:
    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const LabelPalette> m_palette;
};

} // namespace

RowTable::RowTable(AppState& state, QWidget* parent) : QTableView(parent), m_state(state) {
    setAccessibleName("Rows");
    QTableView::setModel(new RowModel(state.workspace, this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    setWordWrap(false);
    setShowGrid(false);
    setAlternatingRowColors(true);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(0);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setStretchLastSection(true);
    for (int column = 0; const int characters : {9, 26, 22, 22}) {
        setColumnWidth(column++, characters * fontMetrics().averageCharWidth());
    }
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& selected) {
        if (!selected.isEmpty()) {
            m_state.selection.select(selected[0].top());
        }
    });
    connect(&state.selection, &Selection::rowsChanged, this, &RowTable::follow);
}

void RowTable::follow() {
    const int row = m_state.selection.selectedRow();
    if (std::exchange(m_followed, row) == row) {
        return;
    }
    if (row == Selection::kNoRow) {
        clearSelection();
    } else {
        setCurrentIndex(model()->index(row, 0));
        scrollTo(currentIndex());
    }
}

} // namespace phrasescope
