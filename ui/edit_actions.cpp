#include "ui/edit_actions.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/exchange/import.h"
#include "core/formats/output/table_writer.h"
#include "core/studies/edits.h"
#include "ui/dialogs/exchange_dialogs.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/dialogs/label_dialogs.h"
#include "ui/figures/captions.h"
#include "ui/views/legend/legend_actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/ids.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <algorithm>

namespace phrasescope {
namespace {

/// undoEdit or redoEdit.
using EditStep = std::string (*)(Project&, const DatasetInfo&);

/// Undoes or redoes the edit that the menu names, which is that of `shown`. Throws Error if another program has moved
/// the dataset on to `stored`.
std::string takeNamedStep(EditStep take, Project& project, const DatasetInfo& shown,
                          const std::vector<TopicStep>& shownSteps, const DatasetInfo& stored) {
    if (stored.labelRevision != shown.labelRevision ||
        topicEditsAmong(listTopicSteps(project, stored)) != topicEditsAmong(shownSteps)) {
        throw Error(EditActions::tr("%1: another program has edited this dataset, so nothing was undone or redone. The "
                                    "window now shows its edits, and the Edit menu names what comes next.")
                        .arg(QString::fromStdString(project.path().string()))
                        .toStdString());
    }
    return take(project, shown);
}

} // namespace

EditActions::EditActions(AppState& state, QWidget* window)
    : QObject(window), menu(withId(new QMenu(tr("&Edit"), window), "edit")), m_state(state), m_window(window),
      m_named(withId(new QMenu(tr("Na&med selections"), window), "named-selections")) {
    const auto add = [this](const QString& id, const QString& text, const QKeySequence& keys,
                            const std::function<void()>& act) {
        return withId(menu->addAction(text, keys, this, act), id);
    };
    const auto step = [this](EditStep take) {
        edit([take, shown = m_state.workspace.contents().dataset,
              steps = m_state.workspace.contents().topicSteps](Pipeline& pipeline, const DatasetInfo& stored) {
            return takeNamedStep(take, pipeline.project(), shown, steps, stored);
        });
    };
    m_undo = add("undo", tr("&Undo"), QKeySequence::Undo, [step] { step(undoEdit); });
    m_redo = add("redo", tr("&Redo"), QKeySequence::Redo, [step] { step(redoEdit); });
    menu->addSeparator();
    find = withId(menu->addAction(tr("&Find…")), "find");
    find->setShortcut(QKeySequence::Find);
    add("select-nothing", tr("Select n&othing"), Qt::Key_Escape, [this] {
        m_state.selection.select(Selection::kNoRow);
        m_state.insight.ask({});
    });
    m_clearFilters = add("clear-the-filters", tr("&Clear the filters"), Qt::SHIFT | Qt::Key_Escape,
                         [this] { m_state.filters.clear(); });
    menu->addMenu(m_named);
    menu->addSeparator();
    m_reading << add("show-in-the-table", tr("Show in the &table"), {},
                     [this] { Q_EMIT m_state.selection.tableWanted(); })
              << add("filter-to-the-selection", tr("F&ilter to these rows"), {}, [this] { filterToSelection(); })
              << add("copy-the-texts", tr("Cop&y the texts"), QKeySequence::Copy, [this] { copyTexts(); })
              << add("which-words-hold-it", tr("Which &words hold it?"), {},
                     [this] { Q_EMIT m_state.selection.wordsWanted(); })
              << add("compare-with-other-rows", tr("Compare wit&h other rows"), {},
                     [this] { Q_EMIT m_state.selection.comparisonWanted(); });
    m_state.onSelection << m_reading;
    m_state.onSelection << add("name-the-selection", tr("&Name the selection…"), Qt::Key_F2, [this] {
        askForName(tr("Name the selection"), tr("Save"),
                   [this, rows = m_state.selection.rows()](const std::string& text) { nameRows(text, rows); });
    });
    m_state.onSelection << add("relabel", tr("Re&label…"), Qt::CTRL | Qt::Key_L, [this] {
        const std::vector<int> rows = m_state.selection.rows();
        askForLabel(m_state.workspace, m_window, std::ssize(rows),
                    [this, rows](const std::string& label) { editRows({Edit::Kind::Relabel, rows, label}); });
    });
    m_state.onSelection << add("exclude", tr("E&xclude"), {},
                               [this] { editRows({Edit::Kind::Exclude, m_state.selection.rows(), {}}); });
    m_restore = add("bring-back", tr("&Bring back"), {},
                    [this] { editRows({Edit::Kind::Restore, m_state.selection.rows(), {}}); });
    m_reading << add("export-the-selection", tr("Ex&port these rows…"), {},
                     [this] { askToExportRows(m_state, m_window, true); });
    m_studySubset = add("study-as-a-dataset", tr("&Study as a dataset…"), {}, [this] {
        askForName(tr("Study the selection as a dataset"), tr("Study"),
                   [this, rows = m_state.selection.rows().empty() ? m_state.filters.keptRows()
                                                                  : m_state.selection.rows()](const std::string& text) {
                       m_state.workspace.studySubset(rows, text, m_state.selection.shownSpaces());
                   });
    });
    m_state.onSelection << m_restore << m_reading.back() << m_studySubset;
    menu->addSeparator();
    m_merge = add("merge-labels", tr("Mer&ge labels…"), {}, [this] { askToMergeLabels(m_state, m_window); });
    m_toLabels = add("use-topics-as-labels", tr("Use topics as l&abels…"), {},
                     [this] { askToLabelByTopics(m_state, m_window); });
    m_update = add("update-outdated-scores", tr("Up&date outdated scores"), {},
                   [this] { m_state.workspace.rescore(m_state.selection.shownSpaces()); });

    m_undo->setIcon(iconNamed("undo"));
    m_redo->setIcon(iconNamed("redo"));
    find->setIcon(iconNamed("search"));
    m_reading[0]->setIcon(iconNamed("table"));
    m_reading[1]->setIcon(iconNamed("filter"));
    connect(&state.filters, &Filters::changed, this, &EditActions::enable);
    connect(&state.topics, &TopicState::changed, this, &EditActions::enable);
    connect(&state.jobs, &JobRunner::changed, this, &EditActions::enable);
    connect(&state.selection, &Selection::selectionChanged, this, &EditActions::enable);
    connect(m_named, &QMenu::aboutToShow, this, &EditActions::fillNamed);
    connect(&state.workspace, &Workspace::datasetChanged, m_named, &QMenu::close);
    enable();
}

void EditActions::enable() {
    const Workspace& workspace = m_state.workspace;
    const Workspace::Contents& contents = workspace.contents();
    const std::vector<int>& rows = m_state.selection.rows();
    const bool editable = contents.rows && workspace.writable() && !workspace.editing();
    const std::vector<EditInfo> history = contents.dataset.history();
    std::string undo = history.empty() ? "" : history.back().title;
    if (const TopicStep* step = topicEditToUndo(contents.topicSteps, contents.dataset)) {
        undo = step->title;
    }
    std::string redo = contents.dataset.undone() == nullptr ? "" : contents.dataset.undone()->title;
    if (const TopicStep* step = topicEditToRedo(contents.topicSteps, contents.dataset)) {
        redo = step->title;
    }
    m_undo->setText(undo.empty() ? tr("&Undo") : tr("&Undo: %1").arg(menuText(undo)));
    m_undo->setEnabled(editable && !undo.empty());
    m_redo->setText(redo.empty() ? tr("&Redo") : tr("&Redo: %1").arg(menuText(redo)));
    m_redo->setEnabled(editable && !redo.empty());
    for (QAction* action : m_state.onSelection) {
        if (m_reading.contains(action)) {
            action->setEnabled(!rows.empty());
        } else if (action == m_studySubset) { // only one study runs at a time
            action->setEnabled((!rows.empty() || !m_state.filters.keptRows().empty()) && editable &&
                               !workspace.studying());
        } else {
            action->setEnabled(!rows.empty() && editable);
        }
    }
    m_restore->setVisible(contents.rows && !contents.rows->excluded.empty());
    m_named->setEnabled(!contents.namedRows.empty());
    m_clearFilters->setEnabled(m_state.filters.kept() != nullptr);
    m_toLabels->setEnabled(editable && m_state.topics.topics());
    m_merge->setEnabled(editable && contents.rows->labels.size() > 1);
    m_update->setEnabled(editable && !workspace.changing() && std::ranges::any_of(contents.spaces, &Space::outdated));
}

void EditActions::filterToSelection() {
    const std::vector<int> rows = m_state.selection.rows();
    const QString what = m_state.selection.ranking().title;
    m_state.filters.keepOnly(
        what.isEmpty() ? tr("a selection of %1").arg(formatCount(std::ssize(rows))) : tr("rows %1").arg(what), rows);
    m_state.selection.select(Selection::kNoRow);
}

void EditActions::copyTexts() const {
    QStringList texts;
    for (const int row : m_state.selection.rows()) {
        texts << QString::fromStdString(onOneLine(m_state.workspace.contents().rows->rows[row].text));
    }
    QGuiApplication::clipboard()->setText(texts.join('\n'));
}

void EditActions::edit(const Change& change) {
    m_state.workspace.editDataset(change, m_state.selection.shownSpaces());
}

void EditActions::editRows(const Edit& own) {
    edit([own](Pipeline& pipeline, const DatasetInfo& info) { return makeEdit(pipeline, info, own); });
}

void EditActions::askForName(const QString& title, const QString& verb,
                             const std::function<void(const std::string&)>& use) {
    auto* dialog = new FormDialog(title, m_state.workspace, m_window, verb);
    const auto* field = dialog->add<QLineEdit>("name", tr("Name"));
    dialog->go->setEnabled(false);
    connect(field, &QLineEdit::textChanged, dialog,
            [dialog](const QString& text) { dialog->go->setEnabled(!text.trimmed().isEmpty()); });
    connect(dialog, &QDialog::accepted, this, [field, use] { use(field->text().simplified().toStdString()); });
    dialog->open();
}

void EditActions::nameRows(const std::string& name, const std::vector<int>& rows) {
    m_state.workspace.change(tr("Name the selection"), [name, rows, dataset = m_state.workspace.contents().dataset](
                                                           Pipeline& pipeline, const Progress&) {
        if (!rows.empty() && loadNamedRows(pipeline.project(), dataset).contains(name)) {
            throw Error(tr("Another selection is called %1. Forget that first, or choose another name.")
                            .arg(QString::fromStdString(quotedBriefly(name)))
                            .toStdString());
        }
        saveNamedRows(pipeline.project(), dataset, name, rows);
        return (rows.empty() ? tr("Forgot %1") : tr("Named %1")).arg(QString::fromStdString(name)).toStdString();
    });
}

void EditActions::fillNamed() {
    qDeleteAll(m_named->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    m_named->clear();
    auto* forget = withId(new QMenu(tr("&Forget"), m_named), "forget");
    forget->setEnabled(m_state.workspace.writable());
    for (const auto& named : m_state.workspace.contents().namedRows) {
        m_named->addAction(menuText(named.first), this,
                           [this, rows = named.second] { m_state.selection.select(rows); });
        forget->addAction(menuText(named.first), this, [this, text = named.first] { nameRows(text, {}); });
    }
    m_named->addSeparator();
    m_named->addMenu(forget);
}

} // namespace phrasescope
