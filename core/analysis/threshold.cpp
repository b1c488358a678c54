#include "core/analysis/threshold.h"

#include "core/analysis/points.h"
#include "core/base/error.h"
#include "core/base/random.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace phrasescope {
namespace {

constexpr Index kBlock = 256;

/// Up to kBlock points of one label, each with the number of that label's rows on it.
struct Block {
    std::vector<int> points;
    std::vector<double> weights;
    Index labelEnd = 0; ///< the first block of the next label
};

std::vector<Block> blocksByLabel(const Points& points, std::span<const int> labels) {
    std::map<int, std::map<int, double>> weightsByLabel;
    for (Index row = 0; row < points.rows(); ++row) {
        if (labels[row] >= 0) {
            ++weightsByLabel[labels[row]][points.pointOfRow[row]];
        }
    }
    std::vector<Block> blocks;
    for (const auto& [label, weights] : weightsByLabel) {
        const Index labelEnd = std::ssize(blocks) + chunkCount(std::ssize(weights), kBlock);
        Index placed = 0;
        for (const auto& [point, weight] : weights) {
            if (placed++ % kBlock == 0) {
                blocks.push_back({{}, {}, labelEnd});
            }
            blocks.back().points.push_back(point);
            blocks.back().weights.push_back(weight);
        }
    }
    return blocks;
}

} // namespace

void ThresholdRule::check() const {
    if (kind == Kind::Quantile && (std::isnan(value) || value <= 0 || value > 1)) {
        throw UsageError("the quantile is a fraction of all pairs: above 0, and at most 1");
    }
    if (kind == Kind::Absolute && (!std::isfinite(value) || value < 0)) {
        throw UsageError("the threshold is a distance: a finite number, 0 or more");
    }
}

double sameLabelMeanDistance(const Points& points, std::span<const int> labels, const Progress& progress) {
    std::map<int, double> sizes;
    double pairs = 0;
    for (const int label : labels) {
        pairs += label >= 0 ? sizes[label]++ : 0;
    }
    if (pairs == 0) {
        throw Error(
            "no two rows share a label, so there is no same-label mean distance; give a threshold or a quantile");
    }

    const std::vector<Block> blocks = blocksByLabel(points, labels);
    const Eigen::RowVectorXd mean = points.mean();
    const auto centred = [&](const Block& block) -> DoubleMatrix {
        return points.vectors(block.points, Eigen::placeholders::all).cast<double>().rowwise() - mean;
    };
    const auto weights = [](const Block& block) {
        return Eigen::Map<const Eigen::VectorXd>(block.weights.data(), std::ssize(block.weights));
    };
    std::vector<double> sums(blocks.size());
    parallelFor(std::ssize(blocks), 1, progress, [&](Index i, Index) {
        const DoubleMatrix a = centred(blocks[i]);
        const Eigen::VectorXd lengths = a.rowwise().squaredNorm();
        for (Index j = i; j < blocks[i].labelEnd; ++j) {
            progress.check();
            const DoubleMatrix b = centred(blocks[j]);
            const Eigen::RowVectorXd otherLengths = b.rowwise().squaredNorm().transpose();
            DoubleMatrix distances = a * b.transpose();
            distances = (((-2 * distances).colwise() + lengths).rowwise() + otherLengths).cwiseMax(0).cwiseSqrt();
            if (i == j) {
                distances.triangularView<Eigen::Lower>().setZero();
            }
            sums[i] += weights(blocks[i]).dot(distances * weights(blocks[j]));
        }
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / pairs;
}

std::vector<double> samplePairDistances(const Points& points, std::uint64_t seed, const Progress& progress) {
    constexpr Index kSample = 2'000'000;
    const Index rows = points.rows();
    const Index pairs = rows * (rows - 1) / 2;
    std::vector<double> distances(std::min(pairs, kSample));
    if (pairs <= kSample) {
        parallelFor(rows, 16, progress, [&](Index begin, Index end) {
            for (Index a = begin; a < end; ++a) {
                for (Index b = 0; b < a; ++b) {
                    distances[a * (a - 1) / 2 + b] = points.distance(a, b);
                }
            }
        });
    } else {
        parallelFor(kSample, 16384, progress, [&](Index begin, Index end) {
            Random random(seed, begin);
            for (Index i = begin; i < end; ++i) {
                const Index a = random.below(rows);
                distances[i] = points.distance(a, (a + 1 + random.below(rows - 1)) % rows);
            }
        });
    }
    std::ranges::sort(distances);
    return distances;
}

double quantileThreshold(std::span<const double> distances, double quantile) {
    const Index below =
        std::clamp<Index>(std::llround(quantile * static_cast<double>(distances.size())), 1, std::ssize(distances));
    const double last = distances[below - 1];
    const auto next = std::ranges::upper_bound(distances, last);
    if (next == distances.end()) {
        return last > 0 ? last * (1 + 1e-6) : 1;
    }
    return std::max((last + *next) / 2, std::nextafter(last, *next));
}

double findThreshold(const Points& points, std::span<const int> labels, ThresholdRule rule, std::uint64_t seed,
                     const Progress& progress) {
    rule.check();
    if (points.rows() < 2) {
        throw Error("a graph needs at least two rows");
    }
    if (rule.kind == ThresholdRule::Kind::Absolute) {
        return rule.value;
    }
    if (rule.kind == ThresholdRule::Kind::SameLabelMean) {
        return sameLabelMeanDistance(points, labels, progress);
    }
    return quantileThreshold(samplePairDistances(points, seed, progress), rule.value);
}

} // namespace phrasescope
