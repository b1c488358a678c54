#include "ui/figures/paint/density_layer.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>
#include <numbers>
#include <numeric>

namespace phrasescope {
namespace {

/// The points in square cells over a plot. The cells are fixed to the map, so that they move with it as it is panned.
/// `Channels` is 1 for the number of points in a square pixel, and 4 for that and the same weighted by red, green and
/// blue.
template <int Channels>
class DensityGrid {
public:
    /// `margin` is the number of cells beyond the plot on each side.
    DensityGrid(const PanelLayout& layout, double cell, int margin)
        : m_cell(cell), m_width(static_cast<int>(layout.plot.width() / cell) + 2 + 2 * margin),
          m_height(static_cast<int>(layout.plot.height() / cell) + 2 + 2 * margin),
          m_values(static_cast<std::size_t>(m_width) * m_height * Channels) {
        const auto start = [&](double edge, double origin) {
            return origin + cell * (std::floor((edge - origin) / cell) - margin);
        };
        m_corner = {start(layout.plot.left(), layout.toFigure.dx()), start(layout.plot.top(), layout.toFigure.dy())};
    }

    /// Counts an even sample of at most `most` points.
    void count(const ScatterPlot& scatter, const PanelLayout& layout, std::size_t most, const Theme& theme) {
        const PointCloud& cloud = *scatter.cloud;
        const std::size_t step = cloud.x.size() / most + 1;
        const auto weight = static_cast<float>(static_cast<double>(step) / (m_cell * m_cell));
        std::vector<std::array<float, 4>> weights;
        for (int label = kUnlabelled; label + 1 < std::ssize(scatter.palette->order()); ++label) {
            const QColor ink = theme.ink((*scatter.palette)[label].style.colour);
            const float own = scatter.hidden.contains(label) || !scatter.isLifted(label) ? 0 : weight;
            weights.push_back({own, own * ink.redF(), own * ink.greenF(), own * ink.blueF()});
        }
        const QTransform to = layout.toFigure * QTransform::fromTranslate(-m_corner.x(), -m_corner.y()) *
                              QTransform::fromScale(1 / m_cell, 1 / m_cell);
        const std::array map{to.m11(), to.dx(), to.m22(), to.dy()};
        for (std::size_t i = 0; i < cloud.x.size(); i += step) {
            const double x = cloud.x[i] * map[0] + map[1];
            const double y = cloud.y[i] * map[2] + map[3];
            if (x >= 0 && y >= 0 && x < m_width && y < m_height && scatter.isSelected(i)) {
                float* cell = &m_values[(static_cast<std::size_t>(y) * m_width + static_cast<int>(x)) * Channels];
                for (int channel = 0; channel < Channels; ++channel) {
                    cell[channel] += weights[cloud.labels[i] + 1][channel];
                }
            }
        }
    }

    /// Each pass adds half a square cell to the variance of the blur. The ends of the lines, where it runs on into the
    /// next line, lie in the margin.
    void blur(int passes) {
        std::vector<float> next(m_values.size());
        for (int pass = 0; pass < passes; ++pass) {
            for (const std::size_t apart : {Channels, Channels * m_width}) {
                for (std::size_t i = apart; i + apart < m_values.size(); ++i) {
                    next[i] = 0.5F * m_values[i] + 0.25F * (m_values[i - apart] + m_values[i + apart]);
                }
                m_values.swap(next);
            }
        }
    }

    const std::vector<float>& values() const { return m_values; }

    /// `colourOf` gives a premultiplied colour for a cell's channels.
    void paint(QPainter& painter, const QRectF& plot, const auto& colourOf) const {
        QImage image(m_width, m_height, QImage::Format_ARGB32_Premultiplied);
        auto* pixels = reinterpret_cast<QRgb*>(image.bits());
        for (std::size_t cell = 0; cell < m_values.size() / Channels; ++cell) {
            pixels[cell] = colourOf(&m_values[cell * Channels]);
        }
        const QRectF target(m_corner, QSizeF(image.size()) * m_cell);
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        if (painter.paintEngine()->type() == QPaintEngine::Raster) {
            painter.setClipRect(plot, Qt::IntersectClip);
            painter.drawImage(target, image);
        } else { // a reader of the file may neither smooth the image nor clip it
            const double pixel = std::max(1.0, m_cell / 3);
            const QImage smooth =
                image.scaled((target.size() / pixel).toSize(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
            painter.drawImage(plot,
                              smooth.copy(QRectF((plot.topLeft() - m_corner) / pixel, plot.size() / pixel).toRect()));
        }
        painter.restore();
    }

private:
    double m_cell;
    int m_width;
    int m_height;
    std::vector<float> m_values;
    QPointF m_corner;
};

QRgb premultiplied(float red, float green, float blue, float alpha) {
    const auto byte = [alpha](float share) { return static_cast<int>(255 * share * alpha); };
    return qRgba(byte(red), byte(green), byte(blue), byte(1));
}

} // namespace

void paintGlow(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout, const Theme& theme) {
    constexpr int kPasses = 6;
    const QSizeF whole = layout.toFigure.mapRect(scatter.cloud->bounds).size();
    const double area = std::max(1.0, whole.width() * whole.height());
    const double cell = std::clamp(std::sqrt(area) / 125, 2.0, 12.0);
    DensityGrid<4> grid(layout, cell, kPasses);
    grid.count(scatter, layout, 20'000, theme);
    grid.blur(kPasses);
    // The glow is at half its strength at three times the mean density, but never for fewer than four points. It is
    // stronger around a label that is lifted.
    const auto coloured =
        static_cast<double>(scatter.lifted.empty() ? scatter.cloud->x.size() : scatter.cloud->x.size() / 16);
    const auto half = static_cast<float>(std::max(3 * coloured / area, 4 / (std::numbers::pi * kPasses * cell * cell)));
    const float strength = theme.dark ? 0.5F : 0.42F;
    grid.paint(painter, layout.plot, [&](const float* sums) {
        return sums[0] < half / 200 ? 0
                                    : premultiplied(sums[1] / sums[0], sums[2] / sums[0], sums[3] / sums[0],
                                                    strength * sums[0] / (sums[0] + half));
    });
}

void paintShade(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout, double radius,
                const Theme& theme) {
    constexpr std::size_t kFewestPoints = 10'000;
    if (scatter.cloud->x.size() < kFewestPoints) {
        return;
    }
    DensityGrid<1> grid(layout, 4, 2);
    grid.count(scatter, layout, 120'000, theme);
    grid.blur(2);
    const auto onset = static_cast<float>(2 / (std::numbers::pi * radius * radius)); // two markers deep
    const float deepest = std::ranges::max(grid.values()) / onset;
    const double mean =
        std::reduce(grid.values().begin(), grid.values().end(), 0.0) / static_cast<double>(grid.values().size());
    if (deepest <= 1 || deepest * onset < 2 * mean) { // no part is crowded, or all are alike
        return;
    }
    const float range = std::log(std::max(deepest, 12.0F));
    const std::array ink{theme.text.redF(), theme.text.greenF(), theme.text.blueF()};
    grid.paint(painter, layout.plot, [&](const float* density) {
        return *density <= onset ? 0 : premultiplied(ink[0], ink[1], ink[2], 0.7F * std::log(*density / onset) / range);
    });
}

} // namespace phrasescope
