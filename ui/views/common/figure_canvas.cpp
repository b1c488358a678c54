#include "ui/views/common/figure_canvas.h"

#include "ui/figures/paint/heat_painter.h"

#include <QApplication>
#include <QHelpEvent>
#include <QPainter>
#include <QTextDocument>
#include <QToolTip>
#include <algorithm>
#include <utility>

namespace phrasescope {

FigureCanvas::FigureCanvas(QWidget* parent) : QWidget(parent) {
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void FigureCanvas::setFigure(Figure figure) {
    m_figure = std::move(figure);
    QStringList lines;
    for (const Panel& panel : m_figure.panels) {
        const auto* message = std::get_if<Message>(&panel.plot);
        lines << panel.title << panel.details << (message == nullptr ? QString() : message->text);
    }
    setAccessibleDescription(lines.join('\n').simplified());
    layOutAgain();
    Q_EMIT figureChanged();
}

bool FigureCanvas::hasContent() const {
    return std::ranges::any_of(m_figure.panels,
                               [](const Panel& panel) { return !std::holds_alternative<Message>(panel.plot); });
}

Theme FigureCanvas::theme() const {
    return themeOf(*this);
}

PaintOptions FigureCanvas::paintOptions() const {
    return {.theme = theme(), .imageScale = devicePixelRatio() * magnificationOf(*this)};
}

QRect FigureCanvas::inWidget(const QRectF& box) const {
    const double scale = magnificationOf(*this);
    return QRectF(box.topLeft() * scale, box.size() * scale).toAlignedRect();
}

void FigureCanvas::setRange(std::size_t panel, const QRectF& range) {
    m_figure.panels.at(panel).setRange(range);
    m_layout = layOutFigure(m_figure, QSizeF(size()) / magnificationOf(*this));
    m_stalePanels.insert(panel);
    update();
}

std::optional<std::size_t> FigureCanvas::panelAt(QPointF point) const {
    const auto found =
        std::ranges::find_if(m_layout.panels, [&](const PanelLayout& panel) { return panel.plot.contains(point); });
    return found == m_layout.panels.end() ? std::nullopt : std::optional<std::size_t>(found - m_layout.panels.begin());
}

const LegendEntry* FigureCanvas::legendAt(QPointF point) const {
    const auto found = std::ranges::find_if(m_layout.legend, [&](const QRectF& box) { return box.contains(point); });
    return found == m_layout.legend.end() ? nullptr : &m_figure.legend[found - m_layout.legend.begin()];
}

const Datum* FigureCanvas::datumAt(QPointF point) const {
    const auto panel = panelAt(point);
    const ChartPlot* chart = panel ? std::get_if<ChartPlot>(&m_figure.panels[*panel].plot) : nullptr;
    return !panel || chart == nullptr ? nullptr : nearestDatum(*chart, m_layout.panels[*panel], point);
}

QString FigureCanvas::tipAt(QPointF point) const {
    if (const Datum* datum = datumAt(point)) {
        return datum->tip;
    }
    if (const auto panel = panelAt(point)) {
        const auto* heat = std::get_if<HeatPlot>(&m_figure.panels[*panel].plot);
        if (const auto cell = heat == nullptr ? std::nullopt : heatCellAt(*heat, m_layout.panels[*panel].plot, point)) {
            const auto [row, column] = *cell;
            return tr("%1 and %2: %3").arg(row + 1).arg(column + 1).arg(heat->at(row, column), 0, 'f', 3);
        }
        return {};
    }
    for (std::size_t panel = 0; panel < m_layout.panels.size(); ++panel) {
        if (m_layout.panels[panel].frame.contains(point)) {
            return m_figure.panels[panel].help;
        }
    }
    const LegendEntry* entry = legendAt(point);
    return entry == nullptr ? QString() : entry->tip;
}

void FigureCanvas::layOutAgain() {
    m_layout = layOutFigure(m_figure, QSizeF(size()) / magnificationOf(*this));
    m_picture = {};
    m_stalePanels.clear();
    laidOut();
    update();
}

bool FigureCanvas::event(QEvent* event) {
    const double scale = magnificationOf(*this);
    switch (event->type()) {
    case QEvent::ToolTip: {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainTip(tipAt(QPointF(help->pos()) / scale)), this);
        return true;
    }
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove: {
        const auto* mouse = static_cast<QMouseEvent*>(event);
        QMouseEvent inFigure(event->type(), mouse->position() / scale, mouse->globalPosition(), mouse->button(),
                             mouse->buttons(), mouse->modifiers());
        return QWidget::event(&inFigure);
    }
    case QEvent::Resize:
    case QEvent::PaletteChange:
    case QEvent::FontChange:
    case QEvent::DevicePixelRatioChange:
        layOutAgain();
        break;
    case QEvent::Show:
        Q_EMIT figureChanged();
        break;
    default:
        break;
    }
    return QWidget::event(event);
}

void FigureCanvas::paintEvent(QPaintEvent*) {
    const double scale = magnificationOf(*this);
    PaintOptions options = paintOptions();
    if (m_picture.isNull()) {
        m_picture = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(options.imageScale);
        m_picture.fill(options.theme.background);
        m_stalePanels.clear();
        m_panned.clear();
        QPainter painter(&m_picture);
        paintFigure(painter, m_figure, m_layout, options);
    }
    options.panned = &m_panned;
    for (const std::size_t panel : std::exchange(m_stalePanels, {})) {
        QPainter painter(&m_picture);
        painter.fillRect(m_layout.panels[panel].frame.adjusted(-3, 0, 3, 0).toAlignedRect(), options.theme.background);
        paintPanel(painter, m_figure.panels[panel], m_layout.panels[panel], options);
    }
    QPainter painter(this);
    painter.scale(scale, scale);
    painter.drawImage(0, 0, m_picture);
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasFocus()) {
        painter.setPen(QPen(palette().highlight(), 2));
        painter.drawRect(QRectF(QPointF(), QSizeF(size()) / scale));
    }
    paintMarks(painter);
}

double magnificationOf(const QWidget& widget) {
    return std::max(1.0, widget.font().pointSizeF() / QApplication::font().pointSizeF());
}

Theme themeOf(const QWidget& widget) {
    return widget.palette().color(QPalette::Window).lightness() < 128 ? Theme::night() : Theme::light();
}

void paintMark(QPainter& painter, QPointF centre, double radius, bool selected, const Theme& theme) {
    painter.setBrush(Qt::NoBrush);
    for (const auto& [colour, width] : {std::pair(theme.background, 5.0), {theme.text, selected ? 2.4 : 1.2}}) {
        painter.setPen(QPen(colour, width));
        painter.drawEllipse(centre, radius, radius);
    }
}

QString plainTip(const QString& text) {
    if (text.isEmpty()) {
        return {};
    }
    return Qt::convertFromPlainText(text, text.size() > 100 ? Qt::WhiteSpaceNormal : Qt::WhiteSpacePre);
}

} // namespace phrasescope
