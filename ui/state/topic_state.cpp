#include "ui/state/topic_state.h"

#include "core/base/format.h"
#include "core/base/text.h"

namespace phrasescope {

TopicState::TopicState(JobRunner& jobs, const Workspace& workspace, const Selection& selection, const MapState& maps)
    : m_workspace(workspace), m_selection(selection), m_maps(maps), m_job(jobs) {
    connect(&workspace, &Workspace::spacesChanged, this, &TopicState::load);
    connect(&selection, &Selection::shownSpacesChanged, this, &TopicState::load);
    connect(&selection, &Selection::focusChanged, this, &TopicState::load);
    connect(&maps, &MapState::optionsChanged, this, &TopicState::load);
    connect(&maps, &MapState::colouringChanged, this, &TopicState::load);
}

void TopicState::load() {
    const Space* focus = m_selection.focus();
    const std::vector<TopicStep>& steps = m_workspace.contents().topicSteps;
    std::string wanted;
    if (focus != nullptr &&
        (m_maps.options().topics || m_maps.colourName() == kTopicMeasure || currentTopicStep(steps, focus->id) != 0)) {
        wanted = formatted("{} {} {}", focus->recipe.dataset.id, focus->keys.space,
                           currentTopicStep(topicEditsAmong(steps), focus->id));
    }
    if (std::exchange(m_wanted, wanted) == wanted) {
        return;
    }
    m_job.drop();
    m_topics.reset();
    Q_EMIT changed();
    if (focus == nullptr || wanted.empty()) {
        return;
    }
    const auto work = [this, pipeline = m_workspace.pipeline(), space = *focus](const Progress& progress) {
        return [this, topics = topicsOf(*pipeline, space, progress)] {
            m_topics = topics;
            Q_EMIT changed();
        };
    };
    m_job.start(tr("Find the topics"), work, [](const QString&) {}); // a map that needs them shows the error
}

} // namespace phrasescope
