#include "ui/frame/top_bar.h"

#include "ui/views/rows/search_box.h"
#include "ui/widgets/compact_combo_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/ids.h"

#include <QHBoxLayout>
#include <QMenu>
#include <QPainter>
#include <QTabBar>
#include <QToolButton>

namespace phrasescope {
namespace {

QComboBox* makeDatasetPicker(Workspace& workspace) {
    auto* box = new CompactComboBox;
    identify(box, "dataset", TopBar::tr("Dataset"));
    box->setToolTip(TopBar::tr("The project's datasets"));
    box->setPlaceholderText(TopBar::tr("No dataset"));
    box->setMaximumWidth(200);
    const auto fill = [box, &workspace] {
        box->clear();
        for (const DatasetInfo& dataset : workspace.contents().datasets) {
            box->addItem(QString::fromStdString(dataset.name), qint64{dataset.id});
        }
        box->setCurrentIndex(box->findData(qint64{workspace.contents().dataset.id}));
    };
    QObject::connect(&workspace, &Workspace::spacesChanged, box, [box, fill] { whenClosed(box, fill); });
    QObject::connect(box, &QComboBox::activated, box,
                     [box, &workspace] { workspace.selectDataset(box->currentData().toLongLong()); });
    return box;
}

QTabBar* makePlaceTabs(Places& places) {
    auto* tabs = FlatStyle::withLook(new QTabBar, FlatStyle::Look::Pill);
    identify(tabs, "places", TopBar::tr("Places"));
    tabs->setDrawBase(false);
    tabs->setUsesScrollButtons(false);
    for (int index = 0; index < places.count(); ++index) {
        tabs->setTabData(tabs->addTab(places.tabText(index)), tabId(places, index));
        tabs->setTabToolTip(index, places.tabToolTip(index));
    }
    QObject::connect(tabs, &QTabBar::currentChanged, &places, &QTabWidget::setCurrentIndex);
    QObject::connect(&places, &QTabWidget::currentChanged, tabs, &QTabBar::setCurrentIndex);
    return tabs;
}

} // namespace

TopBar::TopBar(AppState& state, Places& places, const QList<QAction*>& actions, const QList<QAction*>& exports) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 8, 6);
    row->addWidget(makeDatasetPicker(state.workspace));
    row->addWidget(makePlaceTabs(places));
    row->addWidget(new SearchBox(state), 1);
    for (QAction* action : actions) {
        m_buttons << makeToolButton(action);
        row->addWidget(m_buttons.back());
    }
    QToolButton* button = FlatStyle::withLook(makeMenuButton("export", tr("Export")), FlatStyle::Look::Primary);
    button->setIcon(iconNamed("export", Qt::white));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->menu()->addActions(exports);
    row->addWidget(button);
}

void TopBar::resizeEvent(QResizeEvent*) {
    constexpr int kLettersForTexts = 170;
    const bool narrow = width() < kLettersForTexts * fontMetrics().averageCharWidth();
    for (QToolButton* button : std::as_const(m_buttons)) {
        button->setToolButtonStyle(narrow ? Qt::ToolButtonIconOnly : Qt::ToolButtonTextBesideIcon);
    }
}

void TopBar::paintEvent(QPaintEvent*) {
    QPainter(this).fillRect(0, height() - 1, width(), 1, palette().mid());
}

} // namespace phrasescope
