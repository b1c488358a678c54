#include "ui/dialogs/exchange_dialogs.h"

#include "core/exchange/export.h"
#include "core/exchange/sentence_vectors.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/figures/captions.h"

#include "ui/dialogs/form_dialog.h"
#include "ui/widgets/ids.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace phrasescope {

namespace {

QStringList filtersOf(const ExportKind& kind) {
    const std::map<std::string, QString> titles{
        {".csv", QObject::tr("CSV")},
        {".jsonl", QObject::tr("JSON Lines")},
        {".parquet", QObject::tr("Parquet")},
        {".npy", QObject::tr("NumPy")},
        {".txt", QObject::tr("A text on each line")},
        {".tsv", kind.source == ExportKind::Source::Space ? QObject::tr("Projector TSV") : QObject::tr("TSV")}};
    QStringList filters;
    for (const std::string& extension : kind.extensions) {
        filters << titles.at(extension) + " (*" + QString::fromStdString(extension) + ')';
    }
    return filters;
}

void startExport(JobRunner* jobs, const std::shared_ptr<Pipeline>& pipeline, const ExportRequest& request,
                 const std::filesystem::path& path) {
    jobs->startSaving(QObject::tr("Export the data"), [request, path, pipeline, jobs](const Progress& progress) {
        const Exported exported = exportData(*pipeline, request, path, progress);
        QStringList files;
        std::ranges::transform(exported.files, std::back_inserter(files), toQString);
        const QString report =
            exported.rows == 1 ? QObject::tr("Wrote %1 row to %2") : QObject::tr("Wrote %1 rows to %2");
        return [jobs, text = report.arg(formatCount(exported.rows), files.join(QObject::tr(" and ")))] {
            Q_EMIT jobs->reported(text);
        };
    });
}

} // namespace

void askToExportData(AppState& state, QWidget* window) {
    askToExportRows(state, window, false);
}

void askToExportRows(AppState& state, QWidget* window, bool ofSelection) {
    const Workspace::Contents contents = state.workspace.contents();
    const Captions captions(contents.spaces, contents.givenNames);
    const bool namedMap = state.topics.topics() != nullptr;
    auto* dialog = new FormDialog(QObject::tr("Export data"), state.workspace, window);
    auto* what = dialog->add<QComboBox>("what", QObject::tr("What"));
    auto* space = dialog->add<QComboBox>("space", QObject::tr("Space"));
    auto* extraction = dialog->addExtractions(contents.dataset);
    auto* rows = dialog->add<QComboBox>("which-rows", QObject::tr("Which rows"));
    for (int i = 0; i < std::ssize(contents.spaces); ++i) {
        if (contents.spaces[i].usable()) {
            const QString name = QString::fromStdString(contents.spaces[i].name());
            addItemWithId(space, name, captions.title(contents.spaces[i]), i);
        }
    }
    if (const Space* focus = state.selection.focus()) {
        space->setCurrentIndex(indexOfItem(*space, QString::fromStdString(focus->name())));
    }
    for (const ExportKind& kind : exportKinds()) {
        addItemWithId(what, QString::fromStdString(kind.name), QString::fromStdString(kind.title));
    }
    if (namedMap) {
        what->setCurrentIndex(indexOfItem(*what, "annotated"));
    }
    std::vector<std::optional<std::set<int>>> selections{std::nullopt};
    addItemWithId(rows, "all", QObject::tr("All"));
    const auto offer = [&](const QString& id, const QString& text, const std::vector<int>& own) {
        addItemWithId(rows, id, text);
        selections.emplace_back(std::in_place, own.begin(), own.end());
    };
    if (const std::set<int>& hidden = state.maps.hiddenLabels(); !hidden.empty()) {
        offer("shown", QObject::tr("Those that the map's legend shows"),
              state.maps.rowsWith([&](int key) { return !hidden.contains(key); }));
    }
    if (state.filters.kept()) {
        offer("filtered",
              QObject::tr("The %1 that pass the filters").arg(formatCount(std::ssize(state.filters.keptRows()))),
              state.filters.keptRows());
        rows->setCurrentIndex(rows->count() - 1);
    }
    if (!state.selection.rows().empty()) {
        // On a named map, rows are mostly selected only to read a topic.
        offer("selected", QObject::tr("The selected rows"), state.selection.rows());
        if (ofSelection || (state.selection.mask() && !namedMap)) {
            rows->setCurrentIndex(rows->count() - 1);
        }
    }
    auto* numbering = withId(
        new QLabel(QObject::tr(
            "The column “cluster_number” has the numbers that the window shows. The column “cluster” counts from 0.")),
        "numbering");
    numbering->setWordWrap(true);
    dialog->form->addRow(numbering);
    const auto enable = [=] {
        dialog->form->setRowVisible(numbering, exportKinds().at(what->currentIndex()).name == "clusters");
        using enum ExportKind::Source;
        const auto source = exportKinds().at(what->currentIndex()).source;
        space->setEnabled(source == Space);
        extraction->setEnabled(source == Extraction);
        rows->setEnabled(source != Study);
        dialog->go->setEnabled(source == Dataset || source == Extraction || space->count() > 0);
    };
    QObject::connect(what, &QComboBox::currentIndexChanged, dialog, enable);
    enable();
    QObject::connect(dialog, &QDialog::accepted, window, [=, &state] {
        const ExportKind& kind = exportKinds().at(what->currentIndex());
        ExportRequest request{kind.name,
                              contents.dataset,
                              {},
                              {FormDialog::chosenExtraction(*extraction)},
                              rows->isEnabled() ? selections.at(rows->currentIndex()) : std::nullopt,
                              state.maps.options().layout};
        if (kind.source == ExportKind::Source::Space) {
            request.space = contents.spaces.at(space->currentData().toInt());
            const Space* focus = state.selection.focus();
            request.clusters = focus != nullptr && focus->id == request.space->id ? state.selection.clusterCount() : 0;
        }
        askToSave(window, QObject::tr("Export data"), filtersOf(kind), QString::fromStdString(kind.name), true,
                  std::bind_front(startExport, &state.jobs, state.workspace.pipeline(), request));
    });
    dialog->open();
}

void askForSentenceVectors(AppState& state, QWidget* window) {
    const DatasetInfo dataset = state.workspace.contents().dataset;
    auto* dialog = new FormDialog(QObject::tr("Import sentence vectors"), state.workspace, window);
    auto* help = new QLabel(
        QObject::tr("Write the texts with “Export data”, embed them with any model, and choose its vectors here: "
                    ".npy, CSV, TSV, Parquet or JSON Lines. Each vector goes to the row that its text, row or index "
                    "names; without those, the vectors must be in the texts' order."));
    help->setWordWrap(true);
    dialog->form->addRow(help);
    auto* name = dialog->add<QLineEdit>("models-name", QObject::tr("Model's name"));
    auto* extraction = dialog->addExtractions(dataset);
    auto* column = dialog->add<QLineEdit>("column", QObject::tr("Column"));
    auto* pairing = dialog->add<QComboBox>("pair-by", QObject::tr("Pair with rows by"));
    addItemWithId(pairing, "content", QObject::tr("The file's text, row or index"));
    addItemWithId(pairing, "position", QObject::tr("Position alone"));
    name->setPlaceholderText(QObject::tr("required, such as elmo"));
    column->setPlaceholderText(QObject::tr("only if the file has several of vectors"));
    dialog->go->setEnabled(false);
    QObject::connect(name, &QLineEdit::textChanged, dialog,
                     [=] { dialog->go->setEnabled(!name->text().trimmed().isEmpty()); });
    QObject::connect(dialog, &QDialog::accepted, window, [=, &state] {
        const SentenceVectorImport chosen{{},
                                          name->text().simplified().replace(' ', '-').toStdString(),
                                          FormDialog::chosenExtraction(*extraction),
                                          {},
                                          column->text().toStdString(),
                                          {},
                                          pairing->currentIndex() == 1};
        askToOpen(
            window, QObject::tr("Choose sentence vectors"),
            {QObject::tr("Vectors (*.npy *.csv *.tsv *.parquet *.jsonl *.json *.gz)"), QObject::tr("All files (*)")},
            false, [chosen, dataset, &state, pipeline = std::weak_ptr(state.workspace.pipeline())](const Paths& files) {
                if (pipeline.lock() != state.workspace.pipeline()) {
                    Q_EMIT state.jobs.failed(QObject::tr("Import sentence vectors"),
                                             QObject::tr("Another project has been opened meanwhile."));
                    return;
                }
                SentenceVectorImport import = chosen;
                import.file = files[0];
                state.workspace.compute(
                    QObject::tr("Import sentence vectors"),
                    [import, dataset](Pipeline& open, const Progress& progress) {
                        const Space space = importSentenceVectors(open, dataset, import, progress);
                        requireUsable(space);
                        return QObject::tr("Added %1").arg(QString::fromStdString(space.name())).toStdString();
                    });
            });
    });
    dialog->open();
}

} // namespace phrasescope
