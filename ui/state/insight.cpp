#include "ui/state/insight.h"

#include "core/inspect/text_placement.h"

#include <algorithm>

namespace phrasescope {
namespace {

Insight::Around sentenceIn(Pipeline& pipeline, const Space& space, const MapLayout& layout, const std::string& sentence,
                           const Progress& progress) try {
    const TextPlacement probe = locateNewText(pipeline, space, layout, sentence, progress);
    return {space, {probe.neighbours, {}}, QPointF(probe.place[0], probe.place[1])};
} catch (const Error& error) {
    return {space, {{}, {error.what()}}};
}

} // namespace

Insight::Insight(JobRunner& jobs, const Workspace& workspace, const Selection& selection, const MapState& maps)
    : m_workspace(workspace), m_selection(selection), m_maps(maps), m_job(jobs) {
    connect(&selection, &Selection::selectionChanged, this, [this] {
        m_sentence.clear();
        refresh();
    });
    connect(&workspace, &Workspace::datasetChanged, this, [this] { ask({}); });
    connect(&selection, &Selection::shownSpacesChanged, this, &Insight::refresh);
    connect(&selection, &Selection::focusChanged, this, &Insight::refresh);
    connect(&maps, &MapState::optionsChanged, this, [this] {
        if (!m_sentence.empty()) {
            refresh();
        }
    });
}

void Insight::ask(const std::string& sentence) {
    m_sentence = sentence;
    refresh();
}

/// The space in focus, and as many other shown spaces as fit in memory with it.
std::vector<Space> Insight::askedSpaces() const {
    constexpr std::int64_t kMostNumbers = 300'000'000;
    std::vector<Space> spaces{*m_selection.focus()};
    std::int64_t numbers = spaces[0].result.rows * spaces[0].result.dimensions;
    for (const Space& space : m_selection.shownSpaces()) {
        const std::int64_t own = space.result.rows * space.result.dimensions;
        if (std::ranges::count(spaces, space.id, &Space::id) == 0 && numbers + own <= kMostNumbers) {
            numbers += own;
            spaces.push_back(space);
        }
    }
    return spaces;
}

void Insight::refresh() {
    m_job.drop();
    m_around.clear();
    m_group.reset();
    m_problem.clear();
    if (m_selection.focus() != nullptr && (!m_sentence.empty() || !m_selection.rows().empty())) {
        const auto work = [this, spaces = askedSpaces(), sentence = m_sentence, rows = m_selection.rows(),
                           row = m_selection.selectedRow(), layout = m_maps.options().layout,
                           pipeline = m_workspace.pipeline()](const Progress& progress) {
            std::vector<Around> around;
            std::optional<GroupDescription> group;
            pipeline->cache().setWorkingSet(spaces.size());
            if (sentence.empty() && row == Selection::kNoRow) {
                group = describeGroup(*pipeline, spaces[0], rows, progress);
            }
            for (std::size_t i = 0; i < spaces.size() && !group; ++i) {
                const Progress part = progress.nth(i, spaces.size());
                around.push_back(sentence.empty() ? Around{spaces[i], describeRow(*pipeline, spaces[i], row, part)}
                                                  : sentenceIn(*pipeline, spaces[i], layout, sentence, part));
            }
            return [this, around, group] {
                m_around = around;
                m_group = group;
                Q_EMIT changed();
            };
        };
        m_job.start(tr("Look at the selection"), work, [this](const QString& error) {
            m_problem = error;
            Q_EMIT changed();
        });
    }
    Q_EMIT changed();
}

} // namespace phrasescope
