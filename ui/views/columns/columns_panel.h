#pragma once

#include "ui/state/app_state.h"

#include <QScrollArea>

namespace phrasescope {

/// The charts of the columns, each under its title, and a menu that adds more. It is no higher than they are.
class ColumnsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit ColumnsPanel(AppState& state);

    QSize sizeHint() const override { return widget()->sizeHint(); }
    QSize minimumSizeHint() const override { return {100, 24}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();
    QWidget* makeAddButton();

    AppState& m_state;
};

} // namespace phrasescope
