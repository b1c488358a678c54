#include "ui/views/columns/column_chart.h"

#include "ui/figures/captions.h"
#include "ui/figures/map_settings.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/common/key_move.h"
#include "ui/widgets/ids.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace phrasescope {
namespace {

constexpr int kBarsHeight = 46;
constexpr int kFewTexts = 5;

} // namespace

ColumnChart::ColumnChart(AppState& state, const Filters::Chart& chart)
    : m_state(state), m_column(chart.column), m_bins(chart.bins) {
    identify(this, "chart:" + QString::fromStdString(m_column), Filters::titleOf(m_column));
    setFocusPolicy(Qt::TabFocus);
    setCursor(isHistogram() ? Qt::SplitHCursor : Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(&state.filters, &Filters::changed, this, qOverload<>(&QWidget::update));
    connect(&state.maps, &MapState::colouringChanged, this, &ColumnChart::findColours);
    connect(&state.maps, &MapState::legendChanged, this, &ColumnChart::findColours);
    findColours();
}

const Filters::Chart* ColumnChart::chart() const {
    const std::vector<Filters::Chart>& charts = m_state.filters.charts();
    const auto found = std::ranges::find(charts, m_bins, &Filters::Chart::bins);
    return found == charts.end() ? nullptr : &*found;
}

void ColumnChart::findColours() {
    const MapState& maps = m_state.maps;
    m_colours.assign(m_bins->bins.size(), QColor());
    const bool own = m_column == Filters::kLabel ? maps.colourChoice() == ColourChoice()
                                                 : maps.colourChoice() == colourChoiceOfSetting(m_column);
    // The maps hear of another dataset before the filters do.
    const bool current = maps.colouring() && maps.labelOfRow().size() == m_bins->binOfRow.size();
    for (std::size_t row = 0; own && current && row < m_bins->binOfRow.size(); ++row) {
        if (const int bin = m_bins->binOfRow[row]; bin >= 0 && !m_colours[bin].isValid()) {
            m_colours[bin] = maps.styleOf(maps.labelOfRow()[row]).colour;
        }
    }
    update();
}

int ColumnChart::shownBins() const {
    const auto all = static_cast<int>(m_bins->bins.size());
    return isHistogram() || m_unfolded || all <= kFewTexts + 1 ? all : kFewTexts;
}

QSize ColumnChart::sizeHint() const {
    const int lines = shownBins() + (std::ssize(m_bins->bins) > kFewTexts + 1 ? 1 : 0);
    return {200, isHistogram() ? kBarsHeight + lineHeight() : lines * lineHeight()};
}

QRectF ColumnChart::boxOfBin(int bin) const {
    const double pitch = 1.0 * width() / std::max(1, shownBins());
    return isHistogram() ? QRectF(bin * pitch, 0, pitch, kBarsHeight)
                         : QRectF(0, bin * lineHeight(), width(), lineHeight());
}

int ColumnChart::binAt(QPointF point) const {
    const double along = isHistogram() ? point.x() / boxOfBin(0).width() : point.y() / lineHeight();
    return std::clamp(static_cast<int>(along), 0, std::max(0, shownBins() - 1));
}

void ColumnChart::paintEvent(QPaintEvent*) {
    const Filters::Chart* own = chart();
    if (own == nullptr || m_bins->bins.empty()) {
        return;
    }
    const Theme theme = themeOf(*this);
    const double most = std::ranges::max(m_bins->bins, {}, &ColumnBins::Bin::rows).rows;
    QPainter painter(this);
    for (int bin = 0; bin < shownBins(); ++bin) {
        const QRectF box = boxOfBin(bin).adjusted(0, 1, -1, -1);
        const auto barOf = [&](int rows) {
            const double length =
                rows == 0 ? 0 : std::max(1.0, rows / most * (isHistogram() ? box.height() : box.width()));
            return isHistogram() ? box.adjusted(0, box.height() - length, 0, 0)
                                 : QRectF(box.topLeft(), QSizeF(length, box.height()));
        };
        const bool passes = own->chosen.empty() || own->chosen.contains(bin);
        const QColor colour = theme.ink(m_colours[bin].isValid() ? m_colours[bin] : kStrongStyle.colour);
        painter.fillRect(barOf(m_bins->bins[bin].rows), blend(palette().color(QPalette::Window), theme.muted, 0.18));
        painter.fillRect(barOf(own->passing[bin]),
                         blend(palette().color(QPalette::Window), passes ? colour : theme.muted,
                               isHistogram() && passes ? 0.7 : 0.32));
        if (!isHistogram()) {
            const QString count = formatCount(own->passing[bin]);
            const QRectF name = box.adjusted(4, 0, -fontMetrics().horizontalAdvance(count) - 8, 0);
            painter.setPen(passes ? theme.text : theme.muted);
            painter.drawText(
                name, static_cast<int>(Qt::AlignVCenter) | Qt::TextSingleLine,
                fontMetrics().elidedText(m_bins->bins[bin].first, Qt::ElideRight, static_cast<int>(name.width())));
            painter.setPen(theme.muted);
            painter.drawText(box.adjusted(0, 0, -3, 0), Qt::AlignRight | Qt::AlignVCenter, count);
        }
    }
    painter.setPen(palette().color(QPalette::Link));
    if (isHistogram() && !own->chosen.empty()) {
        painter.drawRect((boxOfBin(*own->chosen.begin()) | boxOfBin(*own->chosen.rbegin())).adjusted(0, 0, -1, -1));
    }
    for (const int bin : isHistogram() ? std::set<int>() : own->chosen) {
        painter.drawRect(bin < shownBins() ? boxOfBin(bin).adjusted(0, 0, -1, -1) : QRectF());
    }
    if (hasFocus()) {
        painter.drawLine(rect().bottomLeft(), rect().bottomRight());
    }
    paintCaption(painter, *own);
}

void ColumnChart::paintCaption(QPainter& painter, const Filters::Chart& own) const {
    const QRect line(0, height() - lineHeight(), width(), lineHeight());
    const auto all = static_cast<int>(m_bins->bins.size());
    if (!isHistogram()) {
        if (all > kFewTexts + 1) {
            painter.drawText(line.adjusted(4, 0, 0, 0), Qt::AlignVCenter,
                             m_unfolded ? tr("Show fewer") : tr("Show %1 more").arg(all - shownBins()));
        }
        return;
    }
    const QString& low = m_bins->bins.front().first;
    const QString& high = m_bins->bins.back().last;
    const QString hint = own.chosen.empty() ? tr("drag to filter") : QString();
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(line, Qt::AlignVCenter, low);
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, high);
    if (fontMetrics().horizontalAdvance(hint + (low.size() > high.size() ? low + low : high + high)) + 16 < width()) {
        painter.drawText(line, Qt::AlignCenter, hint);
    }
}

bool ColumnChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || chart() == nullptr || m_bins->bins.empty()) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const ColumnBins::Bin& bin = m_bins->bins[binAt(help->pos())];
    const QString values = bin.first == bin.last ? bin.first : tr("%1 to %2").arg(bin.first, bin.last);
    const QString advice =
        isHistogram() ? tr("Drag to filter every view.") : tr("Click to filter every view; Ctrl adds another.");
    QToolTip::showText(
        help->globalPos(),
        plainTip(bin.rows == 0 ? advice : tr("%1\nRows: %2\n%3").arg(values, formatCount(bin.rows), advice)), this);
    return true;
}

void ColumnChart::mousePressEvent(QMouseEvent* event) {
    const Filters::Chart* own = chart();
    if (own == nullptr || event->button() != Qt::LeftButton) {
        return;
    }
    if (!isHistogram() && event->position().y() >= shownBins() * lineHeight()) {
        m_unfolded = !m_unfolded;
        updateGeometry();
        return;
    }
    const int bin = binAt(event->position());
    if (std::set<int> chosen = own->chosen; !isHistogram() && event->modifiers() != Qt::NoModifier) {
        if (chosen.erase(bin) == 0) {
            chosen.insert(bin);
        }
        m_state.filters.choose(m_column, chosen);
        return;
    }
    m_anchor = bin;
    m_wasAlone = own->chosen == std::set{bin};
    mouseMoveEvent(event);
}

void ColumnChart::mouseMoveEvent(QMouseEvent* event) {
    if (!m_anchor) {
        return;
    }
    const auto [first, last] = std::minmax({*m_anchor, binAt(event->position())});
    m_wasAlone = m_wasAlone && first == last;
    std::set<int> bins;
    for (int bin = first; bin <= last; ++bin) {
        bins.insert(bin);
    }
    m_state.filters.choose(m_column, bins);
}

void ColumnChart::mouseReleaseEvent(QMouseEvent*) {
    if (std::exchange(m_anchor, std::nullopt) && m_wasAlone) {
        m_state.filters.choose(m_column, {});
    }
}

void ColumnChart::keyPressEvent(QKeyEvent* event) {
    const KeyMove move(*event);
    const int step = static_cast<int>(move.way.x() + move.way.y());
    event->setAccepted(chart() != nullptr && (step != 0 || move.home));
    if (!event->isAccepted()) {
        return;
    }
    std::set<int> chosen = chart()->chosen;
    int bin = chosen.empty() ? 0 : step + (step > 0 ? *chosen.rbegin() : *chosen.begin());
    while (!move.home && bin > 0 && bin < std::ssize(m_bins->bins) && m_bins->bins[bin].rows == 0) {
        bin += step;
    }
    if (!event->modifiers().testFlag(Qt::ShiftModifier)) {
        chosen.clear();
    }
    chosen.insert(bin);
    m_state.filters.choose(m_column, move.home ? std::set<int>() : chosen);
}

} // namespace phrasescope
