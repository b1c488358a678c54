#include "ui/dialogs/study_dialog.h"

#include "core/embed/embedder.h"
#include "ui/dialogs/extraction_picker.h"
#include "ui/dialogs/options_form.h"
#include "ui/dialogs/word_vectors_picker.h"

#include <QBoxLayout>
#include <QCheckBox>

#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QShowEvent>
#include <QTabWidget>

namespace phrasescope {
namespace {

constexpr const char* kOwnTokenizer = "automatic";

/// The tokenizer is each embedder's own option, but is asked for once.
std::vector<OptionSpec> sharedSpecs() {
    const OptionSpec tokenizer = tokenizerOption();
    std::vector<std::string> choices{kOwnTokenizer};
    choices.insert(choices.end(), tokenizer.choices.begin(), tokenizer.choices.end());
    std::vector<OptionSpec> specs;
    std::ranges::transform(commonOptions(), std::back_inserter(specs), &CommonOption::spec);
    specs.insert(specs.begin() + 1, OptionSpec::choice(tokenizer.name, choices,
                                                       tokenizer.help + "; automatic is each embedder's default"));
    return specs;
}

} // namespace

StudyDialog::StudyDialog(const Workspace& workspace, QWidget* parent)
    : QDialog(parent), m_workspace(workspace), m_vectors(new WordVectorsPicker), m_extractions(new ExtractionPicker),
      m_networks(new QCheckBox("Network scores")), m_summary(new QLabel) {
    m_networks->setToolTip(
        "Analyse each space's graph too, at the 1.67% quantile, so that its figures can be swept. This takes longer.");
    setWindowTitle("Run a study");
    auto* embedderBox = new QGroupBox("Embedders");
    m_ticks = new QHBoxLayout(embedderBox);
    auto* tabs = new QTabWidget;
    m_shared = new OptionsForm(sharedSpecs());
    tabs->addTab(m_shared, "Options");
    for (const Embedder& embedder : embedders()) {
        std::vector<OptionSpec> own = embedder.options;
        std::erase_if(own, [](const OptionSpec& spec) { return spec.name == tokenizerOption().name; });
        const EmbedderFields& fields = m_embedders.emplace_back(
            embedder.name, new QCheckBox(QString::fromStdString(embedder.title)), new OptionsForm(own));
        fields.tick->setToolTip(QString::fromStdString(embedder.summary));
        fields.tick->setChecked(true);
        m_ticks->addWidget(fields.tick);
        tabs->addTab(fields.options, fields.tick->text());
        connect(fields.tick, &QCheckBox::toggled, this, &StudyDialog::refresh);
    }
    m_ticks->addStretch();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_run = buttons->addButton("Run", QDialogButtonBox::AcceptRole);

    auto* column = new QVBoxLayout(this);
    column->addWidget(m_vectors);
    column->addWidget(embedderBox);
    column->addWidget(m_extractions);
    column->addWidget(tabs, 1);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(m_networks);
    bottom->addWidget(buttons);
    column->addLayout(bottom);
    connect(m_extractions, &ExtractionPicker::changed, this, &StudyDialog::refresh);
    connect(m_shared, &OptionsForm::changed, this, &StudyDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void StudyDialog::offerImported(const DatasetInfo& dataset) {
    for (const auto& [name, tick] : std::exchange(m_imported, {})) {
        delete tick;
    }
    for (const std::string& name : dataset.importedNames()) {
        QCheckBox* tick = m_imported[name] = new QCheckBox(QString::fromStdString(name).replace("&", "&&"));
        tick->setToolTip("Imported sentence vectors; only for the extractions that they were imported for");
        m_ticks->insertWidget(m_ticks->count() - 1, tick);
        connect(tick, &QCheckBox::toggled, this, &StudyDialog::refresh);
    }
}

void StudyDialog::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) {
        const Workspace::Contents& contents = m_workspace.contents();
        m_vectors->refill(contents);
        offerImported(contents.dataset);
        const bool mentions = contents.dataset.rowsWithMentions > 0;
        m_extractions->setEnabled(mentions);
        m_extractions->setVisible(mentions);
        refresh();
        m_run->setDefault(true);
        m_run->setFocus();
    }
    QDialog::showEvent(event);
}

Study StudyDialog::study() const {
    Study study{{}, m_extractions->chosen(), m_shared->chosen(), m_vectors->chosen(), m_networks->isChecked()};
    std::erase_if(study.shared.values, [](const auto& option) { return option.second == kOwnTokenizer; });
    for (const EmbedderFields& fields : m_embedders) {
        if (fields.tick->isChecked()) {
            study.methods.push_back({fields.name, fields.options->chosen()});
        }
    }
    for (const auto& [name, tick] : m_imported) {
        if (tick->isChecked()) {
            study.methods.push_back({name, {}, true});
        }
    }
    return study;
}

void StudyDialog::refresh() {
    const Study chosen = study();
    m_shared->setProfile(profileOf(chosen.shared));
    for (const EmbedderFields& fields : m_embedders) {
        fields.options->setProfile(profileOf(chosen.shared));
    }
    const std::int64_t spaces = std::ssize(chosen.methods) * std::ssize(chosen.extractions);
    m_summary->setText(spaces == 0 ? "Tick at least one embedder and one extraction."
                                   : QString::fromStdString(counted(spaces, "space") +
                                                            ". Those that the project has are not computed again."));
    m_run->setEnabled(spaces > 0);
}

} // namespace phrasescope
