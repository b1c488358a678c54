#include "ui/figures/point_layer.h"

#include <QPainter>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace phrasescope {
namespace {

/// Smaller in a crowd, and growing as the view closes in.
double markerRadius(const PointCloud& cloud, const PanelLayout& layout) {
    const QSizeF extent = layout.toFigure.mapRect(cloud.bounds).size().expandedTo(layout.plot.size() / 2);
    const double room = extent.width() * extent.height() / static_cast<double>(cloud.x.size() + 1);
    return std::clamp(1.3 * std::pow(room, 0.2), 1.5, 4.5);
}

QColor pointColour(const Style& style, const Theme& theme) {
    QColor colour = theme.ink(style.colour);
    colour.setAlphaF(0.85F);
    return colour;
}

/// Indexed by label + 1.
std::vector<char> visibleLabels(const ScatterPlot& scatter) {
    std::vector<char> visible(scatter.palette->order().size(), 1);
    for (const int label : scatter.hidden) {
        visible.at(label + 1) = 0;
    }
    return visible;
}

/// Draws `stamp` behind what is there. Both are premultiplied.
void stampUnder(QRgb* target, qsizetype stride, const QImage& stamp) {
    const int side = stamp.width();
    const auto* source = reinterpret_cast<const QRgb*>(stamp.constBits());
    for (int y = 0; y < side; ++y, target += stride, source += side) {
        for (int x = 0; x < side; ++x) {
            const QRgb clear = 256 - (target[x] >> 24U) - (target[x] >> 31U);
            target[x] += (((source[x] & 0xFF00FFU) * clear >> 8U) & 0xFF00FFU) |
                         (((source[x] >> 8U) & 0xFF00FFU) * clear & 0xFF00FF00U);
        }
    }
}

/// Works from the top point down, and stamps only the first point on each pixel: the cost is bounded by the image.
void paintAsImage(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout,
                  const PaintOptions& options) {
    const PointCloud& cloud = *scatter.cloud;
    const double scale = options.imageScale;
    const double radius = markerRadius(cloud, layout) * scale;
    std::vector<QImage> stamps;
    for (int label = kUnlabelled; label + 1 < std::ssize(scatter.palette->order()); ++label) {
        const Style& style = (*scatter.palette)[label].style;
        stamps.push_back(markerImage(radius, style.marker, pointColour(style, options.theme)));
    }
    const int half = stamps[0].width() / 2;
    const QRect pixels = QRectF(layout.plot.topLeft() * scale, layout.plot.size() * scale).toRect();
    const QSize centres = pixels.size() + QSize(2, 2) * half; // a point just outside still shows its edge
    QImage image(centres + QSize(2, 2) * half, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    auto* bits = reinterpret_cast<QRgb*>(image.bits());

    const QTransform to = layout.toFigure * QTransform(scale, 0, 0, scale, half - pixels.left(), half - pixels.top());
    const std::vector<char> visible = visibleLabels(scatter);
    std::vector<char> taken(static_cast<std::size_t>(centres.width()) * centres.height());
    for (std::size_t i = cloud.x.size(); i-- > 0;) {
        const double x = cloud.x[i] * to.m11() + to.dx();
        const double y = cloud.y[i] * to.m22() + to.dy();
        if (x < 0 || y < 0 || x >= centres.width() || y >= centres.height() || visible[cloud.labels[i] + 1] == 0) {
            continue;
        }
        const auto column = static_cast<qsizetype>(x);
        const auto row = static_cast<qsizetype>(y);
        if (std::exchange(taken[row * centres.width() + column], 1) == 0) {
            stampUnder(bits + row * image.width() + column, image.width(), stamps[cloud.labels[i] + 1]);
        }
    }
    painter.drawImage(QRectF(QPointF(pixels.topLeft()) / scale, QSizeF(pixels.size()) / scale), image,
                      QRect(QPoint(2, 2) * half, pixels.size()));
}

} // namespace

void paintPoints(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout,
                 const PaintOptions& options) {
    const PointCloud& cloud = *scatter.cloud;
    if (cloud.x.size() > options.mostVectorPoints) {
        paintAsImage(painter, scatter, layout, options);
        return;
    }
    const double radius = markerRadius(cloud, layout);
    for (std::size_t i = 0; i < cloud.x.size(); ++i) {
        const QPointF point = layout.toFigure.map(QPointF(cloud.x[i], cloud.y[i]));
        const Style& style = (*scatter.palette)[cloud.labels[i]].style;
        if (layout.plot.contains(point) && !scatter.hidden.contains(cloud.labels[i])) {
            drawMarker(painter, point, radius, style.marker, pointColour(style, options.theme));
        }
    }
}

std::optional<std::size_t> pointAt(const ScatterPlot& scatter, const PanelLayout& layout, QPointF at) {
    constexpr double kReach = 8;
    const PointCloud& cloud = *scatter.cloud;
    const QTransform& to = layout.toFigure;
    const std::vector<char> visible = visibleLabels(scatter);
    std::optional<std::size_t> nearest;
    double least = kReach * kReach;
    for (std::size_t i = 0; i < cloud.x.size(); ++i) {
        const double across = cloud.x[i] * to.m11() + to.dx() - at.x();
        const double up = cloud.y[i] * to.m22() + to.dy() - at.y();
        if (const double distance = across * across + up * up; distance <= least && visible[cloud.labels[i] + 1] != 0) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

} // namespace phrasescope
