#include "app/command.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/review/results/duplicate_results.h"
#include "core/studies/edits.h"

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

Json resultTableJson(const ResultTable& table) {
    Json lines = Json::array();
    for (const std::vector<ResultTable::Cell>& cells : table.lines) {
        Json& line = lines.emplace_back();
        for (std::size_t column = 0; column < cells.size(); ++column) {
            line[table.columns[column].name] = cellJson(cells[column]);
        }
    }
    return lines;
}

/// One table is an array of its lines. Several make an object, which also has the summary and its figures.
Json resultJson(const Result& result) {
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

/// The table in aligned columns, without the dataset's own.
std::string resultTableText(const ResultTable& table) {
    std::vector<std::string> lines(table.lines.size() + 1);
    for (std::size_t column = 0; column < table.columns.size() && !table.columns[column].aside; ++column) {
        std::vector cells{table.columns[column].name};
        for (std::size_t line = 0; line < table.lines.size(); ++line) {
            cells.push_back(table.printed(line, column));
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

class ResultCommand : public Command {
public:
    ResultCommand(CLI::App& program, const ResultKind& kind)
        : Command(program, kind.name, kind.help), m_request{kind.name} {
        takeProject();
        parser().add_option("--space", m_request.space,
                            "The space, such as sbert/sentence (default: the one that scores best)");
        for (const OptionSpec& option : kind.options) {
            takeOption(option, m_request.options);
        }
        parser().add_option("--out", m_out, "Also write the tables: .csv, .tsv, .jsonl, .parquet, .md or .tex");
        if (kind.name == "review") {
            parser().add_option("--accept", m_accept,
                                "First give these rows, such as 0,5,10..19, their suggested labels");
            parser().add_option("--keep", m_keep, "First mark these rows as reviewed and unchanged");
        } else if (kind.name == "duplicates") {
            parser().add_flag("--keep-one", m_keepOne, "Then exclude all but one row of each listed group");
        } else if (kind.name == "words") {
            parser().get_option("--row")->required();
        }
    }

private:
    void run() override {
        if (!m_out.empty()) {
            requireExtension(m_out, resultExtensions());
            announceOutput(m_out);
        }
        decideFirst();
        const Result result = computeResult(pipeline(), dataset(), m_request, progress());
        const std::string summary = (result.space ? result.space->name() + ": " : "") + result.summary;
        std::string text = summary + '\n';
        if (printsJson()) {
            progress().note(summary);
        }
        if (m_out.empty()) {
            for (const ResultTable& table : result.tables) {
                text += table.lines.empty() ? "" : formatted("\n{}\n{}", table.title, resultTableText(table));
            }
        } else {
            for (const std::filesystem::path& file : writeResult(result, m_out, progress().silent())) {
                text += formatted("Wrote {}\n", file.string());
            }
        }
        if (m_keepOne && !surplusRows(result).empty()) {
            progress().note(decideRows(pipeline(), dataset(), Verdict::Duplicate, surplusRows(result)));
            updateSpaces(pipeline(), dataset(), progress().silent());
        }
        print(printsJson() ? resultJson(result) : Json(), text);
    }

    /// Carries out --accept and --keep.
    void decideFirst() {
        std::map<int, std::string> kept;
        for (const int row : m_keep.empty() ? std::set<int>() : parseRows(m_keep, dataset().rows)) {
            kept.try_emplace(row);
        }
        if (!m_accept.empty()) {
            progress().note(decideRows(pipeline(), dataset(), Verdict::Accepted,
                                       suggestionsFor(parseRows(m_accept, dataset().rows))));
        }
        if (!kept.empty()) {
            progress().note(decideRows(pipeline(), dataset(), Verdict::Kept, kept));
        }
        if (!m_accept.empty() || !kept.empty()) {
            updateSpaces(pipeline(), dataset(), progress().silent());
        }
    }

    std::map<int, std::string> suggestionsFor(const std::set<int>& rows) {
        ResultRequest all = m_request;
        all.options.values.erase("decisions");
        all.options.values["top"] = std::to_string(dataset().rows);
        all.options.values["reviewed"] = "true";
        const Result result = computeResult(pipeline(), dataset(), all, progress().silent());
        const ResultTable& table = result.tables.at(0);
        std::map<int, std::string> labels;
        for (std::size_t line = 0; line < table.lines.size(); ++line) {
            if (rows.contains(table.rowsOfLine[line][0])) {
                labels[table.rowsOfLine[line][0]] =
                    std::get<std::string>(table.lines[line][table.columnOf("suggested")]);
            }
        }
        for (const int row : rows) {
            if (!labels.contains(row)) {
                throw Error(formatted("there is no suggestion for row {}; unlabelled rows need --unlabelled, and the "
                                      "others must not have it",
                                      row));
            }
        }
        return labels;
    }

    ResultRequest m_request;
    std::string m_out;
    std::string m_accept;
    std::string m_keep;
    bool m_keepOne = false;
};

} // namespace

std::function<std::unique_ptr<Command>(CLI::App&)> resultCommand(std::string name) {
    return [kind = std::move(name)](CLI::App& program) {
        return std::make_unique<ResultCommand>(program, findResultKind(kind));
    };
}

} // namespace phrasescope
