#pragma once

#include "core/store/view_store.h"
#include "ui/figures/colouring.h"
#include "ui/figures/figure_options.h"

namespace phrasescope {

/// How the window shows a dataset's maps, as the project's view settings keep it. Reports read it too.
struct MapSettings {
    static constexpr std::string_view kColumn = "column ";

    MapOptions options{};
    std::string colour{}; ///< empty for the labels, a measure's name, or kColumn followed by a column's name

    /// UMAP, coloured and named by label if the dataset came with labels, and otherwise by topic. A few labels leave
    /// room for the topics' names too.
    static MapSettings namedMap(const DatasetInfo& dataset);
    /// Reads view settings. If they have no layout, a dataset with topics gets the named map, and any other PCA.
    static MapSettings read(const ViewSettings& settings, const DatasetInfo& dataset, bool hasTopics);
};

/// The view settings that hold these options. An empty value stands for no setting.
ViewSettings settingsOf(const MapOptions& options);

/// Reads MapSettings::colour.
ColourChoice colourChoiceOfSetting(const std::string& colour);

} // namespace phrasescope
