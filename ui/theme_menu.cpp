#include "ui/theme_menu.h"

#include "ui/figures/paint/style.h"
#include "ui/widgets/ids.h"
#include "ui/widgets/released_captions.h"

#include <QActionGroup>
#include <QApplication>
#include <QGuiApplication>
#include <QMenu>
#include <QPalette>
#include <QSettings>
#include <QStyleHints>
#include <QToolTip>

namespace phrasescope {
namespace {

/// Qt's own switch of colour scheme does nothing on a plain X display, so the palette is set too.
void applyTheme(Qt::ColorScheme chosen) {
    const bool dark = (chosen == Qt::ColorScheme::Unknown ? QGuiApplication::styleHints()->colorScheme() : chosen) ==
                      Qt::ColorScheme::Dark;
    const Theme theme = dark ? Theme::night() : Theme::light();
    const QColor window(dark ? 0x24282E : 0xF4F5F7);
    QPalette palette(dark ? window.lighter(125) : theme.background, window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, blend(theme.muted, window, 0.35));
    }
    for (const auto& [role, colour] : {std::pair(QPalette::Base, theme.background),
                                       {QPalette::ToolTipBase, theme.background},
                                       {QPalette::AlternateBase, window},
                                       {QPalette::PlaceholderText, theme.muted},
                                       {QPalette::Mid, blend(window, theme.frame, 0.5)},
                                       {QPalette::Dark, theme.frame},
                                       {QPalette::Highlight, QColor(0x2563D9)},
                                       {QPalette::Accent, QColor(0x2563D9)},
                                       {QPalette::Link, QColor(dark ? 0x82B1FF : 0x1D56C4)},
                                       {QPalette::HighlightedText, QColor(Qt::white)}}) {
        palette.setColor(role, colour);
    }
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace

QMenu* makeThemeMenu(QWidget* parent) {
    applyTheme(Qt::ColorScheme::Unknown);
    auto* menu = withId(new QMenu(QObject::tr("&Theme"), parent), "theme");
    auto* group = new QActionGroup(menu);
    const QString last = idOfReleasedName(QSettings().value("theme", "system").toString());
    struct Choice {
        QString id;
        QString caption;
        Qt::ColorScheme scheme;
    };
    for (const Choice& choice : {Choice{"system", QObject::tr("System"), Qt::ColorScheme::Unknown},
                                 {"light", QObject::tr("Light"), Qt::ColorScheme::Light},
                                 {"dark", QObject::tr("Dark"), Qt::ColorScheme::Dark}}) {
        QAction* action = menu->addAction(choice.caption, menu, [choice] {
            QGuiApplication::styleHints()->setColorScheme(choice.scheme);
            applyTheme(choice.scheme);
            QSettings().setValue("theme", choice.id);
        });
        action->setObjectName(choice.id);
        action->setCheckable(true);
        group->addAction(action);
        if (last == choice.id) {
            action->trigger();
        }
    }
    QObject::connect(QGuiApplication::styleHints(), &QStyleHints::colorSchemeChanged, menu, [group] {
        if (group->checkedAction() == group->actions()[0]) {
            applyTheme(Qt::ColorScheme::Unknown);
        }
    });
    return menu;
}

} // namespace phrasescope
