#include "ui/figures/paint/panel_layout.h"

#include "ui/figures/paint/typesetting.h"

#include <QLocale>
#include <algorithm>
#include <cmath>

namespace phrasescope {
namespace {

constexpr double kPanelGap = 10;

std::vector<Tick> roundTicks(double low, double high, double wanted) {
    const double rough = (high - low) / std::max(2.0, wanted);
    if (!std::isfinite(rough) || rough <= 0) {
        return {};
    }
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    double step = 10 * decade;
    for (const double factor : {5, 2, 1}) {
        step = rough <= 1.4 * factor * decade ? factor * decade : step;
    }
    const double largest = std::max(std::abs(low), std::abs(high));
    double unit = 1;
    QString suffix;
    for (const auto& [size, letter] : {std::pair(1e3, "k"), {1e6, "M"}, {1e9, "G"}, {1e12, "T"}}) {
        if (largest >= 5 * size && step >= size / 10) {
            std::tie(unit, suffix) = std::pair(size, letter);
        }
    }
    const int decimals = std::max(0, static_cast<int>(-std::floor(std::log10(step / unit) + 1e-9)));
    std::vector<Tick> ticks;
    for (auto i = std::llround(std::ceil(low / step - 1e-9)); static_cast<double>(i) * step <= high + 1e-9 * step;
         ++i) {
        const double value = static_cast<double>(i) * step;
        ticks.push_back(
            {value, i == 0 ? "0" : (QString::number(value / unit, 'f', decimals) + suffix).replace('-', u'−')});
    }
    return ticks;
}

/// The axis's own ticks if it has any, and otherwise round ones, from `low` to `high`.
std::vector<Tick> ticksOf(const Axis& axis, double low, double high, double wanted) {
    std::vector<Tick> ticks = axis.ticks;
    if (ticks.empty() && !axis.logarithmic) {
        return roundTicks(low, high, wanted);
    }
    for (auto power = static_cast<int>(std::ceil(low - 1e-9)); axis.ticks.empty() && power <= high + 1e-9; ++power) {
        ticks.push_back(
            {1.0 * power, QLocale(QLocale::English).toString(std::pow(10, power), 'f', std::max(0, -power))});
    }
    std::erase_if(
        ticks, [&](const Tick& tick) { return axis.fixed && (tick.value < low - 1e-9 || tick.value > high + 1e-9); });
    return ticks;
}

/// The margins between a panel's frame and its plot.
struct Margins {
    double top = 0;
    double left = 0;
    double bottom = 0;
};

bool hasAxes(const Panel& panel) {
    return (std::holds_alternative<ScatterPlot>(panel.plot) || std::holds_alternative<ChartPlot>(panel.plot)) &&
           !(panel.x.hidden && panel.y.hidden);
}

QStringList titleLines(const Axis& axis, const QFont& font, double room) {
    return wrapLines(!axis.brief.isEmpty() && textWidth(axis.title, font) > room ? axis.brief : axis.title, font, room,
                     3);
}

/// The most lines that a name takes at this width, or 0 if one would be broken inside a word.
qsizetype linesOfNames(const std::vector<std::pair<double, QString>>& names, const QFont& font, double width) {
    qsizetype most = 0;
    for (const auto& [x, name] : names) {
        if (widestOf(QString(name).replace("-", "- ").split(' '), font) > width) {
            return 0;
        }
        most = std::max(most, wrapLines(name, font, width).size());
    }
    return most;
}

void slantNames(PanelLayout& layout, const Lettering& type) {
    std::vector<std::pair<double, QString>> names;
    for (const Tick& tick : layout.xTicks) {
        if (tick.isName()) {
            names.emplace_back(layout.toFigure.map(QPointF(tick.value, 0)).x(), tick.text);
        }
    }
    std::ranges::sort(names);
    bool overlap = false;
    bool fitsAslant = true;
    double pitch = layout.plot.width();
    double longest = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const double width = textWidth(names[i].second, type.small);
        longest = std::max(longest, width);
        fitsAslant =
            fitsAslant && width <= kUprightName + 40 && names[i].first - 0.71 * width - 6 > layout.frame.left();
        overlap = overlap ||
                  width > 2 * std::min(names[i].first - layout.frame.left(), layout.frame.right() - names[i].first);
        if (i > 0) {
            const double gap = names[i].first - names[i - 1].first;
            pitch = std::min(pitch, gap);
            overlap = overlap || (width + textWidth(names[i - 1].second, type.small)) / 2 + 5 > gap;
        }
    }
    layout.tickRoom = type.line + 4;
    const bool onlyNames = overlap && names.size() == layout.xTicks.size();
    if (const qsizetype lines = onlyNames ? linesOfNames(names, type.small, pitch - 4) : 0; lines > 0 && lines <= 3) {
        layout.nameWidth = pitch - 4;
        layout.tickRoom = 13 * static_cast<double>(lines) + 5;
    } else if (overlap && fitsAslant && pitch >= 18) {
        layout.slant = 45;
        layout.tickRoom = 0.71 * (longest + type.line) + 4;
    } else if (overlap) {
        layout.slant = 90;
        layout.slantedLines = std::clamp(static_cast<int>(pitch / 13), 1, 4);
        layout.tickRoom = std::min(longest, kUprightName) + 8;
    }
}

/// A map's scale across over its scale up. It depends on the whole cloud, so zooming does not change it.
double stretchOf(const ScatterPlot& scatter, const QRectF& plot) {
    constexpr double kMostStretch = 1.7;
    const QRectF& all = scatter.cloud->bounds;
    return scatter.islands && !all.isEmpty()
               ? std::clamp(plot.width() / plot.height() * all.height() / all.width(), 1 / kMostStretch, kMostStretch)
               : 1;
}

void placeAxes(const Panel& panel, PanelLayout& layout, const Lettering& type) {
    const QRectF& plot = layout.plot;
    QSizeF scale(plot.width() / (panel.x.high - panel.x.low), plot.height() / (panel.y.high - panel.y.low));
    if (const auto* scatter = std::get_if<ScatterPlot>(&panel.plot);
        scatter != nullptr && !panel.x.fixed && !panel.y.fixed) {
        const double stretch = stretchOf(*scatter, plot);
        scale = QSizeF(stretch, 1) * std::min(scale.width() / stretch, scale.height());
    }
    layout.toFigure.translate(plot.center().x(), plot.center().y())
        .scale(scale.width(), -scale.height())
        .translate(-(panel.x.low + panel.x.high) / 2, -(panel.y.low + panel.y.high) / 2);
    if (!hasAxes(panel)) {
        return;
    }
    const QRectF shown = dataRect(layout);
    const double across = std::max(3.0, plot.width() / (layout.printed ? 60 : 80));
    const double up = std::max(3.0, plot.height() / (layout.printed ? 40 : 70));
    layout.xTicks = ticksOf(panel.x, shown.left(), shown.right(), across);
    layout.yTicks = ticksOf(panel.y, shown.top(), shown.bottom(), up);
    layout.xTitle = titleLines(panel.x, type.body, plot.width());
    layout.yTitle = titleLines(panel.y, type.body, plot.height() + 8);
    slantNames(layout, type);
    layout.tickRoom = std::max(layout.tickRoom, panel.x.groups.empty() ? 0 : 2 * type.line + 5);
}

PanelLayout layOutPanel(const Panel& panel, const QRectF& frame, const Margins& margins,
                        const Arrangement& arrangement) {
    const bool printed = arrangement.printed;
    const Lettering type(printed);
    PanelLayout layout{.frame = frame, .plot = frame.adjusted(0, margins.top, 0, 0), .printed = printed};
    if (hasAxes(panel)) {
        layout.plot.adjust(margins.left, printed ? 4 : 2,
                           printed || std::holds_alternative<ScatterPlot>(panel.plot) ? -2 : -6, -margins.bottom);
    }
    layout.plot.setSize(layout.plot.size().expandedTo({10, 10}));
    if (std::holds_alternative<ScatterPlot>(panel.plot) || std::holds_alternative<ChartPlot>(panel.plot)) {
        placeAxes(panel, layout, type);
    }
    layout.multiple = arrangement.multiples;
    layout.indent = frame.left();
    if (layout.multiple) {
        layout.title = wrapLines(panel.title, multipleFont(layout), frame.width() + 6, 2);
    }
    if (layout.multiple || !arrangement.headings) {
        return layout;
    }
    // A low panel has its details on one line, if they fit.
    const QString joined = panel.details.join(" · ").replace(", · ", ", ");
    const bool oneLine = !printed && frame.height() < 700 && textWidth(joined, type.body) <= frame.width();
    const QStringList details = oneLine ? QStringList{joined} : panel.details;
    const double widest = std::max(textWidth(panel.title, type.title), widestOf(details, type.body));
    layout.indent =
        !panel.y.title.isEmpty() && widest <= frame.right() - layout.plot.left() ? layout.plot.left() : frame.left();
    layout.title = panel.titleIsCovered ? QStringList{{}} : wrapLines(panel.title, type.title, frame.width(), 4);
    for (const QString& detail : details) {
        layout.details << wrapLines(detail, type.body, frame.width(), 4);
    }
    return layout;
}

Margins marginsOf(const Panel& panel, const PanelLayout& layout) {
    const Lettering type(layout.printed);
    const auto lines = [&](const QStringList& texts) { return type.line * static_cast<double>(texts.size()); };
    Margins needed{.top = lines(layout.title) + lines(layout.details)};
    if (layout.multiple) {
        needed.top = (multipleFont(layout).pixelSize() + 1.0) * static_cast<double>(layout.title.size()) + 2;
    } else if (needed.top > 0) {
        needed.top += layout.printed ? 3 : 8;
    }
    if (!hasAxes(panel)) {
        return needed;
    }
    // On the screen there is room to spare, so that a plot seldom shifts as it is panned.
    const double room = std::holds_alternative<ScatterPlot>(panel.plot) ? 33 : 44;
    double ticks = layout.printed ? 0 : room;
    for (const Tick& tick : layout.yTicks) {
        if (layout.printed || !panel.y.ticks.empty() || panel.y.logarithmic ||
            std::holds_alternative<ScatterPlot>(panel.plot)) {
            ticks = std::max(ticks, textWidth(tick.text, type.small) + 7);
        }
    }
    needed.left = lines(layout.yTitle) + std::min(ticks, std::max(44.0, 0.55 * layout.frame.width()));
    needed.bottom = layout.tickRoom + lines(layout.xTitle) + 2;
    return needed;
}

} // namespace

std::vector<PanelLayout> layOutPanels(const Figure& figure, const QRectF& area, std::size_t across) {
    const std::size_t count = figure.panels.size();
    const auto lines = static_cast<double>((count + across - 1) / across); // NOLINT(bugprone-integer-division)
    const bool shared = figure.arrangement.sharedAxes;
    const bool oneTitle = std::ranges::all_of(
        figure.panels, [&](const Panel& panel) { return panel.y.title == figure.panels[0].y.title; });
    std::vector<PanelLayout> layouts;
    Margins margins;
    // The margins hold texts, whose lines depend on the plots' sizes.
    for (int pass = 0; pass < 5; ++pass) {
        const double innerLeft = oneTitle ? 0 : Lettering(figure.arrangement.printed).line + 4;
        const double gutter = shared ? std::max(0.0, margins.left - innerLeft) : 0;
        const QSizeF pitch((area.width() - gutter + kPanelGap) / static_cast<double>(across),
                           (area.height() + kPanelGap) / std::max(1.0, lines));
        layouts.clear();
        Margins needed = margins;
        needed.bottom = pass == 1 ? 0 : needed.bottom; // with no left margin yet, names may have been slanted
        for (std::size_t i = 0; i < count; ++i) {
            const auto [line, column] = std::div(static_cast<int>(i), static_cast<int>(across));
            QRectF frame(area.topLeft() + QPointF(gutter + column * pitch.width(), line * pitch.height()),
                         pitch - QSizeF(kPanelGap, kPanelGap));
            const bool inner = shared && column > 0;
            frame.setLeft(frame.left() - (inner ? 0 : gutter));
            const Margins own{margins.top, margins.left - (inner ? gutter : 0), margins.bottom};
            PanelLayout& layout = layouts.emplace_back(layOutPanel(figure.panels[i], frame, own, figure.arrangement));
            const auto* scatter = std::get_if<ScatterPlot>(&figure.panels[i].plot);
            layout.framed = count > 1 || scatter == nullptr || !scatter->islands;
            if (inner) {
                std::ranges::for_each(layout.yTicks, [](Tick& tick) { tick.text.clear(); });
                layout.yTitle = oneTitle ? QStringList() : layout.yTitle;
            }
            const Margins wanted = marginsOf(figure.panels[i], layout);
            needed = {std::max(needed.top, wanted.top), std::max(needed.left, wanted.left),
                      std::max(needed.bottom, wanted.bottom)};
        }
        if (needed.top == margins.top && needed.left == margins.left && needed.bottom == margins.bottom) {
            break;
        }
        margins = needed;
    }
    return layouts;
}

} // namespace phrasescope
