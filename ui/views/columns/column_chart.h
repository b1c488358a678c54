#pragma once

#include "ui/state/app_state.h"

#include <QWidget>

namespace phrasescope {

/// A histogram of a column of numbers or dates, or a bar for each of its texts. Its pale bars are all rows, and its
/// strong ones those that pass the filters. A drag or a click filters; Ctrl adds a text; the arrows move the filter.
class ColumnChart : public QWidget {
    Q_OBJECT

public:
    ColumnChart(AppState& state, const Filters::Chart& chart);

    QRectF boxOfBin(int bin) const;
    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// Null once the chart has been removed or replaced.
    const Filters::Chart* chart() const;
    bool isHistogram() const { return m_bins->kind != ColumnKind::Text; }
    int shownBins() const;
    int lineHeight() const { return fontMetrics().height() + 3; }
    int binAt(QPointF point) const;
    /// The colour of each bin: that of the maps if they are coloured by this column.
    void findColours();
    void paintCaption(QPainter& painter, const Filters::Chart& own) const;

    AppState& m_state;
    std::string m_column;
    std::shared_ptr<const ColumnBins> m_bins;
    std::vector<QColor> m_colours;
    bool m_unfolded = false;     ///< all texts are listed, and not only the commonest
    std::optional<int> m_anchor; ///< the bin where a drag began
    bool m_wasAlone = false;     ///< that bin was the whole filter, so a click removes it
};

} // namespace phrasescope
