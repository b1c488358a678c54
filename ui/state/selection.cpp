#include "ui/state/selection.h"

#include "core/base/text.h"
#include "core/scoring/lead.h"
#include "ui/figures/captions.h"
#include "ui/figures/project_figures.h"

#include <algorithm>
#include <numeric>

namespace phrasescope {
namespace {

/// Whether a row is selected after a selection in this mode, in which it was or was not `picked`.
bool isSelectedAfter(Selection::Mode mode, bool wasSelected, bool picked) {
    switch (mode) {
    case Selection::Mode::Add:
        return wasSelected || picked;
    case Selection::Mode::Subtract:
        return wasSelected && !picked;
    case Selection::Mode::Narrow:
        return wasSelected && picked;
    default:
        return picked;
    }
}

} // namespace

Selection::Selection(Workspace& workspace) : m_workspace(workspace) {
    connect(&workspace, &Workspace::datasetChanged, this, &Selection::restore);
    connect(&workspace, &Workspace::spacesChanged, this, &Selection::resolveSpaces);
    connect(&workspace, &Workspace::spacesChanged, this, &Selection::resolveScore);
    connect(&workspace, &Workspace::rowsAdded, this, [this](const BatchInfo& batch) {
        ListedRows added{.rows = std::vector<int>(batch.rows),
                         .title = tr("from %1").arg(QString::fromStdString(batch.name))};
        std::iota(added.rows.begin(), added.rows.end(), batch.firstRow);
        selectRanked(added);
    });
    connect(&workspace, &Workspace::spacesMade, this,
            [this](const std::vector<Space>& spaces) { showSpaces(defaultSpaces(spaces)); });
}

void Selection::select(const std::vector<int>& rows, Mode mode) {
    change(rows, mode, {});
}

void Selection::selectRanked(const ListedRows& ranked) {
    change(ranked.rows, Mode::Replace, ranked);
}

void Selection::change(const std::vector<int>& rows, Mode mode, const ListedRows& ranking) {
    const Workspace::Contents& contents = m_workspace.contents();
    std::vector<char> mask(contents.rows ? contents.rows->rows.size() : 0);
    for (const int row : rows) {
        if (row >= 0 && row < std::ssize(mask) && (rows.size() == 1 || hasRow(m_admitted, row))) {
            mask[row] = 1;
        }
    }
    std::vector<char> before(mask.size());
    if (mode != Mode::Replace) {
        for (const int row : m_rows) {
            before[row] = 1;
        }
    }
    std::vector<int> chosen;
    for (int row = 0; row < std::ssize(mask); ++row) {
        const bool selected = isSelectedAfter(mode, before[row] != 0, mask[row] != 0);
        mask[row] = selected ? 1 : 0;
        if (selected) {
            chosen.push_back(row);
        }
    }
    if (chosen == m_rows && ranking.title.isEmpty() && m_ranking.title.isEmpty()) {
        return;
    }
    m_ranking = ranking;
    m_rows = std::move(chosen);
    std::string ids;
    for (const int row : m_rows) {
        ids += std::to_string(row) + ' ';
    }
    m_workspace.remember("selected", ids);
    const bool one = std::ranges::all_of(
        m_rows, [&](int row) { return contents.twins->first(row) == contents.twins->first(m_rows[0]); });
    m_selected = one && !m_rows.empty() ? m_rows[0] : kNoRow;
    m_mask = one ? nullptr : std::make_shared<const std::vector<char>>(std::move(mask));
    Q_EMIT selectionChanged();
    Q_EMIT rowsChanged();
}

void Selection::hover(int row) {
    if (std::exchange(m_hovered, row) != row) {
        Q_EMIT rowsChanged();
    }
}

const Space* Selection::spaceWith(const std::string& key) const {
    const std::vector<Space>& spaces = m_workspace.contents().spaces;
    const auto space = std::ranges::find(spaces, key, [](const Space& own) { return own.keys.space; });
    return space == spaces.end() || !space->usable() ? nullptr : &*space;
}

void Selection::showSpace(std::size_t side, const std::string& key) {
    m_chosen.assign(kMostShown, {});
    std::ranges::transform(m_shown, m_chosen.begin(), &Space::id);
    m_chosen.at(side) = spaceWith(key) == nullptr ? "" : spaceWith(key)->id;
    m_workspace.remember("spaces", join(m_chosen, " "));
    resolveSpaces();
}

void Selection::showSpaces(const std::vector<Space>& spaces) {
    m_chosen = idsOf(spaces);
    m_workspace.remember("spaces", join(m_chosen, " "));
    resolveSpaces();
    setFocus(spaces.back().keys.space);
}

void Selection::openSpace(const std::string& key) {
    if (const Space* space = spaceWith(key)) {
        if (std::ranges::count(m_shown, space->id, &Space::id) == 0) {
            showSpace(space->recipe.extraction == kSentence ? 0 : std::max<std::size_t>(m_shown.size(), 2) - 1, key);
        }
        setFocus(key);
        Q_EMIT spaceOpened();
    }
}

const Space* Selection::focus() const {
    const auto found = std::ranges::find(m_shown, m_focus, &Space::id);
    if (found != m_shown.end()) {
        return &*found;
    }
    return m_shown.empty() ? nullptr : &m_shown.back();
}

std::vector<Space> Selection::focusAndRival() const {
    if (m_shown.size() < 2) {
        return m_shown;
    }
    return {*focus(), focus() == m_shown.data() ? m_shown[1] : *(focus() - 1)};
}

void Selection::setFocus(const std::string& key) {
    if (const Space* space = spaceWith(key); space != nullptr && space->id != m_focus) {
        m_workspace.remember("focus", m_focus = space->id);
        m_workspace.remember("k", {});
        m_clusterCount = 0;
        Q_EMIT focusChanged();
    }
}

void Selection::setClusterCount(int k) {
    if (std::exchange(m_clusterCount, k) != k) {
        m_workspace.remember("k", std::to_string(k));
        Q_EMIT focusChanged();
    }
}

void Selection::setScore(const ScoreSpec& score) {
    m_workspace.remember("score", std::string(score.name));
    if (std::exchange(m_score, &score) != &score) {
        Q_EMIT scoreChanged();
    }
}

void Selection::resolveScore() {
    const auto chosen = std::ranges::find(scoreSpecs(), m_workspace.setting("score"), &ScoreSpec::name);
    const ScoreSpec* score = chosen == scoreSpecs().end() ? &leadingScore(m_workspace.contents().spaces) : &*chosen;
    if (std::exchange(m_score, score) != score) {
        Q_EMIT scoreChanged();
    }
}

void Selection::restore() {
    m_selected = m_hovered = kNoRow;
    m_rows.clear();
    m_mask.reset();
    m_ranking = {};
    m_shown.clear();
    const std::string chosen = m_workspace.setting("spaces");
    const std::vector<std::string_view> ids = splitWords(chosen);
    m_chosen.assign(ids.begin(), ids.begin() + std::min<Index>(std::ssize(ids), kMostShown));
    m_focus = m_workspace.setting("focus");
    m_clusterCount = std::clamp(parseNumber<int>(m_workspace.setting("k")).value_or(0), 0, 10'000);
    Q_EMIT shownSpacesChanged();
    Q_EMIT selectionChanged();
    Q_EMIT rowsChanged();
    // The rows are restored later, once the views have the new dataset.
    QMetaObject::invokeMethod(this, &Selection::restoreRows, Qt::QueuedConnection);
}

void Selection::restoreRows() {
    const std::string ids = m_workspace.setting("selected");
    std::vector<int> rows;
    for (const std::string_view id : splitWords(ids)) {
        if (const int row = parseNumber<int>(id).value_or(-1); row >= 0 && row < m_workspace.contents().dataset.rows) {
            rows.push_back(row);
        }
    }
    select(rows);
}

void Selection::resolveSpaces() {
    const std::vector<Space>& spaces = m_workspace.contents().spaces;
    std::vector<Space> shown;
    for (const std::string& id : m_chosen) {
        if (const auto space = std::ranges::find(spaces, id, &Space::id); space != spaces.end() && space->usable()) {
            shown.push_back(*space);
        }
    }
    if (shown.empty()) {
        shown = defaultSpaces(spaces);
    }
    const bool same = std::ranges::equal(shown, m_shown, [](const Space& a, const Space& b) {
        return a.keys.space == b.keys.space && a.outdated == b.outdated;
    });
    const std::string focused = focus() == nullptr ? "" : focus()->id;
    m_shown = std::move(shown);
    if (!focused.empty() && focus() != nullptr && focus()->id != focused) {
        m_workspace.remember("k", {});
        m_clusterCount = 0;
    }
    if (!same) {
        Q_EMIT shownSpacesChanged();
    }
}

} // namespace phrasescope
