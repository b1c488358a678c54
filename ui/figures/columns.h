#pragma once

#include "core/corpus/dataset.h"

#include <QString>

// A dataset's columns as numbers, dates or texts, and in bins for a chart.

namespace phrasescope {

enum class ColumnKind : std::uint8_t { Text, Number, Date };

struct ColumnValues {
    ColumnKind kind = ColumnKind::Text;
    /// For each row its number, or its date as a Julian day, or NaN if it has none. Empty for texts.
    std::vector<double> numbers{};
};

/// A column holds numbers or dates if every cell does, apart from empty ones and those such as "NA". A date is
/// 2024-03-31, 31.3.2024, 31/3/2024 or 3/31/2024, and a time may follow. The last two count only if some cell tells
/// them apart.
ColumnValues readColumn(const Dataset& dataset, std::size_t column);

std::string numberInWords(double number);
/// A Julian day, such as "2024-03-31".
std::string dateInWords(double day);

struct ColumnBins {
    static constexpr std::int16_t kNoBin = -1;
    struct Bin {
        QString first{}; ///< the text, or the lowest value in the bin; empty if it has no rows
        QString last{};  ///< the highest value
        int rows = 0;
    };
    ColumnKind kind = ColumnKind::Text;
    std::vector<Bin> bins{};              ///< ascending, or for texts the commonest first
    std::vector<std::int16_t> binOfRow{}; ///< kNoBin for a row with no number or date
};

/// At most 48 bins of equal width: round numbers, days, weeks, months or years. The outer bins take in far outliers.
ColumnBins binValues(const ColumnValues& values);

/// A bin for each of the commonest 100 texts, and one for all others.
ColumnBins binTexts(const std::vector<std::string_view>& cells);

} // namespace phrasescope
