#pragma once

#include "ui/dialogs/study/extraction_picker.h"
#include "ui/state/workspace.h"
#include "ui/widgets/ids.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace phrasescope {

/// A small form with a button that accepts it. It closes when the current dataset changes, and deletes itself on
/// closing.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    FormDialog(const QString& title, const Workspace& workspace, QWidget* window,
               const QString& verb = tr("Choose file…"))
        : QDialog(window), form(new QFormLayout) {
        setWindowTitle(title);
        setAttribute(Qt::WA_DeleteOnClose);
        setMinimumWidth(440);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        go = withId(buttons->addButton(verb, QDialogButtonBox::AcceptRole), "accept");
        auto* column = new QVBoxLayout(this);
        column->addLayout(form);
        column->addWidget(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        connect(&workspace, &Workspace::datasetChanged, this, &QDialog::reject);
    }

    template <class Field>
    Field* add(const QString& id, const QString& name) {
        auto* field = new Field;
        identify(field, id, name);
        form->addRow(name, field);
        return field;
    }

    QComboBox* addExtractions(const DatasetInfo& dataset) {
        auto* box = add<QComboBox>("extraction", tr("Extraction"));
        for (const Extraction extraction :
             dataset.rowsWithMentions > 0 ? offeredExtractions() : std::vector{kSentence}) {
            const QString name = QString::fromStdString(extraction.name());
            addItemWithId(box, name, name);
        }
        return box;
    }

    /// The choice in a list that `addExtractions` has made.
    static Extraction chosenExtraction(const QComboBox& box) {
        return Extraction::parse(itemId(box, box.currentIndex()).toStdString());
    }

    QFormLayout* form;
    QPushButton* go = nullptr; ///< the button that accepts the form

protected:
    /// Gives the focus to the first field; the buttons would get it otherwise, since they are made first.
    void showEvent(QShowEvent* event) override {
        QDialog::showEvent(event);
        go->setDefault(true);
        for (int row = 0; row < form->rowCount(); ++row) {
            const QLayoutItem* item = form->itemAt(row, QFormLayout::FieldRole);
            if (QWidget* field = item == nullptr ? nullptr : item->widget();
                field != nullptr && field->isEnabled() && field->focusPolicy() != Qt::NoFocus) {
                field->setFocus();
                return;
            }
        }
    }
};

} // namespace phrasescope
