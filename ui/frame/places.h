#pragma once

#include "ui/state/app_state.h"

#include <QTabWidget>

class QMenu;

namespace phrasescope {

/// The five places of the window, each with its pages. Its own tabs are hidden: the top bar has them.
class Places : public QTabWidget {
    Q_OBJECT

public:
    /// What the side panel has beside a page.
    struct Beside {
        bool study = false;
        bool legend = false;
        bool columns = false;
        bool inspector = true;
    };

    /// `lessons` has an action for each built-in lesson.
    Places(AppState& state, QAction* runBenchmarks, QAction* addRows, QMenu* lessons);

    /// The id of the page in sight.
    QString page() const { return current().id; }
    const Beside& beside() const { return current().beside; }
    /// Does nothing for an unknown id.
    void showPage(const QString& id);
    /// Goes on, or back, through all pages.
    void turn(int steps);
    /// Shows the shown spaces side by side or, if there is only one, its map in Explore.
    void showMaps();

Q_SIGNALS:
    void pageChanged();
    void besideChanged();

private:
    struct Page {
        QString id;
        QWidget* widget;
        Beside beside;
    };

    QTabWidget* addPlace(const QString& id, const QString& caption, const QString& question);
    void addPage(QTabWidget* place, QWidget* widget, const QString& id, const QString& caption, const Beside& beside);
    const Page& current() const;
    void restore();

    AppState& m_state;
    std::vector<Page> m_pages;
};

} // namespace phrasescope
