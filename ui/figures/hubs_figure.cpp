#include "ui/figures/hubs_figure.h"

#include "ui/figures/captions.h"
#include "ui/figures/network_figures.h"

namespace phrasescope {
namespace {

QString describeSize(const GraphSize& size) {
    return QString("density %1, %2 vertices, %3 edges")
        .arg(formatPercent(size.density()), formatCount(size.vertices), formatCount(size.edges));
}

} // namespace

Figure hubsFigure(const std::vector<Exploration>& explorations, const LabelPalette& palette) {
    Networks networks;
    std::ranges::transform(explorations, std::back_inserter(networks), &Exploration::network);
    Figure figure = networkPanels(networks);
    std::vector<std::vector<int>> labels;
    for (const Exploration& exploration : explorations) {
        const Network& network = *exploration.network;
        const Neighbourhood& shown = exploration.neighbourhood;
        Panel& panel = figure.panels[labels.size()];
        GraphPlot graph{.edges = {shown.edges.begin(), shown.edges.end()},
                        .path = shown.path,
                        .solid = exploration.dimensions == 3};
        labels.emplace_back();
        for (const auto& [row, hub] : shown.vertices) {
            const LabelPalette::Entry& entry = palette[labels.back().emplace_back(network.rowSet.labels[row])];
            const bool piled = hub && network.twins[row] > 1;
            graph.vertices.push_back(
                {exploration.positions[graph.vertices.size()], network.rowSet.rows[row], entry.style,
                 entry.shortName + (piled ? " ×" + formatCount(network.twins[row]) : ""), hub, piled});
        }
        panel.details << "Whole: " + describeSize(network.graph.size()) << "Shown: " + describeSize(shown.size());
        if (!exploration.remark.empty()) {
            panel.details << QString::fromStdString(exploration.remark);
        }
        if (!graph.vertices.empty()) {
            panel.plot = std::move(graph);
        }
    }
    figure.legend = labelLegend(palette, {labels.begin(), labels.end()});
    return figure;
}

} // namespace phrasescope
