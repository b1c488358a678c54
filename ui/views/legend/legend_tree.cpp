#include "ui/views/legend/legend_tree.h"

#include "ui/figures/captions.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/rows/row_menu.h"
#include "ui/widgets/ids.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace phrasescope {
namespace {

struct LegendItem : QTreeWidgetItem {
    using QTreeWidgetItem::QTreeWidgetItem;

    std::set<int> labels;
    int level = 0;
    int number = 0;   ///< of a topic in its level
    int position = 0; ///< unlike a topic's number, its position outlasts edits
    Style style;
    std::int64_t rows = 0;
    double share = 0; ///< of the rows of the largest entry
    bool hidden = false;
    bool group = false; ///< it is a heading over the topics that the maps name
};

std::vector<LegendItem*> itemsOf(QTreeWidget& tree) {
    std::vector<LegendItem*> items;
    for (QTreeWidgetItemIterator item(&tree); *item != nullptr; ++item) {
        items.push_back(static_cast<LegendItem*>(*item));
    }
    return items;
}

/// Gives each topic's item the finest topics that are part of it, which are the labels of the colouring.
void findLabelsOfTopics(const Topics& topics, const std::vector<LegendItem*>& items) {
    std::map<std::pair<int, int>, std::set<int>> labels;
    for (int label = 0; label < std::ssize(topics.levels[0].topics); ++label) {
        int level = 0;
        for (std::optional<int> topic = label; topic; topic = topics.levels[level++].topics[*topic].parent) {
            labels[{level, *topic}].insert(label);
        }
    }
    for (LegendItem* item : items) {
        item->labels = labels[{item->level, item->number}];
    }
}

class LegendDelegate : public QStyledItemDelegate {
public:
    explicit LegendDelegate(QTreeWidget* tree) : QStyledItemDelegate(tree), m_tree(tree) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex&) const override {
        return {100, option.fontMetrics.height() + 7};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const auto& item = *static_cast<LegendItem*>(m_tree->itemFromIndex(index));
        const Theme theme = themeOf(*m_tree);
        const QRectF box = QRectF(option.rect).adjusted(0.5, 1.5, -2.5, -1.5);
        QColor bar = theme.ink(item.style.colour);
        bar.setAlphaF(0.26F);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(item.hidden || item.rows == 0 ? 0.4 : 1);
        painter->setPen(Qt::NoPen);
        painter->setBrush(bar);
        painter->drawRoundedRect(QRectF(box.topLeft(), QSizeF(item.share * box.width(), box.height())), 3, 3);
        if (const bool chosen = option.state.testFlag(QStyle::State_Selected);
            chosen || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(QPen(option.palette.color(chosen ? QPalette::Link : QPalette::Dark), chosen ? 1.6 : 1));
            painter->setBrush(Qt::NoBrush);
            painter->drawRoundedRect(box, 3, 3);
        }
        if (!item.group) {
            drawMarker(*painter, {box.left() + 9, box.center().y()}, 4, item.style.marker,
                       theme.ink(item.style.colour));
        }
        const QString count = formatCount(item.rows);
        const QRectF name = box.adjusted(item.group ? 2 : 19, 0, -option.fontMetrics.horizontalAdvance(count) - 12, 0);
        QFont font = option.font;
        font.setStrikeOut(item.hidden);
        font.setBold(item.group);
        painter->setFont(font);
        painter->setPen(theme.text);
        painter->drawText(
            name, static_cast<int>(Qt::AlignVCenter) | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(item.text(0), Qt::ElideRight, static_cast<int>(name.width())));
        painter->setPen(theme.muted);
        painter->drawText(box.adjusted(0, 0, -4, 0), Qt::AlignRight | Qt::AlignVCenter, count);
        painter->restore();
    }

private:
    QTreeWidget* m_tree;
};

} // namespace

LegendTree::LegendTree(AppState& state) : m_state(state) {
    identify(this, "legend", tr("Legend"));
    setHeaderHidden(true);
    setFrameShape(NoFrame);
    setUniformRowHeights(true);
    setIndentation(11);
    setMouseTracking(true);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new LegendDelegate(this));
    viewport()->setAutoFillBackground(false);
    QPalette clear; // the delegate marks what is chosen, and the style would mark the branches beside it
    clear.setColor(QPalette::Highlight, Qt::transparent);
    setPalette(clear);
    connect(this, &QTreeWidget::expanded, this, &QWidget::updateGeometry);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &LegendTree::selectRows);
    connect(&state.selection, &Selection::selectionChanged, this, [this] {
        if (m_state.selection.rows() != m_selectedRows) {
            const QSignalBlocker quiet(this);
            clearSelection();
        }
    });
    connect(&state.maps, &MapState::colouringChanged, this, &LegendTree::fill);
    connect(&state.maps, &MapState::legendChanged, this, &LegendTree::refresh);
    connect(&state.maps, &MapState::optionsChanged, this, [this] {
        if (level() != m_level) {
            fill();
        }
    });
    connect(&state.filters, &Filters::changed, this, &LegendTree::refresh);
    connect(&state.workspace, &Workspace::datasetChanged, this, [this] {
        m_filledFor.clear();
        fill();
    });
}

QSize LegendTree::sizeHint() const {
    return {200, viewportSizeHint().height() + 2};
}

const Topics* LegendTree::topics() const {
    return m_state.maps.colouring() ? m_state.maps.colouring()->topics.get() : nullptr;
}

int LegendTree::level() const {
    return topics() == nullptr
               ? 0
               : std::min(m_state.maps.options().topicLevel, static_cast<int>(topics()->levels.size()) - 1);
}

// NOLINTNEXTLINE(misc-no-recursion): one call deeper for each level
void LegendTree::addTopics(QTreeWidgetItem& parent, int level, std::optional<int> parentTopic) {
    const std::vector<Topic>& all = topics()->levels[level].topics;
    for (int number = 0; number < std::ssize(all); ++number) {
        if (parentTopic && all[number].parent != parentTopic) {
            continue;
        }
        auto* item = new LegendItem(&parent, {QString::fromStdString(all[number].name)});
        item->setToolTip(0, plainTip(item->text(0)));
        item->level = level;
        item->number = number;
        item->position = all[number].position;
        if (level == m_level) {
            continue;
        }
        item->group = true;
        addTopics(*item, level - 1, number);
    }
}

void LegendTree::fill() {
    const auto& colouring = m_state.maps.colouring();
    const std::string filledFor = colouring ? "colours " + colouring->title : "";
    m_level = level();
    std::set<std::pair<int, int>> collapsed;
    std::set<std::pair<int, int>> chosen;
    if (std::exchange(m_filledFor, filledFor) == filledFor) {
        for (const LegendItem* item : itemsOf(*this)) {
            for (const auto& [set, holds] :
                 {std::pair(&collapsed, item->group && !item->isExpanded()), {&chosen, item->isSelected()}}) {
                if (holds) {
                    set->emplace(item->level, item->position);
                }
            }
        }
    }
    const int scrolled = verticalScrollBar()->value();
    QSignalBlocker quiet(this);
    clear();
    if (topics() != nullptr) {
        addTopics(*invisibleRootItem(), std::min(m_level + 1, static_cast<int>(topics()->levels.size()) - 1),
                  std::nullopt);
        findLabelsOfTopics(*topics(), itemsOf(*this));
    } else if (colouring) {
        for (const int label : colouring->palette->order()) {
            const LabelPalette::Entry& entry = (*colouring->palette)[label];
            auto* item = new LegendItem(this, {colouring->ordered ? entry.name.section(':', 0, 0) : entry.shortName});
            item->setToolTip(0, plainTip(entry.name));
            item->labels = {label};
            item->position = label;
        }
    }
    setRootIsDecorated(topLevelItemCount() > 0 && topLevelItem(0)->childCount() > 0);
    for (LegendItem* item : itemsOf(*this)) {
        item->setExpanded(!collapsed.contains({item->level, item->position}));
        item->setSelected(chosen.contains({item->level, item->position}));
    }
    refresh();
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
    quiet.unblock();
    if (!selectedItems().isEmpty() && topics() != nullptr) { // an edit may have changed their rows
        selectRows();
    }
    Q_EMIT filled();
}

void LegendTree::refresh() {
    const MapState& maps = m_state.maps;
    if (!maps.colouring() || !m_state.workspace.contents().rows) {
        return;
    }
    const std::vector<int>& labels = maps.labelOfRow();
    // An edit may have added a label since the palette was made.
    std::vector<std::int64_t> all(
        std::max(maps.colouring()->palette->order().size(), m_state.workspace.contents().rows->labels.size() + 1));
    std::vector<std::int64_t> passing = all;
    const auto& kept = m_state.filters.kept();
    for (std::size_t row = 0; row < labels.size(); ++row) {
        ++all[labels[row] + 1];
        passing[labels[row] + 1] += kept && row < kept->size() ? (*kept)[row] : 1;
    }
    const std::vector<LegendItem*> items = itemsOf(*this);
    std::int64_t most = 1;
    for (LegendItem* item : items) {
        const auto sumOf = [&](const std::vector<std::int64_t>& counts) {
            return std::transform_reduce(
                item->labels.begin(), item->labels.end(), std::int64_t{0}, std::plus(),
                [&](int label) { return label + 1 < std::ssize(counts) ? counts[label + 1] : 0; });
        };
        item->rows = sumOf(passing);
        item->style = maps.styleOf(*item->labels.begin());
        item->hidden = std::ranges::includes(maps.hiddenLabels(), item->labels);
        item->setHidden(sumOf(all) == 0 || !m_search.isEmpty());
        most = std::max(most, item->group ? 0 : item->rows);
    }
    for (LegendItem* item : items) {
        item->share = static_cast<double>(item->group ? 0 : item->rows) / static_cast<double>(most);
        const bool found =
            !m_search.isEmpty() && item->text(0).replace('_', ' ').contains(m_search, Qt::CaseInsensitive);
        for (QTreeWidgetItem* shown = item; found && shown != nullptr; shown = shown->parent()) {
            shown->setHidden(false);
            shown->setExpanded(shown != item);
        }
    }
    executeDelayedItemsLayout();
    updateGeometry();
    viewport()->update();
}

void LegendTree::search(const QString& text) {
    m_search = text.trimmed().replace('_', ' ');
    refresh();
}

LegendChoice LegendTree::choice() const {
    LegendChoice choice;
    std::set<std::pair<int, int>> numbers;
    QStringList names;
    for (const QTreeWidgetItem* chosen : selectedItems()) {
        const auto& item = *static_cast<const LegendItem*>(chosen);
        choice.labels.insert(item.labels.begin(), item.labels.end());
        numbers.emplace(item.level, item.number);
        names << item.text(0);
    }
    choice.name = names.join(", ");
    if (topics() != nullptr && !numbers.empty() && numbers.begin()->first == numbers.rbegin()->first) {
        choice.level = numbers.begin()->first;
        for (const auto& [level, number] : numbers) {
            choice.topics.push_back(topics()->levels[level].topics[number].name);
        }
    }
    return choice;
}

void LegendTree::selectRows() {
    if (!m_state.maps.colouring()) {
        return;
    }
    m_selectedRows = m_state.maps.rowsWith([labels = choice().labels](int label) { return labels.contains(label); });
    std::erase_if(m_selectedRows, [&](int row) { return !hasRow(m_state.filters.kept(), row); });
    m_state.selection.select(m_selectedRows);
}

void LegendTree::contextMenuEvent(QContextMenuEvent* event) {
    if (const LegendChoice chosen = choice(); !chosen.labels.empty()) {
        showRowMenu(m_state, *this, event->globalPos(), chosen);
    }
}

bool LegendTree::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove || event->type() == QEvent::Leave) {
        const auto* item = static_cast<const LegendItem*>(
            event->type() == QEvent::Leave ? nullptr : itemAt(static_cast<QMouseEvent*>(event)->pos()));
        m_state.maps.lift(item == nullptr || item->hidden ? std::set<int>() : item->labels);
    }
    return QTreeWidget::viewportEvent(event);
}

} // namespace phrasescope
