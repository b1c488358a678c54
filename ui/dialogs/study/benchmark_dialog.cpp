#include "ui/dialogs/study/benchmark_dialog.h"

#include "core/evaluate/protocols.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/dialogs/study/method_picker.h"
#include "ui/dialogs/study/task_picker.h"
#include "ui/dialogs/study/word_vectors_picker.h"
#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QShowEvent>
#include <QTabWidget>

namespace phrasescope {

namespace {

std::vector<OptionSpec> sharedSpecs() {
    std::vector<OptionSpec> specs = evaluationOptions();
    specs.insert(specs.end(), protocolOptions().begin(), protocolOptions().end());
    return specs;
}

} // namespace

BenchmarkDialog::BenchmarkDialog(AppState& state, QWidget* parent)
    : QDialog(parent), m_state(state), m_tasks(new TaskPicker), m_vectors(new WordVectorsPicker),
      m_methods(new MethodPicker(state.workspace, sharedSpecs())), m_outsideName(new QLineEdit),
      m_outsideFolder(new QLineEdit), m_summary(new QLabel) {
    setWindowTitle(tr("Run benchmarks"));
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    addTabWithId(m_methods->tabs(), m_tasks->readingForm(), "your-files", tr("Your files"));
    addTabWithId(m_methods->tabs(), makeOutsideTab(), "outside-model", tr("Outside model"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_run = withId(buttons->addButton(tr("Run"), QDialogButtonBox::AcceptRole), "run");
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_tasks);
    column->addWidget(m_vectors);
    column->addWidget(m_methods);
    column->addWidget(m_methods->tabs(), 1);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_summary, 1);
    bottom->addWidget(buttons);
    column->addLayout(bottom);

    connect(m_tasks, &TaskPicker::changed, this, &BenchmarkDialog::refresh);
    connect(m_methods, &MethodPicker::changed, this, &BenchmarkDialog::refresh);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QWidget* BenchmarkDialog::makeOutsideTab() {
    auto* tab = new QWidget;
    auto* form = new QFormLayout(tab);
    auto* help = new QLabel(
        tr("Any model can take part through files. Write the tasks' texts, embed each line of TASK.texts.txt, "
           "and save the vectors beside it as TASK.npy. Then name the model here."));
    help->setWordWrap(true);
    form->addRow(help);
    auto* row = new QHBoxLayout;
    row->addWidget(m_outsideFolder, 1);
    m_write = addButton(*row, "write-texts", tr("Write texts…"), [this] {
        askForFolder(this, tr("Write the tasks' texts to"), [this](const Paths& paths) { writeTexts(paths[0]); });
    });
    addButton(*row, "choose-vectors", tr("Choose vectors…"), [this] {
        askForFolder(this, tr("Choose the folder of the vectors"),
                     [this](const Paths& paths) { m_outsideFolder->setText(toQString(paths[0])); });
    });
    form->addRow(tr("Folder"), row);
    form->addRow(tr("Model's name"), m_outsideName);
    identify(m_outsideFolder, "folder-of-vectors", tr("Folder of vectors"));
    identify(m_outsideName, "models-name", tr("Model's name"));
    m_outsideName->setPlaceholderText(tr("such as elmo; empty for no outside model"));
    for (const QLineEdit* field : {m_outsideName, m_outsideFolder}) {
        connect(field, &QLineEdit::textChanged, this, &BenchmarkDialog::refresh);
    }
    return tab;
}

void BenchmarkDialog::writeTexts(const std::filesystem::path& folder) {
    m_outsideFolder->setText(toQString(folder));
    m_state.jobs.startSaving(tr("Export the texts"), [this, chosen = evaluation(), folder](const Progress& progress) {
        const LoadedTasks loaded = loadTasks(chosen.tasks, chosen.protocol, progress);
        for (const std::string& failure : loaded.failures) {
            progress.note(failure);
        }
        const std::int64_t files = std::ssize(writeTaskTexts(loaded.tasks, folder));
        const QString report = (files == 1 ? tr("Wrote %1 file to %2") : tr("Wrote %1 files to %2"))
                                   .arg(formatCount(files), toQString(folder));
        return [this, report] { m_summary->setText(report); };
    });
}

void BenchmarkDialog::showEvent(QShowEvent* event) {
    if (!event->spontaneous()) {
        m_vectors->refill(m_state.workspace.contents());
        m_methods->refresh();
        m_run->setDefault(true);
        m_run->setFocus();
    }
    QDialog::showEvent(event);
}

void BenchmarkDialog::offerDownloaded() {
    m_tasks->offerDownloaded();
    m_vectors->offerDownloaded();
    m_methods->refresh();
}

Evaluation BenchmarkDialog::evaluation() const {
    Evaluation chosen{m_methods->methods(), m_tasks->chosen(),   m_methods->shared(),
                      m_vectors->chosen(),  m_methods->shared(), toPath(m_outsideFolder->text())};
    if (const QString name = m_outsideName->text().simplified().replace(' ', '-'); !name.isEmpty()) {
        chosen.methods.push_back({name.toStdString(), {}, true});
    }
    return chosen;
}

void BenchmarkDialog::refresh() {
    const Evaluation chosen = evaluation();
    const std::int64_t tasks =
        std::ssize(chosen.tasks.sentEval) + std::ssize(chosen.tasks.pairs) + std::ssize(chosen.tasks.labelled);
    QString problem = m_methods->problem();
    if (tasks == 0 || chosen.methods.empty()) {
        problem = tr("Choose at least one task and one embedder.");
    } else if (chosen.methods.back().imported && chosen.outside.empty()) {
        problem = tr("Choose the folder of the outside model's vectors.");
    }
    const std::int64_t results = tasks * std::ssize(chosen.methods);
    const QString summary = results == 1 ? tr("%1 result. Those that the project has are not computed again.")
                                         : tr("%1 results. Those that the project has are not computed again.");
    m_summary->setText(problem.isEmpty() ? summary.arg(formatCount(results)) : problem);
    m_run->setEnabled(problem.isEmpty());
    m_write->setEnabled(tasks > 0);
}

} // namespace phrasescope
