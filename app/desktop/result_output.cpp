#include "app/desktop/result_output.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/store/view_store.h"
#include "ui/figures/result_text.h"

namespace phrasescope {
namespace {

Json cellJson(const ResultTable::Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return *text;
    }
    if (const auto* whole = std::get_if<std::int64_t>(&cell)) {
        return *whole;
    }
    return std::holds_alternative<double>(cell) ? Json(std::get<double>(cell)) : Json();
}

Json resultTableJson(const ResultTable& shown) {
    const ResultTable table = shown.withIntervalColumns();
    Json lines = Json::array();
    for (const std::vector<ResultTable::Cell>& cells : table.lines) {
        Json& line = lines.emplace_back();
        for (std::size_t column = 0; column < cells.size(); ++column) {
            line[table.columns[column].name] = cellJson(cells[column]);
        }
    }
    return lines;
}

/// The table in aligned columns, without the dataset's own.
std::string resultTableText(const ResultTable& table) {
    std::vector<std::string> lines(table.lines.size() + 1);
    for (std::size_t column = 0; column < table.columns.size() && !table.columns[column].aside; ++column) {
        std::vector cells{table.columns[column].name};
        for (std::size_t line = 0; line < table.lines.size(); ++line) {
            cells.push_back(table.printed(line, column) + table.printedInterval(line, column));
        }
        std::size_t width = 1;
        for (const std::string& cell : cells) {
            width = std::max(width, codePointBounds(cell).size() - 1);
        }
        for (std::size_t line = 0; line < lines.size(); ++line) {
            lines[line] += table.columns[column].isText() ? formatted("{:{}}  ", cells[line], width)
                                                          : formatted("{:>{}}  ", cells[line], width);
        }
    }
    std::string text;
    for (const std::string& line : lines) {
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

} // namespace

void ResultOutputCommand::takeOutput() {
    parser().add_option("--out", m_out, "Write the tables: .tex, .md, .csv, .tsv, .jsonl or .parquet");
    parser().add_flag("--caption-below", m_captionBelow, "In LaTeX, put the caption below the table, as ACL does");
}

void ResultOutputCommand::checkOutput() const {
    if (!m_out.empty()) {
        requireExtension(m_out, resultExtensions());
        announceOutput(m_out);
    }
}

std::string ResultOutputCommand::deliver(Result result, const std::optional<DatasetInfo>& dataset) {
    const std::string summary = (result.space ? result.space->name() + ": " : "") + result.summary;
    std::string text = summary + '\n';
    if (printsJson()) {
        progress().note(summary);
    }
    if (m_out.empty()) {
        for (const ResultTable& table : result.tables) {
            text += table.lines.empty() ? "" : formatted("\n{}\n{}", table.title, resultTableText(table));
        }
        return text;
    }
    const ResultText names = dataset ? resultTextOf(pipeline(), *dataset) : ResultText();
    for (const std::filesystem::path& file :
         names.write(std::move(result), m_out, m_captionBelow ? CaptionPlace::Below : CaptionPlace::Above,
                     progress().silent())) {
        text += formatted("Wrote {}\n", file.string());
    }
    return text;
}

Json ResultOutputCommand::jsonOf(const Result& result) {
    if (result.tables.size() == 1) {
        return resultTableJson(result.tables[0]);
    }
    Json json{{"space", result.space ? Json(result.space->name()) : Json()}, {"summary", result.summary}};
    for (const auto& [name, value] : result.figures) {
        json[name] = value;
    }
    for (const ResultTable& table : result.tables) {
        json[table.name] = resultTableJson(table);
    }
    return json;
}

} // namespace phrasescope
