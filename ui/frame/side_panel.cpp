#include "ui/frame/side_panel.h"

#include "ui/views/columns/columns_panel.h"
#include "ui/views/legend/legend_panel.h"
#include "ui/views/rows/inspector.h"
#include "ui/views/scores/study_panel.h"
#include "ui/widgets/ids.h"

#include <QAction>
#include <QVBoxLayout>

namespace phrasescope {

SidePanel::SidePanel(AppState& state, const Places& places)
    : toggle(withId(new QAction(tr("&Side panel"), this), "side-panel")), m_state(state), m_places(places),
      m_study(new StudyPanel(state)), m_legend(new LegendPanel(state)), m_columns(new ColumnsPanel(state)),
      m_selection(makeSelectionPanel(state)) {
    toggle->setCheckable(true);
    toggle->setChecked(true);
    toggle->setShortcut(Qt::Key_F9);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 4, 4);
    column->setSpacing(8);
    column->addWidget(m_study, 6);
    column->addWidget(m_legend, 4);
    column->addWidget(m_columns, 3);
    column->addWidget(m_selection, 4);
    column->addStretch();
    connect(toggle, &QAction::toggled, this, &SidePanel::arrange);
    connect(&places, &Places::besideChanged, this, &SidePanel::arrange);
    connect(&state.insight, &Insight::changed, this, &SidePanel::arrange);
    connect(&state.workspace, &Workspace::spacesChanged, this, &SidePanel::arrange);
    hide();
}

void SidePanel::arrange() {
    const Places::Beside& beside = m_places.beside();
    const bool hasRows = m_state.workspace.contents().rows != nullptr;
    const bool selected = !m_state.selection.rows().empty() || !m_state.insight.sentence().empty();
    bool any = false;
    for (const auto& [part, wanted] : {std::pair(m_study, beside.study),
                                       {m_legend, beside.legend},
                                       {m_columns, beside.columns},
                                       {m_selection, beside.inspector && selected}}) {
        part->setVisible(wanted && hasRows);
        any = any || (wanted && hasRows);
    }
    setVisible(any && toggle->isChecked());
    m_state.maps.setLegendBeside(toggle->isChecked());
}

} // namespace phrasescope
