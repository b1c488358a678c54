#include "ui/views/rows/row_card.h"

#include "core/base/text.h"
#include "core/formats/output/table_writer.h"
#include "ui/figures/paint/text_painter.h"
#include "ui/figures/paint/typesetting.h"

#include <QPainter>

namespace phrasescope {

void paintCard(QPainter& painter, const QString& heading, const QColor& colour, const QString& text, QPointF point,
               const QRectF& bounds, const Theme& theme) {
    constexpr double kWidest = 320;
    constexpr double kLine = 16;
    constexpr double kGap = 14;
    const QFont font = figureFont(12);
    const QFont bold = figureFont(12, true);
    QStringList lines;
    for (const QString& paragraph : text.left(600).split('\n')) {
        lines << wrapLines(paragraph, font, kWidest, 6);
    }
    QRectF card(0, 0, std::min(kWidest, std::max(widestOf(lines, font), textWidth(heading, bold))) + 18,
                kLine * static_cast<double>(lines.size() + 1) + 12);
    card.moveTo(std::max(bounds.left(), std::min(point.x() + kGap, bounds.right() - card.width() - 2)),
                point.y() + kGap + card.height() < bounds.bottom() ? point.y() + kGap
                                                                   : point.y() - kGap - card.height());
    painter.setPen(theme.frame);
    painter.setBrush(theme.background);
    painter.drawRoundedRect(card, 5, 5);
    const QRectF first(card.left() + 8, card.top() + 6, card.width() - 16, kLine);
    drawText(painter, first, Qt::AlignLeft, heading, bold, colour);
    drawLines(painter, first.translated(0, kLine), Qt::AlignLeft, lines, font, theme.text);
}

void paintRowCard(QPainter& painter, const AppState& state, int row, QPointF point, const QRectF& bounds,
                  const Theme& theme) {
    const auto& dataset = state.workspace.contents().rows;
    if (!dataset || !state.maps.colouring() || row < 0 || row >= std::ssize(state.maps.labelOfRow())) {
        return;
    }
    const Row& own = dataset->rows[row];
    const int label = state.maps.labelOfRow()[row];
    QString heading = (*state.maps.colouring()->palette)[label].shortName;
    if (own.hasMentions()) {
        heading += QString::fromStdString(onOneLine(": " + own.head + " → " + own.tail));
    }
    paintCard(painter, heading, theme.legible(state.maps.styleOf(label).colour),
              QString::fromStdString(onOneLine(own.text)), point, bounds, theme);
}

} // namespace phrasescope
