#include "ui/figures/columns.h"

#include "core/base/text.h"
#include "core/formats/output/table_writer.h"

#include <QDate>

#include <cmath>
#include <map>
#include <unordered_map>

namespace phrasescope {
namespace {

constexpr int kMostColumnBins = 48;

bool isBlank(std::string_view cell) {
    static constexpr auto kBlanks =
        std::to_array<std::string_view>({"", "NA", "N/A", "n/a", "NaN", "nan", "NaT", "null", "NULL", "None"});
    return std::ranges::count(kBlanks, cell) > 0;
}

/// Nothing unless `parse` reads every cell that is not blank, and there is one.
std::optional<std::vector<double>> readCells(const Dataset& dataset, std::size_t column, const auto& parse) {
    std::vector<double> numbers;
    bool any = false;
    for (const Row& row : dataset.rows) {
        const std::string_view cell = trim(row.cell(column));
        const std::optional<double> number = isBlank(cell) ? std::optional<double>(NAN) : parse(cell);
        if (!number) {
            return std::nullopt;
        }
        numbers.push_back(std::isfinite(*number) ? *number : NAN);
        any = any || std::isfinite(*number);
    }
    return any ? std::optional(std::move(numbers)) : std::nullopt;
}

std::optional<std::vector<double>> readDates(const Dataset& dataset, std::size_t column, const QString& format) {
    std::unordered_map<std::string_view, QDate> known;
    return readCells(dataset, column, [&](std::string_view cell) {
        const std::string_view day = cell.substr(0, cell.find_first_of("T "));
        const auto [entry, isNew] = known.try_emplace(day);
        if (isNew) {
            entry->second = QDate::fromString(QString::fromUtf8(day), format);
        }
        return entry->second.isValid() ? std::optional(static_cast<double>(entry->second.toJulianDay())) : std::nullopt;
    });
}

/// The least of 1, 2 and 5 times a power of ten that is at least `width`.
double roundWidth(double width) {
    const double decade = std::pow(10, std::floor(std::log10(width)));
    for (const double factor : {1, 2, 5}) {
        if (width <= factor * decade) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

/// Numbers the bins: values in one bin get the same number, and those in the next bin the next.
std::function<double(double)> binNumbering(ColumnKind kind, double span, bool whole) {
    const double least = span / (kMostColumnBins - 2);
    if (kind == ColumnKind::Number) {
        const double width = least > 0 && std::isfinite(least) ? roundWidth(std::max(least, whole ? 1.0 : 0.0)) : 1;
        return [width](double value) { return std::floor(value / width + 1e-9); };
    }
    if (least <= 7) { // Julian day 0 is a Monday
        return [days = least <= 1 ? 1 : 7](double day) { return std::floor(day / days); };
    }
    const double monthOrQuarter = least <= 30 ? 1 : 3;
    const double months = least <= 91 ? monthOrQuarter : 12 * roundWidth(std::max(1.0, least / 365));
    return [months](double day) {
        const QDate date = QDate::fromJulianDay(static_cast<qint64>(day));
        return std::floor((12 * date.year() + date.month() - 1) / months);
    };
}

} // namespace

ColumnValues readColumn(const Dataset& dataset, std::size_t column) {
    if (auto numbers = readCells(dataset, column, [](std::string_view cell) { return parseNumber<double>(cell); })) {
        return {ColumnKind::Number, std::move(*numbers)};
    }
    std::vector<std::vector<double>> readings;
    for (const char* format : {"yyyy-M-d", "yyyy/M/d", "d.M.yyyy", "d/M/yyyy", "M/d/yyyy"}) {
        if (auto days = readDates(dataset, column, format)) {
            readings.push_back(std::move(*days));
        }
    }
    return readings.size() == 1 ? ColumnValues{ColumnKind::Date, std::move(readings[0])} : ColumnValues();
}

std::string numberInWords(double number) {
    return number == std::round(number) && std::abs(number) < 1e15 ? formatted("{:.0f}", number)
                                                                   : formatted("{:.6g}", number);
}

std::string dateInWords(double day) {
    return QDate::fromJulianDay(static_cast<qint64>(day)).toString(Qt::ISODate).toStdString();
}

ColumnBins binValues(const ColumnValues& values) {
    std::vector<double> sorted;
    std::ranges::copy_if(values.numbers, std::back_inserter(sorted), [](double value) { return !std::isnan(value); });
    std::ranges::sort(sorted);
    ColumnBins binned{values.kind, {}, std::vector(values.numbers.size(), ColumnBins::kNoBin)};
    if (sorted.empty()) {
        return binned;
    }
    // The outer two hundredths are left out of the range if they would take most of it.
    double low = sorted[sorted.size() / 200];
    double high = sorted[sorted.size() - 1 - sorted.size() / 200];
    if (low == high || sorted.back() - sorted.front() < 1.5 * (high - low)) {
        std::tie(low, high) = std::pair(sorted.front(), sorted.back());
    }
    const auto numberOf = binNumbering(values.kind, high - low,
                                       std::ranges::all_of(sorted, [](double own) { return own == std::round(own); }));
    const double first = numberOf(low);
    const double last = std::min(numberOf(high), first + kMostColumnBins - 1);
    binned.bins.resize(static_cast<std::size_t>(last - first) + 1);
    std::vector extremes(binned.bins.size(), std::pair(HUGE_VAL, -HUGE_VAL));
    for (std::size_t row = 0; row < values.numbers.size(); ++row) {
        if (const double value = values.numbers[row]; !std::isnan(value)) {
            const auto bin = static_cast<std::int16_t>(std::clamp(numberOf(value), first, last) - first);
            binned.binOfRow[row] = bin;
            ++binned.bins[bin].rows;
            extremes[bin] = {std::min(extremes[bin].first, value), std::max(extremes[bin].second, value)};
        }
    }
    const auto inWords = values.kind == ColumnKind::Date ? dateInWords : numberInWords;
    for (std::size_t bin = 0; bin < binned.bins.size(); ++bin) {
        if (binned.bins[bin].rows > 0) {
            binned.bins[bin].first = QString::fromStdString(inWords(extremes[bin].first));
            binned.bins[bin].last = QString::fromStdString(inWords(extremes[bin].second));
        }
    }
    return binned;
}

ColumnBins binTexts(const std::vector<std::string_view>& cells) {
    constexpr std::int16_t kMostTexts = 100;
    std::unordered_map<std::string_view, int> counts;
    for (const std::string_view cell : cells) {
        ++counts[cell];
    }
    std::vector<std::pair<int, std::string_view>> ranked;
    std::ranges::transform(counts, std::back_inserter(ranked),
                           [](const auto& count) { return std::pair(-count.second, count.first); });
    std::ranges::sort(ranked);
    ColumnBins binned;
    std::unordered_map<std::string_view, std::int16_t> binOfText;
    for (const auto& [count, text] : ranked) {
        if (binned.bins.size() <= kMostTexts) {
            const QString name =
                binned.bins.size() == kMostTexts ? "other values" : QString::fromStdString(onOneLine(text));
            binned.bins.push_back({name.isEmpty() ? "no value" : name});
            binned.bins.back().last = binned.bins.back().first;
        }
        binned.bins.back().rows -= count;
        binOfText[text] = static_cast<std::int16_t>(binned.bins.size() - 1);
    }
    std::ranges::transform(cells, std::back_inserter(binned.binOfRow),
                           [&](std::string_view cell) { return binOfText[cell]; });
    return binned;
}

} // namespace phrasescope
