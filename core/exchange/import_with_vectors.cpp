#include "core/exchange/import_with_vectors.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/formats/io/input_file.h"
#include "core/formats/sentence_vectors/vector_file.h"
#include "core/spaces/reserved_names.h"

#include <algorithm>

namespace phrasescope {

namespace {

/// A name for the space of a column: `embedding` for "embedding", `emb` for "emb_0", and `vectors` for "x1".
std::string spaceNameOfColumn(std::string name, const std::vector<std::string>& taken) {
    if (name.ends_with('0') || name.ends_with('1')) {
        name.resize(name.find_last_not_of("01_ .") + 1);
    }
    std::ranges::replace_if(
        name, [](char c) { return std::string_view(":/, \t\r\n").find(c) != std::string_view::npos; }, '-');
    if (name.size() < 2 || name.size() > 90 || name.starts_with("column")) {
        name = "vectors";
    }
    if (isReservedName(name)) {
        name += "-vectors";
    }
    std::string unused = name;
    for (int number = 2; std::ranges::count(taken, unused) > 0; ++number) {
        unused = formatted("{}-{}", name, number);
    }
    return unused;
}

} // namespace

ImportExtras readImportExtras(const Import& import, const std::vector<std::filesystem::path>& files,
                              const Progress& progress) {
    const ReadOptions& options = import.reading.options;
    ImportExtras extras{files, options.encoding};
    if (files.empty() || !std::ranges::all_of(files, isFile, fileOnDisk)) {
        return extras;
    }
    extras.leftOut = findRecordsLeftOut(import, files, progress);
    try {
        if (options.format != "text") {
            extras.vectorColumns = evidentVectorColumns(openFile(files[0], progress), options.encoding, progress);
        }
    } catch (const Error&) {
        extras.vectorColumns.clear(); // the format has no columns
    }
    return extras;
}

std::vector<Space> importVectorColumns(Pipeline& pipeline, const DatasetInfo& dataset, const ImportExtras& extras,
                                       const SentenceVectorImport& choices, const Progress& progress) {
    const bool chosen = !choices.name.empty() || !choices.column.empty();
    const std::vector<std::string> columns = chosen ? std::vector{choices.column} : extras.vectorColumns;
    std::vector<Space> spaces;
    std::vector<std::string> names;
    for (const std::string& column : columns) {
        SentenceVectorImport import = choices;
        import.column = column;
        import.encoding = extras.encoding;
        import.name = choices.name.empty() ? spaceNameOfColumn(column, names) : choices.name;
        const Progress part = progress.nth(names.size(), columns.size());
        names.push_back(import.name);
        try {
            spaces.push_back(importOwnVectors(pipeline, dataset, extras.files, import, part));
        } catch (const Error& error) {
            if (chosen) {
                throw;
            }
            progress.note(
                formatted("the rows are imported, but not the vectors in {}: {}", quotedBriefly(column), error.what()));
        }
    }
    return spaces;
}

SentenceVectorImport choicesForFirstMap(const DatasetInfo& dataset) {
    SentenceVectorImport choices;
    if (dataset.labelledRows > 0 && dataset.labelledRows < dataset.rows) {
        choices.options.values["unlabelled"] = "true";
    }
    return choices;
}

std::map<std::string, ImportedVectors> readBatchVectors(const DatasetInfo& dataset, const Import& batch,
                                                        const ImportExtras& extras, const Progress& progress) {
    std::map<std::string, ImportedVectors> vectors;
    const bool onlyOne = dataset.imported.size() == 1 && extras.vectorColumns.size() == 1;
    for (const ImportedInfo& info : dataset.imported) {
        const auto column = std::ranges::find_if(extras.vectorColumns, [&](const std::string& name) {
            return onlyOne || spaceNameOfColumn(name, {}) == info.name;
        });
        if (column != extras.vectorColumns.end() && info.wording.empty()) {
            ImportedVectors& added = vectors[info.key] = readOwnVectors(
                batch.dataset, extras.files, extras.leftOut,
                {{}, info.name, Extraction::parse(info.extraction), {}, *column, extras.encoding}, progress.silent());
            for (int& row : added.rows) {
                row += static_cast<int>(dataset.rows);
            }
        }
    }
    return vectors;
}

} // namespace phrasescope
