#pragma once

#include "ui/state/app_state.h"

#include <QWidget>

class QLabel;
class QPushButton;
class QTableWidget;

namespace phrasescope {

/// The study as a heat table of the chosen score, with the best space starred and the shown ones framed. The panel is
/// as wide as the table. A click on a cell opens its space.
class StudyPanel : public QWidget {
    Q_OBJECT

public:
    explicit StudyPanel(AppState& state, QWidget* parent = nullptr);

    /// False, or a layout would never make it lower than its whole table.
    bool hasHeightForWidth() const override { return false; }

protected:
    void changeEvent(QEvent* event) override;

private:
    void showDataset();
    void fillGrid();
    void fitGrid();
    /// Says which space is best, and offers to compute the score for those that lack it.
    void showVerdict();
    void addMissingScores();

    AppState& m_state;
    QLabel* m_summary;
    QTableWidget* m_grid;
    QLabel* m_verdict;
    QPushButton* m_addScore;
    QLabel* m_key;
};

} // namespace phrasescope
