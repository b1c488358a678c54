#pragma once

#include <QAbstractItemView>
#include <QComboBox>

namespace phrasescope {

/// A list box that is only as wide as its current item. Its list is as wide as its longest.
class CompactComboBox : public QComboBox {
public:
    CompactComboBox() {
        setMaxVisibleItems(20);
        connect(this, &QComboBox::currentTextChanged, this, &QWidget::updateGeometry);
    }

    QSize sizeHint() const override {
        constexpr int kMostLetters = 48;
        const QString text = currentIndex() < 0 ? placeholderText() : currentText();
        const int width =
            std::min(fontMetrics().horizontalAdvance(text), kMostLetters * fontMetrics().averageCharWidth());
        return {width + 2 * fontMetrics().height() + 4, QComboBox::sizeHint().height()};
    }

    QSize minimumSizeHint() const override { return sizeHint().boundedTo({100, 100}); }

    void showPopup() override {
        view()->setMinimumWidth(std::min(view()->sizeHintForColumn(0) + 30, 600));
        QComboBox::showPopup();
    }
};

} // namespace phrasescope
