#include "ui/views/common/pages.h"
#include "ui/widgets/wrapping_row.h"

#include <QBoxLayout>
#include <QTabWidget>

namespace phrasescope {
QWidget* makePage(std::initializer_list<QWidget*> controls, QWidget* view) {
    auto* page = new QWidget;
    layOutPage(page, controls, view);
    return page;
}

void reveal(QWidget& widget) {
    // Inner tabs first, so that no other view comes into sight and starts its work.
    for (QWidget* page = &widget; page->parentWidget() != nullptr; page = page->parentWidget()) {
        if (auto* tabs = qobject_cast<QTabWidget*>(page->parentWidget()->parentWidget());
            tabs != nullptr && tabs->indexOf(page) >= 0) {
            tabs->setCurrentWidget(page);
        }
    }
}

void layOutPage(QWidget* page, const QList<QWidget*>& controls, QWidget* view) {
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* row = new WrappingRow;
    row->setContentsMargins(8, 5, 8, 3);
    row->setSpacing(6);
    for (QWidget* control : controls) {
        if (control == nullptr) {
            row->addStretch();
        } else {
            row->addWidget(control);
        }
    }
    column->addLayout(row);
    column->addWidget(view, 1);
}

QTabWidget* makeLowerTabs() {
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->setTabPosition(QTabWidget::South);
    return tabs;
}

} // namespace phrasescope
