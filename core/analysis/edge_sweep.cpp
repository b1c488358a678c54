#include "core/analysis/edge_sweep.h"

#include "core/analysis/edge_kernels.h"
#include "core/base/kernels.h"

#include <atomic>
#include <span>
#include <utility>

namespace phrasescope {
namespace {

constexpr Index kSide = EdgeTile::kSide;

/// What a dimension costs when pairs are measured one by one, against its cost in a matrix product.
constexpr Index kSinglePairCost = 3;

/// |x - y|² < t² is x·y > (|x|² - t²/2)/2 + (|y|² - t²/2)/2. Each point's half of that, widened by the rounding.
struct Limits {
    Limits(const PairIndex& index, Index dimensions, double threshold) {
        const double quarter = std::min(threshold * threshold / 4, 1e37);
        const Eigen::ArrayXd half = index.lengths.array() / 2;
        const Eigen::ArrayXd error = half * floatSumError(dimensions) + quarter * 1e-6 + kUnderflowError;
        low = (half - quarter - error).cast<float>();
        high = (half - quarter + error).cast<float>();
    }

    Eigen::VectorXf low;
    Eigen::VectorXf high;
};

/// Finds the tiles of one block of rows.
class TileFinder {
public:
    TileFinder(const Points& points, const PairIndex& index, const Limits& limits, double threshold, Index rowBlock)
        : m_points(points), m_index(index), m_limits(limits), m_threshold(threshold), m_rowBlock(rowBlock) {
        gather(rowBlock, m_rowVectors);
    }

    const EdgeTile& find(Index columnBlock) {
        m_edges = {};
        Index open = openAll(columnBlock);
        const Index dimensions = m_points.dimensions();
        const auto worthProduct = [&](Index depth) {
            return open * dimensions * kSinglePairCost > kSide * kSide * depth;
        };
        bool first = true;
        for (const PairIndex::Stage& stage : m_index.stages) {
            if (!worthProduct(stage.coordinates.cols())) {
                break;
            }
            if (std::exchange(first, false)) {
                m_products.setZero();
            }
            m_products.noalias() += stage.coordinates.middleRows(m_rowBlock * kSide, kSide) *
                                    stage.coordinates.middleRows(columnBlock * kSide, kSide).transpose();
            open = decide(columnBlock, stage.remainders.data() + m_rowBlock * kSide,
                          stage.remainders.data() + columnBlock * kSide);
        }
        if (worthProduct(dimensions)) {
            static constexpr std::array<float, kSide> kNothingLeft{};
            gather(columnBlock, m_columnVectors);
            m_products.noalias() = m_rowVectors * m_columnVectors.transpose();
            open = decide(columnBlock, kNothingLeft.data(), kNothingLeft.data());
        }
        if (open > 0) {
            decideByDistances(
                {m_points.vectors.data(), dimensions, members(m_rowBlock).data(), members(columnBlock).data()},
                m_threshold, m_open, m_edges);
        }
        return m_edges;
    }

private:
    std::span<const int> members(Index block) const {
        return std::span(m_index.pointOfSlot).subspan(block * kSide, std::min(kSide, m_points.size() - block * kSide));
    }

    void gather(Index block, Matrix& vectors) const {
        vectors.resize(kSide, m_points.dimensions());
        Index row = 0;
        for (const int point : members(block)) {
            vectors.row(row++) = m_points.vectors.row(point) - m_index.centre;
        }
        vectors.bottomRows(kSide - row).setZero();
    }

    Index openAll(Index columnBlock) {
        const auto bitsBelow = [](Index count) {
            return count >= 64 ? ~std::uint64_t{0}
                               : (std::uint64_t{1} << static_cast<unsigned>(std::max<Index>(count, 0))) - 1;
        };
        const Index rows = std::ssize(members(m_rowBlock));
        const Index columns = std::ssize(members(columnBlock));
        m_open = {};
        for (Index row = 0; row < rows; ++row) {
            const Index firstColumn = columnBlock == m_rowBlock ? row + 1 : 0;
            for (Index word = 0; word < EdgeTile::kWords; ++word) {
                m_open.rows[row][word] = bitsBelow(columns - 64 * word) & ~bitsBelow(firstColumn - 64 * word);
            }
        }
        return columnBlock == m_rowBlock ? rows * (rows - 1) / 2 : rows * columns;
    }

    Index decide(Index columnBlock, const float* rowRemainders, const float* columnRemainders) {
        const auto limitsOf = [&](Index block, const float* remainders) {
            return BlockLimits{remainders, m_limits.low.data() + block * kSide, m_limits.high.data() + block * kSide};
        };
        return decideByProducts(m_products.data(), limitsOf(m_rowBlock, rowRemainders),
                                limitsOf(columnBlock, columnRemainders), m_open, m_edges);
    }

    const Points& m_points;
    const PairIndex& m_index;
    const Limits& m_limits;
    double m_threshold;
    Index m_rowBlock;
    Matrix m_rowVectors;
    Matrix m_columnVectors;
    Matrix m_products{kSide, kSide};
    EdgeTile m_open{};
    EdgeTile m_edges{};
};

} // namespace

void sweepEdges(const Points& points, const PairIndex& index, double threshold, const Progress& progress,
                const EdgeSink& sink) {
    const Limits limits(index, points.dimensions(), threshold);
    const Index blocks = index.blocks();
    std::atomic<Index> done = 0;
    parallelFor(blocks, 1, progress.silent(), [&](Index rowBlock, Index) {
        TileFinder finder(points, index, limits, threshold, rowBlock);
        for (Index columnBlock = rowBlock; columnBlock < blocks; ++columnBlock) {
            progress.check();
            if (index.leastDistance(rowBlock, columnBlock) >= threshold) {
                continue;
            }
            if (const EdgeTile& edges = finder.find(columnBlock); !edges.empty()) {
                sink(rowBlock, columnBlock, edges);
            }
        }
        progress.advance(2 * static_cast<double>(done += blocks - rowBlock) /
                         static_cast<double>(blocks * (blocks + 1)));
    });
}

} // namespace phrasescope
