#pragma once

#include "ui/views/common/figure_view.h"

namespace phrasescope {

/// Shows a chart of dots, and marks the one under the pointer and the one last clicked.
class DatumView : public FigureView {
    Q_OBJECT

public:
    DatumView(AppState& state, const QString& id, const QString& name);

Q_SIGNALS:
    // A datum is valid until the figure changes.

    /// Gives the datum under the pointer, or else the one last clicked, or else null.
    void datumChanged(const Datum* datum);
    void datumClicked(const Datum* datum);

protected:
    void paintMarks(QPainter& painter) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void mark(const Datum* hovered, const Datum* clicked);

    std::optional<Datum> m_hovered;
    std::optional<Datum> m_clicked;
};

} // namespace phrasescope
