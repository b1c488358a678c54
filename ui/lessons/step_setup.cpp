#include "ui/lessons/step_setup.h"

#include "ui/views/common/pages.h"
#include "ui/widgets/ids.h"
#include "ui/widgets/released_captions.h"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTabWidget>
#include <algorithm>

namespace phrasescope {
namespace {

/// Switches to the tabs that hold the view with this id. Returns false if there is no such view.
bool revealView(QWidget& views, const QString& id) {
    QList<QWidget*> found = views.findChildren<QWidget*>(id);
    found.removeIf([](const QWidget* widget) { return widget->inherits("QAbstractButton"); });
    if (id.isEmpty() || found.isEmpty()) {
        return false;
    }
    reveal(*found[0]);
    return true;
}

/// The index of the item that a lesson names: by its id, by a name from the project such as a space's, or by its
/// caption in version 0.1. Returns -1 if there is none.
int indexOfNamedItem(const QComboBox& box, const QString& name) {
    if (const int index = indexOfItem(box, name); index >= 0) {
        return index;
    }
    for (int index = 0; index < box.count(); ++index) {
        if (itemId(box, index).isEmpty() && box.itemText(index) == name) {
            return index;
        }
    }
    return indexOfItem(box, idOfReleasedItem(box.objectName(), name));
}

/// Returns false if the widget is no control, or does not take this value.
bool setControl(QWidget& control, const QString& value) {
    if (auto* slider = qobject_cast<QAbstractSlider*>(&control)) {
        slider->setValue(value.toInt());
    } else if (auto* number = qobject_cast<QSpinBox*>(&control)) {
        number->setValue(value.toInt());
    } else if (auto* line = qobject_cast<QLineEdit*>(&control)) {
        line->setText(value);
    } else if (auto* lines = qobject_cast<QPlainTextEdit*>(&control)) {
        lines->setPlainText(QString(value).replace(" | ", "\n"));
    } else if (auto* button = qobject_cast<QAbstractButton*>(&control); button != nullptr && button->isCheckable()) {
        button->setChecked(value == "on");
    } else if (auto* box = qobject_cast<QComboBox*>(&control); box != nullptr && indexOfNamedItem(*box, value) >= 0) {
        box->setCurrentIndex(indexOfNamedItem(*box, value));
        Q_EMIT box->activated(box->currentIndex());
    } else {
        return false;
    }
    return true;
}

} // namespace

StepSpaces::StepSpaces(const Lesson::Step& step, const Workspace::Contents& contents) {
    for (const std::vector<std::string>* names : {&step.spaces, &step.needed}) {
        for (const std::string& name : *names) {
            const Recipe recipe = recipeNamed(name, contents.dataset);
            const auto space = std::ranges::find(contents.spaces, recipe.id(), &Space::id);
            const std::string problem = space == contents.spaces.end() ? recipe.obstacle() : space->result.problem;
            if (!problem.empty()) {
                obstacle = QObject::tr("There can be no %1: %2")
                               .arg(QString::fromStdString(name), QString::fromStdString(problem));
            } else if (space == contents.spaces.end()) {
                missing.push_back(recipe);
            } else if (names == &step.spaces) {
                shown.push_back(*space);
            }
        }
    }
}

void setUpStep(const Lesson& lesson, const Lesson::Step& step, AppState& state, QWidget& views) {
    if (const std::vector<Space> shown = StepSpaces(step, state.workspace.contents()).shown; !shown.empty()) {
        state.selection.showSpaces(shown);
    }
    state.selection.select(Selection::kNoRow);
    state.maps.setOptions(step.map);
    state.maps.colourBy(step.colour);
    if (!step.score.empty()) {
        state.selection.setScore(findScore(step.score));
    }
    if (step.quantile) {
        state.network.setRule({ThresholdRule::Kind::Quantile, *step.quantile});
    }
    if (!revealView(views, idOfReleasedName(step.view))) {
        throw errorAt(lesson.file, {step.line},
                      QObject::tr("there is no view called '%1'").arg(step.view).toStdString());
    }
    // What these set holds in every view, so a step may set them where they are out of sight.
    const QStringList shared{
        "left-space",   "right-space", "third-space", "fourth-space", "space-in-focus", "layout", "component-across",
        "component-up", "colour",      "pan",         "box",          "lasso",          "k"};
    for (const Lesson::Control& control : step.controls) {
        const QString id = idOfReleasedName(control.name);
        const auto takesIt = [&](QWidget* widget) {
            return (widget->isVisibleTo(&views) || shared.contains(id)) && setControl(*widget, control.value);
        };
        if (id.isEmpty() || std::ranges::none_of(views.findChildren<QWidget*>(id), takesIt)) {
            throw errorAt(lesson.file, {control.line},
                          QObject::tr("this view has no control '%1' that takes '%2'")
                              .arg(control.name, control.value)
                              .toStdString());
        }
    }
}

} // namespace phrasescope
