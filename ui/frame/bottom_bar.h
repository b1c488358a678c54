#pragma once

#include "ui/state/app_state.h"

#include <QStatusBar>

class QHBoxLayout;
class QToolButton;

namespace phrasescope {

/// The button that opens the table of rows, a chip for each filter, the latest message, the jobs, and links to the
/// paper's figures for a dataset with mentions.
class BottomBar : public QStatusBar {
    Q_OBJECT

public:
    BottomBar(AppState& state, QAction* toggleRows, const QList<QAction*>& paperFigures);

    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showFilters();

    AppState& m_state;
    QToolButton* m_rows;
    QHBoxLayout* m_chips;
};

} // namespace phrasescope
