#include "ui/figures/hubs_figure.h"

#include "ui/figures/captions.h"

namespace phrasescope {
namespace {

QString describeThreshold(const Network& network) {
    const QString text = "threshold " + QString::number(network.graph.threshold, 'g', 4);
    switch (network.rule.kind) {
    case ThresholdRule::Kind::Quantile:
        return text + QString(" (%1 quantile)").arg(formatPercent(network.rule.value));
    case ThresholdRule::Kind::SameLabelMean:
        return text + " (same-label mean)";
    default:
        return text;
    }
}

QString describeSize(const GraphSize& size) {
    return QString("density %1, %2 vertices, %3 edges")
        .arg(formatPercent(size.density()), formatCount(size.vertices), formatCount(size.edges));
}

} // namespace

Figure hubsFigure(const std::vector<Space>& spaces, const std::vector<Network>& networks, const LabelPalette& palette) {
    const Captions captions(spaces);
    Figure figure{.note = captions.note()};
    std::vector<std::vector<int>> labels;
    for (const Network& network : networks) {
        GraphPlot graph{{}, network.neighbourhood.edges};
        labels.emplace_back();
        for (const auto& [row, hub] : network.neighbourhood.vertices) {
            const LabelPalette::Entry& entry = palette[network.rowSet.labels[row]];
            graph.vertices.push_back({network.positions[graph.vertices.size()], network.rowSet.rows[row], entry.style,
                                      entry.shortName, hub});
            labels.back().push_back(network.rowSet.labels[row]);
        }
        Panel panel{captions.title(spaces[figure.panels.size()]),
                    {"Shown: " + describeSize(network.neighbourhood.size()),
                     "Whole: " + describeSize(network.graph.size()), describeThreshold(network)}};
        if (graph.vertices.empty()) {
            panel.plot = Message{"No two rows are this close. Raise the threshold."};
        } else {
            panel.plot = std::move(graph);
        }
        figure.panels.push_back(std::move(panel));
    }
    figure.legend = labelLegend(palette, {labels.begin(), labels.end()});
    return figure;
}

} // namespace phrasescope
