#include "ui/figures/paint/region_names.h"

#include "ui/figures/paint/label_placement.h"
#include "ui/figures/paint/typesetting.h"

#include <QCache>
#include <QPainter>
#include <QPainterPath>

#include <QPaintEngine>
#include <map>

namespace phrasescope {
namespace {

constexpr double kHalo = 3;

/// A name as it is set.
struct SetName {
    QFont font;
    QStringList lines;
    QSizeF size;
};

/// The type is larger if the map has few `names`.
/// Names are set again for each frame while a map is panned, so those of the screen are kept.
SetName setName(const ScatterPlot::Name& name, const PanelLayout& layout, std::size_t names) {
    const bool small = (layout.printed || layout.plot.width() < 600) && names > 30;
    const int pixels =
        static_cast<int>(std::lround((small ? 9.6 : 11) + (small || layout.printed ? 3 : 4.2) * name.weight));
    const QFont font = figureFont(pixels, name.weight > 0.55);
    thread_local QCache<QString, std::pair<QStringList, QSizeF>> known(4096);
    const QString key = font.key() + name.text;
    if (const auto* set = known.object(key); set != nullptr && Typesetting::current() == nullptr) {
        return {font, set->first, set->second};
    }
    // Lines of even length, and as few as the widest allows.
    const double widest = 10.5 * pixels;
    const double length = textWidth(name.text, font);
    const double width = length <= widest ? widest : std::min(widest, 1.25 * length / std::ceil(length / widest));
    QStringList lines = wrapLines(name.text, font, std::max(width, 8.0 * pixels), 3);
    std::ranges::transform(lines, lines.begin(), [&](const QString& line) { return fitted(line, font, 1.5 * widest); });
    const QSizeF size(widestOf(lines, font) + kHalo, (pixels + 1.5) * static_cast<double>(lines.size()) + 1);
    known.insert(key, new std::pair(lines, size));
    return {font, lines, size};
}

/// The lowest level whose names would not mostly be left out for lack of room.
int levelToShow(const ScatterPlot& scatter, const PanelLayout& layout) {
    constexpr double kRoomOfAName = 3500;
    std::map<int, int> counts;
    for (const ScatterPlot::Name& name : scatter.names) {
        if (name.level) {
            ++counts[*name.level];
        }
    }
    const QSizeF whole = layout.toFigure.mapRect(scatter.cloud->bounds).size();
    const auto fitting = std::ranges::find_if(
        counts, [&](const auto& count) { return count.second * kRoomOfAName <= whole.width() * whole.height(); });
    if (fitting != counts.end()) {
        return fitting->first;
    }
    return counts.empty() ? 0 : counts.rbegin()->first;
}

class NamePlacer {
public:
    NamePlacer(const PanelLayout& layout, const std::vector<const ScatterPlot::Name*>& names) : m_layout(layout) {
        for (const ScatterPlot::Name* name : names) {
            m_centres.emplace_back(layout.toFigure.map(name->at), name);
        }
    }

    /// A name lies across a large region, and beside a small one that it would hide. It covers the centre of another
    /// region only if it also covers its own.
    void place(const ScatterPlot::Name& name, std::size_t names) {
        const QSizeF size = setName(name, m_layout, names).size;
        const double reach = name.reach * -m_layout.toFigure.m22();
        const double gap = std::clamp(reach + 2, 3.0, 6.0);
        const double up = size.height() / 2 + gap;
        const double aside = size.width() / 2 + gap;
        const double askew = 0.35 * size.width();
        std::vector<QPointF> offsets{{0, -up},     {0, up},       {aside, 0},  {-aside, 0},
                                     {askew, -up}, {-askew, -up}, {askew, up}, {-askew, up}};
        offsets.insert(reach > size.height() ? offsets.begin() : offsets.end(), {QPointF(), {askew, 0}, {-askew, 0}});
        std::vector<QPointF> points{name.at};
        points.insert(points.end(), name.elsewhere.begin(), name.elsewhere.end());
        for (const QPointF point : points) {
            const QPointF at = m_layout.toFigure.map(point);
            for (const QPointF offset : offsets) {
                const QRectF box(at + offset - QPointF(size.width(), size.height()) / 2, size);
                if (m_layout.plot.contains(at) && isFree(box) && (offset.isNull() || !coversOthers(box, name))) {
                    placed.push_back({&name, box});
                    return;
                }
            }
        }
    }

    std::vector<PlacedName> placed;

private:
    bool isFree(const QRectF& box) const {
        const QRectF spaced = box.adjusted(-3, 0, 3, 0);
        return m_layout.plot.contains(box) &&
               std::ranges::none_of(placed, [&](const PlacedName& other) { return other.box.intersects(spaced); });
    }

    bool coversOthers(const QRectF& box, const ScatterPlot::Name& name) const {
        return std::ranges::any_of(
            m_centres, [&](const auto& centre) { return centre.second != &name && box.contains(centre.first); });
    }

    const PanelLayout& m_layout;
    std::vector<std::pair<QPointF, const ScatterPlot::Name*>> m_centres;
};

/// The names with at least a fifth as many selected rows as the name that has most. With no selection, all.
std::set<const ScatterPlot::Name*> litNames(const ScatterPlot& scatter,
                                            const std::vector<const ScatterPlot::Name*>& names) {
    constexpr std::size_t kMostCounted = 200; // a sample of a region's rows is enough
    std::vector<std::size_t> counts;
    for (const ScatterPlot::Name* name : names) {
        const std::size_t step = name->rows && scatter.selected ? name->rows->size() / kMostCounted + 1 : 0;
        counts.push_back(step == 0 ? 1 : 0);
        for (std::size_t i = 0; step > 0 && i < name->rows->size(); i += step) {
            counts.back() += hasRow(scatter.selected, (*name->rows)[i]) ? step : 0;
        }
    }
    std::set<const ScatterPlot::Name*> lit;
    const std::size_t most = counts.empty() ? 0 : std::ranges::max(counts);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (counts[i] > 0 && 5 * counts[i] >= most) {
            lit.insert(names[i]);
        }
    }
    return lit;
}

void strokeHaloText(QPainter& painter, const QRectF& box, const QStringList& lines, const QFont& font,
                    const QColor& colour, const Theme& theme, double width = kHalo) {
    const QFontMetricsF metrics(font);
    const double height = box.height() / static_cast<double>(std::max<qsizetype>(1, lines.size()));
    const auto startOf = [&](qsizetype line) {
        return QPointF(box.center().x() - textWidth(lines[line], font) / 2,
                       box.top() + height * (static_cast<double>(line) + 0.5) +
                           (metrics.ascent() - metrics.descent()) / 2);
    };
    QPainterPath outline;
    for (qsizetype line = 0; line < lines.size(); ++line) {
        outline.addText(startOf(line), font, lines[line]);
    }
    QColor halo = theme.background;
    // In a PDF, a translucent stroke would be written as its far longer outline.
    halo.setAlphaF(painter.paintEngine()->type() == QPaintEngine::Pdf ? 1 : 0.85F);
    painter.strokePath(outline, QPen(halo, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setFont(font);
    painter.setPen(colour);
    for (qsizetype line = 0; line < lines.size(); ++line) {
        painter.drawText(startOf(line), lines[line]);
    }
}

/// Stroking a halo is slow, so the screen gets each name from an image that is kept.
void paintFromImage(QPainter& painter, const QRectF& box, const SetName& set, const QColor& colour,
                    const PaintOptions& options) {
    thread_local QCache<QString, QImage> known(2048);
    const double scale = options.imageScale;
    const QString key = QString::asprintf("%x %d %g ", colour.rgb(), options.theme.dark ? 1 : 0, scale) +
                        set.font.key() + set.lines.join('\n');
    if (!known.contains(key)) {
        auto* image =
            new QImage(((box.size() + QSizeF(2, 2) * kHalo) * scale).toSize(), QImage::Format_ARGB32_Premultiplied);
        image->setDevicePixelRatio(scale);
        image->fill(Qt::transparent);
        QPainter own(image);
        own.setRenderHint(QPainter::Antialiasing);
        strokeHaloText(own, {QPointF(kHalo, kHalo), box.size()}, set.lines, set.font, colour, options.theme);
        own.end();
        known.insert(key, image);
    }
    painter.drawImage(QPointF(((box.topLeft() - QPointF(kHalo, kHalo)) * scale).toPoint()) / scale, *known.object(key));
}

} // namespace

QColor colourOfName(const ScatterPlot::Name& name, bool dimmed, const ScatterPlot& scatter, const Theme& theme) {
    if (dimmed) {
        return blend(theme.frame, theme.muted, 0.3);
    }
    return name.label == kUnlabelled
               ? theme.text
               : blend(theme.legible((*scatter.palette)[name.label].style.colour), theme.text, 0.3);
}

std::vector<PlacedName> placeRegionNames(const ScatterPlot& scatter, const PanelLayout& layout) {
    const int level = levelToShow(scatter, layout);
    std::vector<const ScatterPlot::Name*> names;
    for (const ScatterPlot::Name& name : scatter.names) {
        const auto inSight = [&](QPointF point) { return layout.plot.contains(layout.toFigure.map(point)); };
        if (name.weight > 0 && name.level.value_or(level) == level &&
            (inSight(name.at) || std::ranges::any_of(name.elsewhere, inSight))) {
            names.push_back(&name);
        }
    }
    NamePlacer placer(layout, names);
    const std::set<const ScatterPlot::Name*> lit = litNames(scatter, names);
    std::ranges::stable_partition(names, [&](const ScatterPlot::Name* name) { return lit.contains(name); });
    for (const ScatterPlot::Name* name : scatter.places.empty() ? std::span(names).first(0) : std::span(names)) {
        const QSizeF size = setName(*name, layout, scatter.names.size()).size;
        if (const auto box = chosenBox(scatter.places, name->text, size, layout.plot)) {
            placer.placed.push_back({name, *box});
        }
    }
    for (const ScatterPlot::Name* name : names) {
        if (!scatter.places.contains(name->text)) {
            placer.place(*name, scatter.names.size());
        }
    }
    // The name of a label that is lifted alone is not left out. It then lies over others, which are dimmed.
    for (const ScatterPlot::Name* name : names) {
        if (scatter.lifted == std::set{name->label} &&
            std::ranges::count(placer.placed, name, &PlacedName::name) == 0) {
            NamePlacer alone(layout, {});
            alone.place(*name, scatter.names.size());
            std::ranges::copy(alone.placed, std::back_inserter(placer.placed));
        }
    }
    for (PlacedName& placed : placer.placed) {
        placed.dimmed = !lit.contains(placed.name) || !scatter.isLifted(placed.name->label);
    }
    return placer.placed;
}

void paintRegionNames(QPainter& painter, const ScatterPlot& scatter, const PanelLayout& layout,
                      const PaintOptions& options) {
    const std::vector<PlacedName> placed = placeRegionNames(scatter, layout);
    for (const auto& [name, box, dimmed] : placed) {
        const QPointF home = layout.toFigure.map(name->at);
        const QLineF leader(home, nearestIn(box, home));
        if (scatter.places.contains(name->text) && leader.length() > 10 && layout.plot.contains(home)) {
            painter.setPen(QPen(options.theme.text, 0.6));
            painter.drawLine(leader);
            drawMarker(painter, home, 1.4, 0, options.theme.text);
        }
    }
    for (const auto& [name, box, dimmed] : placed) {
        const SetName set = setName(*name, layout, scatter.names.size());
        const QColor colour = colourOfName(*name, dimmed, scatter, options.theme);
        // Small print has to stand out from points of its own colour.
        paintHaloText(painter, box, set.lines, set.font,
                      layout.printed && !dimmed ? blend(colour, options.theme.text, 0.5) : colour, options);
    }
}

const ScatterPlot::Name* nameAt(const ScatterPlot& scatter, const PanelLayout& layout, QPointF point) {
    const std::vector<PlacedName> placed = placeRegionNames(scatter, layout);
    const auto found = std::ranges::find_if(placed, [&](const PlacedName& own) { return own.box.contains(point); });
    return found == placed.end() ? nullptr : found->name;
}

void paintHaloText(QPainter& painter, const QRectF& box, const QStringList& lines, const QFont& font,
                   const QColor& colour, const PaintOptions& options) {
    if (options.flat) {
        strokeHaloText(painter, box, lines, font, colour, options.theme, 1.4 * kHalo);
    } else {
        paintFromImage(painter, box, {font, lines, box.size()}, colour, options);
    }
}

} // namespace phrasescope
