#include "ui/views/rows/review_page.h"

#include "ui/views/common/pages.h"
#include "ui/views/common/pickers.h"
#include "ui/views/rows/row_table.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QAction>
#include <QLabel>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace phrasescope {

QWidget* makeReviewPage(AppState& state) {
    struct Offered {
        RowList list;
        QString id;
        QString caption;
        QString help;
    };
    const std::vector<Offered> offered{
        {RowList::Mislabelled, "likely-mislabelled", QObject::tr("Doubtful labels"),
         QObject::tr("At least seven of a row's ten nearest neighbours share another label. The likeliest are first.")},
        {RowList::Outliers, "outliers", QObject::tr("Outliers"),
         QObject::tr("The rows that are farthest from the centre of their topic, for the size of that topic.")},
        {RowList::Edited, "edited", QObject::tr("Edited"),
         QObject::tr("The rows that you have relabelled or excluded.")}};
    auto* table = new RowTable(state, "review-rows", QObject::tr("Rows to review"));
    auto* tabs = new QTabBar;
    tabs->setExpanding(false);
    for (const Offered& own : offered) {
        tabs->setTabData(tabs->addTab(own.caption), own.id);
    }
    QLabel* help = makeMutedLabel({});
    help->setWordWrap(true);
    help->setContentsMargins(8, 0, 8, 6);
    const auto choose = [table, help, offered](int index) {
        help->setText(offered.at(index).help);
        table->setList(offered.at(index).list);
    };
    choose(0);
    QObject::connect(tabs, &QTabBar::currentChanged, table, choose);
    QObject::connect(&state.workspace, &Workspace::datasetChanged, tabs,
                     [tabs, &state] { tabs->setCurrentIndex(state.workspace.contents().dataset.labels > 0 ? 0 : 1); });
    const auto buttonOf = [&](const QString& id) {
        return makeToolButton(*std::ranges::find(state.onSelection, id, &QAction::objectName));
    };
    QWidget* page = makePage({makeFocusPicker(state), makeListedLabel(*table), nullptr, buttonOf("relabel"),
                              buttonOf("exclude"), buttonOf("export-the-selection")},
                             table);
    auto* column = qobject_cast<QVBoxLayout*>(page->layout());
    column->insertWidget(0, tabs);
    column->insertWidget(2, help);
    return page;
}

} // namespace phrasescope
