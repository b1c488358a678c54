#include "ui/figure_actions.h"

#include "ui/dialogs/figure/figure_dialog.h"
#include "ui/dialogs/figure/names_dialog.h"
#include "ui/dialogs/figure/report_dialog.h"
#include "ui/figures/project_figures.h"
#include "ui/views/common/figure_view.h"
#include "ui/views/results/result_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/ids.h"

#include <QMenu>
#include <QTabWidget>
#include <algorithm>

namespace phrasescope {

FigureActions::FigureActions(AppState& state, QTabWidget* tabs, QWidget* window)
    : QObject(window), exportFigure(withId(new QAction(tr("&Export figure…"), this), "export-figure")),
      saved(withId(new QMenu(tr("Saved &figures"), window), "saved-figures")),
      names(withId(new QAction(tr("Na&mes in figures…"), this), "names-in-figures")),
      report(withId(new QAction(tr("Write a repor&t…"), this), "write-a-report")), m_state(state), m_tabs(tabs),
      m_window(window), m_opening(state.jobs) {
    exportFigure->setIcon(iconNamed("export"));
    exportFigure->setShortcut(Qt::CTRL | Qt::Key_E);
    connect(exportFigure, &QAction::triggered, this, &FigureActions::exportView);
    connect(report, &QAction::triggered, this, &FigureActions::askForReport);
    connect(names, &QAction::triggered, this, [this] { askForNames(m_state.workspace, m_window); });
    connect(saved, &QMenu::aboutToShow, this, &FigureActions::fillSaved);
    for (const FigureView* view : tabs->findChildren<FigureView*>()) {
        connect(view, &FigureView::figureChanged, this, &FigureActions::enable);
    }
    for (const QTabWidget* own : tabs->findChildren<QTabWidget*>() + QList{tabs}) {
        connect(own, &QTabWidget::currentChanged, this, &FigureActions::enable, Qt::QueuedConnection);
    }
    connect(&state.workspace, &Workspace::spacesChanged, this, &FigureActions::enable);
    connect(&state.workspace, &Workspace::projectChanged, this, [this] { m_opening.drop(); });
    enable();
}

FigureView* FigureActions::currentView() const {
    return viewInSight(*m_tabs);
}

void FigureActions::enable() {
    exportFigure->setEnabled(currentView() != nullptr && currentView()->hasContent());
    saved->setEnabled(!m_state.workspace.contents().figures.empty());
    names->setEnabled(m_state.workspace.contents().rows && m_state.workspace.writable());
    report->setEnabled(!m_state.selection.shownSpaces().empty());
}

void FigureActions::exportView() {
    if (const FigureView* view = currentView(); view != nullptr && view->hasContent()) {
        (new FigureDialog(
             m_state,
             {view->viewedFigure(), view->description(), m_state.workspace.contents().dataset, {}, view->size()},
             m_window))
            ->open();
    }
}

void FigureActions::fillSaved() {
    saved->clear();
    for (const FigureRecord& record : m_state.workspace.contents().figures) {
        saved
            ->addAction(record.pinned() ? tr("%1 (pinned)").arg(menuText(record.name)) : menuText(record.name), this,
                        [this, record] { openSaved(record); })
            ->setObjectName("figure:" + QString::fromStdString(record.name));
    }
}

void FigureActions::openSaved(const FigureRecord& record) {
    m_opening.start(tr("Draw the figure"),
                    [this, record, pipeline = m_state.workspace.pipeline()](const Progress& progress) {
                        const FigureDescription description = descriptionOfJson(record.request);
                        FigureDialog::Subject subject{.description = description, .saved = record};
                        try {
                            if (!record.pinned()) {
                                subject.dataset = datasetOfFigure(pipeline->project(), record);
                                subject.figure = makeFigure(*pipeline, subject.dataset, description, progress);
                            }
                        } catch (const Error& error) { // the dialog still opens, so that the figure can be deleted
                            subject.figure = messageFigure(error.what());
                            subject.description.reset();
                        }
                        return [this, subject] { (new FigureDialog(m_state, subject, m_window))->open(); };
                    });
}

void FigureActions::askForReport() {
    std::vector<ReportDialog::Offer> results;
    for (const ResultPage* page : m_tabs->findChildren<ResultPage*>()) {
        const bool possible = !page->obstacle || page->obstacle().isEmpty();
        results.push_back(
            {page->objectName(), page->title(), page->request(), possible, possible && page->hasBeenSeen()});
    }
    // A map that is out of sight may be out of date, and has no zoom or selection that the user is looking at.
    const auto shown = currentView() == nullptr ? std::nullopt : currentView()->description();
    const bool inSight = shown && shown->kind == "map" && shown->spaces == idsOf(m_state.selection.shownSpaces());
    (new ReportDialog(m_state, inSight ? *shown : m_state.maps.describe("map"), results, m_window))->open();
}

} // namespace phrasescope
