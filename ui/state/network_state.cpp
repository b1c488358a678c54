#include "ui/state/network_state.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"
#include "core/spaces/space_vectors.h"
#include "ui/figures/kinds/networks/hubs_figure.h"
#include "ui/figures/kinds/networks/network_panels.h"
#include "ui/figures/project_figures.h"

#include <QSettings>

namespace phrasescope {
namespace {

constexpr const char* kMemorySetting = "graphMemory";

std::vector<Space> firstTwo(std::vector<Space> spaces) {
    spaces.resize(std::min<std::size_t>(spaces.size(), 2));
    return spaces;
}

} // namespace

NetworkState::NetworkState(JobRunner& jobs, Workspace& workspace, const Selection& selection)
    : m_workspace(workspace), m_selection(selection), m_sampling(jobs), m_analysing(jobs), m_exploring(jobs) {
    m_options.memory = QSettings().value(kMemorySetting, qint64{m_options.memory}).toLongLong();
    connect(&selection, &Selection::shownSpacesChanged, this, [this] {
        m_sampling.drop();
        m_pairs.clear();
        forgetGraphs();
    });
    connect(&workspace, &Workspace::datasetChanged, this, &NetworkState::restore);
    connect(&workspace, &Workspace::spacesChanged, this, [this] {
        if (m_selection.shownSpaces().empty()) {
            Q_EMIT changed();
        }
    });
}

void NetworkState::restore() {
    const QStringList words = QString::fromStdString(m_workspace.setting("threshold")).split(' ');
    try {
        m_options.rule = words.size() == 2
                             ? ThresholdRule{static_cast<ThresholdRule::Kind>(std::clamp(words[0].toInt(), 0, 2)),
                                             words[1].toDouble()}
                             : ThresholdRule();
        m_options.rule.check();
    } catch (const UsageError&) {
        m_options.rule = {};
    }
    forgetGraphs();
    Q_EMIT ruleChanged();
    Q_EMIT captionsChanged();
}

void NetworkState::setRule(ThresholdRule rule) {
    if (std::exchange(m_options.rule, rule) != rule) {
        m_workspace.remember("threshold", formatted("{} {}", static_cast<int>(rule.kind), rule.value));
        forgetGraphs();
        Q_EMIT ruleChanged();
    }
}

void NetworkState::setCaptionsAreTexts(bool texts) {
    m_workspace.remember("vertex texts", texts ? "on" : "");
    Q_EMIT captionsChanged();
}

void NetworkState::setMemory(std::int64_t memory) {
    QSettings().setValue(kMemorySetting, qint64{memory});
    if (std::exchange(m_options.memory, memory) != memory) {
        forgetGraphs();
    }
}

void NetworkState::forgetGraphs() {
    m_analysing.drop();
    m_exploring.drop();
    m_failure.clear();
    m_networks.clear();
    m_explorations.clear();
    m_exploredByUser = false;
    Q_EMIT changed();
}

FigureDescription NetworkState::describe(const std::string& kind) const {
    FigureDescription described{kind, idsOf(firstTwo(m_selection.shownSpaces()))};
    setNetworkOptions(described, m_options);
    return described;
}

std::vector<ExploredGraph> NetworkState::exploredGraphs() const {
    std::vector<ExploredGraph> graphs;
    for (const Exploration& exploration : m_explorations) {
        graphs.push_back(exploredGraphOf(exploration));
        if (!m_exploredByUser) {
            graphs.back().remark.clear(); // the figure makes its own remark on the hubs, which follows the data
        }
    }
    return graphs;
}

std::optional<double> NetworkState::firstThreshold() const {
    if (!m_networks.empty()) {
        return m_networks[0]->graph.threshold;
    }
    return m_pairs.empty() ? std::nullopt : m_options.rule.quickThreshold(*m_pairs[0]);
}

QString NetworkState::status() const {
    if (m_selection.shownSpaces().empty()) {
        return m_workspace.nextStep();
    }
    return m_failure.isEmpty() ? tr("Measuring all pairs of rows…") : tr("%1\nClick here to try again.").arg(m_failure);
}

void NetworkState::require() {
    if (m_selection.shownSpaces().empty() || !m_failure.isEmpty() || !m_networks.empty() || m_sampling.running() ||
        m_analysing.running()) {
        return;
    }
    if (m_pairs.empty()) {
        sample();
    } else {
        analyse();
    }
}

void NetworkState::retry() {
    if (!m_failure.isEmpty()) {
        forgetGraphs();
    }
}

void NetworkState::stopped(const QString& error) {
    m_failure = error.isEmpty() ? tr("The network was cancelled.") : error;
    Q_EMIT changed();
}

void NetworkState::sample() {
    const auto work = [this, spaces = firstTwo(m_selection.shownSpaces()),
                       pipeline = m_workspace.pipeline()](const Progress& progress) {
        pipeline->cache().setWorkingSet(spaces.size());
        std::vector<std::shared_ptr<const PairSample>> all;
        for (const Space& space : spaces) {
            progress.begin("Embedding " + plainName(space.recipe));
            all.push_back(pipeline->pairs(space.recipe, progress.nth(all.size(), spaces.size())));
        }
        return [this, all] {
            m_pairs = all;
            forgetGraphs();
        };
    };
    m_sampling.start(tr("Network"), work, std::bind_front(&NetworkState::stopped, this));
}

void NetworkState::analyse() {
    const auto work = [this, spaces = firstTwo(m_selection.shownSpaces()), options = m_options,
                       dimensions = m_dimensions, pipeline = m_workspace.pipeline()](const Progress& progress) {
        const Networks networks = cachedNetworks(*pipeline, spaces, options, progress);
        return [this, networks, explorations = exploreHubs(*pipeline, networks, dimensions, progress)] {
            m_networks = networks;
            m_explorations = explorations;
            Q_EMIT changed();
            if (explorations[0].dimensions != m_dimensions) {
                setDimensions(m_dimensions);
            }
        };
    };
    m_analysing.start(tr("Network"), work, std::bind_front(&NetworkState::stopped, this));
}

void NetworkState::explore(const Change& change) {
    if (m_explorations.empty()) {
        return;
    }
    m_exploring.start(tr("Explore the network"), [this, change, before = m_explorations, dimensions = m_dimensions,
                                                  pipeline = m_workspace.pipeline()](const Progress& progress) {
        std::vector<Exploration> after = before;
        for (Exploration& exploration : after) {
            if (exploration.dimensions != dimensions) {
                exploration.setDimensions(dimensions);
            }
            if (change) {
                change(exploration, pipeline->vectors(exploration.network->space.recipe, progress.silent())->points,
                       progress);
            }
        }
        return [this, after] {
            m_explorations = after;
            m_exploredByUser = true;
            Q_EMIT explored();
        };
    });
}

void NetworkState::setDimensions(int dimensions) {
    m_dimensions = dimensions;
    explore({});
}

} // namespace phrasescope
