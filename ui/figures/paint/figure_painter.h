#pragma once

#include "ui/figures/paint/figure_layout.h"

namespace phrasescope {

struct PaintOptions {
    Theme theme = Theme::light();
    /// A map with more points than this is drawn as an image, under vector text.
    std::size_t mostVectorPoints = 0;
    /// The resolution of a map's image, in pixels to a logical pixel.
    double imageScale = 1;
    /// Draw a map's image without smoothing or blending, so that it compresses well.
    bool flat = false;
    /// If false, what can only be an image is left out, such as the glow of a map.
    bool images = true;
};

/// Paints the whole figure, except for its background.
void paintFigure(QPainter& painter, const Figure& figure, const FigureLayout& layout, const PaintOptions& options);

/// Paints one panel of a figure.
void paintPanel(QPainter& painter, const Panel& panel, const PanelLayout& layout, const PaintOptions& options);

} // namespace phrasescope
