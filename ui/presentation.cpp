#include "ui/presentation.h"

#include "ui/frame/places.h"
#include "ui/lessons/lesson_bar.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QApplication>
#include <QLabel>
#include <QMainWindow>
#include <QMenu>
#include <QMenuBar>
#include <QScreen>
#include <QStatusBar>
#include <QTabBar>
#include <QTableView>
#include <QToolTip>
#include <algorithm>
#include <functional>
#include <utility>

namespace phrasescope {

Presentation::Presentation(QMainWindow* window, Places* places, LessonBar* lesson, QList<QAction*> parts)
    : QObject(window), toggle(withId(new QAction(tr("&Present"), this), "present")), m_window(window), m_places(places),
      m_lesson(lesson), m_parts(std::move(parts)),
      m_hint(new QLabel(tr("Left and Right go back and on. Esc ends the presentation."), window)) {
    m_hint->setPalette(QToolTip::palette());
    m_hint->setBackgroundRole(QPalette::ToolTipBase);
    m_hint->setForegroundRole(QPalette::ToolTipText);
    m_hint->setAutoFillBackground(true);
    m_hint->setMargin(10);
    m_hint->adjustSize();
    m_hint->hide();
    connect(&m_hintTime, &QTimer::timeout, m_hint, &QWidget::hide);
    m_hintTime.setSingleShot(true);
    toggle->setCheckable(true);
    toggle->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    connect(toggle, &QAction::toggled, this, &Presentation::present);
    connect(lesson, &LessonBar::runningChanged, this, [this] { // its bar was the only control in sight
        toggle->setChecked(toggle->isChecked() && m_lesson->running());
    });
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
    } else {
        for (QAction* part : std::exchange(m_hidden, {})) {
            part->setChecked(true);
        }
        std::ranges::for_each(actions, std::bind_front(&QWidget::removeAction, m_window));
    }
    m_window->menuBar()->setVisible(!on);
    m_window->statusBar()->setVisible(!on);
    for (int place = 0; place < m_places->count(); ++place) {
        const auto* pages = qobject_cast<QTabWidget*>(m_places->widget(place));
        pages->tabBar()->setVisible(!on && pages->count() > 1);
    }
    // The controls keep their size, since only the presenter reads them.
    for (QWidget* widget : m_places->findChildren<QWidget*>()) {
        if (qobject_cast<FigureCanvas*>(widget) != nullptr || qobject_cast<QAbstractScrollArea*>(widget) != nullptr) {
            const bool isList = widget->parentWidget()->windowFlags().testFlag(Qt::Popup);
            widget->setFont(on && !isList ? font : QFont());
        }
    }
    m_lesson->enlarge(on);
    QToolTip::setFont(font);
    for (QTableView* table : m_places->findChildren<QTableView*>()) {
        makeCompact(*table);
    }
    m_window->setWindowState(on ? Qt::WindowStates(Qt::WindowFullScreen) : m_before);
    m_hint->setVisible(on);
    if (on) {
        m_hint->move((m_window->screen()->size().width() - m_hint->width()) / 2,
                     m_window->screen()->size().height() - 80);
        m_hint->raise();
        m_hintTime.start(4000);
    }
}

} // namespace phrasescope
