#pragma once

#include "ui/state/filters.h"
#include "ui/state/insight.h"
#include "ui/state/network_state.h"
#include "ui/state/topic_state.h"

class QAction;

namespace phrasescope {

/// The state that all views share. It needs no widgets, so it can be tested without a window.
struct AppState {
    AppState() = default;
    ~AppState() { shutDown(); }
    AppState(const AppState&) = delete;
    AppState& operator=(const AppState&) = delete;

    /// Finishes the pending writes and stops all other jobs, which may refer to the members here and to the views.
    void shutDown() {
        workspace.close();
        jobs.shutDown();
    }

    JobRunner jobs;
    Workspace workspace{jobs};
    Selection selection{workspace};
    MapState maps{jobs, workspace, selection};
    Filters filters{jobs, workspace, selection};
    TopicState topics{jobs, workspace, selection, maps};
    Insight insight{jobs, workspace, selection, maps};
    NetworkState network{jobs, workspace, selection};
    /// What can be done to the selected rows, for any view to offer. The window fills it.
    QList<QAction*> onSelection;
};

} // namespace phrasescope
