#pragma once

#include "ui/frame/places.h"

class QToolButton;

namespace phrasescope {

/// The dataset, the places, the search box, and buttons for the commonest actions.
class TopBar : public QWidget {
    Q_OBJECT

public:
    TopBar(AppState& state, Places& places, const QList<QAction*>& actions, const QList<QAction*>& exports);

    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QList<QToolButton*> m_buttons; ///< they lose their texts in a narrow window
};

} // namespace phrasescope
