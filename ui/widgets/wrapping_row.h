#pragma once

#include <QLayout>

namespace phrasescope {

/// A row of controls that goes on to another line where it is too long, so that none is clipped. Controls that can
/// expand share what a line has left; a stretch pushes those after it to the right.
class WrappingRow : public QLayout {
public:
    WrappingRow() = default;
    ~WrappingRow() override { qDeleteAll(m_items); }

    void addStretch() { addItem(new QSpacerItem(0, 0, QSizePolicy::Expanding)); }
    void addItem(QLayoutItem* item) override { m_items << item; }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override { return itemAt(index) == nullptr ? nullptr : m_items.takeAt(index); }
    Qt::Orientations expandingDirections() const override { return Qt::Horizontal; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override { return arrange({0, 0, width, 0}, false); }
    QSize sizeHint() const override { return minimumSize(); }
    QSize minimumSize() const override;
    void setGeometry(const QRect& rect) override;

private:
    /// Returns the height that the lines take.
    int arrange(const QRect& rect, bool move) const;

    QList<QLayoutItem*> m_items;
};

} // namespace phrasescope
