#include "core/analysis/vectors/nearest.h"

#include "core/analysis/vectors/nearest_forest.h"
#include "core/base/kernels.h"

#include <algorithm>
#include <mutex>
#include <numeric>
#include <span>

namespace phrasescope {
namespace {

constexpr Index kTile = 1024;
constexpr Index kSpare = 4; // extra candidates, in case float rounding misorders the nearest

/// The nearest neighbours found so far for each point of one tile. The result does not depend on the order of offers.
class Candidates {
public:
    using Candidate = std::pair<float, int>;

    void start(Index count, Index kept) {
        m_kept = kept;
        m_heaps.assign(count * kept, {std::numeric_limits<float>::infinity(), 0});
        m_worst.setConstant(count, std::numeric_limits<float>::infinity());
    }

    /// Offers a matrix of squared distances. This tile's points are its rows if `asRows`, and otherwise its columns.
    /// The points along the other axis are numbered from `first`.
    void offer(const Matrix& squares, bool asRows, Index first) {
        constexpr Index kRun = 32; // few runs have a candidate, which one vectorised test shows
        const std::scoped_lock lock(m_mutex);
        for (Index row = 0; row < squares.rows(); ++row) {
            for (Index begin = 0; begin < squares.cols(); begin += kRun) {
                const Index size = std::min(kRun, squares.cols() - begin);
                const auto run = squares.row(row).segment(begin, size);
                if (asRows ? run.minCoeff() > m_worst[row] : (run - m_worst.segment(begin, size)).minCoeff() > 0) {
                    continue;
                }
                for (Index column = begin; column < begin + size; ++column) {
                    add(asRows ? row : column,
                        {squares(row, column), static_cast<int>(first + (asRows ? column : row))});
                }
            }
        }
    }

    std::span<Candidate> of(Index point) { return std::span(m_heaps).subspan(point * m_kept, m_kept); }

private:
    void add(Index point, Candidate candidate) {
        if (const std::span heap = of(point); candidate.first <= m_worst[point] && candidate < heap.front()) {
            std::ranges::pop_heap(heap);
            heap.back() = candidate;
            std::ranges::push_heap(heap);
            m_worst[point] = heap.front().first;
        }
    }

    std::mutex m_mutex;
    Index m_kept = 0;
    std::vector<Candidate> m_heaps;
    Eigen::RowVectorXf m_worst;
};

/// Returns the centred vectors of a tile of the points `among`, with two more columns, chosen so that the dot product
/// of a `left` row and a right row is their squared distance.
Matrix tileOf(const Points& points, std::span<const int> among, const Eigen::RowVectorXf& mean, Index tile, bool left) {
    const Index size = points.dimensions();
    Matrix rows(std::min(kTile, std::ssize(among) - tile * kTile), size + 2);
    for (Index row = 0; row < rows.rows(); ++row) {
        rows.row(row).head(size) = points.vectors.row(among[tile * kTile + row]) - mean;
    }
    rows.col(left ? size : size + 1) = rows.leftCols(size).rowwise().squaredNorm();
    rows.col(left ? size + 1 : size).setOnes();
    if (left) {
        rows.leftCols(size) *= -2;
    }
    return rows;
}

std::vector<int> everyPoint(const Points& points) {
    std::vector<int> all(points.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

/// Keeps the `count` nearest candidates of each query by exact distance. `visit(line, take)` calls `take` for each
/// candidate of the query at that position.
Nearest bestOf(const Points& points, std::span<const int> queries, Index count, const Progress& progress,
               const auto& visit) {
    Nearest nearest{decltype(Nearest::points)(queries.size(), count), Matrix(queries.size(), count)};
    parallelFor(std::ssize(queries), 256, progress, [&](Index begin, Index end) {
        for (Index line = begin; line < end; ++line) {
            std::vector<std::pair<double, int>> exact;
            visit(line, [&](int other) {
                exact.emplace_back(
                    exactSquaredDistance(points.point(queries[line]), points.point(other), points.dimensions()), other);
            });
            std::ranges::sort(exact);
            for (Index i = 0; i < count; ++i) {
                nearest.distances(line, i) = static_cast<float>(std::sqrt(exact[i].first));
                nearest.points(line, i) = exact[i].second;
            }
        }
    });
    return nearest;
}

} // namespace

Nearest allNearest(const Points& points, Index count, const Progress& progress) {
    count = std::min(count, points.size() - 1);
    const Index kept = std::min(count + kSpare, points.size() - 1);
    if (count < 1) {
        return {decltype(Nearest::points)(points.size(), 0), Matrix(points.size(), 0)};
    }
    const Eigen::RowVectorXf mean = points.mean(progress).cast<float>();
    const std::vector<int> all = everyPoint(points);
    const Index tiles = chunkCount(points.size(), kTile);
    std::vector<Candidates> candidates(tiles);
    for (Index tile = 0; tile < tiles; ++tile) {
        candidates[tile].start(std::min(kTile, points.size() - tile * kTile), kept);
    }
    // Each tile is compared with the next half of the tiles, cyclically, so every pair of tiles is computed once.
    parallelFor(tiles, 1, progress.part(0, 0.97), [&](Index tile, Index) {
        const Matrix left = tileOf(points, all, mean, tile, true);
        Matrix squares;
        for (Index step = 0; 2 * step < tiles || (2 * step == tiles && tile < step); ++step) {
            progress.check();
            const Index other = (tile + step) % tiles;
            squares.noalias() = left * tileOf(points, all, mean, other, false).transpose();
            if (step == 0) {
                squares.diagonal().setConstant(std::numeric_limits<float>::max());
            } else {
                candidates[other].offer(squares, false, tile * kTile);
            }
            candidates[tile].offer(squares, true, other * kTile);
        }
    });
    return bestOf(points, all, count, progress.part(0.97, 1), [&](Index point, const auto& take) {
        std::ranges::for_each(candidates[point / kTile].of(point % kTile), take, &Candidates::Candidate::second);
    });
}

Nearest approximateNearest(const Points& points, const Matrix& reduced, Index count, const Progress& progress) {
    const Nearest near = forestNearest({reduced, points.weights, points.pointOfRow}, 3 * count, progress.part(0, 0.9));
    return bestOf(points, everyPoint(points), std::min(count, near.points.cols()), progress.part(0.9, 1),
                  [&](Index point, const auto& take) { std::ranges::for_each(near.points.row(point), take); });
}

Nearest nearestAmong(const Points& points, std::span<const int> queries, std::span<const int> references, Index count,
                     const Progress& progress) {
    constexpr Index kQueries = 256; // few queries must still keep all threads busy
    count = std::min(count, std::ssize(references));
    const Index kept = std::min(count + kSpare, std::ssize(references));
    const Eigen::RowVectorXf mean = points.mean(progress).cast<float>();
    std::vector<Candidates> candidates(chunkCount(std::ssize(queries), kQueries));
    parallelFor(std::ssize(queries), kQueries, progress.part(0, 0.97), [&](Index begin, Index end) {
        Candidates& own = candidates[begin / kQueries];
        own.start(end - begin, kept);
        const Matrix left = tileOf(points, queries.subspan(begin, end - begin), mean, 0, true);
        Matrix squares;
        for (Index tile = 0; tile < chunkCount(std::ssize(references), kTile); ++tile) {
            progress.check();
            squares.noalias() = left * tileOf(points, references, mean, tile, false).transpose();
            own.offer(squares, true, tile * kTile);
        }
    });
    return bestOf(points, queries, count, progress.part(0.97, 1), [&](Index line, const auto& take) {
        for (const auto& [square, position] : candidates[line / kQueries].of(line % kQueries)) {
            take(references[position]);
        }
    });
}

std::vector<double> distancesFrom(const Points& points, const float* vector, const Progress& progress) {
    std::vector<double> distances(points.size());
    parallelFor(points.size(), 2048, progress, [&](Index begin, Index end) {
        for (Index point = begin; point < end; ++point) {
            distances[point] = std::sqrt(exactSquaredDistance(vector, points.point(point), points.dimensions()));
        }
    });
    return distances;
}

} // namespace phrasescope
