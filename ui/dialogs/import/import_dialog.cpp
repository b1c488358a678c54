#include "ui/dialogs/import/import_dialog.h"

#include "core/base/text.h"
#include "core/exchange/import_with_vectors.h"
#include "core/formats/spreadsheets/workbook.h"
#include "core/hub/catalogue.h"
#include "core/sources/default_model.h"
#include "core/sources/word_tables.h"
#include "ui/dialogs/import/import_form.h"
#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/ids.h"
#include "ui/widgets/rows_view.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>

namespace phrasescope {

namespace {

constexpr std::size_t kMostShownWarnings = 6;

/// Replaces the command-line flags that a reader's message names by the fields of this dialog.
QString inDialogTerms(QString message) {
    for (const auto& [flag, field] : {std::pair("--no-header", QObject::tr("“First line”")),
                                      {"--header", QObject::tr("“First line”")},
                                      {"--format text", QObject::tr("the format “Plain text”")},
                                      {"--encoding", QObject::tr("“Encoding”")},
                                      {"--sheet", QObject::tr("“Sheet”")},
                                      {"--keep-label", QObject::tr("“Keep as a class”")},
                                      {"--skip-faulty", QObject::tr("“Skip faulty records”")},
                                      {"--text", QObject::tr("“Text”")},
                                      {"--label", QObject::tr("“Label”")},
                                      {"--head", QObject::tr("“Head”")},
                                      {"--tail", QObject::tr("“Tail”")}}) {
        message.replace(flag, field);
    }
    return message;
}

QString describe(const Import& import, const LabelPalette& palette) {
    const Dataset& dataset = import.dataset;
    const auto rowCount = [](std::int64_t rows) {
        return (rows == 1 ? QObject::tr("%1 row") : QObject::tr("%1 rows")).arg(formatCount(rows));
    };
    QStringList lines{QObject::tr("%1, %2 labelled, %3 with mentions")
                          .arg(rowCount(std::ssize(dataset.rows)), formatCount(dataset.labelledRows()),
                               formatCount(dataset.rowsWithMentions())),
                      QString::fromStdString(import.report.describeLengths()), QString()};
    for (const DatasetReport::Finding& finding : import.report.findings) {
        if (!finding.rows.empty()) {
            lines << rowCount(std::ssize(finding.rows)) + ": " + QString::fromUtf8(finding.title);
        }
    }
    if (!lines.back().isEmpty()) {
        lines << QString();
    }
    lines << (dataset.labels.size() == 1 ? QObject::tr("%1 label") : QObject::tr("%1 labels"))
                 .arg(formatCount(std::ssize(dataset.labels)));
    constexpr std::size_t kMostListed = 1000;
    for (const int label : std::span(palette.order()).first(std::min(dataset.labels.size(), kMostListed))) {
        lines << formatCount(import.report.labelCounts[label]) + '\t' + palette[label].shortName;
    }
    if (!import.skipped.empty()) {
        lines << QString() << QObject::tr("Faulty records left out: %1").arg(formatCount(std::ssize(import.skipped)));
    }
    for (const FaultyRecord& record : std::span(import.skipped).first(std::min(import.skipped.size(), kMostListed))) {
        const std::string file = std::filesystem::path(record.file).filename().string();
        lines << inDialogTerms(QString::fromUtf8(errorAt(file, record.place, record.cause).what()));
    }
    return lines.join('\n');
}

QLabel* plainLabel(const QString& id, const QString& name) {
    auto* label = new QLabel;
    identify(label, id, name);
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    return label;
}

} // namespace

ImportDialog::ImportDialog(JobRunner& jobs, QWidget* parent)
    : QDialog(parent), m_reading(jobs), m_checking(jobs), m_fileNames(plainLabel("files", tr("Files"))),
      m_form(new ImportForm), m_message(plainLabel("message", tr("Message"))), m_shown(new QComboBox),
      m_rows(new RowsView), m_report(new QPlainTextEdit), m_coverage(plainLabel("coverage", tr("Coverage"))),
      m_name(new QLineEdit), m_check(withId(new QPushButton(tr("Check word vectors…")), "check-word-vectors")),
      m_advice(plainLabel("model-advice", tr("Model"))), m_destination(plainLabel("destination", tr("Project"))),
      m_nameCaption(new QLabel(tr("Name"))) {
    setAcceptDrops(true);
    resizeWithinScreen(*this, {1280, 720});
    m_message->setAutoFillBackground(true);
    m_message->setMargin(6);
    identify(m_shown, "show", tr("Show"));
    identify(m_rows, "preview", tr("Preview"));
    identify(m_report, "report", tr("Report"));
    m_report->setReadOnly(true);
    m_report->setAcceptDrops(false);
    m_report->setTabStopDistance(9 * fontMetrics().averageCharWidth());
    identify(m_name, "name", tr("Name"));
    m_check->setToolTip(tr("See how many of these words a file of word vectors knows"));

    auto* side = new QWidget;
    auto* sideColumn = new QVBoxLayout(side);
    sideColumn->setContentsMargins({});
    for (QWidget* widget : std::initializer_list<QWidget*>{m_shown, m_report, m_coverage, m_check}) {
        sideColumn->addWidget(widget);
    }
    auto* splitter = new QSplitter;
    splitter->addWidget(m_rows);
    splitter->addWidget(side);
    splitter->setSizes({940, 320});
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    const auto addWayOn = [&](const QString& id, const QString& text, std::optional<ModelDownload> thenMap) {
        QPushButton* button = withId(buttons->addButton(text, QDialogButtonBox::ActionRole), id);
        connect(button, &QPushButton::clicked, this, [this, thenMap] {
            m_thenMap = thenMap;
            accept();
        });
        return button;
    };
    m_accept = addWayOn("import", tr("Import only"), std::nullopt);
    m_download = addWayOn("download-and-map", {}, ModelDownload::Yes);
    m_map = addWayOn("make-the-map", tr("Make the map"), ModelDownload::No);
    m_map->setToolTip(tr("Import the rows, embed them, and find and name their topics"));
    m_append = addWayOn("add-the-rows", tr("Add the rows"), std::nullopt);
    for (QPushButton* button : {m_map, m_append}) {
        FlatStyle::withLook(button, FlatStyle::Look::Primary);
    }
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_nameCaption);
    bottom->addWidget(m_name, 1);
    bottom->addStretch(2);
    m_asBatch = addButton(*bottom, "add-as-a-batch", {}, [this] { startBatch(Paths(m_files)); });
    bottom->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addLayout(makeFileRow());
    column->addWidget(m_form);
    auto* messageRow = new QHBoxLayout;
    messageRow->addWidget(m_message, 1);
    m_skip = addButton(*messageRow, "skip-faulty-records", tr("Skip faulty records"), [this] { m_form->skipFaulty(); });
    column->addLayout(messageRow);
    column->addWidget(splitter, 1);
    column->addWidget(m_advice);
    column->addWidget(m_destination);
    column->addLayout(bottom);
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }

    connect(m_form, &ImportForm::changed, this, &ImportDialog::read);
    connect(m_shown, &QComboBox::activated, this, &ImportDialog::showRows);
    connect(m_check, &QPushButton::clicked, this, [this] {
        askToOpen(this, tr("Choose word vectors"), wordVectorFilters(), false,
                  [this](const Paths& paths) { checkWords(paths[0]); });
    });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QLayout* ImportDialog::makeFileRow() {
    auto* row = new QHBoxLayout;
    row->addWidget(m_fileNames, 1);
    addButton(*row, "add-files", tr("Add files…"), [this] { askForFiles(); });
    addButton(*row, "add-a-brat-folder", tr("Add a brat folder…"), [this] {
        askForFolder(this, tr("Add a brat folder"), [this](const Paths& folders) { addFiles(folders); });
    });
    addButton(*row, "clear", tr("Clear"), [this] { begin({}, m_target); });
    return row;
}

void ImportDialog::askForFiles() {
    askToOpen(this, tr("Add files"), {tr("All files (*)")}, true, [this](const Paths& files) { addFiles(files); });
}

void ImportDialog::start(const Paths& files) {
    begin(files, std::nullopt);
}

void ImportDialog::startBatch(const Paths& files) {
    begin(files, batchTarget());
    if (files.empty()) {
        askForFiles();
    }
}

void ImportDialog::begin(const Paths& files, std::optional<Target> target) {
    m_target = std::move(target);
    const std::optional<Target> current = batchTarget ? batchTarget() : std::nullopt;
    const QString name = current ? QString::fromStdString(quotedBriefly(current->info.name)) : QString();
    setWindowTitle(m_target ? tr("Add rows to %1").arg(name) : tr("Import a dataset"));
    for (QWidget* widget : std::initializer_list<QWidget*>{m_nameCaption, m_name, m_accept, m_map}) {
        widget->setVisible(!m_target);
    }
    m_append->setVisible(m_target.has_value());
    m_asBatch->setVisible(current && !m_target);
    m_asBatch->setText(tr("Add to %1 instead").arg(menuText(name)));
    (m_target ? m_append : m_map)->setDefault(true);
    m_files.clear();
    m_form->reset();
    m_name->clear();
    addFiles(files);
    open();
}

void ImportDialog::done(int result) {
    auto import = m_import;
    if (const QString name = m_name->text().trimmed();
        result == Accepted && import && isNameTaken && isNameTaken(name.toStdString(), *import)) {
        m_destination->setText(tr("Other rows in the project are already called “%1”. Type another name.").arg(name));
        m_name->selectAll();
        m_name->setFocus();
        return;
    }
    if (result == Accepted && import && (m_thenMap || m_target) && import->warnings.size() <= kMostShownWarnings) {
        auto read = std::make_shared<Import>(*import); // the preview has shown its warnings, and the map needs the room
        read->warnings.clear();
        import = std::move(read);
    }
    m_reading.drop();
    showImport({}, {}, {});
    QDialog::done(result);
    if (result == Accepted && import && m_target) {
        Q_EMIT batchConfirmed(import, m_files);
    } else if (result == Accepted && import) {
        Q_EMIT confirmed(import, m_name->text().trimmed().toStdString(), m_files, m_thenMap);
    }
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedFiles(*event).empty());
}

void ImportDialog::dropEvent(QDropEvent* event) {
    addFiles(droppedFiles(*event));
    event->accept();
}

void ImportDialog::addFiles(const Paths& files) {
    std::ranges::copy_if(files, std::back_inserter(m_files),
                         [&](const auto& file) { return std::ranges::count(m_files, file) == 0; });
    QStringList names;
    std::ranges::transform(m_files, std::back_inserter(names),
                           [](const auto& file) { return toQString(file.filename()); });
    constexpr qsizetype kMostNamed = 6;
    if (names.isEmpty()) {
        m_fileNames->setText(
            tr("Drop files or a brat folder here. CSV, TSV, xlsx, JSON, Parquet, plain text and the usual "
               "relation formats are recognised."));
    } else if (names.size() > kMostNamed) {
        m_fileNames->setText(
            tr("%1 and %2 more").arg(names.first(kMostNamed).join(", "), QString::number(names.size() - kMostNamed)));
    } else {
        m_fileNames->setText(names.join(", "));
    }
    read();
}

void ImportDialog::read() {
    m_reading.drop();
    if (m_files.empty()) {
        showImport({}, {}, {});
        return;
    }
    const auto work = [this, files = m_files, options = m_form->options(),
                       target = m_target](const Progress& progress) {
        return readFiles(files, target ? batchReadOptions(target->settings, options) : options, target, progress);
    };
    m_reading.start(tr("Read the files"), work, [this](const QString& error) { showImport({}, {}, error); });
    showImport({}, {}, tr("Reading…"));
}

JobRunner::Finish ImportDialog::readFiles(const Paths& files, const ReadOptions& options,
                                          const std::optional<Target>& target, const Progress& progress) {
    std::vector<std::string> sheets;
    const auto failure = [&](const Error& error, const std::function<void()>& offerRemedy) -> JobRunner::Finish {
        return [this, sheets, offerRemedy, message = QString::fromUtf8(error.what())] {
            m_form->showSheets(sheets, {});
            showImport({}, {}, message);
            offerRemedy();
        };
    };
    try {
        sheets = sheetsIn(files[0], progress.silent());
        const auto import = std::make_shared<Import>(readImport(files, options, progress));
        for (std::string& warning : import->warnings) { // the window shows them again after the import
            warning = inDialogTerms(QString::fromStdString(warning)).toStdString();
        }
        if (const std::string obstacle = target ? batchObstacle(target->info, *target->rows, *import) : "";
            !obstacle.empty()) {
            return failure(Error(obstacle), [this, import] { m_form->showReading(import->reading); });
        }
        const std::string_view suited = suitedSentenceModel(import->dataset);
        const bool lacksModel = !target && !isModelHere(suited) &&
                                readImportExtras(*import, files, progress.silent()).vectorColumns.empty();
        return [this, sheets, import, missing = lacksModel ? suited : std::string_view(),
                palette = std::make_shared<const LabelPalette>(import->dataset)] {
            m_form->showReading(import->reading);
            m_form->showSheets(sheets, import->reading.options.sheet);
            const auto first = std::span(import->warnings).first(std::min(import->warnings.size(), kMostShownWarnings));
            showImport(import, palette, QString::fromStdString(join({first.begin(), first.end()}, "\n")));
            offerModel(missing);
        };
    } catch (const MappingError& error) {
        const std::string advice = target ? tr(". A batch needs the dataset's columns. If they have other names here, "
                                               "choose them above. Rows with no labels need “(none)” as the label.")
                                                .toStdString()
                                          : "";
        return failure(Error(error.what() + advice),
                       [this, reading = Reading{options, error.columns()}] { m_form->showReading(reading); });
    } catch (const FaultyRecordsError& error) {
        return failure(error, [this] { m_skip->show(); });
    } catch (const Error& error) {
        return failure(error, [] {});
    }
}

void ImportDialog::showImport(std::shared_ptr<const Import> import, std::shared_ptr<const LabelPalette> palette,
                              const QString& message) {
    m_checking.drop();
    m_import = std::move(import);
    m_palette = std::move(palette);
    QPalette tinted;
    const bool failed = !m_import && !m_reading.running();
    tinted.setColor(QPalette::Window, failed ? QColor(230, 60, 50, 56) : QColor(240, 180, 30, 56));
    m_message->setPalette(tinted);
    m_message->setText(inDialogTerms(message));
    m_message->setVisible(!message.isEmpty());
    m_report->setPlainText(m_import ? describe(*m_import, *m_palette) : QString());
    m_name->setPlaceholderText(m_import ? QString::fromStdString(m_import->name) : QString());
    m_coverage->hide();
    m_skip->hide();
    offerModel({});
    m_destination->setText(m_import && describeDestination ? describeDestination(m_files) : QString());
    if (m_import && m_target) {
        m_destination->setText(tr("The rows join the dataset's map without moving it. Your edits and names stay, and "
                                  "Undo takes the rows out again."));
    }
    m_shown->clear();
    addItemWithId(m_shown, "all", tr("Show all rows"), -1);
    for (int kind = 0; m_import && kind < std::ssize(m_import->report.findings); ++kind) {
        if (const DatasetReport::Finding& finding = m_import->report.findings.at(kind); !finding.rows.empty()) {
            addItemWithId(m_shown, QString::fromUtf8(finding.name),
                          tr("Only: %1").arg(QString::fromUtf8(finding.title)), kind);
        }
    }
    for (QWidget* widget : std::initializer_list<QWidget*>{m_shown, m_check, m_accept, m_map, m_append, m_asBatch}) {
        widget->setEnabled(m_import != nullptr);
    }
    showRows();
}

void ImportDialog::offerModel(std::string_view missing) {
    m_advice->setVisible(!missing.empty());
    m_download->setVisible(!missing.empty());
    m_map->setText(missing.empty() ? tr("Make the map") : tr("Make a poor map"));
    if (const CatalogueEntry* entry = findInCatalogue(missing)) {
        m_advice->setText(
            missing == kDefaultSentenceModel
                ? tr("There is no sentence model on this machine. Without one, the map and its topics will be poor.")
                : tr("This text does not look like English. Without the model for many languages, the map and its "
                     "topics will be poor."));
        m_download->setText(
            tr("Download the model (%1) and make the map").arg(QString::fromStdString(describeBytes(entry->bytes()))));
    }
}

void ImportDialog::showRows() {
    const int kind = m_shown->currentData().toInt();
    m_rows->setRows(m_import ? std::shared_ptr<const Dataset>(m_import, &m_import->dataset) : nullptr, m_palette,
                    kind < 0 ? std::nullopt : std::optional(m_import->report.findings.at(kind).rows));
}

void ImportDialog::checkWords(const std::filesystem::path& file) {
    m_coverage->setText(tr("Reading %1…").arg(toQString(file.filename())));
    m_coverage->show();
    const auto work = [this, file, import = m_import](const Progress& progress) {
        const std::string text =
            file.filename().string() + ": " + coverageOfFile(import->dataset, file, progress).describe();
        return [this, text] { m_coverage->setText(QString::fromStdString(text)); };
    };
    m_checking.start(tr("Check the word vectors"), work, [this](const QString& error) { m_coverage->setText(error); });
}

} // namespace phrasescope
