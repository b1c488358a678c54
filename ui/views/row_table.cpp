#include "ui/views/row_table.h"

#include <utility>

namespace phrasescope {

RowTable::RowTable(AppState& state, QWidget* parent) : RowsView(parent), m_state(state) {
    setAccessibleName("Rows");
    connect(&state.workspace, &Workspace::datasetChanged, this,
            [this] { setRows(m_state.workspace.contents().rows, m_state.workspace.contents().palette); });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& selected) {
        if (!selected.isEmpty()) {
            m_state.selection.select(selected[0].top());
        }
    });
    connect(&state.selection, &Selection::rowsChanged, this, &RowTable::follow);
}

void RowTable::follow() {
    const int row = m_state.selection.selectedRow();
    if (std::exchange(m_followed, row) == row) {
        return;
    }
    if (row == Selection::kNoRow) {
        clearSelection();
    } else {
        setCurrentIndex(model()->index(row, 0));
        scrollTo(currentIndex());
    }
}

} // namespace phrasescope
