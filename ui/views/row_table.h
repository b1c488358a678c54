#pragma once

#include "ui/state/app_state.h"
#include "ui/views/rows_view.h"

namespace phrasescope {

/// Every row of the dataset. Its current row is the selected one.
class RowTable : public RowsView {
    Q_OBJECT

public:
    explicit RowTable(AppState& state, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {800, 140}; }

private:
    void follow();

    AppState& m_state;
    int m_followed = Selection::kNoRow;
};

} // namespace phrasescope
