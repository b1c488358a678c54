#pragma once

#include "ui/figures/figure_painter.h"

namespace phrasescope {

/// The markers of a map: as vectors, or as one image if the options say that there are too many.
void paintPoints(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout, const PaintOptions& options);

/// The place in the cloud of the visible point nearest to `at`, if one is within a few pixels.
std::optional<std::size_t> pointAt(const ScatterPlot& scatter, const PanelLayout& layout, QPointF at);

} // namespace phrasescope
