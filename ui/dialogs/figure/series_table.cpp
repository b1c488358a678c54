#include "ui/dialogs/figure/series_table.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QColorDialog>
#include <QHeaderView>

namespace phrasescope {
namespace {

enum SeriesColumn : std::uint8_t { SeriesName, SeriesColour, SeriesSize };

} // namespace

SeriesTable::SeriesTable() : QTableWidget(0, 3) {
    identify(this, "series-table", tr("Series"));
    makeCompact(*this);
    setHorizontalHeaderLabels({tr("Name"), tr("Colour"), tr("Size")});
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    horizontalHeader()->setSectionResizeMode(SeriesName, QHeaderView::Stretch);
    verticalHeader()->hide();
    setWordWrap(false);
    setSelectionMode(SingleSelection);
    connect(this, &QTableWidget::itemChanged, this, &SeriesTable::takeCell);
    const auto choose = [this](int row, int column) {
        if (column == SeriesColour && m_items[row].colour.isValid() && findChild<QColorDialog*>() == nullptr) {
            askForColour(row);
        }
    };
    connect(this, &QTableWidget::cellClicked, this, choose);
    connect(this, &QTableWidget::cellActivated, this, choose);
}

void SeriesTable::showItems(std::vector<FigureItem> items, const FigureStyle& style) {
    std::ranges::stable_sort(items, {},
                             [&](const FigureItem& item) { return std::ranges::find(style.order, item.key); });
    m_items = std::move(items);
    m_edits = style.series;
    fill();
}

void SeriesTable::fill() {
    const QSignalBlocker quiet(this);
    setRowCount(static_cast<int>(m_items.size()));
    const auto cell = [this](int row, int column, bool editable) {
        if (item(row, column) == nullptr) {
            setItem(row, column, new QTableWidgetItem);
        }
        item(row, column)
            ->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags));
        return item(row, column);
    };
    for (int row = 0; const FigureItem& own : m_items) {
        const SeriesEdit& edit = m_edits[own.key];
        const QColor colour = edit.colour.empty() ? own.colour : QColor::fromString(edit.colour);
        cell(row, SeriesName, true)->setText(edit.name.empty() ? own.name : QString::fromStdString(edit.name));
        cell(row, SeriesColour, false)
            ->setData(Qt::DecorationRole, own.colour.isValid() ? QVariant(colour) : QVariant());
        cell(row++, SeriesSize, own.marked)->setData(Qt::EditRole, own.marked ? QVariant(edit.size) : QVariant());
    }
}

void SeriesTable::takeCell(const QTableWidgetItem* cell) {
    const FigureItem own = m_items.at(cell->row());
    SeriesEdit edit = m_edits[own.key];
    if (cell->column() == SeriesName) {
        edit.name = cell->text() == own.name ? "" : cell->text().simplified().toStdString();
    } else {
        edit.size = std::clamp(cell->data(Qt::EditRole).toDouble(), SeriesEdit::kLeastSize, SeriesEdit::kMostSize);
    }
    Q_EMIT itemEdited(own.key, edit);
}

void SeriesTable::askForColour(int row) {
    auto* dialog = new QColorDialog(item(row, SeriesColour)->data(Qt::DecorationRole).value<QColor>(), this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, [this, key = m_items[row].key](const QColor& colour) {
        SeriesEdit edit = m_edits[key];
        edit.colour = colour.name().toStdString();
        Q_EMIT itemEdited(key, edit);
    });
    dialog->open();
}

void SeriesTable::moveCurrent(int step) {
    const int from = currentRow();
    const int to = from + step;
    if (from < 0 || to < 0 || to >= rowCount()) {
        return;
    }
    std::vector<std::string> keys;
    std::ranges::transform(m_items, std::back_inserter(keys), &FigureItem::key);
    std::swap(keys[from], keys[to]);
    setCurrentCell(to, SeriesName);
    Q_EMIT reordered(keys);
}

} // namespace phrasescope
