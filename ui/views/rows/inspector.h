#pragma once

#include "ui/state/app_state.h"

#include <QTextBrowser>

namespace phrasescope {

/// The selected row's text, with the mentions and each shown space's part marked, and then what stands out about the
/// selection. A click on a row in it selects that row.
class Inspector : public QTextBrowser {
    Q_OBJECT

public:
    explicit Inspector(AppState& state, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {200, 150}; }
    QSize minimumSizeHint() const override { return {100, 60}; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void load();
    void rebuild();
    void addRow(QTextCursor& cursor, int id) const;

    AppState& m_state;
    LatestJob m_loading;
    std::vector<Space> m_spaces;
    std::vector<RowSet> m_rowSets; ///< the rows of each shown space; empty until they are loaded
};

/// The inspector under a heading, with a menu of what can be done to the selection.
QWidget* makeSelectionPanel(AppState& state);

} // namespace phrasescope
