#include "core/review/results/result.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"

#include <algorithm>

namespace phrasescope {

std::string ResultTable::Column::heading() const {
    if (!title.empty()) {
        return title;
    }
    std::string words = name;
    std::ranges::replace(words, '_', ' ');
    words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
    return words;
}

void ResultTable::add(std::vector<Cell> cells, std::vector<int> rows) {
    lines.push_back(std::move(cells));
    rowsOfLine.push_back(std::move(rows));
}

void ResultTable::addColumn(Column column, const std::function<Cell(std::size_t)>& cellOf) {
    while (std::ranges::count(columns, column.name, &Column::name) > 0 || column.name.empty()) {
        column.name.insert(0, "own_");
    }
    columns.push_back(std::move(column));
    for (std::size_t line = 0; line < lines.size(); ++line) {
        lines[line].push_back(cellOf(line));
    }
}

void ResultTable::addRowColumns(const Dataset& dataset, std::string_view present) {
    const auto addField = [&](Column column, const std::function<std::string_view(const Row&)>& valueOf) {
        addColumn(std::move(column),
                  [&](std::size_t line) { return std::string(valueOf(dataset.rows[rowsOfLine[line].at(0)])); });
    };
    if (dataset.rowsWithMentions() > 0) {
        addField({"head"}, &Row::head);
        addField({"tail"}, &Row::tail);
    }
    addField({"text", Column::Kind::Passage}, &Row::text);
    for (std::size_t own = 0; own < dataset.columns.size(); ++own) {
        if (const std::string& column = dataset.columns[own]; column != present) {
            addField({.name = column, .title = column, .aside = true}, [own](const Row& row) { return row.cell(own); });
        }
    }
}

std::size_t ResultTable::columnOf(std::string_view columnName) const {
    const auto found = std::ranges::find(columns, columnName, &Column::name);
    if (found == columns.end()) {
        throw std::out_of_range(formatted("the table {} has no column {}", name, columnName));
    }
    return found - columns.begin();
}

ResultTable ResultTable::withLines(const std::vector<std::size_t>& chosen) const {
    ResultTable table{name, title, columns};
    for (const std::size_t line : chosen) {
        table.add(lines[line], rowsOfLine[line]);
    }
    return table;
}

std::string ResultTable::printed(std::size_t line, std::size_t column) const {
    using enum Column::Kind;
    const Cell& cell = lines[line][column];
    const Column::Kind kind = columns[column].kind;
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return onOneLine(*text);
    }
    if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
        return kind == Id ? std::to_string(*whole) : withCommas(*whole);
    }
    const auto* number = std::get_if<double>(&cell);
    if (number == nullptr) {
        return columns[column].isText() ? "" : "–";
    }
    switch (kind) {
    case Share:
        return formatted("{:.1f}%", 100 * *number);
    case Difference:
        return formatted("{:+.1f}", (std::round(1000 * *number) / 10) + 0.0); // adding zero turns -0 into 0
    case Gain:
        return formatted("{:+.2f}", (std::round(100 * *number) / 100) + 0.0);
    case Chance:
        return *number < 0.001 ? "< 0.001" : formatted("{:.3f}", *number);
    default:
        return formatted("{:.2f}", (std::round(100 * *number) / 100) + 0.0);
    }
}

OutputTable ResultTable::output() const {
    OutputTable table{.rows = std::ssize(lines), .quotesTsv = true};
    for (const Column& column : columns) {
        OutputTable::Type type = column.isText() ? OutputTable::Type::Text : OutputTable::Type::Double;
        if (column.kind == Column::Kind::Id || column.kind == Column::Kind::Count) {
            type = OutputTable::Type::Integer;
        }
        table.columns.push_back({column.name, type, [this, position = table.columns.size()](Index line) {
                                     const auto* number = std::get_if<double>(&lines[line][position]);
                                     return number == nullptr ? lines[line][position]
                                                              : Cell(std::round(*number * 1e5) / 1e5);
                                 }});
    }
    return table;
}

ResultTable::Cell labelCellOf(const Dataset& dataset, int label) {
    return label == kUnlabelled ? ResultTable::Cell() : dataset.labelName(label);
}

std::string percentOf(double share) {
    return formatted("{:.{}f}%", 100 * share, share > 0 && share < 0.0995 ? 1 : 0);
}

const std::vector<std::string>& resultExtensions() {
    static const std::vector<std::string> kAll{".csv", ".tsv", ".jsonl", ".parquet", ".md", ".tex"};
    return kAll;
}

std::vector<std::filesystem::path> writeResult(const Result& result, const std::filesystem::path& path,
                                               const Progress& progress) {
    requireExtension(path, resultExtensions());
    std::vector<std::filesystem::path> paths;
    for (const ResultTable& table : result.tables) {
        paths.push_back(paths.empty() ? path
                                      : std::filesystem::path(path).replace_extension('.' + table.name +
                                                                                      path.extension().string()));
        requireOutput(paths.back());
    }
    for (std::size_t i = 0; i < paths.size(); ++i) {
        writeTable(paths[i], result.tables[i].output(), progress.nth(i, paths.size()));
    }
    return paths;
}

} // namespace phrasescope
