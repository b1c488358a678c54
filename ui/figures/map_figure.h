#pragma once

#include "core/study/space.h"
#include "ui/figures/colouring.h"
#include "ui/figures/figure.h"

namespace phrasescope {

/// A space, ready to be drawn as a map.
struct Map {
    Space space;
    std::shared_ptr<const PointCloud> cloud;
    std::array<double, 2> explained{};
};

/// Shuffles the points, with rarer labels a little nearer the top, so that no label buries the others.
PointCloud makeCloud(const RowSet& rowSet, const Projection& projection);

/// Throws Error if the space is not usable.
Map loadMap(const Project& project, const Space& space, const Colouring& colouring = {});

/// The paper's Figure 1: the maps side by side.
Figure mapFigure(const std::vector<Map>& maps, const Colouring& colouring, const std::set<int>& hidden = {});

} // namespace phrasescope
