#include "ui/dialogs/figure/names_dialog.h"

#include "core/spaces/pipeline.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/figures/shown_names.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableWidget>

namespace phrasescope {

void askForNames(Workspace& workspace, QWidget* window) {
    const Workspace::Contents& contents = workspace.contents();
    if (!contents.rows) {
        return;
    }
    const std::vector<Nameable> all = nameablesOf(*contents.rows, contents.spaces);
    auto* dialog = new FormDialog(QObject::tr("Names in figures"), workspace, window, QObject::tr("Use these names"));
    auto* table = new QTableWidget(static_cast<int>(all.size()), 2);
    identify(table, "names", QObject::tr("Names"));
    makeCompact(*table);
    table->setHorizontalHeaderLabels({QObject::tr("In the data"), QObject::tr("Shown as")});
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->verticalHeader()->hide();
    table->setTextElideMode(Qt::ElideMiddle);
    table->setWordWrap(false);
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    table->setMinimumSize(560, 360);
    QStringList before;
    for (int row = 0; const Nameable& one : all) {
        const auto given = contents.givenNames.find(one.key());
        before << (given == contents.givenNames.end() ? one.usual : QString::fromStdString(given->second));
        table->setItem(row, 0, new QTableWidgetItem(QString::fromStdString(one.key())));
        table->item(row, 0)->setFlags(Qt::ItemIsEnabled);
        table->setItem(row++, 1, new QTableWidgetItem(before.last()));
    }
    dialog->form->addRow(
        makeMutedLabel(QObject::tr("They serve every figure of the project. Empty a name to reset it.")));
    dialog->form->addRow(table);
    QObject::connect(dialog, &QDialog::accepted, table, [&workspace, table, all, before] {
        table->setCurrentItem(nullptr); // an open editor gives up its text
        GivenNames changes;
        for (int row = 0; const Nameable& one : all) {
            if (const QString name = table->item(row, 1)->text(); name != before[row]) {
                changes[one.key()] = name == one.usual ? "" : name.toStdString();
            }
            ++row;
        }
        workspace.change(QObject::tr("Give names"), [all, changes](Pipeline& pipeline, const Progress&) {
            giveNames(pipeline.project(), all, changes);
            return QObject::tr("The figures use these names").toStdString();
        });
    });
    dialog->open();
}

} // namespace phrasescope
