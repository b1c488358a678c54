#include "core/study/import.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/corpus/text_set.h"
#include "core/formats/cotype.h"

#include <algorithm>

namespace phrasescope {
namespace {

// NOLINTNEXTLINE(*-avoid-c-arrays): its length is the file's
constexpr unsigned char kSampleBytes[] = {
#include "sample.inc"
};

std::vector<std::string> warningsAbout(const Dataset& dataset, const Progress& progress) {
    std::vector<std::string> warnings;
    if (dataset.labels.empty()) {
        warnings.emplace_back("no row has a label; a study leaves such rows out unless they are asked for");
    } else if (dataset.labels.size() == 1) {
        warnings.push_back(
            formatted("there is only one label, '{}', so clusters cannot be validated", dataset.labels[0]));
    }
    const RowSet spans = extractTexts(dataset, {.extraction = kSpan}, progress).rowSet;
    for (int id = 0; id < std::ssize(dataset.rows); ++id) {
        if (dataset.labelOfRow[id] != kUnlabelled && spans.indexOf(id) < 0) {
            const Row& row = dataset.rows[id];
            warnings.push_back(formatted("in {}, a mention is not in the text, so only the whole sentence can be "
                                         "used; the first is row {}, with '{}' and '{}'",
                                         counted(spans.dropped.mentionMissing, "labelled row"), id, row.head,
                                         row.tail));
            break;
        }
    }
    return warnings;
}

} // namespace

Import readImport(const std::vector<std::filesystem::path>& paths, const Progress& progress) {
    if (paths.empty()) {
        throw UsageError("there is no file to import");
    }
    std::vector<Row> rows;
    std::vector<std::string> names;
    for (const std::filesystem::path& path : paths) {
        LineReader lines(path, progress.part(0, 0.9).nth(names.size(), paths.size()));
        names.push_back(path.filename().string());
        progress.begin("Reading " + names.back());

        std::vector<Row> read = readCoType(lines);
        if (read.empty()) {
            throw Error(formatted("{}: there are no rows: {}", path.string(),
                                  lines.lineNumber() == 0 ? "the file is empty" : "no line has a relation mention"));
        }
        std::ranges::move(read, std::back_inserter(rows));
    }
    Import import{baseName(paths[0]), join(names, ", "), Dataset(std::move(rows)), {}};
    import.warnings = warningsAbout(import.dataset, progress.part(0.9, 1));
    return import;
}

Import sampleImport() {
    LineReader lines("the built-in sample", std::string(std::begin(kSampleBytes), std::end(kSampleBytes)));
    return {"sample", std::string(kSampleOrigin), Dataset(readCoType(lines)), {}};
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
        return *same;
    }
    for (const std::string& warning : import.warnings) {
        progress.note(formatted("{}: {}", import.origin, warning));
    }
    progress.begin("Storing the rows");
    return saveDataset(project, name, import.origin, import.dataset, progress);
}

DatasetInfo findDataset(const Project& project, std::string_view name) {
    const std::vector<DatasetInfo> datasets = listDatasets(project);
    std::vector<std::string> names;
    for (const DatasetInfo& dataset : datasets) {
        if (dataset.name == name || (name.empty() && datasets.size() == 1)) {
            return dataset;
        }
        names.push_back(dataset.name);
    }
    const std::string path = project.path().string();
    if (datasets.empty()) {
        throw Error(formatted("{}: the project has no dataset; import one", path));
    }
    if (name.empty()) {
        throw Error(formatted("{}: choose a dataset with --dataset: {}", path, join(names, ", ")));
    }
    throw Error(formatted("{}: there is no dataset '{}'; it has {}", path, name, join(names, ", ")));
}

} // namespace phrasescope
