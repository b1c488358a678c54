#include "ui/views/scenes/scene.h"

#include "ui/views/common/key_move.h"

#include <QGuiApplication>
#include <QLibrary>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QWheelEvent>
#include <algorithm>
#include <vtkCamera.h>
#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkMatrix4x4.h>
#include <vtkPoints.h>
#include <vtkRenderer.h>
#include <vtkTransform.h>

namespace phrasescope {
namespace {

/// Whether the X server offers GLX, but this machine has no driver for it. Asking Qt for a context would then abort.
/// The functions are found by name, since X's headers define macros such as `None`.
bool glxLacksADriver() {
#if QT_CONFIG(xcb)
    const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
    QLibrary glx("GLX", 0);
    const auto offered = reinterpret_cast<int (*)(void*, int*, int*)>(glx.resolve("glXQueryExtension"));
    const auto configurations = reinterpret_cast<void* (*)(void*, int, int*)>(glx.resolve("glXGetFBConfigs"));
    if (x11 != nullptr && x11->display() != nullptr && offered != nullptr &&
        offered(x11->display(), nullptr, nullptr) != 0) {
        int count = 0;
        std::free(configurations(x11->display(), 0, &count)); // NOLINT(*-no-malloc): as XFree does
        return count == 0;
    }
#endif
    return false;
}

} // namespace

Scene::Scene(QWidget* parent) {
    setAttribute(Qt::WA_DontCreateNativeAncestors);
    setAttribute(Qt::WA_NativeWindow);
    setParent(parent); // only now, or Qt would close the main window and open it again with OpenGL
    interactor()->SetInteractorStyle(nullptr); // VTK's own would take keys such as Q and 3 for itself
    renderWindow()->AddRenderer(m_renderer);
    m_renderer->GetActiveCamera()->ParallelProjectionOn();
}

Scene::~Scene() = default;

QString Scene::obstacle() {
    static const bool kUsable = [] {
        QOpenGLContext context;
        QOffscreenSurface surface;
        if (glxLacksADriver() || !context.create() || context.isOpenGLES() ||
            context.format().version() < std::pair(3, 2)) {
            return false;
        }
        surface.create();
        return context.makeCurrent(&surface);
    }();
    return kUsable ? ""
                   : tr("This view needs OpenGL 3.2, which this display lacks. A graphics driver would give it, and so "
                        "would Mesa's software renderer. The other views work without it, and “phrasescope figure” can "
                        "still draw this one.");
}

void Scene::setBackground(const Theme& theme) {
    m_renderer->SetBackground(theme.background.redF(), theme.background.greenF(), theme.background.blueF());
}

void Scene::resetCamera(bool threeDimensional) {
    m_threeDimensional = threeDimensional;
    vtkCamera* camera = m_renderer->GetActiveCamera();
    camera->SetFocalPoint(0, 0, 0);
    camera->SetPosition(0, 0, 2 * (width() + height()));
    camera->SetViewUp(0, 1, 0);
    camera->SetParallelScale(height() / 2.0);
    rotate(threeDimensional ? QPointF(-50, 30) : QPointF());
}

std::vector<QPointF> Scene::onScreen(vtkPoints& points) const {
    vtkMatrix4x4* toView = m_renderer->GetActiveCamera()->GetCompositeProjectionTransformMatrix(
        1.0 * width() / std::max(1, height()), -1, 1);
    std::vector<QPointF> positions;
    for (vtkIdType i = 0; i < points.GetNumberOfPoints(); ++i) {
        std::array<double, 4> point{0, 0, 0, 1};
        points.GetPoint(i, point.data());
        toView->MultiplyPoint(point.data(), point.data());
        positions.emplace_back((1 + point[0] / point[3]) * width() / 2, (1 - point[1] / point[3]) * height() / 2);
    }
    return positions;
}

void Scene::redraw() {
    m_renderer->ResetCameraClippingRange();
    if (isVisible() && isValid()) {
        renderWindow()->Render();
    }
}

std::array<double, 3> Scene::inScene(QPointF shift) const {
    vtkCamera* camera = m_renderer->GetActiveCamera();
    const vtkMatrix4x4* view = camera->GetViewTransformMatrix();
    const double unit = 2 * camera->GetParallelScale() / height();
    std::array<double, 3> step{};
    for (int axis = 0; axis < 3; ++axis) {
        step[axis] = unit * (shift.x() * view->GetElement(0, axis) - shift.y() * view->GetElement(1, axis));
    }
    return step;
}

void Scene::pan(QPointF shift) {
    const vtkNew<vtkTransform> move;
    move->Translate(inScene(-shift).data());
    m_renderer->GetActiveCamera()->ApplyTransform(move);
    redraw();
}

void Scene::rotate(QPointF shift) {
    constexpr double kDegreesPerPixel = 0.5;
    vtkCamera* camera = m_renderer->GetActiveCamera();
    camera->Azimuth(-kDegreesPerPixel * shift.x());
    camera->Elevation(std::clamp(kDegreesPerPixel * shift.y(), -80.0, 80.0));
    camera->OrthogonalizeViewUp();
    redraw();
}

void Scene::wheelEvent(QWheelEvent* event) {
    zoomAbout(event->position(), event->angleDelta().y() / 120.0);
}

void Scene::keyPressEvent(QKeyEvent* event) {
    const KeyMove move(*event);
    event->setAccepted(move.any());
    if (move.home) {
        resetCamera(m_threeDimensional);
    } else if (move.zoom != 0) {
        zoomAbout(QRectF(rect()).center(), move.zoom);
    } else if (m_threeDimensional && !event->modifiers().testFlag(Qt::ShiftModifier)) {
        rotate(20 * move.way);
    } else {
        pan(-30 * move.way);
    }
}

void Scene::zoomAbout(QPointF point, double steps) {
    vtkCamera* camera = m_renderer->GetActiveCamera();
    const double before = camera->GetParallelScale();
    camera->SetParallelScale(std::clamp(before / std::pow(1.2, steps), height() / 100.0, height() * 2.0));
    pan((point - QRectF(rect()).center()) * (1 - before / camera->GetParallelScale()));
}

} // namespace phrasescope
