#pragma once

#include "core/corpus/twins.h"
#include "core/scoring/score_specs.h"
#include "core/store/view_store.h"
#include "ui/figures/colouring.h"
#include "ui/figures/figure_options.h"

// The parts of a map, which the other scatter plots use too. The data of a `map` drawing is a std::vector<Map>.
namespace phrasescope {

/// One space's panel of a map.
struct Map {
    Space space;
    std::shared_ptr<const PointCloud> cloud;
    std::array<double, 2> explained{}; ///< each axis's share of the variance, in a PCA layout
    MapLayout layout{};
    std::vector<ScatterPlot::Name> names{};
    std::vector<QLineF> contours{};
    std::vector<QLineF> grid{};
    QString remark{};                                   ///< says that the layout is not final
    const ScoreSpec* score = &findScore("homogeneity"); ///< the one that its details give
};

/// Shuffles the points, with rarer labels a little nearer the top, so that no label buries the others.
PointCloud makeCloud(const RowSet& rowSet, const Projection& projection, const Twins* twins = nullptr);
/// Calls `makeCloud` with the colouring's values as the labels.
PointCloud colouredCloud(RowSet rowSet, const Projection& projection, const Colouring& colouring,
                         const Twins* twins = nullptr);

/// The position of each row of a space in a layout, through the pipeline's cache. While UMAP or t-SNE runs,
/// `onIteration` is called a few times a second.
Projection positionsOf(Pipeline& pipeline, const Space& space, const MapLayout& layout, const Progress& progress,
                       const std::function<void(const Projection&)>& onIteration = {});

/// The lines between the spatial histogram's cells.
std::vector<QLineF> histogramGrid(const Projection& positions, int bins);

/// The maps side by side, with their titles and one legend.
Figure mapFigure(const std::vector<Map>& maps, const Colouring& colouring);

} // namespace phrasescope
