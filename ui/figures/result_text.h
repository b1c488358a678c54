#pragma once

#include "core/review/results/result.h"
#include "ui/figures/captions.h"

#include <QHash>

namespace phrasescope {

/// How the window and the report show a result's tables: with the short names of labels, the plain names of spaces, and
/// shaded scores.
class ResultText {
public:
    ResultText(const std::vector<Space>& spaces, const LabelPalette& palette);

    QString heading(const ResultTable::Column& column) const;
    QString cell(const ResultTable& table, std::size_t line, std::size_t column) const;
    /// The background of a cell; invalid if it has none.
    static QColor shade(const ResultTable& table, std::size_t line, std::size_t column, const Theme& theme);
    /// In a table with a column for each space: whether this cell has the highest score of its line.
    bool isBest(const ResultTable& table, std::size_t line, std::size_t column) const;

private:
    std::map<std::string, QString> m_titleOfSpace;
    QHash<QString, QString> m_shortLabels;
};

} // namespace phrasescope
