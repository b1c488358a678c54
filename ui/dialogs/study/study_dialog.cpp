#include "ui/dialogs/study/study_dialog.h"

#include "core/embed/embedder.h"
#include "core/sources/default_model.h"
#include "core/studies/study_file.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/dialogs/study/estimate_line.h"
#include "ui/dialogs/study/extraction_picker.h"
#include "ui/dialogs/study/method_picker.h"
#include "ui/dialogs/study/word_vectors_picker.h"
#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QButtonGroup>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <QScreen>
#include <QScrollArea>
#include <QShowEvent>
#include <QTabWidget>
#include <QVBoxLayout>

namespace phrasescope {

namespace {

/// The options that get a field of the form. The others have pickers, or a check box, of their own.
std::vector<OptionSpec> formSpecs() {
    std::vector<OptionSpec> specs;
    for (const StudyOption& option : studyOptions()) {
        const bool inForm = option.group == StudyOption::Group::Spaces || option.group == StudyOption::Group::Network;
        if (inForm && option.spec.name != "network") {
            specs.push_back(option.spec);
        }
    }
    return specs;
}

} // namespace

StudyDialog::StudyDialog(AppState& state, QWidget* parent)
    : QDialog(parent), m_workspace(state.workspace), m_network(state.network), m_vectors(new WordVectorsPicker),
      m_methods(new MethodPicker(state.workspace, formSpecs())), m_extractions(new ExtractionPicker),
      m_networks(withId(new QCheckBox(tr("Network scores")), "network-scores")), m_summary(new QLabel),
      m_estimate(new EstimateLine(state)), m_presets(new QButtonGroup(this)), m_own(new QScrollArea) {
    identify(m_summary, "summary", tr("Summary"));
    m_networks->setToolTip(QString::fromStdString(findStudyOption("network").spec.help));
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    setWindowTitle(tr("Run a study"));

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_run = withId(buttons->addButton(tr("Run"), QDialogButtonBox::AcceptRole), "run");
    m_own->setFrameShape(QFrame::NoFrame);
    m_own->setWidgetResizable(true);
    auto* content = new QWidget;
    auto* fields = new QVBoxLayout(content);
    fields->setContentsMargins({});
    fields->addWidget(m_vectors);
    fields->addWidget(m_methods);
    fields->addWidget(m_extractions);
    fields->addWidget(m_methods->tabs(), 1);
    m_own->setWidget(content);
    auto* column = new QVBoxLayout(this);
    column->addLayout(makePresets());
    column->addWidget(m_own, 1);
    column->addWidget(m_estimate);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(m_networks);
    m_save = addButton(*bottom, "save-as-a-file", tr("Save as a file…"), [this, &state] {
        askToSave(this, tr("Save the study"), {tr("Study (*.study)")}, "my", true,
                  [this, &state](const std::filesystem::path& path) {
                      state.jobs.write(tr("Save the study"), path,
                                       [path, chosen = study()](const Progress&) { writeStudyFile(path, chosen); });
                  });
    });
    bottom->addWidget(buttons);
    column->addLayout(bottom);

    connect(m_presets, &QButtonGroup::idClicked, this, [this] {
        refresh();
        fitScreen();
    });
    connect(m_extractions, &ExtractionPicker::changed, this, &StudyDialog::refresh);
    connect(m_methods, &MethodPicker::changed, this, &StudyDialog::refresh);
    connect(m_estimate, &EstimateLine::sampleWanted, this,
            [this](std::int64_t rows) { m_methods->setShared("sample", std::to_string(rows)); });
    connect(this, &QDialog::finished, this, [this] { m_estimate->estimate({}); });
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void StudyDialog::fitScreen() {
    layout()->activate();
    // The fields scroll where the screen is too small, so that the buttons stay in sight.
    const QSize around(44, sizeHint().height() - m_own->sizeHint().height() + 4);
    resizeWithinScreen(*this, m_own->isVisibleTo(this) ? m_own->widget()->sizeHint() + around : sizeHint());
    if (isVisible()) {
        move(screen()->availableGeometry().center() - QRect(QPoint(), frameSize()).center());
    }
}

QLayout* StudyDialog::makePresets() {
    auto* row = new QHBoxLayout;
    row->setSpacing(16);
    for (const auto& [id, title] : {std::pair("quick-look", tr("Quick look")),
                                    {"compare", tr("Compare extractions")},
                                    {"the-papers-study", tr("The paper's study")},
                                    {"own-choice", tr("My own choice")}}) {
        auto* button = withId(new QRadioButton(title), id);
        QFont bold;
        bold.setBold(true);
        button->setFont(bold);
        button->setChecked(m_descriptions.empty());
        m_presets->addButton(button, static_cast<int>(m_descriptions.size()));
        QLabel* description = m_descriptions.emplace_back(new QLabel);
        description->setWordWrap(true);
        description->setAlignment(Qt::AlignTop);
        description->setMinimumWidth(190);
        auto* column = new QVBoxLayout;
        column->setSpacing(4);
        column->addWidget(button);
        column->addWidget(description, 1);
        if (m_presets->id(button) == static_cast<int>(Preset::Comparison)) {
            m_getCloze = addButton(*column, "get-cloze-model", tr("Download BERT…"), [this] {
                Q_EMIT m_methods->catalogueWanted(QString::fromUtf8(findEmbedder("cloze").defaultModel));
            });
            m_getCloze->setToolTip(tr("Adds the cloze embedder, which follows relations best, to this comparison"));
        }
        row->addLayout(column, 1);
    }
    return row;
}

void StudyDialog::describePresets() {
    const bool mentions = m_workspace.contents().dataset.rowsWithMentions > 0;
    m_presets->button(static_cast<int>(Preset::Comparison))
        ->setText(mentions ? tr("Compare extractions") : tr("Compare embedders"));
    const QStringList texts{
        isModelHere(kDefaultSentenceModel) ? tr("A map with named topics, by a sentence model.")
                                           : tr("A map with named topics. It will be poor, since this machine has no "
                                                "sentence model; File, Catalogue downloads one."),
        mentions ? tr("Which part of the sentence carries the relation? Scores for the whole, the span from one "
                      "mention to the other, the mentions alone, and the words between, before and after them; "
                      "and for embedders of the two mentions together.")
                 : tr("Which method suits these texts? Scores for the usual methods, beside those of random vectors."),
        tr("The paper's nine methods and its own code's settings. Those whose weights are not downloaded are left out. "
           "It can take hours."),
        tr("Choose the word vectors, embedders, extractions and options.")};
    for (qsizetype i = 0; i < texts.size(); ++i) {
        m_descriptions[i]->setText(texts[i]);
    }
}

StudyDialog::Preset StudyDialog::preset() const {
    return static_cast<Preset>(m_presets->checkedId());
}

void StudyDialog::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) {
        const Workspace::Contents& contents = m_workspace.contents();
        describePresets();
        m_vectors->refill(contents);
        m_methods->offerImported(contents.dataset.importedNames());
        const bool mentions = contents.dataset.rowsWithMentions > 0;
        m_extractions->setEnabled(mentions);
        m_extractions->setVisible(mentions);
        m_methods->setShared(memoryOption().name, std::to_string(m_network.options().memory));
        m_methods->refresh();
        fitScreen();
        m_run->setDefault(true);
        m_run->setFocus();
    }
    QDialog::showEvent(event);
}

void StudyDialog::offerDownloaded() {
    m_vectors->offerDownloaded();
    m_methods->refresh();
}

Study StudyDialog::study() const {
    StudySettings settings;
    const Options chosen = m_methods->shared();
    for (const auto& [name, value] : chosen.values) {
        settings[name] = {value};
    }
    return withSettings(
        {m_methods->methods(), m_extractions->chosen(), {}, m_vectors->chosen(), m_networks->isChecked()}, settings);
}

void StudyDialog::refresh() {
    const bool own = preset() == Preset::Own;
    for (QWidget* field : std::initializer_list<QWidget*>{m_own, m_networks, m_save}) {
        field->setVisible(own);
    }
    for (QLabel* description : m_descriptions) {
        description->setVisible(!own); // the fields need the room
    }
    m_getCloze->setVisible(!own && m_workspace.contents().dataset.rowsWithMentions > 0 &&
                           !isModelHere(findEmbedder("cloze").defaultModel));
    if (!own) {
        m_summary->clear();
        m_run->setEnabled(true);
        m_estimate->estimate({});
        return;
    }
    const Study chosen = study();
    const std::int64_t spaces = std::ssize(chosen.methods) * std::ssize(chosen.extractions);
    const QString problem = spaces == 0 ? tr("Tick at least one embedder and one extraction.") : m_methods->problem();
    const QString summary = spaces == 1 ? tr("%1 space. Those that the project has are not computed again.")
                                        : tr("%1 spaces. Those that the project has are not computed again.");
    m_summary->setText(problem.isEmpty() ? summary.arg(formatCount(spaces)) : problem);
    m_run->setEnabled(problem.isEmpty());
    m_save->setEnabled(spaces > 0);
    m_estimate->estimate(problem.isEmpty() && isVisible() ? std::optional(chosen) : std::nullopt);
}

} // namespace phrasescope
