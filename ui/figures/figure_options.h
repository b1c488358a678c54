#pragma once

#include "core/inspect/map_layout.h"
#include "core/scoring/network.h"
#include "ui/figures/figure_kind.h"

// The options that several kinds of figure share: for each, its declaration and the functions that read and set it.
namespace phrasescope {

/// Declares an option that takes any text.
OptionSpec freeTextOption(std::string name, const std::string& value, std::string help);
/// Declares an integer option whose default the kind works out from the data. `help` should say what that is.
OptionSpec optionalIntegerOption(std::string name, int minimum, int maximum, std::string help);
/// The value of such an option, or 0 if it is not given.
int optionalInteger(const Options& options, std::string_view name);

/// `score`, whose value is the name of a ScoreSpec.
OptionSpec scoreOption(const std::string& defaultScore);

/// `k`, a number of clusters.
OptionSpec clusterCountOption();
/// The value of `k`, or 0 for the study's own number.
int clusterCountOf(const Options& options);
void setClusterCount(FigureDescription& description, int k);

/// `focus`, which says which of several spaces the colours and clusters come from.
OptionSpec focusOption();
/// The index of that space in `input.spaces`.
std::size_t focusIndexOf(const FigureInput& input);

/// `layout`, the projection of a map.
OptionSpec layoutOption();
MapLayout layoutOf(const Options& options);

constexpr int kMostTopicLevels = 32;

/// The layout of a map and what is drawn over its points.
struct MapOptions {
    MapLayout layout{};
    bool names = false; ///< write the clusters' names
    bool contours = false;
    bool grid = false;        ///< draw the spatial histogram's cells, if the layout is the one that it scores
    bool topics = false;      ///< write the topics' names
    bool colourNames = false; ///< write the name of each label, or of whatever else the colours stand for
    bool multiples = false;   ///< give each colour of the space in focus a panel

    int topicLevel = 0; ///< the finest level of topics that is named

    bool operator==(const MapOptions&) const = default;
};

/// Sets `layout`, `names`, `contours`, `grid`, `topics`, `level` and `colour-names`.
void setMapOptions(FigureDescription& description, const MapOptions& options);

/// `threshold`, `quantile` and `memory`, which say how a similarity graph is built.
std::vector<OptionSpec> networkOptionSpecs();
NetworkOptions networkOptionsOf(const Options& options);
void setNetworkOptions(FigureDescription& description, const NetworkOptions& options);

} // namespace phrasescope
