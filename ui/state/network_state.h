#pragma once

#include "core/inspect/graph_exploration.h"
#include "ui/figures/figure_description.h"
#include "ui/state/selection.h"

namespace phrasescope {

/// The similarity graphs of the shown spaces, which the network's views share. Nothing is computed until one asks.
class NetworkState : public QObject {
    Q_OBJECT

public:
    NetworkState(JobRunner& jobs, Workspace& workspace, const Selection& selection);

    const NetworkOptions& options() const { return m_options; }
    void setRule(ThresholdRule rule);
    /// Sets the graphs' memory budget, in MiB. It is kept from one run of the program to the next.
    void setMemory(std::int64_t memory);

    /// Starts computing whatever is missing, unless that failed or was cancelled.
    void require();
    /// Clears a failure or a cancellation, so that `require` starts again.
    void retry();

    /// Describes a figure of the networks. Drawing it finds them in the pipeline's cache, once they are computed.
    FigureDescription describe(const std::string& kind) const;
    /// The explorations, as the description of a `hubs` figure holds them.
    std::vector<ExploredGraph> exploredGraphs() const;
    /// The distance threshold of the first space, if it is known yet.
    std::optional<double> firstThreshold() const;

    // Each of these is empty until it is computed, and then has an entry for each of the first two shown spaces.

    const std::vector<std::shared_ptr<const PairSample>>& pairs() const { return m_pairs; }
    const Networks& networks() const { return m_networks; }
    const std::vector<Exploration>& explorations() const { return m_explorations; }
    /// What to say while there are no networks.
    QString status() const;
    bool failed() const { return !m_failure.isEmpty(); }

    /// A step of exploration. It runs on a worker, once for each network.
    using Change = std::function<void(Exploration&, const Points&, const Progress&)>;
    void explore(const Change& change);
    /// Whether vertices are captioned with their texts, and not with their labels.
    bool captionsAreTexts() const { return m_workspace.setting("vertex texts") == "on"; }
    void setCaptionsAreTexts(bool texts);
    int dimensions() const { return m_dimensions; }
    void setDimensions(int dimensions);

Q_SIGNALS:
    void changed();
    void explored();
    void ruleChanged();
    void captionsChanged();

private:
    void restore();
    void forgetGraphs();
    void sample();
    void analyse();
    void stopped(const QString& error);

    Workspace& m_workspace;
    const Selection& m_selection;
    LatestJob m_sampling;
    LatestJob m_analysing;
    LatestJob m_exploring;
    NetworkOptions m_options;
    int m_dimensions = 2;
    QString m_failure;
    bool m_exploredByUser = false;
    std::vector<std::shared_ptr<const PairSample>> m_pairs;
    Networks m_networks;
    std::vector<Exploration> m_explorations;
};

} // namespace phrasescope
