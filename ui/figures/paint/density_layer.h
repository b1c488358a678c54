#pragma once

#include "ui/figures/paint/figure_layout.h"

// Two soft images that show where a map's points are dense. Both count only points that are shown in colour.

namespace phrasescope {

/// Paints a glow in the colours of the points, to lie under them.
void paintGlow(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout, const Theme& theme);

/// Paints a shade over markers of this radius. It begins where they hide each other, and deepens with their number.
void paintShade(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout, double radius,
                const Theme& theme);

} // namespace phrasescope
