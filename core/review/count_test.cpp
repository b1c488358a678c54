#include "core/review/count_test.h"

#include "core/base/random.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace phrasescope {

double likelihoodRatio(double inside, double cellRows, double sideRows, double rows) {
    const auto term = [&](double observed, double lineSum, double columnSum) {
        return observed > 0 ? 2 * observed * std::log(observed * rows / (lineSum * columnSum)) : 0;
    };
    return std::max(0.0, term(inside, cellRows, sideRows) + term(cellRows - inside, cellRows, rows - sideRows) +
                             term(sideRows - inside, rows - cellRows, sideRows) +
                             term(rows - cellRows - sideRows + inside, rows - cellRows, rows - sideRows));
}

CountTest testCounts(std::vector<int> cells, std::size_t firstSide, std::uint64_t seed, const Progress& progress) {
    constexpr int kShuffles = 1999;
    constexpr double kRounding = 1e-9;
    if (2 * firstSide > cells.size()) { // the test is symmetric, and only the first side is drawn
        std::ranges::reverse(cells);
        firstSide = cells.size() - firstSide;
    }
    std::vector<double> sizes(std::ranges::max(cells) + 1);
    for (const int cell : cells) {
        ++sizes[cell];
    }
    const auto statistics = [&] {
        std::vector<double> values(sizes.size());
        for (const int cell : std::span(cells).first(firstSide)) {
            ++values[cell];
        }
        std::ranges::transform(values, sizes, values.begin(), [&](double inside, double size) {
            return likelihoodRatio(inside, size, static_cast<double>(firstSide), static_cast<double>(cells.size()));
        });
        return values;
    };
    const auto sumOf = [](const std::vector<double>& values) {
        return std::accumulate(values.begin(), values.end(), 0.0);
    };
    const std::vector<double> observed = statistics();
    Random random(seed);
    std::vector<double> sums;
    std::vector<double> largest;
    for (int shuffle = 0; shuffle < kShuffles; ++shuffle) {
        progress.advance(1.0 * shuffle / kShuffles);
        for (std::size_t i = 0; i < firstSide; ++i) {
            std::swap(cells[i], cells[i + random.below(cells.size() - i)]);
        }
        const std::vector<double> shuffled = statistics();
        sums.push_back(sumOf(shuffled));
        largest.push_back(std::ranges::max(shuffled));
    }
    const auto chance = [](const std::vector<double>& shuffled, double value) {
        const auto asLarge = std::ranges::count_if(shuffled, [&](double other) { return other >= value - kRounding; });
        return static_cast<double>(asLarge + 1) / (kShuffles + 1);
    };
    CountTest test{
        std::min(1.0, 2 * std::min(chance(sums, sumOf(observed)), chance(largest, std::ranges::max(observed))))};
    std::ranges::transform(observed, std::back_inserter(test.ofCell),
                           [&](double value) { return chance(largest, value); });
    return test;
}

} // namespace phrasescope
