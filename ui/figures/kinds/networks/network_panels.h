#pragma once

#include "ui/figures/figure_options.h"

// What the figures of networks share. Each has a panel for every space, on the same scales, so that they can be
// compared.
namespace phrasescope {

/// The networks of these spaces, through the pipeline's cache, so that the window's tables and figures share them.
Networks cachedNetworks(Pipeline& pipeline, const std::vector<Space>& spaces, const NetworkOptions& options,
                        const Progress& progress);
/// The networks of a figure's spaces, under its options.
Networks networksOf(const FigureInput& input);

/// Captions vertices with their labels, or with their texts if `texts` is set or the dataset has no labels.
class VertexCaptions {
public:
    /// The texts are those that `space` embeds. `alwaysTexts` stands for the option.
    VertexCaptions(const FigureInput& input, const Space& space, bool alwaysTexts = false);
    bool areTexts() const { return !m_palette; }
    static OptionSpec option();
    QString of(int row, int label) const;

private:
    std::shared_ptr<const Dataset> m_dataset;
    Extraction m_extraction;
    std::shared_ptr<const LabelPalette> m_palette; ///< null for texts
};

/// The record of a kind that shows networks: it takes the threshold options, and shows GEM's spaces by default.
FigureKind networkKind(std::string name, std::string help, Drawing (*draw)(const FigureInput&));

/// A panel for each network, with its title and threshold. Its plot is the message that there is no edge.
Figure networkPanels(const FigureInput& input, const Networks& networks);

/// Calls `networkPanels`, and gives each network that has an edge a chart of the series that `fill` returns.
Figure networkCharts(const FigureInput& input, const Networks& networks,
                     const std::function<std::vector<Series>(const Network&, Panel&)>& fill);

} // namespace phrasescope
