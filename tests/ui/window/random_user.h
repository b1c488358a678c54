#pragma once

#include "core/base/random.h"
#include "tests/ui/window/driver.h"
#include "ui/views/common/figure_view.h"

#include <QAbstractSlider>
#include <QAbstractSpinBox>
#include <QDialogButtonBox>
#include <QDrag>
#include <QMessageBox>
#include <QOpenGLWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace phrasescope {

/// Clicks, drags and types on whatever is in sight, and seldom waits for a job. The seed fixes its draws, but not how
/// far the jobs have come when each lands. Its files are all in the driver's folder, and it can download nothing.
class RandomUser {
public:
    RandomUser(Driver& driver, std::uint64_t seed) : m_driver(driver), m_random(seed) {
        qputenv("HF_HUB_OFFLINE", "1");
        // A box that blocks its caller can only be answered from its own event loop.
        QObject::connect(&m_answerer, &QTimer::timeout, [this] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget()); box != nullptr && m_acting) {
                QTest::mouseClick(among(box->buttons()), Qt::LeftButton);
            }
        });
        m_answerer.start(20);
    }

    void act() {
        m_acting = true;
        QWidget* modal = QApplication::activeModalWidget();
        if (QWidget* popup = QApplication::activePopupWidget()) {
            usePopup(*popup);
        } else if (auto* files = qobject_cast<QFileDialog*>(modal)) {
            answer(*files);
        } else if (modal != nullptr) {
            useDialog(*modal);
        } else {
            useWindow();
        }
        m_acting = false;
        QTest::qWait(0);
        if (chance(8)) {
            std::ignore = QTest::qWaitFor([&] { return m_driver.state().jobs.idle(); }, 200);
        }
    }

    std::map<QString, int> done; ///< how often it did each kind of thing

private:
    int below(qsizetype count) { return static_cast<int>(m_random.below(std::max<qsizetype>(count, 1))); }
    bool chance(int oneIn) { return below(oneIn) == 0; }
    template <class T>
    T among(const QList<T>& all) {
        return all.at(below(all.size()));
    }
    QPoint pointIn(const QWidget& widget) { return {1 + below(widget.width() - 2), 1 + below(widget.height() - 2)}; }

    /// Null if none is in sight.
    template <class Widget>
    Widget* any(const QWidget& scope) {
        QList<Widget*> all = scope.findChildren<Widget*>();
        all.removeIf([](const Widget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || widget->width() < 3 || widget->height() < 3;
        });
        return all.isEmpty() ? nullptr : among(all);
    }

    void useWindow() {
        MainWindow& window = *m_driver.window;
        const bool busy = !m_driver.state().jobs.idle();
        if (!window.isVisible() || chance(busy ? 120 : 400)) {
            ++done[busy ? "closed during jobs" : "closed"];
            if (window.close()) {
                reopen();
            }
        } else if (const auto jobs = m_driver.state().jobs.statuses(); !jobs.empty() && chance(6)) {
            ++done["cancelled"];
            m_driver.state().jobs.cancel(jobs[below(std::ssize(jobs))].id); // the button reaches only one of them
        } else if (chance(25)) {
            edit(window);
        } else if (chance(5) && window.menuBar()->isVisible()) {
            QAction* menu = among(window.menuBar()->actions().first(chance(2) ? 3 : 6));
            Driver::clickAt(*window.menuBar(), window.menuBar()->actionGeometry(menu).center());
        } else {
            useControl(window);
        }
    }

    /// Chance alone would seldom bring a selection, the menu and a label together.
    void edit(MainWindow& window) {
        if (m_driver.state().workspace.contents().rows) {
            m_driver.state().selection.select(below(m_driver.state().workspace.contents().dataset.rows));
        }
        const auto id = among<QString>({"relabel", "relabel", "exclude", "undo", "redo"});
        for (QAction* action : window.findChildren<QAction*>()) {
            if (action->objectName() == id && action->isEnabled()) {
                ++done["edits"];
                action->trigger();
                break;
            }
        }
        const QWidget* dialog = QApplication::activeModalWidget();
        if (auto* label = dialog == nullptr ? nullptr : any<QLineEdit>(*dialog)) {
            Driver::type(*label, among<QString>({"fresh", "<b>&%1", "/toy/relation1"}));
        }
    }

    void reopen() {
        m_driver.window.reset();
        m_driver.window = std::make_unique<MainWindow>();
        m_driver.window->show();
        m_driver.state().workspace.open(m_driver.scratch / "toy.phrasescope");
    }

    void useDialog(QWidget& dialog) {
        QList<QAbstractButton*> accepting;
        for (const QDialogButtonBox* box : dialog.findChildren<QDialogButtonBox*>()) {
            std::ranges::copy_if(box->buttons(), std::back_inserter(accepting), [&](QAbstractButton* button) {
                return button->isVisible() && button->isEnabled() &&
                       box->buttonRole(button) == QDialogButtonBox::AcceptRole;
            });
        }
        if (!accepting.isEmpty() && chance(4)) {
            ++done["accepted " + dialog.windowTitle().section(' ', 0, 0)];
            QTest::mouseClick(among(accepting), Qt::LeftButton);
        } else if (chance(12)) {
            QTest::keyClick(&dialog, Qt::Key_Escape);
        } else {
            useControl(dialog);
        }
    }

    void usePopup(QWidget& popup) {
        if (auto* menu = qobject_cast<QMenu*>(&popup)) {
            QList<QAction*> actions = menu->actions();
            actions.removeIf([](const QAction* action) {
                return action->isSeparator() || !action->isEnabled() || !action->isVisible();
            });
            if (!actions.isEmpty() && !chance(10)) {
                ++done["menu entries"];
                Driver::clickAt(*menu, menu->actionGeometry(among(actions)).center());
                return;
            }
        } else if (auto* list = popup.findChild<QAbstractItemView*>()) {
            QTest::keyClick(list, Qt::Key_Home);
            for (int step = below(std::min(12, list->model()->rowCount())); step > 0; --step) {
                QTest::keyClick(list, Qt::Key_Down);
            }
            QTest::keyClick(list, Qt::Key_Return);
            return;
        }
        popup.close();
    }

    void answer(QFileDialog& dialog) {
        if (chance(6) || dialog.fileMode() == QFileDialog::Directory) {
            dialog.reject();
            return;
        }
        ++done["files"];
        const QString filter = dialog.nameFilters().value(0);
        auto name = among<QString>({"toy.json", "other.json", "broken.json", "words.txt"});
        if (dialog.acceptMode() == QFileDialog::AcceptSave) {
            dialog.selectNameFilter(among(dialog.nameFilters()));
            name = QString("out%1.%2").arg(done["files"]).arg(dialog.selectedNameFilter().section('.', -1).chopped(1));
        } else if (filter.contains("*.phrasescope")) {
            name = among(QDir(QString::fromStdString(m_driver.scratch / "")).entryList({"*.phrasescope"}));
        } else if (!chance(5) && (filter.contains("*.study") || filter.startsWith("Word"))) {
            name = filter.startsWith("Word") ? "words.txt" : "my.study";
        }
        auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
        field->setText(QString::fromStdString(m_driver.scratch / name.toStdString()));
        QTest::keyClick(field, Qt::Key_Return);
    }

    void useControl(const QWidget& scope) {
        for (int tries = 0; tries < 50; ++tries) {
            if (tryControl(scope, below(12))) {
                return;
            }
        }
    }

    bool tryControl(const QWidget& scope, int kind) {
        const auto with = [](auto* widget, const auto& use) {
            if (widget == nullptr) {
                return false;
            }
            use(*widget);
            return true;
        };
        const auto point = [this](QWidget& widget) { usePointer(widget); };
        const auto press = [this](QWidget& widget) { pressKey(widget); };
        const auto write = [this](QWidget& field) {
            ++done["texts"];
            Driver::type(field, among<QString>({"verb1", "<b>&%1", "(", "3", "0.2", "w1 verb2 w3", "relation", ""}));
        };
        switch (kind) {
        case 0:
        case 1:
            return with(any<QAbstractButton>(scope), [this](QAbstractButton& button) {
                ++done["buttons"];
                // A button's menu would block until it is closed.
                QTimer::singleShot(20, &button, [this] {
                    if (QWidget* popup = QApplication::activePopupWidget(); popup != nullptr && m_acting) {
                        usePopup(*popup);
                        std::ranges::for_each(QApplication::topLevelWidgets(), [](QWidget* left) {
                            return left->windowType() == Qt::Popup && left->close();
                        });
                    }
                });
                Driver::clickAt(button, {7, button.height() / 2.0});
            });
        case 2:
        case 3:
            return with(any<QTabBar>(scope), [this](QTabBar& bar) {
                ++done["tabs"];
                Driver::clickAt(bar, bar.tabRect(below(bar.count())).center());
            });
        case 4:
            return with(any<QComboBox>(scope),
                        [](QComboBox& box) { Driver::clickAt(box, {box.width() - 8.0, box.height() / 2.0}); });
        case 5:
            return with(any<QAbstractItemView>(scope), [&](QAbstractItemView& view) { usePointer(*view.viewport()); });
        case 6:
            return chance(4) ? with(any<QPlainTextEdit>(scope), write) : with(any<QLineEdit>(scope), write);
        case 7:
            return chance(2) ? with(any<QAbstractSlider>(scope), press) : with(any<QAbstractSpinBox>(scope), press);
        case 8:
            return with(any<QOpenGLWidget>(scope), point);
        case 9:
            return with(any<QWidget>(scope), press);
        default:
            return with(any<FigureView>(scope), point);
        }
    }

    void pressKey(QWidget& widget) {
        ++done["keys"];
        QTest::keyClick(&widget,
                        among<Qt::Key>({Qt::Key_Up, Qt::Key_Down, Qt::Key_Left, Qt::Key_Right, Qt::Key_Plus,
                                        Qt::Key_Minus, Qt::Key_Home, Qt::Key_Tab, Qt::Key_Delete, Qt::Key_PageUp}));
    }

    void usePointer(QWidget& widget) {
        ++done["pointer"];
        const QPointer<QWidget> alive(&widget);
        const QPoint at = pointIn(widget);
        const QPoint global = widget.mapToGlobal(at);
        QTimer dropper; // a list's drag and drop waits for a real button to be released
        dropper.callOnTimeout(&QDrag::cancel);
        dropper.start(200);
        const auto keys =
            among<Qt::KeyboardModifiers>({{}, {}, Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier});
        switch (below(8)) {
        case 0:
            QTest::mouseDClick(&widget, Qt::LeftButton, keys, at);
            break;
        case 1: {
            QWheelEvent wheel(at, global, {}, {0, chance(2) ? 240 : -240}, {}, keys, Qt::NoScrollPhase, false);
            QApplication::sendEvent(&widget, &wheel);
            break;
        }
        case 2: {
            QContextMenuEvent menu(QContextMenuEvent::Mouse, at, global);
            QApplication::sendEvent(&widget, &menu);
            break;
        }
        case 3:
        case 4:
            Driver::clickAt(widget, at, keys);
            break;
        default: // jobs may end in the middle of a drag
            QTest::mousePress(&widget, Qt::LeftButton, keys, at);
            for (int step = 0; step < 3 && alive; ++step) {
                QTest::mouseMove(&widget, pointIn(widget));
                QTest::qWait(0);
            }
            QTest::mouseRelease(alive ? &widget : m_driver.window.get(), Qt::LeftButton, keys,
                                alive ? pointIn(widget) : QPoint(1, 1));
        }
    }

    Driver& m_driver;
    Random m_random;
    QTimer m_answerer;
    bool m_acting = false;
};

} // namespace phrasescope
