#include "ui/theme_menu.h"

#include <QActionGroup>
#include <QGuiApplication>
#include <QMenu>
#include <QSettings>
#include <QStyleHints>

namespace phrasescope {

QMenu* makeThemeMenu(QWidget* parent) {
    auto* menu = new QMenu("&Theme", parent);
    auto* group = new QActionGroup(menu);
    const QString last = QSettings().value("theme", "System").toString();
    for (const auto& [name, scheme] : {std::pair("System", Qt::ColorScheme::Unknown),
                                       {"Light", Qt::ColorScheme::Light},
                                       {"Dark", Qt::ColorScheme::Dark}}) {
        QAction* action = menu->addAction(name, menu, [name, scheme] {
            QGuiApplication::styleHints()->setColorScheme(scheme);
            QSettings().setValue("theme", name);
        });
        action->setCheckable(true);
        group->addAction(action);
        if (last == name) {
            action->trigger();
        }
    }
    return menu;
}

} // namespace phrasescope
