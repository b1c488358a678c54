#include "core/analysis/graph/graph_summary.h"

#include "core/analysis/graph/disjoint_sets.h"
#include "core/base/kernels.h"

#include <deque>
#include <map>
#include <mutex>

namespace phrasescope {
namespace {

using Counts = GraphSummary::Counts;
constexpr Index kPointsOfATile = 512;

/// The groups of each point's rows, each with the number of those rows.
class GroupsOfPoints {
public:
    struct Part {
        int group = 0;
        std::int64_t rows = 0;
    };

    GroupsOfPoints(const Points& points, const RowGroups& groups) {
        std::map<std::pair<int, int>, std::int64_t> counts;
        for (Index row = 0; row < points.rows(); ++row) {
            ++counts[{points.pointOfRow[row], groups.ofRow[row]}];
        }
        m_starts.assign(points.size() + 1, 0);
        for (const auto& [key, rows] : counts) {
            m_parts.push_back({key.second, rows});
            m_starts[key.first + 1] = m_parts.size();
        }
    }

    std::span<const Part> of(Index point) const {
        return std::span(m_parts).subspan(m_starts[point], m_starts[point + 1] - m_starts[point]);
    }

    /// Counts the pairs of a row of `a` and a row of `b`, in one direction only.
    void addEdges(Index a, Index b, Counts& counts) const {
        for (const Part& from : of(a)) {
            for (const Part& to : of(b)) {
                if (a != b || from.group < to.group) {
                    counts(to.group, from.group) += from.rows * to.rows;
                } else if (from.group == to.group) {
                    counts(to.group, from.group) += from.rows * (from.rows - 1) / 2;
                }
            }
        }
    }

private:
    std::vector<Part> m_parts;
    std::vector<std::size_t> m_starts;
};

std::vector<Counts> noEdges(const std::vector<RowGroups>& divisions) {
    std::vector<Counts> counts;
    std::ranges::transform(divisions, std::back_inserter(counts),
                           [](const RowGroups& groups) { return Counts::Zero(groups.count + 1, groups.count + 1); });
    return counts;
}

/// `directed` has each edge in one direction.
GraphSummary summaryOfCounts(const std::vector<Counts>& directed, DisjointSets& components) {
    GraphSummary summary{directed.empty() ? 0 : directed[0].sum()};
    for (const Counts& counts : directed) {
        summary.among.emplace_back(counts + counts.transpose()).diagonal() = counts.diagonal();
    }
    for (int point = 0; point < components.size(); ++point) {
        summary.componentOfPoint.push_back(components.root(point));
    }
    return summary;
}

/// Sorts the pairs of points into steps: the pairs of a step are joined by its threshold, and not by the one before.
class StepTally {
public:
    StepTally(const Points& points, const std::vector<double>& thresholds, const std::vector<RowGroups>& divisions)
        : m_points(points), m_thresholds(thresholds), m_divisions(divisions), m_mean(points.mean().cast<float>()),
          m_counts(thresholds.size(), noEdges(divisions)) {
        m_squares.setConstant(std::numeric_limits<float>::infinity());
        for (Index step = 0; step < std::ssize(thresholds); ++step) {
            m_squares[step] = static_cast<float>(thresholds[step] * thresholds[step]);
            m_sets.emplace_back(points.size());
        }
        std::ranges::transform(divisions, std::back_inserter(m_groups),
                               [&](const RowGroups& groups) { return GroupsOfPoints(points, groups); });
    }

    /// Adds the pairs of the points from `first` in one tile with themselves and all later points.
    void addTiles(Index first, const Progress& progress) {
        std::vector counts(m_thresholds.size(), noEdges(m_divisions));
        const Matrix left = tileAt(first);
        const Eigen::VectorXf leftNorms = left.rowwise().squaredNorm();
        const float largest = m_squares[std::ssize(m_thresholds) - 1];
        Matrix products;
        for (Index other = first; other < m_points.size(); other += kPointsOfATile) {
            progress.check();
            const Matrix right = tileAt(other);
            const Eigen::VectorXf rightNorms = right.rowwise().squaredNorm();
            products.noalias() = left * right.transpose();
            for (Index a = 0; a < left.rows(); ++a) {
                for (Index b = other == first ? a : 0; b < right.rows(); ++b) {
                    const float norms = leftNorms[a] + rightNorms[b];
                    const float error = 1e-4F * norms; // far more than float products lose
                    if (const float square = norms - 2 * products(a, b); square - error <= largest) {
                        addPair(first + a, other + b, square, error, counts);
                    }
                }
            }
        }
        const std::scoped_lock lock(m_mutex);
        for (std::size_t step = 0; step < counts.size(); ++step) {
            std::ranges::transform(m_counts[step], counts[step], m_counts[step].begin(), std::plus());
        }
    }

    std::vector<GraphSummary> summaries() {
        std::vector<GraphSummary> all;
        for (std::size_t step = 0; step < m_counts.size(); ++step) {
            if (step > 0) {
                std::ranges::transform(m_counts[step], m_counts[step - 1], m_counts[step].begin(), std::plus());
                for (int point = 0; point < m_sets[step].size(); ++point) {
                    m_sets[step].unite(point, all.back().componentOfPoint[point]);
                }
            }
            all.push_back(summaryOfCounts(m_counts[step], m_sets[step]));
        }
        return all;
    }

private:
    Matrix tileAt(Index first) const {
        return m_points.vectors.middleRows(first, std::min(kPointsOfATile, m_points.size() - first)).rowwise() - m_mean;
    }

    void addPair(Index a, Index b, float square, float error, std::vector<std::vector<Counts>>& counts) {
        const auto stepOf = [this](float own) { return (m_squares <= own).cast<int>().sum(); };
        Index step = stepOf(square - error);
        if (step != stepOf(square + error)) {
            const double distance =
                std::sqrt(exactSquaredDistance(m_points.point(a), m_points.point(b), m_points.dimensions()));
            step = std::ranges::upper_bound(m_thresholds, distance) - m_thresholds.begin();
        }
        if (step < std::ssize(m_thresholds)) {
            m_sets[step].unite(static_cast<int>(a), static_cast<int>(b));
            for (std::size_t division = 0; division < m_groups.size(); ++division) {
                m_groups[division].addEdges(a, b, counts[step][division]);
            }
        }
    }

    const Points& m_points;
    const std::vector<double>& m_thresholds;
    const std::vector<RowGroups>& m_divisions;
    Eigen::RowVectorXf m_mean;
    Eigen::Array<float, 32, 1> m_squares;
    std::vector<GroupsOfPoints> m_groups;
    std::deque<DisjointSets> m_sets; ///< of each step's own pairs
    std::mutex m_mutex;
    std::vector<std::vector<Counts>> m_counts; ///< by step and division
};

} // namespace

std::size_t GraphSummary::bytes() const {
    std::size_t total = componentOfPoint.size() * sizeof(int);
    for (const Counts& counts : among) {
        total += counts.size() * sizeof(std::int64_t);
    }
    return total;
}

std::vector<GraphSummary> summariseThresholdGraphs(const Points& points, const std::vector<double>& thresholds,
                                                   const std::vector<RowGroups>& divisions, const Progress& progress) {
    StepTally tally(points, thresholds, divisions);
    // An early tile has the most pairs, so each goes with a late one.
    const Index tiles = chunkCount(points.size(), kPointsOfATile);
    parallelFor((tiles + 1) / 2, 1, progress, [&](Index tile, Index) {
        tally.addTiles(tile * kPointsOfATile, progress);
        if (tiles - 1 - tile != tile) {
            tally.addTiles((tiles - 1 - tile) * kPointsOfATile, progress);
        }
    });
    return tally.summaries();
}

GraphSummary summariseNearestGraph(const Points& points, const Nearest& nearest,
                                   const std::vector<RowGroups>& divisions) {
    std::vector<Index> firstRow(points.size());
    for (Index row = points.rows(); row-- > 0;) {
        firstRow[points.pointOfRow[row]] = row;
    }
    std::vector<Counts> counts = noEdges(divisions);
    DisjointSets components(points.size());
    for (int point = 0; point < points.size(); ++point) {
        for (const int other : nearest.points.row(point)) {
            if (other < point && (nearest.points.row(other).array() == point).any()) {
                continue; // the other point has added this edge
            }
            components.unite(point, other);
            for (std::size_t division = 0; division < divisions.size(); ++division) {
                ++counts[division](divisions[division].ofRow[firstRow[point]],
                                   divisions[division].ofRow[firstRow[other]]);
            }
        }
    }
    return summaryOfCounts(counts, components);
}

} // namespace phrasescope
