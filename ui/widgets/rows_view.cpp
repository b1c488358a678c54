#include "ui/widgets/rows_view.h"

#include "core/base/text.h"
#include "core/corpus/mentions.h"
#include "core/formats/output/table_writer.h"
#include "ui/widgets/controls.h"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTextLayout>

namespace phrasescope {

namespace {

using Marks = QList<QTextLayout::FormatRange>;

/// The text on one line. Each character is replaced by exactly one, so positions in the text stay valid.
QString shown(std::string_view text) {
    return QString::fromStdString(onOneLine(text));
}

Marks marksOf(const Row& row) {
    Marks marks;
    if (const auto mentions = locateMentions(row, Profile::Default).mentions) {
        const auto position = [&](std::size_t bytes) {
            return static_cast<int>(shown(std::string_view(row.text).substr(0, bytes)).size());
        };
        for (const auto& [range, head] :
             {std::pair(mentions->first, mentions->headFirst), {mentions->second, !mentions->headFirst}}) {
            QTextCharFormat format;
            format.setFontWeight(QFont::Bold);
            format.setBackground(head ? QColor(60, 140, 255, 70) : QColor(255, 160, 30, 80));
            marks.push_back({position(range.begin), position(range.end) - position(range.begin), format});
        }
    }
    return marks;
}

class MarkedTextDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        // The mentions are bold, so a little room is kept for them.
        const auto marks = index.data(RowsView::kMarksRole).value<Marks>();
        QTextLayout layout(cell.fontMetrics.elidedText(std::exchange(cell.text, {}), Qt::ElideRight,
                                                       cell.rect.width() - (marks.isEmpty() ? 12 : 36)),
                           cell.font);
        cell.widget->style()->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
        layout.setFormats(marks);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        const QRect room = cell.rect.adjusted(3, 0, -8, 0);
        painter->save();
        painter->setClipRect(room);
        painter->setPen(cell.palette.color(cell.state.testFlag(QStyle::State_Selected) ? QPalette::HighlightedText
                                                                                       : QPalette::Text));
        layout.draw(painter, QPointF(room.left(), room.top() + (room.height() - line.height()) / 2));
        painter->restore();
    }
};

} // namespace

std::string_view TopicColumn::nameOf(int row) const {
    if (!topics || !std::ranges::binary_search(topics->rows, row)) {
        return {};
    }
    const Topics::Level& own = topics->levels[std::min(level, topics->levels.size() - 1)];
    return own.topics[own.topicOfRow[std::ranges::lower_bound(topics->rows, row) - topics->rows.begin()]].name;
}

class RowsView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void set(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const LabelPalette> palette,
             std::optional<std::vector<int>> only) {
        beginResetModel();
        m_dataset = std::move(dataset);
        m_palette = std::move(palette);
        m_only = std::move(only);
        m_notes.clear();
        tinted.reset();
        endResetModel();
    }

    void setLines(std::vector<int> rows, std::map<int, QString> notes) {
        beginResetModel();
        m_only = std::move(rows);
        m_notes = std::move(notes);
        endResetModel();
    }

    int rowOf(int line) const { return m_only ? (*m_only)[line] : line; }

    int lineOf(int row) const {
        const auto line = m_only ? static_cast<int>(std::ranges::find(*m_only, row) - m_only->begin()) : row;
        return line < rowCount({}) ? line : -1;
    }

    int rowCount(const QModelIndex& parent) const override {
        if (parent.isValid() || !m_dataset) {
            return 0;
        }
        return static_cast<int>(m_only ? m_only->size() : m_dataset->rows.size());
    }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : FirstOther + static_cast<int>(m_dataset ? m_dataset->columns.size() : 0);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {

        if (role != Qt::DisplayRole || orientation != Qt::Horizontal || section >= columnCount({})) {
            return {};
        }
        const QStringList titles{RowsView::tr("Row"),  RowsView::tr("Label"), RowsView::tr("Head"),
                                 RowsView::tr("Tail"), RowsView::tr("Text"),  RowsView::tr("Note"),
                                 RowsView::tr("Topic")};
        return section < FirstOther ? titles.value(section) : shown(m_dataset->columns[section - FirstOther]);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        const int id = rowOf(index.row());
        if (role == Qt::BackgroundRole && tinted && (*tinted)[id] != 0) {
            return QColor(60, 140, 255, 45);
        }
        if (role == Qt::FontRole && m_dataset->isExcluded(id)) {
            QFont struck;
            struck.setStrikeOut(true);
            return struck;
        }
        const Row& row = m_dataset->rows[id];
        const LabelPalette::Entry& label = (*m_palette)[m_dataset->labelOfRow[id]];
        if (role == Qt::DecorationRole && index.column() == Label) {
            QImage marker = markerImage(9, label.style.marker, label.style.colour);
            marker.setDevicePixelRatio(2);
            return marker;
        }
        if (role == kMarksRole && index.column() == Text) {
            return QVariant::fromValue(marksOf(row));
        }
        if (role == Qt::ToolTipRole) {
            return Qt::convertFromPlainText(index.data().toString().left(1000), Qt::WhiteSpaceNormal);
        }
        if (role != Qt::DisplayRole) {
            return {};
        }
        switch (index.column()) {
        case Id:
            return QString::number(id);
        case Label:
            return label.shortName;
        case Note:
            return m_notes.contains(id) ? m_notes.at(id) : QString();
        case TopicName:
            return shown(topics.nameOf(id));
        case Head:
            return shown(row.head);
        case Tail:
            return shown(row.tail);
        case Text:
            return shown(row.text);
        default:
            return shown(row.cell(index.column() - FirstOther));
        }
    }

    std::shared_ptr<const std::vector<char>> tinted;
    TopicColumn topics;

private:
    std::map<int, QString> m_notes;
    std::shared_ptr<const Dataset> m_dataset;
    std::shared_ptr<const LabelPalette> m_palette;
    std::optional<std::vector<int>> m_only;
};

RowsView::RowsView(QWidget* parent) : QTableView(parent), m_model(new Model(this)) {
    QTableView::setModel(m_model);
    setItemDelegateForColumn(Text, new MarkedTextDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    makeCompact(*this);
    setWordWrap(false);
    setShowGrid(false);
    setAlternatingRowColors(true);
    verticalHeader()->hide();
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    horizontalHeader()->setHighlightSections(false);
    setRows({}, {});
    setTopics({});
}

void RowsView::setRows(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const LabelPalette> palette,
                       std::optional<std::vector<int>> only) {
    // The widths of the columns are estimated from the first rows.
    const auto sample = dataset ? std::span(dataset->rows).first(std::min<std::size_t>(dataset->rows.size(), 100))
                                : std::span<const Row>();
    const bool mentions = dataset && std::ranges::any_of(dataset->rows, &Row::hasMentions);
    std::vector<int> otherWidths;
    for (std::size_t column = 0; dataset && column < dataset->columns.size(); ++column) {
        int width = fontMetrics().horizontalAdvance(shown(dataset->columns[column])) + 16;
        for (const Row& row : sample) {
            width = std::max(width, fontMetrics().horizontalAdvance(shown(row.cell(column)).left(30)));
        }
        otherWidths.push_back(width + 14);
    }
    const bool labelled = dataset && !dataset->labels.empty();
    int labelWidth = 12;
    for (const int label : palette ? palette->order() : std::vector<int>()) {
        labelWidth = std::clamp(static_cast<int>((*palette)[label].shortName.size()) + 8, labelWidth, 30);
    }
    m_model->set(std::move(dataset), std::move(palette), std::move(only));
    setColumnHidden(Head, !mentions);
    setColumnHidden(Tail, !mentions);
    setColumnHidden(Label, !labelled);
    setColumnHidden(Note, true);
    for (const auto& [column, characters] :
         {std::pair(Id, 8), {Label, labelWidth}, {Head, 16}, {Tail, 16}, {TopicName, 26}}) {
        setColumnWidth(column, characters * fontMetrics().averageCharWidth());
    }
    for (int column = FirstOther; const int width : otherWidths) {
        setColumnWidth(column++, width);
    }
    fitText();
}

void RowsView::setLines(std::vector<int> rows, std::map<int, QString> notes) {
    int width = 0;
    for (const int row : std::span(rows).first(std::min<std::size_t>(rows.size(), 100))) {
        width = std::max(width, notes.contains(row) ? fontMetrics().horizontalAdvance(notes.at(row)) + 14 : 0);
    }
    m_model->setLines(std::move(rows), std::move(notes));
    setColumnHidden(Note, width == 0);
    setColumnWidth(Note, width);
    fitText();
    scrollToTop();
}

void RowsView::setTopics(const TopicColumn& topics) {
    setColumnHidden(TopicName, !topics.topics);
    m_model->topics = topics;
    fitText();
    viewport()->update();
}

void RowsView::fitText() {
    int left = viewport()->width();
    for (int column = 0; column < m_model->columnCount({}); ++column) {
        left -= column == Text ? 0 : columnWidth(column);
    }
    setColumnWidth(Text, std::max(left, 2 * viewport()->width() / 5));
}

void RowsView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitText();
}

int RowsView::rowOfLine(int line) const {
    return m_model->rowOf(line);
}

int RowsView::lineOfRow(int row) const {
    return m_model->lineOf(row);
}

void RowsView::setTinted(std::shared_ptr<const std::vector<char>> rows) {
    m_model->tinted = std::move(rows);
    viewport()->update();
}

void sortRows(std::vector<int>& rows, const Dataset& dataset, const TopicColumn& topics,
              const std::map<int, QString>& notes, int column, Qt::SortOrder order) {
    std::vector<std::tuple<double, std::string, int>> keys;
    for (const int id : rows) {
        const Row& row = dataset.rows[id];
        const std::string note = column == RowsView::Note && notes.contains(id) ? notes.at(id).toStdString() : "";
        const std::array<std::string_view, RowsView::FirstOther> fields{"",       row.label, row.head,         row.tail,
                                                                        row.text, note,      topics.nameOf(id)};
        const std::string_view cell =
            column < RowsView::FirstOther ? fields.at(column) : row.cell(column - RowsView::FirstOther);
        const double number = parseNumber<double>(cell).value_or(INFINITY);
        keys.emplace_back(std::isnan(number) ? INFINITY : number, toLower(cell), id);
    }
    std::ranges::sort(keys);
    std::ranges::transform(keys, rows.begin(), [](const auto& key) { return std::get<int>(key); });
    if (order == Qt::DescendingOrder) {
        std::ranges::reverse(rows);
    }
}

} // namespace phrasescope
