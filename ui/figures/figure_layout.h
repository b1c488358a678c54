#pragma once

#include "ui/figures/figure.h"

#include <QTransform>

namespace phrasescope {

/// The height of a line of a figure's ordinary text.
constexpr double kLineHeight = 17;

struct PanelLayout {
    QRectF frame;        ///< all of the panel
    QRectF plot;         ///< inside its axes
    QTransform toFigure; ///< from data coordinates
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;
};

/// Where everything in a figure goes at one size. The painter draws by it, and views find what was clicked by it.
struct FigureLayout {
    std::vector<PanelLayout> panels;
    std::vector<QRectF> legend; ///< for the first entries; those that do not fit are counted in `overflow`
    QRectF overflow;
    QRectF note;
};

FigureLayout layOutFigure(const Figure& figure, QSizeF size);

/// The plot's extent in data coordinates.
QRectF dataRect(const PanelLayout& layout);

/// The rectangle of a bar.
QRectF barRect(const Series& series, const Datum& datum, const PanelLayout& layout);

} // namespace phrasescope
