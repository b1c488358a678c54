#pragma once

#include "ui/state/app_state.h"

#include <QTableView>

namespace phrasescope {

/// Every row of the dataset. Its current row is the selected one.
class RowTable : public QTableView {
    Q_OBJECT

public:
    explicit RowTable(AppState& state, QWidget* parent = nullptr);

    QSize sizeHint() const override { return {800, 130}; }

private:
    void follow();

    AppState& m_state;
    int m_followed = Selection::kNoRow;
};

} // namespace phrasescope
