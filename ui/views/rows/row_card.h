#pragma once

#include "ui/figures/paint/style.h"
#include "ui/state/app_state.h"

#include <QRectF>

namespace phrasescope {

/// Paints a card with a heading in `colour` and a text, beside `point` and inside `bounds`.
void paintCard(QPainter& painter, const QString& heading, const QColor& colour, const QString& text, QPointF point,
               const QRectF& bounds, const Theme& theme);

/// Paints the card of a row: what its colour stands for, and its text.
void paintRowCard(QPainter& painter, const AppState& state, int row, QPointF point, const QRectF& bounds,
                  const Theme& theme);

} // namespace phrasescope
