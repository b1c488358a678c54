#include "ui/widgets/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>

namespace phrasescope {
namespace {

class TintedIcon : public QIconEngine {
public:
    TintedIcon(const QString& name, const QColor& colour) : m_drawing(":/icons/" + name + ".svg"), m_colour(colour) {}

    QIconEngine* clone() const override { return new TintedIcon(*this); }

    QPixmap scaledPixmap(const QSize& size, QIcon::Mode mode, QIcon::State, qreal scale) override {
        const QColor text =
            QGuiApplication::palette().color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                                             mode == QIcon::Selected ? QPalette::HighlightedText : QPalette::Text);
        QPixmap image = m_drawing.pixmap(size, scale);
        QPainter painter(&image);
        painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
        painter.fillRect(image.rect(), m_colour.isValid() && mode != QIcon::Disabled ? m_colour : text);
        return image;
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        return scaledPixmap(size, mode, state, 1);
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, scaledPixmap(rect.size(), mode, state, painter->device()->devicePixelRatio()));
    }

private:
    QIcon m_drawing;
    QColor m_colour;
};

} // namespace

QIcon iconNamed(const QString& name, const QColor& colour) {
    return QIcon(new TintedIcon(name, colour));
}

} // namespace phrasescope
