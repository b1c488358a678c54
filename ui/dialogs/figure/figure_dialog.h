#pragma once

#include "ui/figures/saved_figures.h"
#include "ui/report/figure_page.h"
#include "ui/state/app_state.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace phrasescope {

class PrintPreview;
class StyleForm;

/// Prepares a figure for a paper, under a live preview; and exports, copies, saves or pins it.
class FigureDialog : public QDialog {
    Q_OBJECT

public:
    /// The figure that the dialog is about.
    struct Subject {
        Figure figure{};                                ///< empty if the figure is pinned
        std::optional<FigureDescription> description{}; ///< absent if the figure cannot be drawn again
        DatasetInfo dataset{};
        FigureRecord saved{}; ///< has no name if the figure comes from a view
        QSize size{900, 600}; ///< the view's size
    };

    /// The dialog deletes itself when it is closed.
    FigureDialog(AppState& state, Subject subject, QWidget* window);

private:
    /// The name of the view setting that keeps the edits of this figure. It is empty for a saved one.
    std::string draftSetting() const;
    FigureStyle firstStyle() const;
    QLayout* makeButtons();
    MakeFigureFile fileMaker() const;
    void refresh();
    /// Draws the figure from the project again, whose names have changed.
    void drawAgain();
    void callOut(const std::string& point);
    void exportFile();
    void copy();
    void save(bool pin);
    /// Asks `question`, and on a yes applies `change` to the saved figure. The %1 in `report` is the figure's name.
    void askToChange(const QString& verb, const QString& question, const QString& report,
                     void (*change)(Project&, const std::string&));

    AppState& m_state;
    Subject m_subject;
    LatestJob m_job;
    LatestJob m_redrawing;
    std::shared_ptr<const Print> m_print; ///< what the preview shows
    std::vector<Print::Label> m_labels;   ///< of that print
    StyleForm* m_form;
    PrintPreview* m_preview;
    QLabel* m_status;
    QPlainTextEdit* m_caption;
    QLineEdit* m_name;
};

} // namespace phrasescope
