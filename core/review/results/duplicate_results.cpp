#include "core/review/results/duplicate_results.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/review/near_duplicates.h"

#include <algorithm>

namespace phrasescope {
namespace {

using enum ResultTable::Column::Kind;

ResultTable::Cell yesOrNo(bool answer) {
    return std::string(answer ? "yes" : "no");
}

/// A space that has not been scored since an edit still has the rows that the edit excluded.
DuplicateGroup withoutExcludedRows(const DuplicateGroup& group, const Dataset& dataset) {
    DuplicateGroup rest;
    for (std::size_t i = 0; i < group.rows.size(); ++i) {
        if (!dataset.isExcluded(group.rows[i])) {
            rest.rows.push_back(group.rows[i]);
            rest.similarities.push_back(group.similarities[i]);
        }
    }
    return rest;
}

Result listDuplicates(const ResultInput& input) {
    const auto dataset = input.rows();
    const double similarity = input.options.real("similarity");
    const std::string& only = input.options.text("only");
    const std::string column =
        input.options.text("split").empty() ? guessSplitColumn(*dataset, input.dataset) : input.options.text("split");
    if (column.empty() && only == "leaks") {
        throw Error("leaks are between the values of a column, such as train and test: choose the split column");
    }
    const std::vector<std::string> splits =
        column.empty() ? std::vector<std::string>() : splitValues(*dataset, input.dataset, column);
    const bool labelled = !dataset->labels.empty();

    ResultTable table{
        "duplicates",
        "Near-duplicates",
        {{"group", Id},
         {"row", Id},
         {"similarity", Number, "The highest cosine with another row of the group"},
         {"keep", Name,
          "Whether this row stays if one of each group is kept. Where the labels differ, each keeps a row"}}};
    const std::string& prefer = input.options.text("prefer");
    const auto preferred = [&](int row) { return !splits.empty() && splits[row] == prefer; };
    if (labelled) {
        table.columns.push_back({"label"});
    }
    Scores figures{{"groups", 0}, {"surplus_rows", 0}, {"leaks", 0}, {"conflicts", 0}};
    std::int64_t listed = 0;
    for (const DuplicateGroup& found : findNearDuplicates(*input.pipeline, input.space(), similarity, input.progress)) {
        const DuplicateGroup group = withoutExcludedRows(found, *dataset);
        if (group.rows.size() < 2) {
            continue;
        }
        const bool leaks = !splits.empty() && std::ranges::any_of(group.rows, [&](int row) {
            return splits[row] != splits[group.rows[0]];
        });
        const bool conflicts = disagreesOnLabel(group, *dataset);
        figures["groups"] += 1;
        figures["surplus_rows"] += static_cast<double>(group.rows.size() - 1);
        figures["leaks"] += leaks ? 1 : 0;
        figures["conflicts"] += conflicts ? 1 : 0;
        if ((only == "leaks" && !leaks) || (only == "conflicts" && !conflicts)) {
            continue;
        }
        ++listed;
        const std::set<int> kept = keptRowsOf(group, *dataset, preferred);
        for (std::size_t i = 0; i < group.rows.size(); ++i) {
            const int row = group.rows[i];
            table.add({listed, std::int64_t{row}, group.similarities[i], yesOrNo(kept.contains(row))}, {row});
            if (labelled) {
                table.lines.back().push_back(labelCellOf(*dataset, dataset->labelOfRow[row]));
            }
        }
    }
    if (!splits.empty()) {
        table.addColumn({.name = column, .title = column},
                        [&](std::size_t line) { return splits[table.rowsOfLine[line][0]]; });
    }
    table.addRowColumns(*dataset, column);
    const auto count = [&](const char* name) { return std::llround(figures[name]); };
    std::string summary = formatted("No two rows have a cosine of {} or more.", similarity);
    if (count("groups") > 0) {
        summary = formatted("At a cosine of {} or more, {} fall into {}.", similarity,
                            counted(count("groups") + count("surplus_rows"), "row"), counted(count("groups"), "group"));
        if (!splits.empty()) {
            summary += formatted(" Groups that leak, with rows of more than one {}: {}.", quotedBriefly(column),
                                 withCommas(count("leaks")));
        }
        if (labelled) {
            summary += formatted(" Groups that disagree on the label: {}.", withCommas(count("conflicts")));
        }
        if (only != "all") {
            summary += formatted(" Only those that {} are listed.", only == "leaks" ? "leak" : "disagree");
        }
    }
    return {"Near-duplicates", summary, {std::move(table)}, figures, input.space()};
}

} // namespace

ResultKind duplicateResults() {
    return {
        "duplicates",
        "Group the near-duplicates, and find those that leak across a split or disagree on the label",
        {OptionSpec::real("similarity", 0.95, 0.5, 1, "The least cosine of two near-duplicates"),
         anyTextOption(
             "split",
             "The column that divides training from test rows, or batch (default: one named split, set, fold or file)"),
         OptionSpec::text(
             "prefer", "test", [](std::string_view value) { return std::string(value); },
             "Of each group, keep a row that has this value in the split column"),
         OptionSpec::choice("only", {"all", "leaks", "conflicts"},
                            "List only the groups that cross the split, or that have several labels")},
        true,
        listDuplicates,
        "Near-duplicates are grouped by chains of rows whose vectors have at least the stated cosine."};
}

std::map<int, std::string> surplusRows(const Result& duplicates) {
    const ResultTable& table = duplicates.tables.at(0);
    const std::size_t keep = table.columnOf("keep");
    std::map<int, std::string> rows;
    for (std::size_t line = 0; line < table.lines.size(); ++line) {
        if (table.printed(line, keep) == "no") {
            rows.try_emplace(table.rowsOfLine[line][0]);
        }
    }
    return rows;
}

} // namespace phrasescope
