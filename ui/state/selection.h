#pragma once

#include "core/scoring/score_specs.h"
#include "ui/state/workspace.h"

namespace phrasescope {

struct ListedRows {
    std::vector<int> rows;
    std::map<int, QString> notes{}; ///< by row: why it is listed
    QString title{};                ///< what follows "12 rows", such as "with 'card'"
    bool hasMeaning = false;        ///< they were found by words that could also be taken for a meaning
};

/// Which rows, spaces and score the user is looking at. Every view reads it and writes it, and none talks to another.
class Selection : public QObject {
    Q_OBJECT

public:
    static constexpr int kNoRow = -1;
    static constexpr std::size_t kMostShown = 4;
    enum class Mode : std::uint8_t { Replace, Add, Subtract, Narrow };

    explicit Selection(Workspace& workspace);

    // Rows are ids in the current dataset.

    /// The selected rows, ascending.
    const std::vector<int>& rows() const { return m_rows; }
    /// The first selected row if the selection is one row or its duplicates, and otherwise kNoRow.
    int selectedRow() const { return m_selected; }
    /// For each row, whether it is selected; null if the selection is empty, or is one row and its duplicates.
    const std::shared_ptr<const std::vector<char>>& mask() const { return m_mask; }
    void select(int row) { select(row == kNoRow ? std::vector<int>() : std::vector{row}); }
    void select(const std::vector<int>& rows, Mode mode = Mode::Replace);

    /// Selects rows that have an order, such as a search's hits from the nearest on, with a note on each.
    void selectRanked(const ListedRows& ranked);
    /// What `selectRanked` was given, until the selection changes.
    const ListedRows& ranking() const { return m_ranking; }
    /// From now on only rows whose flag is set can join the selection, unless one is selected alone. Null admits all.
    void admitOnly(std::shared_ptr<const std::vector<char>> rows) { m_admitted = std::move(rows); }
    int hoveredRow() const { return m_hovered; }
    void hover(int row);

    /// The spaces that are shown side by side. All are usable.
    const std::vector<Space>& shownSpaces() const { return m_shown; }
    /// Shows the space with this key in a panel, counted from 0. An empty key removes that panel.
    void showSpace(std::size_t side, const std::string& key);
    /// Shows only these spaces, with the last in focus.
    void showSpaces(const std::vector<Space>& spaces);
    /// Brings a space into view and into focus: a sentence space on the left, any other on the right.
    void openSpace(const std::string& key);

    /// The shown space that the views of one space are about; null if none is shown.
    const Space* focus() const;
    /// The space in focus, followed by the one that it is compared with: the shown space before it, or else after it.
    std::vector<Space> focusAndRival() const;
    void setFocus(const std::string& key);
    /// The number of clusters that the user has chosen for the space in focus; 0 is the study's.
    int clusterCount() const { return m_clusterCount; }
    void setClusterCount(int k);

    /// The score that the user has chosen, or else the spaces' leading score.
    const ScoreSpec& score() const { return *m_score; }
    void setScore(const ScoreSpec& score);

Q_SIGNALS:
    /// Emitted when the selected rows or the hovered row change.
    void rowsChanged();
    void selectionChanged();
    void shownSpacesChanged();
    /// Emitted when the focus or its number of clusters changes, unless shownSpacesChanged is the cause.
    void focusChanged();
    void spaceOpened();
    /// Emitted by a view that wants the selected rows to be seen in the table.
    void tableWanted();
    /// Emitted by a view that wants the words of the last search to be taken for a meaning.
    void meaningWanted();
    /// Emitted when the user wants the selected rows to be compared with others.
    void comparisonWanted();
    /// Emitted when the user asks which words hold the selected row in its cluster.
    void wordsWanted();
    void scoreChanged();

private:
    void change(const std::vector<int>& rows, Mode mode, const ListedRows& ranking);
    void restore();
    void restoreRows();
    void resolveSpaces();
    void resolveScore();
    const Space* spaceWith(const std::string& key) const;

    Workspace& m_workspace;
    std::vector<int> m_rows;
    std::shared_ptr<const std::vector<char>> m_mask;
    std::shared_ptr<const std::vector<char>> m_admitted;
    ListedRows m_ranking;
    int m_selected = kNoRow;
    int m_hovered = kNoRow;
    std::vector<std::string> m_chosen; ///< a space's id for each panel; empty until the user chooses
    std::vector<Space> m_shown;
    std::string m_focus; ///< a space's id
    int m_clusterCount = 0;
    const ScoreSpec* m_score = scoreSpecs().data();
};

} // namespace phrasescope
