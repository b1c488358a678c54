#include "ui/widgets/wrapping_row.h"

#include <algorithm>

namespace phrasescope {
namespace {

bool expands(const QLayoutItem* item) {
    return item->expandingDirections().testFlag(Qt::Horizontal);
}

} // namespace

QSize WrappingRow::minimumSize() const {
    QSize size(0, 0);
    for (const QLayoutItem* item : m_items) {
        size = size.expandedTo({item->minimumSize().width(), item->sizeHint().height()});
    }
    return size.grownBy(contentsMargins());
}

void WrappingRow::setGeometry(const QRect& rect) {
    QLayout::setGeometry(rect);
    arrange(rect, true);
}

int WrappingRow::arrange(const QRect& rect, bool move) const {
    const QRect room = rect.marginsRemoved(contentsMargins());
    QList<QLayoutItem*> items = m_items;
    items.removeIf([](QLayoutItem* item) { return item->isEmpty() && item->spacerItem() == nullptr; });
    int top = room.top();
    while (!items.isEmpty()) {
        QList<QLayoutItem*> line;
        int used = -spacing();
        int height = 0;
        while (!items.isEmpty() &&
               (line.isEmpty() || used + spacing() + items[0]->sizeHint().width() <= room.width())) {
            used += spacing() + items[0]->sizeHint().width();
            height = std::max(height, items[0]->sizeHint().height());
            line << items.takeFirst();
        }
        const auto sharers = static_cast<int>(std::ranges::count_if(line, expands));
        for (int left = room.left(); QLayoutItem* item : move ? line : QList<QLayoutItem*>()) {
            const int more = expands(item) ? (room.width() - used) / sharers : 0;
            const QSize size = (item->sizeHint() + QSize(more, 0)).boundedTo({room.width(), height});
            item->setGeometry({QPoint(left, top + (height - size.height()) / 2), size});
            left += size.width() + spacing();
        }
        top += height + 3;
    }
    return std::max(top - 3, room.top()) - rect.top() + contentsMargins().bottom();
}

} // namespace phrasescope
