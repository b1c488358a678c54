#pragma once

#include "ui/dialogs/form_dialog.h"
#include "ui/report/report.h"
#include "ui/state/app_state.h"

class QCheckBox;
class QLineEdit;
class QListWidget;

namespace phrasescope {

/// Shapes a report, and writes it. The project remembers the title and the sections.
class ReportDialog : public FormDialog {
    Q_OBJECT

public:
    /// A result that the report may have.
    struct Offer {
        QString id;
        QString title;
        ResultRequest request;
        bool possible = true;
        bool wanted = false;
    };

    /// `map` is the map as the window shows it.
    ReportDialog(AppState& state, FigureDescription map, const std::vector<Offer>& results, QWidget* window);

private:
    QLayout* makeSections(bool hasResults);
    QLayout* makeResults(const std::vector<Offer>& results);
    void moveSection(int by);
    /// A line for each section in the list, with a minus before those that are not ticked.
    QString sectionsAsText() const;
    void restoreSections(const QString& text);
    void write();

    AppState& m_state;
    FigureDescription m_map;
    QLineEdit* m_title;
    QComboBox* m_about;
    QListWidget* m_sections;
    QString m_usualSections; ///< `sectionsAsText` before the user has changed anything
    std::vector<std::pair<const QCheckBox*, ResultRequest>> m_results;
};

} // namespace phrasescope
