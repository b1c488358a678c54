#pragma once

#include "ui/figures/paint/figure_painter.h"

#include <QWidget>

namespace phrasescope {

/// Paints a Figure, and finds what is under the pointer. Subclasses add what the pointer does, and marks that are not
/// part of the figure. Their mouse events and their painter are in the figure's coordinates, which a presentation
/// magnifies.
class FigureCanvas : public QWidget {
    Q_OBJECT

public:
    explicit FigureCanvas(QWidget* parent = nullptr);

    void setFigure(Figure figure);
    const Figure& figure() const { return m_figure; }
    const FigureLayout& figureLayout() const { return m_layout; }
    QRect inWidget(const QRectF& box) const;
    /// False while the figure has nothing but messages.
    bool hasContent() const;

    QSize minimumSizeHint() const override { return {320, 140}; }

Q_SIGNALS:
    /// Emitted when the figure is replaced, and when the widget is shown.
    void figureChanged();

protected:
    Theme theme() const;
    PaintOptions paintOptions() const;
    /// Changes one panel's axes, and draws that panel alone again.
    void setRange(std::size_t panel, const QRectF& range);
    std::optional<std::size_t> panelAt(QPointF point) const;
    const LegendEntry* legendAt(QPointF point) const;

    /// The point or bar of a chart that is at, or very near, a position; or null.
    const Datum* datumAt(QPointF point) const;

    /// Called after the figure, its size or the theme has changed.
    virtual void laidOut() {}
    virtual void paintMarks(QPainter&) {}
    /// The tool tip for a position, as plain text.
    virtual QString tipAt(QPointF point) const;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void layOutAgain();

    Figure m_figure;
    FigureLayout m_layout;
    QImage m_picture;
    std::set<std::size_t> m_stalePanels;
    std::map<const ScatterPlot*, PannedPoints> m_panned;
};

/// The scale of a widget's figure: the ratio of its font size to the application's, which a presentation raises.
double magnificationOf(const QWidget& widget);
Theme themeOf(const QWidget& widget);

/// Paints the ring around the selected row's marker, or the lighter one around the hovered row's.
void paintMark(QPainter& painter, QPointF centre, double radius, bool selected, const Theme& theme);

/// Qt takes a tool tip for rich text if it looks like it; this keeps plain text plain.
QString plainTip(const QString& text);

} // namespace phrasescope
