#include "app/desktop/window.h"

#include "core/base/output_guard.h"
#include "ui/application.h"
#include "ui/main_window.h"

#include <QApplication>

#include <array>
#include <iostream>

namespace phrasescope {
namespace {

/// The variables that choose a display, such as "DISPLAY=:0", or nothing if none is set.
QString displaySettings() {
    QStringList settings;
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) {
        if (!qEnvironmentVariableIsEmpty(name)) {
            settings << QString(name) + '=' + qEnvironmentVariable(name);
        }
    }
    return settings.join(", ");
}

/// A profile often asks every Qt program for Wayland, even in a session that has only X, as under `ssh -X`.
void fallBackFromWayland() {
    const QByteArray platforms = qgetenv("QT_QPA_PLATFORM");
    if (platforms.startsWith("wayland") && !platforms.contains("xcb") && !qEnvironmentVariableIsEmpty("DISPLAY")) {
        qputenv("QT_QPA_PLATFORM", QByteArray(platforms + ";xcb"));
    }
}

/// Qt aborts if it cannot use a display. This says so plainly instead.
void explainNoDisplay(QtMsgType type, const QMessageLogContext&, const QString& message) {
    const std::string settings = displaySettings().toStdString();
    if (type == QtWarningMsg && !settings.empty()) {
        std::cerr << message.toStdString() << '\n'; // it may name a library that is missing
    }
    if (type == QtFatalMsg) {
        std::cerr
            << (settings.empty() ? "phrasescope: there is no display to open the window on"
                                 : "phrasescope: the window could not be opened with " + settings)
            << ".\n'phrasescope demo DIR' (or './run app demo DIR') needs no display: it writes the sample's study and "
               "figures into DIR.\n";
        std::_Exit(1);
    }
}

/// Qt keeps its arguments for as long as the application lives, and is given none of the user's.
template <class Application>
std::shared_ptr<Application> start() {
    static std::string name = "phrasescope";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    return std::make_shared<Application>(count, arguments.data());
}

} // namespace

int runWindow(const std::filesystem::path& file) {
    if (std::error_code unknown; !file.empty() && (isProjectFile(file) || !std::filesystem::exists(file, unknown))) {
        // A bad project fails here, with its cause and status 1.
        if (const Project check(file); !check.upgradeNote().empty()) {
            std::cerr << "note: " << check.upgradeNote() << '\n';
        }
    }
    prepareApplication();
    fallBackFromWayland();
    const QtMessageHandler usual = qInstallMessageHandler(explainNoDisplay);
    const auto application = start<QApplication>();
    qInstallMessageHandler(usual);
    MainWindow window;
    window.show();
    window.start(file);
    return QApplication::exec();
}

std::shared_ptr<QGuiApplication> startWithoutDisplay() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    return start<QGuiApplication>();
}

} // namespace phrasescope
