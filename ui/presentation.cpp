#include "ui/presentation.h"

#include "ui/frame/places.h"
#include "ui/lessons/lesson_bar.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QApplication>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QStatusBar>
#include <QTableView>
#include <QToolTip>
#include <algorithm>
#include <functional>
#include <utility>

namespace phrasescope {

Presentation::Presentation(QMainWindow* window, Places* places, LessonBar* lesson, QList<QAction*> parts)
    : QObject(window), toggle(withId(new QAction(tr("&Present"), this), "present")), m_window(window), m_places(places),
      m_lesson(lesson), m_parts(std::move(parts)) {
    toggle->setCheckable(true);
    toggle->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    connect(toggle, &QAction::toggled, this, &Presentation::present);
    // A presenter's remote control sends Page Up and Page Down.
    const auto add = [this](const QList<QKeySequence>& keys, const std::function<void()>& act) {
        auto* action = new QAction(this);
        action->setShortcuts(keys);
        connect(action, &QAction::triggered, this, act);
        m_keys << action;
    };
    add({Qt::Key_Right, Qt::Key_PageDown}, [this] { go(1); });
    add({Qt::Key_Left, Qt::Key_PageUp}, [this] { go(-1); });
    add({Qt::Key_Escape}, [this] { toggle->setChecked(false); });
}

void Presentation::go(int steps) {
    if (m_lesson->running()) {
        m_lesson->go(steps);
    } else {
        m_places->turn(steps);
    }
}

void Presentation::present(bool on) {
    constexpr double kMagnification = 1.5;
    QFont font;
    font.setPointSizeF(QApplication::font().pointSizeF() * (on ? kMagnification : 1));
    QList<QAction*> actions = m_keys;
    for (const QObject* owner : toggle->associatedObjects()) { // keeps the View menu's shortcuts working
        if (const auto* menu = qobject_cast<const QMenu*>(owner)) {
            actions << menu->menuAction();
        }
    }
    if (on) {
        m_before = m_window->windowState();
        m_hidden = m_parts;
        m_hidden.removeIf([](const QAction* part) { return !part->isChecked(); });
        std::ranges::for_each(m_hidden, &QAction::toggle);
        m_window->addActions(actions);
        m_window->statusBar()->showMessage(tr("Left and Right go back and on. Esc ends the presentation."), 6000);
    } else {
        for (QAction* part : std::exchange(m_hidden, {})) {
            part->setChecked(true);
        }
        std::ranges::for_each(actions, std::bind_front(&QWidget::removeAction, m_window));
    }
    m_window->menuBar()->setVisible(!on);
    m_places->setFont(on ? font : QFont());
    m_lesson->setFont(on ? font : QFont());
    QToolTip::setFont(font);
    for (QTableView* table : m_places->findChildren<QTableView*>()) {
        makeCompact(*table);
    }
    m_window->setWindowState(on ? Qt::WindowStates(Qt::WindowFullScreen) : m_before);
}

} // namespace phrasescope
