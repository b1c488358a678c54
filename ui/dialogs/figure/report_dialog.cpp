#include "ui/dialogs/figure/report_dialog.h"

#include "ui/dialogs/file_dialogs.h"
#include "ui/figures/captions.h"
#include "ui/figures/project_figures.h"
#include "ui/report/finding.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <algorithm>

namespace phrasescope {
namespace {

constexpr const char* kReportTitleSetting = "report title";
constexpr const char* kReportSectionsSetting = "report sections";

QString sectionOfItem(const QListWidgetItem& item) {
    return item.data(Qt::UserRole).toString();
}

/// The results have ticks of their own, so their item has none.
bool isSectionWanted(const QListWidgetItem& item) {
    return !item.flags().testFlag(Qt::ItemIsUserCheckable) || item.checkState() == Qt::Checked;
}

} // namespace

ReportDialog::ReportDialog(AppState& state, FigureDescription map, const std::vector<Offer>& results, QWidget* window)
    : FormDialog(tr("Write a report"), state.workspace, window), m_state(state), m_map(std::move(map)),
      m_title(add<QLineEdit>("title", tr("Title"))), m_about(add<QComboBox>("about", tr("About"))),
      m_sections(new QListWidget) {
    const std::vector<Space>& spaces = state.workspace.contents().spaces;
    m_title->setText(QString::fromStdString(state.workspace.setting(kReportTitleSetting)));
    m_title->setPlaceholderText(tr("Named after the dataset"));
    const Captions captions(spaces, state.workspace.contents().givenNames);
    for (const Space& space : spaces) {
        if (space.usable()) {
            m_about->addItem(captions.title(space), QString::fromStdString(space.id));
        }
    }
    if (m_about->count() > 0) {
        m_about->setCurrentIndex(m_about->findData(QString::fromStdString(bestSpaceToReport(spaces).id)));
    }
    m_about->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_about->setToolTip(tr("The space that the finding names and the audit checks. It starts as the best."));
    form->addRow(tr("Sections"), makeSections(std::ranges::any_of(results, &Offer::wanted)));
    form->addRow(tr("Results"), makeResults(results));
    QLabel* warning = makeMutedLabel(tr("A web page with a map has the text of every row on it."));
    form->addRow(warning);
    connect(this, &QDialog::accepted, this, &ReportDialog::write);
}

QLayout* ReportDialog::makeSections(bool hasResults) {
    const std::map<std::string, QString> captions{{"finding", tr("The finding")},
                                                  {"results", tr("(The results ticked below)")},
                                                  {"map", tr("The map, as it is shown")},
                                                  {"topics", tr("Topics, if they have been found")},
                                                  {"clustering", tr("Charts of the scores")},
                                                  {"networks", tr("Networks of the shown spaces")},
                                                  {"audit", tr("The audit, which takes longer")},
                                                  {"methods", tr("Methods and references")},
                                                  {"scores", tr("The table of all scores")}};
    const Workspace::Contents& contents = m_state.workspace.contents();
    std::vector<std::string> usual = usualSections(contents.spaces, !contents.topicSteps.empty(), hasResults);
    if (contents.dataset.labels == 0) {
        std::erase(usual, "audit"); // most of its questions are about labels
    }
    const auto addSection = [&](const std::string& name, const QString& caption) {
        auto* item = new QListWidgetItem(caption, m_sections);
        item->setData(Qt::UserRole, QString::fromStdString(name));
        if (name == "results") {
            item->setFlags(item->flags() & ~Qt::ItemIsUserCheckable);
            item->setForeground(palette().placeholderText());
        } else {
            item->setCheckState(std::ranges::count(usual, name) > 0 ? Qt::Checked : Qt::Unchecked);
        }
    };
    for (const std::string& name : reportSections()) {
        if (name != "figures") {
            addSection(name, captions.at(name));
        }
    }
    for (const FigureRecord& figure : contents.figures) { // there may be many, and they would hide the sections
        addSection(kFigureSection + figure.name, tr("Saved figure: %1").arg(QString::fromStdString(figure.name)));
    }
    m_usualSections = sectionsAsText();
    restoreSections(QString::fromStdString(m_state.workspace.setting(kReportSectionsSetting)));

    identify(m_sections, "sections", tr("Sections"));
    m_sections->setDragDropMode(QAbstractItemView::InternalMove);
    m_sections->setSpacing(2);
    m_sections->setMinimumHeight(std::min(m_sections->count(), 13) * (m_sections->sizeHintForRow(0) + 4) + 8);
    auto* buttons = new QVBoxLayout;
    QPushButton* top =
        addButton(*buttons, "move-to-top", tr("To the top"), [this] { moveSection(-m_sections->currentRow()); });
    QPushButton* up = addButton(*buttons, "move-up", tr("Move up"), [this] { moveSection(-1); });
    QPushButton* down = addButton(*buttons, "move-down", tr("Move down"), [this] { moveSection(1); });
    buttons->addStretch();
    const auto enable = [this, top, up, down] {
        const int row = m_sections->currentRow();
        top->setEnabled(row > 0);
        up->setEnabled(row > 0);
        down->setEnabled(row >= 0 && row + 1 < m_sections->count());
    };
    connect(m_sections, &QListWidget::currentRowChanged, up, enable);
    connect(m_sections->model(), &QAbstractItemModel::rowsMoved, up, enable);
    enable();
    auto* row = new QHBoxLayout;
    row->addWidget(m_sections, 1);
    row->addLayout(buttons);
    return row;
}

QLayout* ReportDialog::makeResults(const std::vector<Offer>& results) {
    auto* grid = new QGridLayout;
    for (int number = 0; const Offer& offer : results) {
        auto* wanted = withId(new QCheckBox(offer.title), "with-" + offer.id);
        wanted->setToolTip(tr("As its page is set"));
        wanted->setEnabled(offer.possible);
        wanted->setChecked(offer.wanted);
        grid->addWidget(wanted, number / 2, number % 2);
        m_results.emplace_back(wanted, offer.request);
        ++number;
    }
    return grid;
}

void ReportDialog::moveSection(int by) {
    const int row = m_sections->currentRow();
    m_sections->model()->moveRow({}, row, {}, by < 0 ? row + by : row + by + 1);
    m_sections->scrollToItem(m_sections->currentItem());
}

QString ReportDialog::sectionsAsText() const {
    QStringList lines;
    for (int row = 0; row < m_sections->count(); ++row) {
        const QListWidgetItem& item = *m_sections->item(row);
        lines << (isSectionWanted(item) ? "" : "-") + sectionOfItem(item);
    }
    return lines.join('\n');
}

void ReportDialog::restoreSections(const QString& text) {
    int restored = 0;
    for (const QString& line : text.split('\n')) {
        const bool wanted = !line.startsWith('-');
        for (int row = restored; row < m_sections->count(); ++row) {
            if (sectionOfItem(*m_sections->item(row)) == line.mid(wanted ? 0 : 1)) {
                QListWidgetItem* item = m_sections->takeItem(row);
                if (item->flags().testFlag(Qt::ItemIsUserCheckable)) {
                    item->setCheckState(wanted ? Qt::Checked : Qt::Unchecked);
                }
                m_sections->insertItem(restored++, item);
                break;
            }
        }
    }
}

void ReportDialog::write() {
    Workspace& workspace = m_state.workspace;
    ReportOptions options{.spaces = idsOf(m_state.selection.shownSpaces()),
                          .map = m_map,
                          .title = m_title->text().trimmed().toStdString(),
                          .about = m_about->currentData().toString().toStdString()};
    for (int row = 0; row < m_sections->count(); ++row) {
        if (isSectionWanted(*m_sections->item(row))) {
            options.sections.push_back(sectionOfItem(*m_sections->item(row)).toStdString());
        }
    }
    for (const auto& [wanted, request] : m_results) {
        if (wanted->isChecked()) {
            options.results.push_back(request);
        }
    }
    workspace.remember(kReportTitleSetting, options.title);
    // The usual sections are not stored, so that they go on following the project.
    workspace.remember(kReportSectionsSetting,
                       sectionsAsText() == m_usualSections ? "" : sectionsAsText().toStdString());
    const auto start = [&workspace, options, pipeline = workspace.pipeline(),
                        dataset = workspace.contents().dataset](const std::filesystem::path& path) {
        workspace.compute(tr("Export the report"),
                          [options, path, pipeline, dataset](Pipeline&, const Progress& progress) {
                              requireReportFormat(path);
                              writeReport(makeReport(*pipeline, dataset, options, progress), path);
                              return tr("Wrote %1").arg(toQString(path)).toStdString();
                          });
    };
    askToSave(parentWidget(), tr("Write a report"), {tr("Web page (*.html)"), tr("PDF (*.pdf)")}, "report", true,
              start);
}

} // namespace phrasescope
