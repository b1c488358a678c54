#include "ui/views/columns/columns_panel.h"

#include "ui/views/columns/column_chart.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace phrasescope {

ColumnsPanel::ColumnsPanel(AppState& state) : m_state(state) {
    identify(this, "columns", tr("Columns"));
    setFrameShape(NoFrame);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    connect(&state.filters, &Filters::chartsChanged, this, &ColumnsPanel::fill);
    fill();
}

bool ColumnsPanel::eventFilter(QObject* watched, QEvent* event) {
    if (watched == widget() && event->type() == QEvent::LayoutRequest) {
        updateGeometry();
    }
    return QScrollArea::eventFilter(watched, event);
}

QWidget* ColumnsPanel::makeAddButton() {
    QToolButton* button = asLink(makeMenuButton("add-a-column", tr("Columns")));
    button->setToolTip(tr("Choose the columns that have a chart to filter by"));
    for (const std::string& column : m_state.filters.columns()) {
        QAction* action =
            withId(button->menu()->addAction(menuText(Filters::titleOf(column))), QString::fromStdString(column));
        action->setCheckable(true);
        action->setChecked(std::ranges::count(m_state.filters.charts(), column, &Filters::Chart::column) > 0);
        connect(action, &QAction::triggered, this,
                [this, column](bool shown) { m_state.filters.showChart(column, shown); });
    }
    return button;
}

void ColumnsPanel::fill() {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 2, 0);
    column->setSpacing(2);
    const auto addTitle = [&](const QString& text) {
        QLabel* title = makeHeading("chart-title");
        title->setText(text);
        auto* row = new QHBoxLayout;
        row->addWidget(title, 1);
        if (column->isEmpty()) {
            row->addWidget(makeAddButton());
        }
        column->addLayout(row);
    };
    for (const Filters::Chart& chart : m_state.filters.charts()) {
        addTitle(Filters::titleOf(chart.column));
        column->addWidget(new ColumnChart(m_state, chart));
    }
    if (m_state.filters.charts().empty()) {
        addTitle(tr("Filters"));
    }
    if (QWidget* old = takeWidget()) {
        old->deleteLater(); // its menu may be open
    }
    setWidget(content);
    updateGeometry();
}

} // namespace phrasescope
