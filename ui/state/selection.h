#pragma once

#include "core/study/scores.h"
#include "ui/figures/colouring.h"
#include "ui/state/workspace.h"

#include <set>

namespace phrasescope {

/// What the user is looking at. Every view reads it and writes it, and none talks to another.
class Selection : public QObject {
    Q_OBJECT

public:
    static constexpr int kNoRow = -1;

    Selection(JobRunner& jobs, const Workspace& workspace);

    /// Rows are ids in the current dataset.
    int selectedRow() const { return m_selected; }
    int hoveredRow() const { return m_hovered; }
    void select(int row);
    void hover(int row);

    /// Of the maps. Null while there is no dataset.
    const std::shared_ptr<const Colouring>& colouring() const { return m_colouring; }
    /// An empty name is the labels.
    void colourBy(const std::string& column);

    /// Keys of the colouring's palette.
    const std::set<int>& hiddenLabels() const { return m_hidden; }
    void toggleLabel(int label);
    /// Hides all others; if they are hidden already, shows all.
    void isolateLabel(int label);
    /// The dataset's rows that are not hidden.
    std::set<int> shownRows() const;

    /// The one or two usable spaces that stand side by side.
    const std::vector<Space>& shownSpaces() const { return m_shown; }
    /// Puts the space with this key on the left (0) or the right (1). An empty key leaves that side out.
    void showSpace(std::size_t side, const std::string& key);
    /// Brings a space into view: a sentence space on the left, any other on the right.
    void openSpace(const std::string& key);

    const ScoreSpec& score() const { return *m_score; }
    void setScore(const ScoreSpec& score);

Q_SIGNALS:
    void rowsChanged();
    void colouringChanged();
    void hiddenLabelsChanged();
    void shownSpacesChanged();
    void spaceOpened();
    void scoreChanged();

private:
    void reset();
    void resolveSpaces();
    void setColouring(std::shared_ptr<const Colouring> colouring);

    const Workspace& m_workspace;
    LatestJob m_colouringJob;
    std::shared_ptr<const Colouring> m_colouring;
    int m_selected = kNoRow;
    int m_hovered = kNoRow;
    std::set<int> m_hidden;
    std::vector<std::string> m_chosen; ///< a key for each side; none until the user chooses
    std::vector<Space> m_shown;
    const ScoreSpec* m_score = scoreSpecs().data();
};

} // namespace phrasescope
