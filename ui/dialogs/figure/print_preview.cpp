#include "ui/dialogs/figure/print_preview.h"

#include "ui/widgets/ids.h"

#include <QMouseEvent>
#include <QPainter>
#include <utility>

namespace phrasescope {

PrintPreview::PrintPreview() {
    identify(this, "preview", tr("Preview"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMouseTracking(true);
}

void PrintPreview::setPicture(QImage picture) {
    m_picture = std::move(picture);
    update();
}

void PrintPreview::setLabels(std::vector<QRectF> boxes) {
    m_labels = std::move(boxes);
    m_held.reset();
}

QPointF PrintPreview::onPage(QPointF position) const {
    return (position - page().topLeft()) / page().width();
}

std::optional<std::size_t> PrintPreview::labelAt(QPointF position) const {
    for (std::size_t i = 0; i < m_labels.size() && !m_picture.isNull(); ++i) {
        if (m_labels[i].contains(onPage(position))) {
            return i;
        }
    }
    return std::nullopt;
}

void PrintPreview::setGrey(bool grey) {
    m_grey = grey;
    update();
}

QRectF PrintPreview::page() const {
    QRectF box(QPointF(), QSizeF(m_picture.size()).scaled(size() - QSize(16, 16), Qt::KeepAspectRatio));
    box.moveCenter(QRectF(rect()).center());
    return box;
}

void PrintPreview::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), QColor(0x7B828C));
    if (!m_picture.isNull()) {
        const QImage scaled = m_picture.scaled((page().size() * devicePixelRatio()).toSize(), Qt::IgnoreAspectRatio,
                                               Qt::SmoothTransformation);
        painter.drawImage(page().toRect(), m_grey ? scaled.convertToFormat(QImage::Format_Grayscale8) : scaled);
    }
    if (m_held) {
        const QRectF& box = m_labels[*m_held];
        painter.setPen(QPen(Qt::black, 1, Qt::DashLine));
        painter.drawRect(QRectF(page().topLeft() + box.topLeft() * page().width() + m_drag.p2() - m_drag.p1(),
                                box.size() * page().width()));
    }
}

void PrintPreview::mousePressEvent(QMouseEvent* event) {
    m_held = event->button() == Qt::LeftButton ? labelAt(event->position()) : std::nullopt;
    m_drag = {event->position(), event->position()};
}

void PrintPreview::mouseMoveEvent(QMouseEvent* event) {
    setCursor(m_held || labelAt(event->position()) ? Qt::SizeAllCursor : Qt::ArrowCursor);
    if (m_held) {
        m_drag.setP2(event->position());
        update();
    }
}

void PrintPreview::mouseReleaseEvent(QMouseEvent* event) {
    m_drag.setP2(event->position());
    const std::optional<std::size_t> held = std::exchange(m_held, std::nullopt);
    update();
    if (held && m_drag.length() > 3) {
        Q_EMIT labelDragged(*held, onPage(m_drag.p2()) - onPage(m_drag.p1()));
    } else if (!m_picture.isNull() && m_drag.length() <= 3) {
        Q_EMIT clicked(onPage(event->position()));
    }
}

} // namespace phrasescope
