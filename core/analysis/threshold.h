#pragma once

#include "core/base/progress.h"

#include <cstdint>
#include <span>
#include <vector>

namespace phrasescope {

struct Points;

/// The shares of all pairs that are edges in the paper's two graphs.
constexpr double kPaperSentenceQuantile = 0.014;
constexpr double kPaperSpanQuantile = 0.0167;

/// How the distance below which two rows are joined is chosen.
struct ThresholdRule {
    enum class Kind : std::uint8_t { SameLabelMean, Absolute, Quantile };

    Kind kind = Kind::Quantile;
    double value = kPaperSpanQuantile; ///< a distance, or a fraction of all pairs

    /// Throws UsageError if the value is out of range.
    void check() const;

    bool operator==(const ThresholdRule&) const = default;
};

/// The mean distance over all pairs of rows that share a label. Negative labels are none. Throws Error if no two do.
double sameLabelMeanDistance(const Points& points, std::span<const int> labels, const Progress& progress = {});

/// The distances of two million random pairs of rows, or of all pairs if there are no more; ascending.
std::vector<double> samplePairDistances(const Points& points, std::uint64_t seed, const Progress& progress = {});

/// A threshold with `quantile` of the ascending `distances` below it, and with them any that tie with the last.
/// It lies midway between two distances, so that no sampled pair sits on it.
double quantileThreshold(std::span<const double> distances, double quantile);

/// Throws Error if there are fewer than two rows.
double findThreshold(const Points& points, std::span<const int> labels, ThresholdRule rule, std::uint64_t seed,
                     const Progress& progress = {});

} // namespace phrasescope
