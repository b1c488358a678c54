#pragma once

#include "ui/state/app_state.h"

class QAction;
class QMenu;
class QWidget;

namespace phrasescope {

/// The Edit menu: the actions on the selection and on the labels. It puts the former in AppState::onSelection.
class EditActions : public QObject {
    Q_OBJECT

public:
    EditActions(AppState& state, QWidget* window);

    QMenu* const menu;
    QAction* find = nullptr;

private:
    using Change = std::function<std::string(Pipeline&, const DatasetInfo&)>;

    void edit(const Change& change);
    void editRows(const Edit& own);
    void filterToSelection();
    void copyTexts() const;
    /// Opens a dialog that asks for a name, and calls `use` with it. The name is never empty.
    void askForName(const QString& title, const QString& verb, const std::function<void(const std::string&)>& use);
    /// Stores a named selection or, if `rows` is empty, forgets it.
    void nameRows(const std::string& name, const std::vector<int>& rows);
    void fillNamed();
    void enable();

    AppState& m_state;
    QWidget* m_window;
    QAction* m_undo = nullptr;
    QAction* m_redo = nullptr;
    QMenu* m_named;
    QList<QAction*> m_reading; ///< the actions on the selection that change no row
    QAction* m_clearFilters = nullptr;
    QAction* m_toLabels = nullptr;
    QAction* m_restore = nullptr;
    QAction* m_studySubset = nullptr;
    QAction* m_merge = nullptr;
    QAction* m_update = nullptr;
};

} // namespace phrasescope
