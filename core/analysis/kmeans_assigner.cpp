#include "core/analysis/kmeans_assigner.h"

#include "core/base/kernels.h"

namespace phrasescope {
namespace {

constexpr Index kChunk = 256;

/// While more than this share of the points change cluster, one matrix product is cheaper than mending bounds.
constexpr double kBusyShare = 0.06;

/// total += step, rounded up by enough to cover the rounding of every bound that is stored relative to the total.
void addDrift(float& total, double step) {
    total = static_cast<float>((total + step) * (1 + 0x1p-21));
}

} // namespace

KMeansAssigner::KMeansAssigner(const Points& points, Matrix centres, int clusters)
    : m_points(points), m_centres(std::move(centres)), m_k(clusters), m_starts(m_centres.rows() / m_k),
      m_lengths(points.vectors.rowwise().squaredNorm()), m_states(points.size() * m_starts),
      m_lower(points.size() * m_starts, paddedClusters(m_k)), m_drift(Matrix::Zero(m_starts, paddedClusters(m_k))),
      m_gateDrift(m_drift), m_moves(chunkCount(points.size(), kChunk) * m_starts) {}

void KMeansAssigner::assign(const std::vector<int>& starts, const Progress& progress) {
    const BoundsView view{.points = m_points.vectors.data(),
                          .centres = m_centres.data(),
                          .dimensions = m_points.dimensions(),
                          .clusters = m_k,
                          .allStarts = m_starts,
                          .starts = starts,
                          .states = m_states.data(),
                          .lower = m_lower.data(),
                          .drift = m_drift.data(),
                          .gateDrift = m_gateDrift.data()};
    const bool busy = m_movedShare > kBusyShare;
    const Index padded = paddedClusters(m_k);
    Matrix centres;
    Eigen::VectorXf centreLengths;
    if (busy) {
        centres.setZero(std::ssize(starts) * padded, m_centres.cols());
        for (Index i = 0; i < std::ssize(starts); ++i) {
            centres.middleRows(i * padded, m_k) = m_centres.middleRows(starts[i] * m_k, m_k);
        }
        centreLengths = centres.rowwise().squaredNorm();
    }
    parallelFor(m_points.size(), kChunk, progress, [&](Index begin, Index end) {
        std::vector<Move>* moves = &m_moves[begin / kChunk * m_starts];
        if (busy) {
            const Matrix products = m_points.vectors.middleRows(begin, end - begin) * centres.transpose();
            assignFromProducts(view, {products.data(), m_lengths.data(), centreLengths.data()}, begin, end, moves);
        } else {
            assignFromBounds(view, begin, end, moves);
        }
    });
    std::size_t moved = 0;
    for (const auto& moves : m_moves) {
        moved += moves.size();
    }
    m_movedShare = static_cast<double>(moved) / static_cast<double>(m_points.size() * std::ssize(starts));
}

std::vector<Move> KMeansAssigner::takeMoves(int start) {
    std::vector<Move> all;
    for (Index list = start; list < std::ssize(m_moves); list += m_starts) {
        all.insert(all.end(), m_moves[list].begin(), m_moves[list].end());
        m_moves[list].clear();
    }
    return all;
}

Move KMeansAssigner::force(int point, int start, int cluster) {
    const Index slot = point * m_starts + start;
    const Move move{point, m_states[slot].cluster, cluster};
    m_states[slot] = {.cluster = cluster};
    m_lower.row(slot).head(m_k).setZero();
    m_lower(slot, cluster) = kFar;
    return move;
}

double KMeansAssigner::moveCentres(int start, const Matrix& centres) {
    Eigen::VectorXd steps(m_k);
    for (int cluster = 0; cluster < m_k; ++cluster) {
        steps[cluster] =
            std::sqrt(exactSquaredDistance(centres.row(cluster).data(), centre(start, cluster), centres.cols()));
    }
    m_centres.middleRows(start * m_k, m_k) = centres;
    const double longest = steps.maxCoeff();
    for (Index cluster = 0; cluster < m_k; ++cluster) {
        addDrift(m_drift(start, cluster), steps[cluster]);
        addDrift(m_gateDrift(start, cluster), steps[cluster] + longest);
    }
    return steps.squaredNorm();
}

} // namespace phrasescope
