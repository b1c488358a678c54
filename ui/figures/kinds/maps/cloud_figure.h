#pragma once

#include "ui/figures/kinds/maps/map_figure.h"

namespace phrasescope {

/// A space on three principal components. It is the data of a `cloud` drawing.
struct Cloud3d {
    Map map;                   ///< the first two components
    std::vector<float> depths; ///< the third component, in the order of the map's points
    double radius = 1;         ///< of a sphere that holds all but a few outliers
    std::array<QString, 3> axisNames{};
    std::shared_ptr<const Colouring> colouring{};
};

/// The direction from which a 3-D cloud is seen: the unit vectors that point right and up on the screen.
using Rotation = std::array<std::array<double, 3>, 2>;

constexpr Rotation kDefaultRotation{{{0.906308, 0, -0.422618}, {-0.109382, 0.965926, -0.234570}}};

/// The rotation after a drag across and down by these angles, in radians.
Rotation turned(const Rotation& rotation, QPointF angles);

/// Sets the `rotation` option, which can change without loading the figure again.
void setRotation(FigureDescription& description, const Rotation& rotation);

} // namespace phrasescope
