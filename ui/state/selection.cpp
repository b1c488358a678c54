#include "ui/state/selection.h"

#include "ui/figures/captions.h"

#include <utility>

namespace phrasescope {

Selection::Selection(JobRunner& jobs, const Workspace& workspace) : m_workspace(workspace), m_colouringJob(jobs) {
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

void Selection::colourBy(const std::string& column) {
    m_colouringJob.drop();
    const Workspace::Contents& contents = m_workspace.contents();
    if (column.empty()) {
        setColouring(contents.palette ? std::make_shared<const Colouring>(contents.palette) : nullptr);
        return;
    }
    m_colouringJob.start("Colour the maps", [this, column, dataset = contents.rows](const Progress&) {
        return [this, colouring = std::make_shared<const Colouring>(colouringBy(*dataset, column))] {
            setColouring(colouring);
        };
    });
}

void Selection::setColouring(std::shared_ptr<const Colouring> colouring) {
    m_colouring = std::move(colouring);
    m_hidden.clear();
    Q_EMIT colouringChanged();
}

std::set<int> Selection::shownRows() const {
    const std::vector<int>& keys =
        m_colouring->column.empty() ? m_workspace.contents().rows->labelOfRow : m_colouring->valueOfRow;
    std::set<int> rows;
    for (int row = 0; row < std::ssize(keys); ++row) {
        if (!m_hidden.contains(keys[row])) {
            rows.insert(rows.end(), row);
        }
    }
    return rows;
}

void Selection::toggleLabel(int label) {
    if (m_hidden.erase(label) == 0) {
        m_hidden.insert(label);
    }
    Q_EMIT hiddenLabelsChanged();
}

void Selection::isolateLabel(int label) {
    const std::vector<int>& all = m_colouring->palette->order();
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
    m_chosen.clear();
    m_shown.clear();
    colourBy({});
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
