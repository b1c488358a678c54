#include "ui/application.h"

#include "ui/figures/style.h"

#include <QApplication>
#include <QIcon>
#include <QPainter>
#include <QSurfaceFormat>
#include <QVTKOpenGLNativeWidget.h>

namespace phrasescope {

void prepareApplication() {
    QSurfaceFormat::setDefaultFormat(QVTKOpenGLNativeWidget::defaultFormat());
    // Only the VTK views get windows of their own, so the rest is not composed through OpenGL.
    QApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
    QApplication::setOrganizationName("Phrasescope");
    QApplication::setApplicationName("Phrasescope");
    QApplication::setApplicationVersion(PHRASESCOPE_VERSION);
}

QIcon applicationIcon() {
    QPixmap pixmap(128, 128);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; const QPointF centre : {QPointF(34, 92), QPointF(96, 92), QPointF(64, 42)}) {
        const Style style = nthStyle(index++);
        drawMarker(painter, centre, 27, style.marker, style.colour);
    }
    painter.end();
    return pixmap;
}

} // namespace phrasescope
