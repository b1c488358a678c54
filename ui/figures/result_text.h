#pragma once

#include "core/review/results/result.h"
#include "ui/figures/captions.h"

#include <QHash>

namespace phrasescope {

class Pipeline;

/// How the window, the report and printed files show a result's tables: with people's names for labels, methods and
/// spaces, and shaded scores.
class ResultText {
public:
    /// For tables that name no label and no space.
    ResultText() : m_captions(std::vector<Space>()) {}
    ResultText(const std::vector<Space>& spaces, const LabelPalette& palette, GivenNames given);

    QString heading(const ResultTable::Column& column) const;
    /// A cell with its interval.
    QString cell(const ResultTable& table, std::size_t line, std::size_t column) const;
    /// The background of a cell; invalid if it has none.
    static QColor shade(const ResultTable& table, std::size_t line, std::size_t column, const Theme& theme);
    /// What follows the table's title in its caption: its note or else the result's summary, and where it comes from.
    QString note(const Result& result, const ResultTable& table) const;

    /// Calls writeResult. Markdown and LaTeX get the names and the caption that are shown, and the formats that
    /// programs read keep the exact names.
    std::vector<std::filesystem::path> write(Result result, const std::filesystem::path& path,
                                             CaptionPlace captionPlace, const Progress& progress) const;

private:
    /// What people call the label, method, extraction or space with this exact name. All names in a table come from
    /// here.
    QString name(ResultTable::Column::Kind kind, const std::string& exact) const;
    /// The column with the group and the title that are shown.
    ResultTable::Column named(ResultTable::Column column) const;
    ResultTable named(ResultTable table) const;
    /// The spaces that the table names, or whose extraction it does.
    std::vector<Space> spacesIn(const ResultTable& table) const;

    GivenNames m_given;
    Captions m_captions;
    std::vector<Space> m_spaces;
    QHash<QString, QString> m_shortLabels;
};

/// With the names that the project stores.
ResultText resultTextOf(Pipeline& pipeline, const DatasetInfo& dataset);

} // namespace phrasescope
