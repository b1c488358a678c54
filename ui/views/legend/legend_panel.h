#pragma once

#include "ui/state/app_state.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QLineEdit;
class QMenu;
class QSlider;
class QToolButton;

namespace phrasescope {

class LegendTree;

/// The legend under its heading, with a field to search it, and buttons for what is chosen in it.
class LegendPanel : public QWidget {
    Q_OBJECT

public:
    explicit LegendPanel(AppState& state);

    /// False, or a layout would never make it lower than all its entries.
    bool hasHeightForWidth() const override { return false; }

private:
    void showHeading();
    void showButtons();
    void switchColours();

    AppState& m_state;
    LegendTree* m_tree;
    QLabel* m_heading;
    QToolButton* m_switch;
    QToolButton* m_showAll;
    QLineEdit* m_search;
    QWidget* m_levels;
    QSlider* m_level;
    QMenu* m_actions; ///< never shown: it owns the buttons' actions
    QHBoxLayout* m_buttons;
};

} // namespace phrasescope
