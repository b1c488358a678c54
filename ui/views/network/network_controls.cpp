#include "ui/views/network/network_controls.h"

#include "core/exchange/network_export.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/figures/captions.h"
#include "ui/views/common/pages.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QCheckBox>
#include <QInputDialog>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace phrasescope {
namespace {

/// Makes an action trace a path. While it is checked, it waits for another row to be selected, in any view.
void connectPathAction(QAction* action, AppState& state) {
    const auto from = std::make_shared<int>(Selection::kNoRow);
    action->setCheckable(true);
    QObject::connect(action, &QAction::toggled, action, [action, from, &state](bool on) {
        *from = state.selection.selectedRow();
        action->setText(on ? QObject::tr("Select the other end") : QObject::tr("Trace a path"));
    });
    QObject::connect(&state.selection, &Selection::rowsChanged, action, [action, from, &state] {
        const int first = *from;
        const int last = state.selection.selectedRow();
        if (!action->isChecked() || last == first) {
            return;
        }
        action->setChecked(false);
        if (last != Selection::kNoRow) {
            state.network.explore(
                [first, last](Exploration& exploration, const Points& points, const Progress& progress) {
                    exploration.tracePath(points, first, last, progress);
                });
        }
    });
}

void addExports(QMenu& menu, AppState& state, const Exploration& exploration) {
    const auto add = [&](const QString& id, const QString& text, const QString& filter, const QString& name,
                         const auto& write) {
        menu.addAction(
                text + "…", &menu,
                [=, &state, window = menu.parentWidget()->window(), pipeline = state.workspace.pipeline()] {
                    askToSave(window, text, {filter}, name, true, [=, &state](const std::filesystem::path& path) {
                        state.jobs.write(QObject::tr("Export"), path,
                                         [=](const Progress& progress) { write(*pipeline, path, progress); });
                    });
                })
            ->setObjectName(id);
    };
    const Network& network = *exploration.network;
    const QString space = menuText(
        Captions(state.workspace.contents().spaces, state.workspace.contents().givenNames).title(network.space));
    add("export-neighbourhood", QObject::tr("Export the neighbourhood of %1").arg(space),
        QObject::tr("GraphML, for Gephi (*.graphml)"), "neighbourhood",
        [exploration](Pipeline& pipeline, const std::filesystem::path& path, const Progress& progress) {
            exportNeighbourhood(pipeline, exploration, path, progress);
        });
    add("export-edges", QObject::tr("Export all %1 edges of %2").arg(formatCount(network.graph.size().edges), space),
        QObject::tr("CSV (*.csv)"), "edges",
        [whole = exploration.network](Pipeline& pipeline, const std::filesystem::path& path, const Progress& progress) {
            exportEdges(pipeline, *whole, path, progress);
        });
    menu.addSeparator();
}

void askForMemory(AppState& state, QWidget* window) {
    auto* dialog = new QInputDialog(window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Memory budget"));
    dialog->setLabelText(QObject::tr("MiB that a graph may use. Paths and PageRank are left out if they need more."));
    dialog->setIntRange(1, 1 << 24);
    dialog->setIntStep(256);
    dialog->setIntValue(static_cast<int>(state.network.options().memory));
    QObject::connect(dialog, &QInputDialog::intValueSelected, &state.network, &NetworkState::setMemory);
    dialog->open();
}

} // namespace

QCheckBox* makeTextsCheck(AppState& state) {
    auto* box = withId(new QCheckBox(QObject::tr("Texts")), "texts");
    box->setToolTip(QObject::tr("Caption the rows with their texts"));
    const auto follow = [box, &state] {
        const auto& dataset = state.workspace.contents().rows;
        const QSignalBlocker quiet(box);
        box->setEnabled(dataset && !dataset->labels.empty());
        box->setChecked(!box->isEnabled() || state.network.captionsAreTexts());
    };
    QObject::connect(&state.network, &NetworkState::captionsChanged, box, follow);
    QObject::connect(&state.workspace, &Workspace::rowsEdited, box, follow);
    QObject::connect(box, &QCheckBox::toggled, &state.network, &NetworkState::setCaptionsAreTexts);
    return box;
}

QWidget* makeExplorationPage(AppState& state, QWidget* view) {
    QWidget* page = makePage({}, view);
    QLayout* bar = page->layout()->itemAt(0)->layout();
    const auto add = [&](const QString& id, const QString& text, const QString& tip, bool needsRow) {
        QAction* action = withId(new QAction(text, page), id);
        bar->addWidget(makeToolButton(action));
        action->setToolTip(tip);
        const auto enable = [action, needsRow, &state] {
            action->setEnabled(!state.network.explorations().empty() &&
                               (!needsRow || state.selection.selectedRow() != Selection::kNoRow));
        };
        QObject::connect(&state.selection, &Selection::rowsChanged, action, enable);
        QObject::connect(&state.network, &NetworkState::changed, action, enable);
        enable();
        return action;
    };
    const auto connectChange = [&](QAction* action, void (*change)(Exploration&, const Points&, int row)) {
        QObject::connect(action, &QAction::triggered, action, [change, &state] {
            state.network.explore(
                [change, row = state.selection.selectedRow()](Exploration& exploration, const Points& points,
                                                              const Progress&) { change(exploration, points, row); });
        });
    };
    connectChange(add("from-the-hubs", QObject::tr("From the hubs"),
                      QObject::tr("The two rows of highest degree, with 20 sampled neighbours each"), false),
                  [](Exploration& e, const Points& points, int) { e.startAtHubs(points); });
    connectChange(add("from-the-selected-row", QObject::tr("From the selected row"),
                      QObject::tr("The row selected in any view, with 20 sampled neighbours"), true),
                  [](Exploration& e, const Points& points, int row) { e.startAt(points, row); });
    connectChange(add("resample", QObject::tr("Resample"), QObject::tr("Draw other neighbours"), false),
                  [](Exploration& e, const Points& points, int) { e.resample(points); });
    connectChange(add("expand", QObject::tr("Expand"),
                      QObject::tr("Add 20 more neighbours of the selected vertex; a double click on it does the same"),
                      true),
                  [](Exploration& e, const Points& points, int row) { e.expand(points, row); });
    connectPathAction(
        add("trace-a-path", QObject::tr("Trace a path"),
            QObject::tr("Trace a shortest path from the selected row to the one that you select next, in any view"),
            true),
        state);
    QAction* threeDimensional =
        add("3-d", QObject::tr("3-D"),
            QObject::tr("Lay the graph out in three dimensions. Drag to turn it, and Shift+drag to move it."), false);
    threeDimensional->setCheckable(true);
    QObject::connect(threeDimensional, &QAction::toggled, threeDimensional,
                     [&state](bool on) { state.network.setDimensions(on ? 3 : 2); });
    bar->addWidget(makeTextsCheck(state));
    return page;
}

QWidget* makeNetworkMenuButton(AppState& state) {
    auto* button = withId(new QPushButton(QObject::tr("More")), "more");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, button, &state] {
        menu->clear();
        for (const Exploration& exploration : state.network.explorations()) {
            addExports(*menu, state, exploration);
        }
        menu->addAction(QObject::tr("Memory budget…"), menu,
                        [button, &state] { askForMemory(state, button->window()); })
            ->setObjectName("memory-budget");
    });
    return button;
}

} // namespace phrasescope
