#pragma once

#include "ui/state/app_state.h"
#include "ui/views/rows/row_lists.h"
#include "ui/widgets/rows_view.h"

namespace phrasescope {

/// A list of the dataset's rows that pass the filters, which a click on a heading sorts. Choosing lines selects their
/// rows.
class RowTable : public RowsView {
    Q_OBJECT

public:
    RowTable(AppState& state, const QString& id, const QString& name);

    void setList(RowList list);

    QSize sizeHint() const override { return {800, 170}; }

Q_SIGNALS:
    /// Gives a line that says how many rows the table has, or why it has none.
    void listed(const QString& summary);

protected:
    void showEvent(QShowEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    TopicColumn topicColumn() const;
    ListedRows selectedRows() const;
    void follow();
    void load();
    void showCurrent();

    AppState& m_state;
    LatestJob m_job;
    RowList m_list = RowList::Selected;
    bool m_stale = false;         ///< the list has changed while the table was out of sight
    ListedRows m_listedSelection; ///< the selection that is listed, which stays while the user picks rows of it
    bool m_leading = false;       ///< the table is changing the selection, or following it
};

/// The drawer under the places: the table, with a choice of lists. Its button unchecks `toggle`.
QWidget* makeRowsDrawer(AppState& state, QAction* toggle);

} // namespace phrasescope
