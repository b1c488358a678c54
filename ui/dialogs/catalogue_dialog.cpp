#include "ui/dialogs/catalogue_dialog.h"

#include "core/base/text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"
#include "ui/widgets/jobs_bar.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTreeWidget>

namespace phrasescope {
namespace {

enum CatalogueColumn : std::uint8_t { Name, Kind, Size, Present, Licence };

QString text(std::string_view value) {
    return QString::fromUtf8(value);
}

std::string nameOf(const QTreeWidgetItem& item) {
    return item.text(Name).toStdString();
}

} // namespace

CatalogueDialog::CatalogueDialog(JobRunner& jobs, QWidget* parent)
    : QDialog(parent), m_download(jobs), m_list(new QTreeWidget), m_details(new QLabel) {
    setWindowTitle(tr("Catalogue"));
    identify(m_list, "catalogue", tr("Catalogue"));
    m_list->setHeaderLabels({tr("Name"), tr("Kind"), tr("Download"), tr("Here"), tr("Licence")});
    m_list->setRootIsDecorated(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const CatalogueEntry& entry : catalogue()) {
        const QString size = entry.bytes() == 0 ? tr("by hand") : text(describeBytes(entry.bytes()));
        auto* item =
            new QTreeWidgetItem(m_list, {text(entry.name), text(entry.kindName()), size, {}, text(entry.licence)});
        item->setTextAlignment(Size, Qt::AlignRight | Qt::AlignVCenter);
    }
    identify(m_details, "details", tr("Details"));
    m_details->setTextFormat(Qt::PlainText);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_details->setWordWrap(true);
    m_details->setAlignment(Qt::AlignTop);
    m_details->setMinimumHeight(3 * fontMetrics().lineSpacing());

    auto* column = new QVBoxLayout(this);
    column->addWidget(m_list, 1);
    column->addWidget(m_details);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(new JobsBar(jobs), 1);
    m_get = addButton(*bottom, "download", tr("Download"), [this] { download(); });
    m_import = addButton(*bottom, "import", tr("Import…"), [this] {
        accept();
        Q_EMIT importWanted(localPathsOf(ModelHub::ofEnvironment(), *selected()));
    });
    addButton(*bottom, "close", tr("Close"), [this] { reject(); });
    column->addLayout(bottom);
    resizeWithinScreen(*this, {960, 600});

    m_list->setCurrentItem(m_list->topLevelItem(0));
    connect(m_list, &QTreeWidget::currentItemChanged, this, [this] {
        m_failure.clear();
        refresh();
    });
}

void CatalogueDialog::offer(const QString& name) {
    if (!name.isEmpty()) {
        const auto found = m_list->findItems(name, Qt::MatchExactly);
        m_list->setCurrentItem(found.isEmpty() ? new QTreeWidgetItem(m_list, {name, tr("model")}) : found[0]);
    }
    refresh();
    open();
}

const CatalogueEntry* CatalogueDialog::selected() const {
    return findInCatalogue(nameOf(*m_list->currentItem()));
}

void CatalogueDialog::download() {
    const auto ended = [this](const QString& failure) {
        m_failure = failure;
        QMetaObject::invokeMethod(this, &CatalogueDialog::refresh, Qt::QueuedConnection);
        Q_EMIT downloaded();
    };
    m_failure.clear();
    m_download.start(
        tr("Download"),
        [ended, name = nameOf(*m_list->currentItem())](const Progress& progress) {
            fetchByName(ModelHub::ofEnvironment(), name, progress);
            return [ended] { ended({}); };
        },
        ended);
    refresh();
}

void CatalogueDialog::refresh() {
    const ModelHub hub = ModelHub::ofEnvironment();
    const auto localPaths = [&](const QTreeWidgetItem& item) {
        const std::string name = nameOf(item);
        const CatalogueEntry* entry = findInCatalogue(name);
        return localPathsOf(hub, entry == nullptr ? CatalogueEntry{name, CatalogueEntry::Kind::Model, {}, {}} : *entry);
    };
    for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
        m_list->topLevelItem(row)->setText(Present, localPaths(*m_list->topLevelItem(row)).empty() ? "" : tr("yes"));
    }
    const CatalogueEntry* entry = selected();
    const Paths present = localPaths(*m_list->currentItem());
    const QString about = entry == nullptr ? tr("A model on the hub; its page there gives its size and licence.")
                                           : tr("%1. From %2.").arg(text(entry->use), text(entry->source()));
    m_details->setText(about + '\n' + (present.empty() ? m_failure : toQString(present[0])));
    m_get->setEnabled(present.empty() && !m_download.running());
    m_import->setEnabled(!present.empty() && entry != nullptr && entry->kind == CatalogueEntry::Kind::Dataset);
}

} // namespace phrasescope
