#pragma once

#include "core/inspect/topics.h"
#include "ui/state/map_state.h"

namespace phrasescope {

/// The topics of the space in focus. They are loaded if the project has them, and found if the maps are to show them.
class TopicState : public QObject {
    Q_OBJECT

public:
    TopicState(JobRunner& jobs, const Workspace& workspace, const Selection& selection, const MapState& maps);

    /// Null while there are none.
    const std::shared_ptr<const Topics>& topics() const { return m_topics; }

Q_SIGNALS:
    void changed();

private:
    void load();

    const Workspace& m_workspace;
    const Selection& m_selection;
    const MapState& m_maps;
    LatestJob m_job;
    std::string m_wanted; ///< says which topics are there or on their way
    std::shared_ptr<const Topics> m_topics;
};

} // namespace phrasescope
