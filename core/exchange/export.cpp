#include "core/exchange/export.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/formats/output/table_writer.h"
#include "core/formats/tables/own_export.h"
#include "core/inspect/cluster_report.h"
#include "core/inspect/row_descriptions.h"
#include "core/inspect/topics.h"
#include "core/scoring/score_specs.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"

#include <algorithm>
#include <ranges>

namespace phrasescope {

namespace {

using Cell = OutputTable::Cell;
using enum OutputTable::Type;

/// A table whose cells keep alive what they read, and the dataset's row on each of its lines.
struct Sheet {
    std::vector<OutputTable::Column> columns;
    std::vector<int> rows;
};

/// The offset of the start or end of a row's head or tail mention. It counts characters, not bytes, so that importing
/// the file finds the same mentions.
Cell offsetOf(const Row& row, bool head, bool end) {
    const auto mentions = locateMentions(row, Profile::Default).mentions;
    if (!mentions) {
        return {};
    }
    const Range mention = head == mentions->headFirst ? mentions->first : mentions->second;
    const std::string_view before = std::string_view(row.text).substr(0, end ? mention.end : mention.begin);
    return std::int64_t{std::ssize(before) - std::ranges::count_if(before, continuesCodePoint)};
}

/// A label as every table has it: empty for no label, however the dataset's file marked that.
Cell labelCell(const Dataset& dataset, int label) {
    return label == kUnlabelled ? std::string() : dataset.labelName(label);
}

Sheet rowsSheet(const std::shared_ptr<const Dataset>& dataset) {
    Sheet sheet{{{"row", Integer, [](Index row) { return std::int64_t{row}; }}}, {}};
    const auto add = [&](std::string name, OutputTable::Type type, const std::function<Cell(const Row&)>& cell) {
        sheet.columns.push_back(
            {std::move(name), type, [dataset, cell](Index row) { return cell(dataset->rows[row]); }});
    };
    sheet.columns.push_back(
        {"label", Text, [dataset](Index row) { return labelCell(*dataset, dataset->labelOfRow[row]); }});
    add("text", Text, &Row::text);
    if (std::ranges::any_of(dataset->rows, [](const Row& row) { return !row.head.empty() || !row.tail.empty(); })) {
        for (const bool head : {true, false}) {
            const std::string name = head ? "head" : "tail";
            add(name, Text, head ? &Row::head : &Row::tail);
            add(name + "_start", Integer, [head](const Row& row) { return offsetOf(row, head, false); });
            add(name + "_end", Integer, [head](const Row& row) { return offsetOf(row, head, true); });
        }
    }
    for (std::size_t column = 0; column < dataset->columns.size(); ++column) {
        // Importing would take a column with this name for the exclusions.
        const std::string& name = dataset->columns[column];
        add(normalisedColumnName(name) == kExcludedColumn ? name + '_' : name, Text,
            [column](const Row& row) { return std::string(row.cell(column)); });
    }
    if (!dataset->importedLabelOfRow.empty()) {
        sheet.columns.push_back({"imported_label", Text,
                                 [dataset](Index row) { return labelCell(*dataset, dataset->importedLabel(row)); }});
    }
    if (!dataset->excluded.empty()) {
        sheet.columns.push_back({std::string(kExcludedColumn), Integer,
                                 [dataset](Index row) { return std::int64_t{dataset->isExcluded(row)}; }});
    }
    for (int row = 0; row < std::ssize(dataset->rows); ++row) {
        sheet.rows.push_back(row);
    }
    return sheet;
}

Sheet textsSheet(const std::shared_ptr<const Dataset>& dataset, const std::shared_ptr<const TextSet>& texts) {
    return {{{"row", Integer, [texts](Index i) { return std::int64_t{texts->rowSet.rows[i]}; }},
             {"label", Text, [dataset, texts](Index i) { return labelCell(*dataset, texts->rowSet.labels[i]); }},
             {"text", Text, [texts](Index i) { return texts->texts[texts->textOfRow[i]]; }}},
            texts->rowSet.rows};
}

Sheet spaceSheet(Pipeline& pipeline, const Space& space, const ExportRequest& request, const Progress& progress) {
    const std::string& kind = request.kind;
    const auto stages = std::make_shared<const SpaceStages>(loadSpace(pipeline.project(), space));
    Sheet sheet =
        textsSheet(pipeline.dataset(space.recipe.dataset, progress), pipeline.texts(space.recipe, progress.silent()));
    if (sheet.rows != stages->rowSet.rows) {
        throw pipeline.project().damaged(space.name() + " does not fit its dataset");
    }
    if (kind == "coordinates") {
        const auto map = std::make_shared<const Projection>(layOutSpace(pipeline, space, request.layout, progress));
        sheet.columns.push_back({request.layout.axisName(0), Float, [map](Index i) { return map->x[i]; }, true});
        sheet.columns.push_back({request.layout.axisName(1), Float, [map](Index i) { return map->y[i]; }, true});
    } else if (kind == "clusters") {
        const auto named = clustersOf(pipeline, space, request.clusters, progress);
        const auto index = [named](Index i) { return std::int64_t{named->clustering.clusterOfRow[i]}; };
        sheet.columns.push_back({"cluster", Integer, index, true});
        sheet.columns.push_back({"cluster_number", Integer, [index](Index i) { return index(i) + 1; }});
        sheet.columns.push_back({"cluster_name", Text, [named, index](Index i) { return named->names[index(i)]; }});
    } else {
        progress.begin("Embedding " + space.name());
        const auto vectors = pipeline.vectors(space.recipe, progress);
        const Index size = vectors->points.dimensions();
        sheet.columns.push_back(
            {"vector", Vector,
             [vectors, size](Index i) { return std::span<const float>(vectors->points.row(i), size); }, true, size});
    }
    return sheet;
}

/// Every row of the dataset, with its place, cluster and topic in a space; those are empty if the space lacks the row.
Sheet annotatedSheet(Pipeline& pipeline, const Space& space, const ExportRequest& request, const Progress& progress) {
    const auto topics = topicsOf(pipeline, space, progress);
    const auto clusters = clustersOf(pipeline, space, request.clusters, progress.silent());
    const auto map = std::make_shared<const Projection>(layOutSpace(pipeline, space, request.layout, progress));
    Sheet sheet = rowsSheet(pipeline.dataset(space.recipe.dataset, progress));
    const auto topic = [topics](int i) { return std::int64_t{topics->levels[0].topicOfRow[i]}; };
    const auto add = [&](const std::string& name, OutputTable::Type type, const std::function<Cell(int)>& cell) {
        const auto named = [&](const std::string& wanted) {
            return std::ranges::find(sheet.columns, toLower(wanted),
                                     [](const auto& column) { return toLower(column.name); });
        };
        if (const auto own = named(name); own != sheet.columns.end()) {
            std::string other = "own_" + own->name;
            while (named(other) != sheet.columns.end()) {
                other += '_';
            }
            progress.note(formatted("the dataset's column '{}' is written as '{}'", own->name, other));
            own->name = other;
        }
        sheet.columns.push_back({name, type, [clusters, cell](Index row) {
                                     const int index = clusters->rowSet.indexOf(static_cast<int>(row));
                                     return index < 0 ? Cell() : cell(index);
                                 }});
    };
    add("x", Float, [map](int i) { return map->x[i]; });
    add("y", Float, [map](int i) { return map->y[i]; });
    add("cluster", Integer, [clusters](int i) { return std::int64_t{clusters->clustering.clusterOfRow[i]}; });
    add("topic", Integer, topic);
    add("topic_name", Text, [topics, topic](int i) { return topics->levels[0].topics[topic(i)].name; });
    add("outlier", Float, [scores = outlierScores(pipeline, space, progress.silent())](int i) { return scores[i]; });
    return sheet;
}

OutputTable scoresTable(const std::vector<Space>& spaces) {
    OutputTable table{std::ssize(spaces)};
    const auto shared = std::make_shared<const std::vector<Space>>(spaces);
    const auto add = [&](std::string_view name, OutputTable::Type type, const std::function<Cell(const Space&)>& cell) {
        table.columns.push_back({std::string(name), type, [shared, cell](Index i) { return cell((*shared)[i]); }});
    };
    add("space", Text, &Space::name);
    add("embedder", Text, &Space::methodName);
    add("extraction", Text, [](const Space& space) { return space.recipe.extraction.name(); });
    add("vectors", Text, &Space::wordsName);
    add("rows", Integer, [](const Space& space) { return space.result.rows; });
    add("dimensions", Integer, [](const Space& space) { return space.result.dimensions; });
    for (const ScoreSpec& spec : scoreSpecs()) {
        add(spec.name, Double, [&spec](const Space& space) {
            const auto value = space.result.score(spec.name);
            return value ? Cell(*value) : Cell();
        });
    }
    add("problem", Text, [](const Space& space) { return space.result.problem; });
    return table;
}

OutputTable selected(Sheet sheet, const std::optional<std::set<int>>& rows) {
    const auto lines = std::make_shared<std::vector<Index>>();
    for (Index line = 0; line < std::ssize(sheet.rows); ++line) {
        if (!rows || rows->contains(sheet.rows[line])) {
            lines->push_back(line);
        }
    }
    if (lines->empty()) {
        throw Error("there is no row to write");
    }
    for (OutputTable::Column& column : sheet.columns) {
        column.cell = [lines, cell = column.cell](Index i) { return cell((*lines)[i]); };
    }
    return {std::ssize(*lines), std::move(sheet.columns)};
}

OutputTable tableFor(Pipeline& pipeline, const ExportRequest& request, ExportKind::Source source,
                     const Progress& progress) {
    if (source == ExportKind::Source::Study) {
        if (request.rows) {
            progress.note("scores are those of all of a space's rows, whichever are chosen");
        }
        return scoresTable(request.space ? std::vector{*request.space}
                                         : listSpaces(pipeline.project(), request.dataset));
    }
    if (source == ExportKind::Source::Space) {
        if (!request.space) {
            throw UsageError(formatted("{} are those of a space: name one with --space",
                                       request.kind == "annotated" ? "annotated rows" : request.kind));
        }
        const auto sheetOf = request.kind == "annotated" ? annotatedSheet : spaceSheet;
        return selected(sheetOf(pipeline, *request.space, request, progress), request.rows);
    }
    const auto dataset = pipeline.dataset(request.dataset, progress);
    if (source == ExportKind::Source::Dataset) {
        return selected(rowsSheet(dataset), request.rows);
    }
    const TextOptions options = request.space ? request.space->recipe.textOptions() : request.texts;
    return selected(textsSheet(dataset, std::make_shared<const TextSet>(extractTexts(*dataset, options, progress))),
                    request.rows);
}

} // namespace

const std::vector<ExportKind>& exportKinds() {
    using enum ExportKind::Source;
    static const std::vector<ExportKind> all{
        {"rows", "Rows", Dataset, {".csv", ".jsonl", ".parquet", ".tsv"}},
        {"texts", "Texts to embed elsewhere", Extraction, {".txt", ".csv", ".jsonl", ".parquet", ".tsv"}},
        {"coordinates", "Map coordinates", Space, {".csv", ".jsonl", ".parquet", ".npy", ".tsv"}},
        {"clusters", "Clusters", Space, {".csv", ".jsonl", ".parquet", ".npy", ".tsv"}},
        {"vectors", "Vectors", Space, {".npy", ".csv", ".jsonl", ".parquet", ".tsv"}},
        {"scores", "Scores", Study, {".csv", ".jsonl", ".parquet", ".tsv"}},
        {"annotated", "Rows with their places and topics", Space, {".csv", ".jsonl", ".parquet"}}};
    return all;
}

Exported exportData(Pipeline& pipeline, const ExportRequest& request, const std::filesystem::path& path,
                    const Progress& progress) {
    const auto kind = std::ranges::find(exportKinds(), request.kind, &ExportKind::name);
    if (kind == exportKinds().end()) {
        throw UsageError(formatted("{} cannot be exported", quotedBriefly(request.kind)));
    }
    requireExtension(path, kind->extensions);
    requireOutput(path);
    OutputTable table = tableFor(pipeline, request, kind->source, progress.part(0, 0.5));
    if (request.kind == "clusters" && extensionOf(path) == ".tsv") {
        std::ranges::find(table.columns, "cluster", &OutputTable::Column::name)->measured =
            false; // to the Projector, a cluster is metadata
    }
    table.quotesTsv = request.kind == "rows" || request.kind == "texts";
    const auto needsEscaping = [&](Index row) {
        return needsApostrophe(std::get<std::string>(table.columns.back().cell(row)));
    };
    if (request.kind == "texts" && extensionOf(path).ends_with("sv") &&
        std::ranges::any_of(std::views::iota(Index{0}, table.rows), needsEscaping)) {
        progress.note(
            "some texts get an apostrophe in front, for spreadsheets; to embed them as they are, write .txt or .jsonl");
    }
    progress.begin("Writing " + path.filename().string());
    return {table.rows, writeTable(path, table, progress.part(0.5, 1))};
}

} // namespace phrasescope
