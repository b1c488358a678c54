#pragma once

#include "core/base/progress.h"

#include <cstdint>
#include <vector>

// Whether two sides share out their rows among some cells differently.

namespace phrasescope {

/// The likelihood-ratio statistic G of a 2 × 2 table: `inside` of a cell's `cellRows` are on a side that has `sideRows`
/// of all `rows`.
double likelihoodRatio(double inside, double cellRows, double sideRows, double rows);

struct CountTest {
    /// The chance of a difference as large, if the sides were drawn at random. It tests the sum of the cells' G, which
    /// finds many small shifts, and the largest, which finds one new cell; so it is twice the smaller p-value.
    double pValue = 1;
    std::vector<double> ofCell{}; ///< for each cell, the chance that any cell would differ as much
};

/// A permutation test. `cells` has the cell of each row, from 0, with the `firstSide` rows of one side first.
CountTest testCounts(std::vector<int> cells, std::size_t firstSide, std::uint64_t seed, const Progress& progress = {});

} // namespace phrasescope
