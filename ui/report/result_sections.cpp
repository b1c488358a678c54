#include "ui/report/result_sections.h"

#include "core/tables/table_kinds.h"
#include "ui/figures/paint/confusion_painter.h"
#include "ui/figures/project_figures.h"
#include "ui/figures/result_text.h"
#include <numeric>

namespace phrasescope {
namespace {

/// A long list keeps its first lines. A table of labels or scores is kept whole, and one of topics keeps both its ends.
std::vector<std::size_t> reportedLines(const ResultTable& table) {
    const std::size_t most = table.name == "labels" || table.name == "scores" ? table.lines.size() : 30;
    const std::size_t fromEnd = table.name == "topics" ? 10 : 0;
    std::vector<std::size_t> lines;
    for (std::size_t line = 0; line < table.lines.size(); ++line) {
        if (line + fromEnd < most || line + fromEnd >= table.lines.size()) {
            lines.push_back(line);
        }
    }
    return lines;
}

Report::Table reportTableOf(const ResultTable& table, const std::vector<std::size_t>& columns, const ResultText& text) {
    constexpr qsizetype kLongestText = 200;
    const std::vector<std::size_t> lines = reportedLines(table);
    Report::Table shown{.lines = std::vector<QStringList>(lines.size() + 1), .textColumns = {}};
    for (const std::size_t column : columns) {
        const qsizetype position = shown.help.size();
        shown.lines[0] << text.heading(table.columns[column]).replace('\n', ' ');
        shown.help << QString::fromStdString(table.columns[column].help);
        if (table.columns[column].isText()) {
            shown.textColumns.insert(position);
        }
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const QString cell = text.cell(table, lines[i], column);
            shown.lines[i + 1] << (cell.size() > kLongestText ? cell.left(kLongestText) + "…" : cell);
            if (table.isBest(lines[i], column)) {
                shown.best.emplace(i + 1, position);
            }
            if (const QColor shade = ResultText::shade(table, lines[i], column, Theme::light()); shade.isValid()) {
                shown.shades[{i + 1, position}] = shade;
            }
        }
    }
    return shown;
}

/// A table that is too wide for a page is continued below, with its first column again.
void addResultTable(Report& report, const ResultTable& table, const ResultText& text, bool titled) {
    constexpr std::size_t kMostColumns = 11;
    const std::size_t lines = reportedLines(table).size();
    if (titled || lines < table.lines.size()) {
        report.blocks.emplace_back(Report::Paragraph{
            titled ? QString::fromStdString(table.title) + '.' : QString(),
            lines < table.lines.size()
                ? QString("%1 of %2 lines are shown.").arg(lines).arg(formatCount(std::ssize(table.lines)))
                : QString(lines == 0 ? "There are none." : "")});
    }
    const auto count = static_cast<std::size_t>(std::ranges::count(table.columns, false, &ResultTable::Column::aside));
    for (std::size_t first = 1; lines > 0 && first < count; first += kMostColumns - 1) {
        std::vector<std::size_t> columns(std::min(kMostColumns, count - first + 1));
        std::iota(columns.begin() + 1, columns.end(), first);
        report.blocks.emplace_back(reportTableOf(table, columns, text));
    }
}

std::optional<FigureDescription> figureOfResult(const ResultRequest& request, const Result& result) {
    if (!result.space || (request.kind != "words" && result.tables.back().name != "confused")) {
        return std::nullopt;
    }
    return FigureDescription{request.kind == "words" ? "words" : "confusion", {result.space->id}, request.options};
}

void addResultSection(Report& report, Pipeline& pipeline, const DatasetInfo& dataset, const ResultRequest& request,
                      const Result& result, const Progress& progress) {
    const std::vector<Space> spaces = listSpaces(pipeline.project(), dataset);
    report.blocks.emplace_back(
        Report::Heading{QString::fromStdString(result.title) +
                        (result.space && spaces.size() > 1 ? ": " + Captions(spaces).title(*result.space) : "")});
    report.blocks.emplace_back(Report::Paragraph{{}, QString::fromStdString(result.summary).simplified()});
    if (const auto description = figureOfResult(request, result)) {
        Report::NumberedFigure numbered{"Words left out", makeFigure(pipeline, dataset, *description, progress)};
        if (const auto* matrix = std::get_if<ConfusionPlot>(&numbered.figure.panels[0].plot)) {
            constexpr qsizetype kMostNamed = 100; // more would be too small to read
            numbered.name = "Confusion matrix";
            numbered.leastWidth = matrix->names.size() > kMostNamed ? 0 : confusionSide(*matrix) + 30;
        }
        report.blocks.emplace_back(std::move(numbered));
    }
    const ResultText text = resultTextOf(pipeline, dataset);
    for (const ResultTable& table : result.tables) {
        addResultTable(report, table, text, result.tables.size() > 1);
    }
}

} // namespace

void addPaperTable(Report& report, Pipeline& pipeline, const DatasetInfo& dataset, const ResultRequest& request,
                   const Progress& progress) {
    const Result result = computeTable(pipeline, dataset, request, progress);
    const ResultText text = resultTextOf(pipeline, dataset);
    addResultTable(report, result.tables.at(0), text, false);
    report.blocks.emplace_back(
        Report::Paragraph{{}, text.note(result, result.tables[0]), Report::Paragraph::Tone::Note});
}

QString addResultSections(Report& report, Pipeline& pipeline, const DatasetInfo& dataset,
                          const std::vector<ResultRequest>& requests, const Progress& progress) {
    std::vector<std::pair<const ResultRequest*, Result>> results;
    QStringList methods;
    for (const ResultRequest& request : requests) {
        try {
            const Result& result =
                results.emplace_back(&request, computeResult(pipeline, dataset, request, progress)).second;
            if (requests.size() > 1) {
                report.blocks.emplace_back(Report::Paragraph{QString::fromStdString(result.title) + '.',
                                                             QString::fromStdString(result.summary).simplified()});
            }
            methods << QString::fromStdString(findResultKind(request.kind).method);
        } catch (const UsageError&) {
            throw;
        } catch (const Error& error) {
            report.blocks.emplace_back(Report::Paragraph{
                QString("“%1” is left out.").arg(QString::fromStdString(request.kind)), error.what()});
            progress.note(request.kind + " is left out of the report: " + error.what());
        }
    }
    for (const auto& [request, result] : results) {
        addResultSection(report, pipeline, dataset, *request, result, progress);
    }
    methods.removeDuplicates();
    return methods.join(' ').simplified();
}

} // namespace phrasescope
