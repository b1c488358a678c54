#include "core/exchange/append.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/corpus/vocabulary.h"
#include "core/sources/source_files.h"
#include "core/spaces/pipeline.h"
#include "core/store/batch_store.h"
#include "core/store/edit_store.h"
#include "core/studies/edits.h"

#include <algorithm>
#include <unordered_set>

namespace phrasescope {
namespace {

/// The column that an import of several files adds.
constexpr std::string_view kFileColumn = "file";

/// The names in `columns` that `others` lacks, quoted. kFileColumn is among them only if `withFile`.
std::vector<std::string> columnsBeyond(const std::vector<std::string>& columns, const std::vector<std::string>& others,
                                       bool withFile) {
    std::vector<std::string> names;
    for (const std::string& column : columns) {
        if ((withFile || column != kFileColumn) && std::ranges::count(others, column) == 0) {
            names.push_back(quotedBriefly(column));
        }
    }
    return names;
}

/// The batch's rows, with their cells in the order of the dataset's columns.
Dataset inColumnsOf(const Dataset& dataset, const Import& import) {
    const std::vector<std::string>& own = import.dataset.columns;
    std::vector<Row> rows = import.dataset.rows;
    for (Row& row : rows) {
        std::vector<std::string> cells;
        for (const std::string& column : dataset.columns) {
            const auto found = std::ranges::find(own, column);
            cells.emplace_back(found == own.end() ? std::string_view(import.origin) : row.cell(found - own.begin()));
        }
        row.cells = std::move(cells);
    }
    Dataset batch(std::move(rows), dataset.columns);
    batch.excluded = import.dataset.excluded;
    return batch;
}

/// What tells one set of rows from another, whatever their order, their labels and the name of their file.
std::vector<std::string> contentOf(std::span<const Row> rows, const std::vector<std::string>& columns) {
    std::vector<std::string> content;
    for (const Row& row : rows) {
        std::vector fields{row.text, row.head, row.tail};
        for (std::size_t column = 0; column < columns.size(); ++column) {
            fields.emplace_back(columns[column] == kFileColumn ? "" : row.cell(column));
        }
        content.push_back(join(fields, "\x1f"));
    }
    std::ranges::sort(content);
    return content;
}

/// The import, the batch or the file of either that has just the rows of `batch`. One that has been undone, or
/// otherwise wholly excluded, does not count, so a corrected file can take its place.
std::optional<BatchInfo> findSameRows(const DatasetInfo& info, const Dataset& dataset, const Dataset& batch) {
    std::vector<BatchInfo> parts = info.batches;
    parts.push_back(info.firstImport());
    const std::size_t file = std::ranges::find(dataset.columns, kFileColumn) - dataset.columns.begin();
    for (std::int64_t row = 0; file < dataset.columns.size() && row < info.rows; ++row) {
        const std::string_view name = dataset.rows[row].cell(file);
        if (row == 0 || name != parts.back().name) {
            parts.push_back({0, std::string(name), row});
        }
        ++parts.back().rows;
    }
    const std::vector<std::string> content = contentOf(batch.rows, dataset.columns);
    const auto same = std::ranges::find_if(parts, [&](const BatchInfo& part) {
        return part.rows == std::ssize(content) && !part.isLeftOutOf(dataset) &&
               contentOf(std::span(dataset.rows).subspan(part.firstRow, part.rows), dataset.columns) == content;
    });
    return same == parts.end() ? std::nullopt : std::optional(*same);
}

std::string unusedBatchName(const DatasetInfo& info, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; name == info.origin || std::ranges::count(info.batches, name, &BatchInfo::name) > 0;
         ++number) {
        name = formatted("{} ({})", wanted, number);
    }
    return name;
}

/// Copies the vectors and the counts of the batch's words from each file that the dataset reads.
void addWordsOfBatch(Project& project, const DatasetInfo& info, const Dataset& batch, const Progress& progress) {
    const std::vector<WordTableInfo> tables = listWordTables(project);
    for (const WordTableInfo& table : tables) {
        if (!table.covers(info.id) || table.path.empty() || table.kind == SourceKind::Model) {
            continue;
        }
        try {
            const WordTableInfo source = identifySource(tables, table.kind, table.name, table.encoding, progress);
            if (source.key != table.key) {
                throw Error(table.path + " has changed");
            }
            saveWordTable(project, source, readSource(source, vocabularyOf(batch.rows, progress), false, progress),
                          info, progress);
        } catch (const Error& error) {
            progress.note(
                formatted("words that only the new rows have stay unknown to {}: {}", table.name, error.what()));
        }
    }
}

/// For each label of the batch that the user has merged away, an edit that merges its new rows too. Such a label has no
/// row left, and either a merge took some, or nine in ten of several now share another label.
std::vector<Edit> mergesFor(const Project& project, const DatasetInfo& info, const Dataset& dataset,
                            const Dataset& batch, const Progress& progress) {
    std::map<int, std::map<int, std::int64_t>> became;
    for (std::size_t row = 0; row < dataset.rows.size(); ++row) {
        if (dataset.importedLabel(row) != kUnlabelled) {
            ++became[dataset.importedLabel(row)][dataset.labelOfRow[row]];
        }
    }
    std::set<int> merged;
    forEditedRows(project, info, [&](const EditInfo& edit, int row) {
        if (isMerge(edit)) {
            merged.insert(dataset.importedLabel(row));
        }
    });
    const std::set<int> used(dataset.labelOfRow.begin(), dataset.labelOfRow.end());
    std::vector<Edit> merges;
    for (const auto& [label, counts] : became) {
        const auto [other, count] = *std::ranges::max_element(counts, {}, [](const auto& now) { return now.second; });
        std::int64_t rows = 0;
        for (const auto& now : counts) {
            rows += now.second;
        }
        Edit merge{Edit::Kind::Relabel, batch.rowsLabelled(dataset.labels[label]), dataset.labelName(other)};
        if (!merge.rows.empty() && !used.contains(label) &&
            (merged.contains(label) || (rows > 1 && 10 * count >= 9 * rows))) {
            progress.note(formatted("{} was merged into {}, and so is its label in {}",
                                    quotedBriefly(dataset.labels[label]), quotedBriefly(merge.label),
                                    counted(std::ssize(merge.rows), "new row")));
            merges.push_back(std::move(merge));
        }
    }
    return merges;
}

void noteRepeatedTexts(const Dataset& dataset, const Dataset& batch, const Progress& progress) {
    std::unordered_set<std::string_view> texts;
    for (std::size_t row = 0; row < dataset.rows.size(); ++row) {
        if (!dataset.isExcluded(row)) {
            texts.insert(dataset.rows[row].text);
        }
    }
    if (const auto repeated =
            std::ranges::count_if(batch.rows, [&](const Row& row) { return texts.contains(row.text); });
        repeated > 0) {
        progress.note(formatted("the dataset already had the text of {}", counted(repeated, "new row")));
    }
}

} // namespace

std::string batchObstacle(const DatasetInfo& info, const Dataset& dataset, const Import& rows) {
    const std::vector<std::string> lacking = columnsBeyond(dataset.columns, rows.dataset.columns, false);
    const bool ownsFileColumn = std::ranges::count(rows.reading.columns, kFileColumn) > 0;
    const std::vector<std::string> extra = columnsBeyond(rows.dataset.columns, dataset.columns, ownsFileColumn);
    std::vector<std::string> differences;
    if (!lacking.empty()) {
        differences.push_back("it lacks " + joinSome(lacking, 8));
    }
    if (!extra.empty()) {
        differences.push_back("the dataset lacks " + joinSome(extra, 8));
    }
    if ((info.rowsWithMentions > 0) != (rows.dataset.rowsWithMentions() > 0)) {
        differences.emplace_back(info.rowsWithMentions > 0 ? "it has no mentions" : "the dataset has no mentions");
    }
    if (!differences.empty()) {
        return formatted("{}: its columns are not those of '{}': {}. Nothing was added", rows.origin, info.name,
                         join(differences, ", and "));
    }
    if (const auto same = findSameRows(info, dataset, inColumnsOf(dataset, rows))) {
        return formatted("{}: '{}' already has these rows, as rows {} to {}, from {}. Nothing was added", rows.origin,
                         info.name, same->firstRow, same->firstRow + same->rows - 1, same->name);
    }
    return {};
}

BatchInfo appendImport(Pipeline& pipeline, const DatasetInfo& dataset, const Import& rows, const ImportExtras& extras,
                       const Progress& progress) {
    Project& project = pipeline.project();
    project.requireWritable();
    const auto whole = pipeline.dataset(dataset, progress.silent());
    if (const std::string obstacle = batchObstacle(dataset, *whole, rows); !obstacle.empty()) {
        throw Error(obstacle);
    }
    const std::string name = unusedBatchName(dataset, rows.origin);
    NewBatch batch{name, formatted("Add {} from {}", counted(std::ssize(rows.dataset.rows), "row"), name),
                   inColumnsOf(*whole, rows)};
    for (const std::string& warning : rows.warnings) {
        // The report's warnings, such as that of too few labels, hold only for a whole dataset.
        if (std::ranges::none_of(rows.report.warnings,
                                 [&](const std::string& own) { return warning.ends_with(own); })) {
            progress.note(warning);
        }
    }
    noteRepeatedTexts(*whole, batch.rows, progress);
    batch.newLabels = std::ranges::count_if(
        batch.rows.labels, [&](const std::string& label) { return std::ranges::count(whole->labels, label) == 0; });
    batch.relabellings = mergesFor(project, dataset, *whole, batch.rows, progress);
    batch.vectors = readBatchVectors(dataset, rows, extras, progress.part(0, 0.3));
    addWordsOfBatch(project, dataset, batch.rows, progress.silent());
    progress.begin("Storing the rows");
    saveBatch(project, dataset, batch, progress.part(0.3, 1));
    return findDataset(project, dataset.name).batches.back();
}

} // namespace phrasescope
