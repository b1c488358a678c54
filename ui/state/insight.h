#pragma once

#include "core/inspect/row_descriptions.h"
#include "ui/state/map_state.h"

namespace phrasescope {

/// Describes the selection, or a typed sentence, in each shown space: its neighbours and what stands out about it.
class Insight : public QObject {
    Q_OBJECT

public:
    /// The description of the selected row, or of the typed sentence, in one space.
    struct Around {
        Space space;
        RowDescription description;
        std::optional<QPointF> sentencePosition{}; ///< on the map
    };

    Insight(JobRunner& jobs, const Workspace& workspace, const Selection& selection, const MapState& maps);

    /// Describes a typed sentence in place of the selection, until that changes. An empty one ends that.
    void ask(const std::string& sentence);
    const std::string& sentence() const { return m_sentence; }

    /// An entry for each space that was looked at, the space in focus first.
    const std::vector<Around>& around() const { return m_around; }
    /// The description of a selection of several rows, in the space in focus.
    const std::optional<GroupDescription>& group() const { return m_group; }
    const QString& problem() const { return m_problem; }

Q_SIGNALS:
    void changed();

private:
    void refresh();
    std::vector<Space> askedSpaces() const;

    const Workspace& m_workspace;
    const Selection& m_selection;
    const MapState& m_maps;
    LatestJob m_job;
    std::string m_sentence;
    std::vector<Around> m_around;
    std::optional<GroupDescription> m_group;
    QString m_problem;
};

} // namespace phrasescope
