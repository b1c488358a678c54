#include "ui/dialogs/study/task_picker.h"

#include "core/hub/catalogue.h"
#include "ui/dialogs/file_dialogs.h"

#include "ui/dialogs/import/import_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>

#include <algorithm>
#include <array>

namespace phrasescope {

namespace {

constexpr const char* kTasksFolderSetting = "sentEvalFolder";

} // namespace

TaskPicker::TaskPicker()
    : QGroupBox(tr("Tasks")), m_folder(new QLineEdit(QSettings().value(kTasksFolderSetting).toString())),
      m_files(new QLabel), m_reading(new QWidget), m_encoding(makeEncodingPicker()) {
    makeReadingForm();
    identify(m_folder, "senteval-folder", tr("SentEval folder"));
    m_folder->setPlaceholderText(tr("SentEval's folder, which holds STS, SICK, MR and the rest"));
    m_folder->setClearButtonEnabled(true);
    m_files->setTextFormat(Qt::PlainText);
    m_files->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    auto* top = new QHBoxLayout;
    top->addWidget(m_folder, 1);
    addButton(*top, "choose-folder", tr("Choose folder…"), [this] {
        askForFolder(this, tr("Choose SentEval's folder"),
                     [this](const Paths& paths) { m_folder->setText(toQString(paths[0])); });
    });
    column->addLayout(top);

    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(3);
    std::array<int, 2> filled{};
    for (const SentEvalTask& task : sentEvalTasks()) {
        QCheckBox* tick =
            m_ticks.emplace_back(withId(new QCheckBox(QString::fromUtf8(task.title)), QString::fromUtf8(task.name)));
        tick->setChecked(task.standard);
        const int row = task.protocol == Protocol::Cosine || task.protocol == Protocol::Regression ? 0 : 1;
        grid->addWidget(tick, row, filled[row]++);
        connect(tick, &QCheckBox::toggled, this, &TaskPicker::changed);
    }
    column->addLayout(grid);

    auto* bottom = new QHBoxLayout;
    const auto askForFiles = [this](const QString& title, Paths* files) {
        askToOpen(this, title, {tr("All files (*)")}, true, [this, files](const Paths& paths) {
            *files = paths;
            refresh();
        });
    };
    addButton(*bottom, "your-scored-pairs", tr("Your scored pairs…"),
              [this, askForFiles] { askForFiles(tr("Choose tables of two texts and a score"), &m_own.pairs); });
    addButton(*bottom, "your-labelled-texts", tr("Your labelled texts…"),
              [this, askForFiles] { askForFiles(tr("Choose labelled texts"), &m_own.labelled); });
    bottom->addWidget(m_files, 1);
    addButton(*bottom, "clear", tr("Clear"), [this] {
        m_own.pairs.clear();
        m_own.labelled.clear();
        refresh();
    });
    column->addLayout(bottom);

    connect(m_folder, &QLineEdit::textChanged, this, [this](const QString& folder) {
        QSettings().setValue(kTasksFolderSetting, folder);
        refresh();
    });
    offerDownloaded();
    refresh();
}

void TaskPicker::offerDownloaded() {
    if (const Paths folders = localPathsOf(ModelHub::ofEnvironment(), *findInCatalogue("senteval"));
        m_folder->text().isEmpty() && !folders.empty()) {
        m_folder->setText(toQString(folders[0]));
    }
}

void TaskPicker::makeReadingForm() {
    auto* form = new QFormLayout(m_reading);
    form->setVerticalSpacing(3);
    const auto addColumn = [&](const QString& id, const QString& name,
                               const std::function<void(const std::string&)>& set) {
        auto* field = new QLineEdit;
        identify(field, id, name);
        field->setPlaceholderText(tr("a column's name, or its number from 1; guessed if empty"));
        form->addRow(name, field);
        connect(field, &QLineEdit::textChanged, this,
                [set](const QString& text) { set(text.trimmed().toStdString()); });
    };
    const auto given = [](const std::string& name) { return name.empty() ? std::nullopt : std::optional(name); };
    addColumn("text-or-first-text", tr("Text, or first text"), [this, given](const std::string& name) {
        m_own.reading.mapping.text = given(name);
        m_own.pairColumns.first = name;
    });
    addColumn("second-text", tr("Second text"), [this](const std::string& name) { m_own.pairColumns.second = name; });
    addColumn("gold-score", tr("Gold score"), [this](const std::string& name) { m_own.pairColumns.score = name; });
    addColumn("label", tr("Label"),
              [this, given](const std::string& name) { m_own.reading.mapping.label = given(name); });
    auto* header = new QComboBox;
    identify(header, "first-line", tr("First line"));
    addItemWithId(header, "recognise", tr("Recognise"));
    addItemWithId(header, "names-the-columns", tr("Names the columns"));
    addItemWithId(header, "is-a-row", tr("Is a row"));
    connect(header, &QComboBox::currentIndexChanged, this,
            [this](int choice) { m_own.reading.header = choice == 0 ? std::nullopt : std::optional(choice == 1); });
    form->addRow(tr("First line"), header);
    form->addRow(tr("Encoding"), m_encoding);
}

TaskSources TaskPicker::chosen() const {
    TaskSources sources = m_own;
    sources.reading.encoding = chosenEncoding(*m_encoding);
    sources.data = toPath(m_folder->text());
    for (std::size_t i = 0; i < m_ticks.size() && !sources.data.empty(); ++i) {
        if (m_ticks[i]->isChecked()) {
            sources.sentEval.push_back(sentEvalTasks()[i]);
        }
    }
    return sources;
}

void TaskPicker::refresh() {
    for (QCheckBox* tick : m_ticks) {
        tick->setEnabled(!m_folder->text().isEmpty());
    }
    QStringList names;
    for (const Paths* files : {&m_own.pairs, &m_own.labelled}) {
        std::ranges::transform(*files, std::back_inserter(names),
                               [](const auto& file) { return toQString(file.filename()); });
    }
    m_files->setText(names.join(", "));
    Q_EMIT changed();
}

} // namespace phrasescope
