#include "ui/dialogs/label_dialogs.h"

#include "core/studies/edits.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"

#include <QCompleter>
#include <QLabel>
#include <QLineEdit>

namespace phrasescope {
namespace {

/// The label that is typed or chosen in a box of `addLabels`. A label's short name, as a legend shows it, means that
/// label.
std::string labelIn(const QComboBox& box) {
    const int item = box.findData(box.currentText().trimmed());
    return (item < 0 ? box.currentText() : box.itemText(item)).toStdString();
}

QComboBox* addLabels(FormDialog& dialog, const Workspace& workspace, const QString& id, const QString& name,
                     bool editable) {
    auto* box = dialog.add<QComboBox>(id, name);
    const Dataset& dataset = *workspace.contents().rows;
    const std::set<int> used(dataset.labelOfRow.begin(), dataset.labelOfRow.end());
    for (const int label : workspace.contents().palette->order()) {
        if (used.contains(label) || (editable && label == kUnlabelled)) {
            box->addItem(QString::fromStdString(dataset.labelName(label)),
                         (*workspace.contents().palette)[label].shortName);
        }
    }
    box->setEditable(editable);
    if (editable) {
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setCurrentIndex(-1);
        box->lineEdit()->setPlaceholderText(QObject::tr("one of the list, or a new one"));
        box->completer()->setFilterMode(Qt::MatchContains);
        box->completer()->setCompletionMode(QCompleter::PopupCompletion);
        QLabel* remark = makeMutedLabel({});
        dialog.form->insertRow(dialog.form->rowCount() - 1, QString(), remark); // above, or the list would cover it
        QObject::connect(box, &QComboBox::currentTextChanged, remark, [box, remark](const QString& text) {
            const bool known =
                text.trimmed().isEmpty() || box->findText(QString::fromStdString(labelIn(*box)).trimmed()) >= 0;
            remark->setText(known ? QString() : QObject::tr("No row has this label yet, so it would be a new one."));
        });
        dialog.go->setEnabled(false);
        QObject::connect(box, &QComboBox::currentTextChanged, dialog.go,
                         [go = dialog.go](const QString& text) { go->setEnabled(!text.trimmed().isEmpty()); });
    }
    return box;
}

} // namespace

void askForLabel(const Workspace& workspace, QWidget* window, std::int64_t rows,
                 const std::function<void(const std::string&)>& chosen) {
    auto* dialog = new FormDialog(
        (rows == 1 ? QObject::tr("Relabel %1 row") : QObject::tr("Relabel %1 rows")).arg(formatCount(rows)), workspace,
        window, QObject::tr("Relabel"));
    const QComboBox* label = addLabels(*dialog, workspace, "new-label", QObject::tr("New label"), true);
    QObject::connect(dialog, &QDialog::accepted, dialog, [label, chosen] { chosen(labelIn(*label)); });
    dialog->open();
}

void askToMergeLabels(AppState& state, QWidget* window, const std::string& from, const std::string& into) {
    auto* dialog = new FormDialog(QObject::tr("Merge labels"), state.workspace, window, QObject::tr("Merge"));
    QComboBox* source = addLabels(*dialog, state.workspace, "rows-labelled", QObject::tr("Rows labelled"), false);
    QComboBox* target = addLabels(*dialog, state.workspace, "become", QObject::tr("Become"), true);
    source->setCurrentText(QString::fromStdString(from));
    target->setCurrentText(QString::fromStdString(into));
    QObject::connect(dialog, &QDialog::accepted, dialog, [&state, source, target] {
        state.workspace.editDataset(
            [merged = source->currentText().toStdString(), kept = labelIn(*target)](
                Pipeline& pipeline, const DatasetInfo& info) { return mergeLabels(pipeline, info, {merged}, kept); },
            state.selection.shownSpaces());
    });
    dialog->open();
}

} // namespace phrasescope
