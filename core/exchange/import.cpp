#include "core/exchange/import.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/spaces/pipeline.h"
#include "core/store/edit_store.h"
#include "core/store/view_store.h"
#include "core/store/word_store.h"

#include <algorithm>

namespace phrasescope {
namespace {

// NOLINTNEXTLINE(*-avoid-c-arrays): its length is the file's
constexpr unsigned char kSampleBytes[] = {
#include "core/exchange/import_columns.h"
#include "sample.inc"
};

std::string originOf(const std::vector<std::filesystem::path>& paths) {
    std::vector<std::string> names;
    std::ranges::transform(paths, std::back_inserter(names), [](const std::filesystem::path& path) {
        return (path.has_filename() ? path : path.parent_path()).filename().string();
    });
    return joinSome(names, 5);
}

/// Stores the exclusions that came with the rows as the dataset's first edit, unless it already has one.
DatasetInfo withExclusions(Project& project, const DatasetInfo& info, const Dataset& dataset) {
    Edit edit{Edit::Kind::Exclude};
    for (int row = 0; row < std::ssize(dataset.excluded); ++row) {
        if (dataset.excluded[row]) {
            edit.rows.push_back(row);
        }
    }
    if (edit.rows.empty() || !info.edits.empty()) {
        return info;
    }
    const std::string title = formatted("Exclude {}, as in the file", counted(std::ssize(edit.rows), "row"));
    saveEdit(project, info, {.title = title, .changesRows = true}, edit);
    return findDataset(project, info.name);
}

std::string describeSkipped(const std::vector<FaultyRecord>& records) {
    std::string list = formatted("The import skipped {}", counted(std::ssize(records), "faulty record"));
    for (const FaultyRecord& record : std::span(records).first(std::min<std::size_t>(records.size(), 20))) {
        // A project is sent to colleagues, so it keeps the file's name without its folders.
        list += '\n';
        list += errorAt(std::filesystem::path(record.file).filename().string(), record.place, record.cause).what();
    }
    return list;
}

void saveHowItWasRead(Project& project, const DatasetInfo& dataset, const Import& import) {
    ViewSettings settings;
    rememberColumns(settings, import.reading);
    if (!import.skipped.empty()) {
        settings[kSkippedRecordsSetting] = describeSkipped(import.skipped);
    }
    if (!settings.empty()) {
        saveViewSettings(project, dataset, settings);
    }
}

} // namespace

Import readImport(const std::vector<std::filesystem::path>& paths, const ReadOptions& options,
                  const Progress& progress) {
    if (paths.empty()) {
        throw UsageError("there is no file to import");
    }
    DatasetReader reader(options, progress.part(0, 0.9));
    reader.read(paths);
    const std::string name = baseName(std::filesystem::absolute(paths[0]).lexically_normal());
    Import import{name, originOf(paths),   reader.takeDataset(), reader.reading(),
                  {},   reader.warnings(), reader.skipped()};
    import.report = reportOn(import.dataset, progress.part(0.9, 1));
    for (const std::string& warning : import.report.warnings) {
        import.warnings.push_back(formatted("{}: {}", import.origin, warning));
    }
    return import;
}

Import sampleImport() {
    DatasetReader reader({.format = "cotype"});
    reader.read(Input("the built-in sample", std::string(std::begin(kSampleBytes), std::end(kSampleBytes))));
    Import import{"sample", std::string(kSampleOrigin), reader.takeDataset()};
    // The sentences' numbers are no column worth showing.
    import.dataset.columns.clear();
    for (Row& row : import.dataset.rows) {
        row.cells.clear();
    }
    return import;
}

DatasetInfo addImport(Project& project, const Import& import, const Progress& progress) {
    const std::vector<DatasetInfo> datasets = listDatasets(project);
    if (const auto same = std::ranges::find(datasets, import.dataset.digest(), &DatasetInfo::digest);
        same != datasets.end()) {
        return addImportAs(project, import, same->name, progress);
    }
    std::string name = import.name;
    for (int number = 2; std::ranges::find(datasets, name, &DatasetInfo::name) != datasets.end(); ++number) {
        name = formatted("{}-{}", import.name, number);
    }
    if (name != import.name) {
        progress.note(formatted("other rows are called '{}', so these are '{}'", import.name, name));
    }
    return addImportAs(project, import, name, progress);
}

DatasetInfo addImportAs(Project& project, const Import& import, const std::string& name, const Progress& progress) {
    const std::vector<DatasetInfo> datasets = listDatasets(project);
    if (const auto same = std::ranges::find(datasets, name, &DatasetInfo::name); same != datasets.end()) {
        if (same->digest != import.dataset.digest()) {
            throw Error(formatted("{}: other rows are already called '{}'; choose another name",
                                  project.path().string(), name));
        }
        progress.note(formatted("the project has these rows already, as '{}'", name));
        return withExclusions(project, *same, import.dataset);
    }
    for (const std::string& warning : import.warnings) {
        progress.note(warning);
    }
    progress.begin("Storing the rows");
    const DatasetInfo saved = saveDataset(project, name, import.origin, import.dataset, progress);
    saveHowItWasRead(project, saved, import);
    return withExclusions(project, saved, import.dataset);
}

DatasetInfo addSubset(Pipeline& pipeline, const DatasetInfo& dataset, const std::vector<int>& rows,
                      const std::string& name, const Progress& progress) {
    const auto whole = pipeline.dataset(dataset, progress);
    std::vector<Row> chosen;
    // Studies skip unlabelled rows once a dataset has labels. So if the dataset was imported without labels and edits
    // have labelled only some of these rows, the subset gets no labels.
    const bool dropLabels = dataset.labels == 0 && std::ranges::any_of(rows, [&](int row) {
                                return whole->labelOfRow.at(row) == kUnlabelled;
                            });
    for (const int row : rows) {
        if (!whole->isExcluded(row)) {
            chosen.push_back(whole->rows.at(row));
            if (dropLabels) {
                chosen.back().label.clear();
            }
        }
    }
    if (chosen.empty()) {
        throw Error("there is no row to study");
    }
    const Import part{name, dataset.origin == kSampleOrigin ? dataset.origin : "a selection of " + dataset.name,
                      Dataset(std::move(chosen), whole->columns)};
    DatasetInfo added = addImportAs(pipeline.project(), part, name, progress);
    shareWordTables(pipeline.project(), dataset, added);
    setDatasetWords(pipeline.project(), added, dataset.words);
    added.words = dataset.words;
    return added;
}

} // namespace phrasescope
