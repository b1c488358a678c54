#include "ui/state/selection.h"

#include "ui/figures/captions.h"

#include <utility>

namespace phrasescope {

Selection::Selection(const Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace, &Workspace::datasetChanged, this, &Selection::reset);
    connect(&workspace, &Workspace::spacesChanged, this, &Selection::resolveSpaces);
}

void Selection::select(int row) {
    if (std::exchange(m_selected, row) != row) {
        Q_EMIT rowsChanged();
    }
}

void Selection::hover(int row) {
    if (std::exchange(m_hovered, row) != row) {
        Q_EMIT rowsChanged();
    }
}

void Selection::toggleLabel(int label) {
    if (m_hidden.erase(label) == 0) {
        m_hidden.insert(label);
    }
    Q_EMIT hiddenLabelsChanged();
}

void Selection::isolateLabel(int label) {
    const std::vector<int>& all = m_workspace.contents().palette->order();
    std::set<int> others(all.begin(), all.end());
    others.erase(label);
    m_hidden = m_hidden == others ? std::set<int>() : others;
    Q_EMIT hiddenLabelsChanged();
}

void Selection::showSpace(std::size_t side, const std::string& key) {
    m_chosen.assign(2, {});
    std::ranges::transform(m_shown, m_chosen.begin(), [](const Space& space) { return space.keys.space; });
    m_chosen.at(side) = key;
    resolveSpaces();
}

void Selection::openSpace(const std::string& key) {
    const auto keyOf = [](const Space& space) { return space.keys.space; };
    const std::vector<Space>& spaces = m_workspace.contents().spaces;
    const auto space = std::ranges::find(spaces, key, keyOf);
    if (space == spaces.end() || !space->usable()) {
        return;
    }
    if (std::ranges::find(m_shown, key, keyOf) == m_shown.end()) {
        showSpace(space->recipe.extraction == kSentence ? 0 : 1, key);
    }
    Q_EMIT spaceOpened();
}

void Selection::setScore(const ScoreSpec& score) {
    if (std::exchange(m_score, &score) != &score) {
        Q_EMIT scoreChanged();
    }
}

void Selection::reset() {
    m_selected = m_hovered = kNoRow;
    m_hidden.clear();
    m_chosen.clear();
    m_shown.clear();
    Q_EMIT shownSpacesChanged();
    Q_EMIT rowsChanged();
}

void Selection::resolveSpaces() {
    const std::vector<Space>& spaces = m_workspace.contents().spaces;
    std::vector<Space> shown;
    for (const std::string& key : m_chosen) {
        std::ranges::copy_if(spaces, std::back_inserter(shown),
                             [&](const Space& space) { return space.keys.space == key && space.usable(); });
    }
    if (shown.empty()) {
        shown = defaultSpaces(spaces);
    }
    const bool same =
        std::ranges::equal(shown, m_shown, [](const Space& a, const Space& b) { return a.keys.space == b.keys.space; });
    m_shown = std::move(shown);
    if (!same) {
        Q_EMIT shownSpacesChanged();
    }
}

} // namespace phrasescope
