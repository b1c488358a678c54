#include "ui/views/legend/legend_actions.h"

#include "core/inspect/topic_edits.h"
#include "ui/dialogs/form_dialog.h"

#include <QColorDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>

namespace phrasescope {
namespace {

using TopicEdit = std::function<std::string(Pipeline&, const Space&, const Progress&)>;

void editTopics(AppState& state, const QString& title, const TopicEdit& edit) {
    if (const Space* focus = state.selection.focus()) {
        state.workspace.change(title, [edit, space = *focus](Pipeline& pipeline, const Progress& progress) {
            return edit(pipeline, space, progress);
        });
    }
}

void askForTopicName(AppState& state, QWidget* window, int level, const std::string& name) {
    auto* dialog = new FormDialog(QObject::tr("Rename the topic"), state.workspace, window, QObject::tr("Rename"));
    auto* field = dialog->add<QLineEdit>("name", QObject::tr("Name"));
    field->setText(QString::fromStdString(name));
    field->selectAll();
    QObject::connect(&state.selection, &Selection::shownSpacesChanged, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog, [&state, field, level, name] {
        if (const std::string typed = field->text().simplified().toStdString(); typed != name) {
            editTopics(state, QObject::tr("Rename the topic"),
                       [level, name, typed](Pipeline& pipeline, const Space& space, const Progress& progress) {
                           return renameTopic(pipeline, space, level, name, typed, progress);
                       });
        }
    });
    dialog->open();
}

void askForColour(MapState& maps, QWidget* window, const std::set<int>& labels) {
    auto* dialog = new QColorDialog(maps.styleOf(*labels.begin()).colour, window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(&maps, &MapState::colouringChanged, dialog, &QDialog::reject, Qt::QueuedConnection);
    QObject::connect(dialog, &QColorDialog::colorSelected, &maps, [&maps, labels](const QColor& chosen) {
        for (const int label : labels) {
            maps.recolour(label, chosen);
        }
    });
    dialog->open();
}

void addColourActions(QMenu& menu, AppState& state, const std::set<int>& labels) {
    MapState& maps = state.maps;
    // Choosing an entry has selected its rows, and all others would stay dimmed.
    const auto hide = [&state](const std::set<int>& hidden, bool keepSelection) {
        if (!keepSelection) {
            state.selection.select(Selection::kNoRow);
        }
        state.maps.setHidden(hidden);
    };
    const std::vector<int>& all = maps.colouring()->palette->order();
    std::set<int> others(all.begin(), all.end());
    std::erase_if(others, [&](int label) { return labels.contains(label); });
    const bool alone = maps.hiddenLabels() == others;
    withId(menu.addAction(alone ? QObject::tr("Show all") : QObject::tr("Isolate"), &maps,
                          [hide, alone, others] { hide(alone ? std::set<int>() : others, !alone); }),
           "isolate")
        ->setToolTip(alone ? QObject::tr("Show the other colours again") : QObject::tr("Hide all other colours"));
    std::set<int> toggled = maps.hiddenLabels();
    const bool hidden = std::ranges::includes(toggled, labels);
    for (const int label : labels) {
        if (hidden) {
            toggled.erase(label);
        } else {
            toggled.insert(label);
        }
    }
    withId(menu.addAction(hidden ? QObject::tr("Show") : QObject::tr("Hide"), &maps,
                          [hide, toggled] { hide(toggled, false); }),
           "toggle-label");
    withId(
        menu.addAction(QObject::tr("Colour…"), &maps,
                       [&maps, labels, window = menu.parentWidget()->window()] { askForColour(maps, window, labels); }),
        "change-its-colour");
}

void addTopicActions(QMenu& menu, AppState& state, int level, const std::vector<std::string>& topics) {
    const auto add = [&](const QString& id, const QString& text, const std::function<void()>& act) {
        return withId(menu.addAction(text, &state.topics, act), id);
    };
    if (topics.size() > 1) {
        add("merge-topics", QObject::tr("Merge"), [&state, level, topics] {
            editTopics(state, QObject::tr("Merge topics"),
                       [level, topics](Pipeline& pipeline, const Space& space, const Progress& progress) {
                           return mergeTopics(pipeline, space, level, topics, progress);
                       });
        })->setToolTip(QObject::tr("Make them one topic, with the name of the largest"));
        return;
    }
    add("rename-topic", QObject::tr("Rename…"),
        [&state, level, name = topics[0], window = menu.parentWidget()->window()] {
            askForTopicName(state, window, level, name);
        });
    if (level == 0) {
        add("split-topic", QObject::tr("Split"), [&state, name = topics[0]] {
            editTopics(state, QObject::tr("Split the topic"),
                       [name](Pipeline& pipeline, const Space& space, const Progress& progress) {
                           return splitTopic(pipeline, space, name, progress);
                       });
        })->setToolTip(QObject::tr("Divide the topic in two. To merge topics, choose several with Ctrl and a click."));
    }
}

} // namespace

void addLegendActions(QMenu& menu, AppState& state, const LegendChoice& choice) {
    if (!choice.labels.empty()) {
        addColourActions(menu, state, choice.labels);
    }
    if (!choice.topics.empty() && state.workspace.writable()) {
        addTopicActions(menu, state, choice.level, choice.topics);
    }
}

void askToLabelByTopics(AppState& state, QWidget* window) {
    auto* dialog = new FormDialog(QObject::tr("Use topics as labels"), state.workspace, window, QObject::tr("Relabel"));
    auto* level = dialog->add<QComboBox>("level", QObject::tr("Level"));
    for (const Topics::Level& own : state.topics.topics()->levels) {
        level->addItem(
            (own.topics.size() == 1 ? QObject::tr("%1 topic") : QObject::tr("%1 topics")).arg(own.topics.size()));
    }
    auto* help = new QLabel(QObject::tr(
        "Each row gets the name of its topic as its label, in place of any that it has. Edit, Undo takes that back."));
    help->setWordWrap(true);
    dialog->form->addRow(help);
    QObject::connect(dialog, &QDialog::accepted, dialog, [&state, level, space = *state.selection.focus()] {
        state.workspace.edit(
            [space, number = level->currentIndex()](Pipeline& pipeline, const Progress& progress) {
                return labelByTopics(pipeline, space, number, progress);
            },
            state.selection.shownSpaces());
    });
    dialog->open();
}

} // namespace phrasescope
