#include "core/analysis/kmeans_bounds.h"

#include "core/base/kernels.h"
#include "core/base/simd.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/analysis/kmeans_bounds.cpp"
#include <hwy/foreach_target.h>

#include "core/analysis/distance_inl.h"

HWY_BEFORE_NAMESPACE();
namespace phrasescope::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<float, 8> kTag;
constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(kTag));

/// The bounds of one point in one start.
class Bounds {
public:
    HWY_INLINE Bounds(const BoundsView& view, Index point, Index start)
        : m_view(view), m_padded(paddedClusters(view.clusters)),
          m_error(static_cast<float>(floatSumError(view.dimensions))), m_point(view.points + point * view.dimensions),
          m_centres(view.centres + start * view.clusters * view.dimensions),
          m_state(view.states[point * view.allStarts + start]),
          m_lower(view.lower + (point * view.allStarts + start) * m_padded), m_drift(view.drift + start * m_padded),
          m_gateDrift(view.gateDrift + start * m_padded) {}

    /// Guesses the cluster, and sets every bound, from the point's products with the centres.
    HWY_INLINE void reset(const float* products, float length, const float* centreLengths) {
        auto least = hn::Set(kTag, kFar);
        auto where = hn::Zero(kTag);
        for (Index j = 0; j < m_padded; j += kLanes) {
            const auto cluster = hn::Iota(kTag, j);
            const auto both = hn::Add(hn::LoadU(kTag, centreLengths + j), hn::Set(kTag, length));
            const auto rough = hn::NegMulAdd(hn::Set(kTag, 2), hn::LoadU(kTag, products + j), both);
            const auto squared = hn::IfThenElse(hn::Lt(cluster, hn::Set(kTag, static_cast<float>(m_view.clusters))),
                                                rough, hn::Set(kTag, kFar));
            const auto error = hn::MulAdd(both, hn::Set(kTag, 2 * m_error), hn::Set(kTag, kUnderflowError));
            hn::StoreU(hn::Add(hn::Sqrt(hn::ZeroIfNegative(hn::Sub(squared, error))), hn::LoadU(kTag, m_drift + j)),
                       kTag, m_lower + j);
            where = hn::IfThenElse(hn::Lt(squared, least), cluster, where);
            least = hn::Min(least, squared);
        }
        const float squared = hn::ReduceMin(kTag, least);
        const auto best =
            static_cast<int>(hn::ReduceMax(kTag, hn::IfThenElseZero(hn::Eq(least, hn::Set(kTag, squared)), where)));
        m_state.cluster = best;
        m_state.upper =
            std::sqrt(squared + (length + centreLengths[best]) * 2 * m_error + kUnderflowError) - m_drift[best];
        m_lower[best] = kFar;
    }

    /// Sets the gate, if the bounds show the point to be at its nearest centre.
    HWY_INLINE bool hold() {
        const float upper = m_state.upper + m_drift[m_state.cluster];
        const float lower = leastLower();
        setGate(lower, upper);
        return lower > upper;
    }

    /// Finds the nearest centre by measuring, and sets the gate.
    HWY_INLINE void settle() {
        const float upper = search();
        m_state.upper = upper - m_drift[m_state.cluster];
        setGate(leastLower(), upper);
    }

private:
    struct Interval {
        float low;
        float high;
    };

    HWY_INLINE void setGate(float lower, float upper) {
        m_state.gate = lower * (1 - 0x1p-21F) - upper + m_gateDrift[m_state.cluster];
    }

    HWY_INLINE auto lowerAt(Index j) const {
        return hn::Sub(hn::LoadU(kTag, m_lower + j), hn::LoadU(kTag, m_drift + j));
    }

    HWY_INLINE float leastLower() const {
        auto least = lowerAt(0);
        for (Index j = kLanes; j < m_padded; j += kLanes) {
            least = hn::Min(least, lowerAt(j));
        }
        return hn::ReduceMin(kTag, least);
    }

    HWY_INLINE const float* centre(Index cluster) const { return m_centres + cluster * m_view.dimensions; }

    HWY_INLINE Interval measure(Index cluster) const {
        constexpr float kUnderflowDistance = 1e-16F;
        const float distance = std::sqrt(roughSquaredDistance(m_point, centre(cluster), m_view.dimensions));
        return {distance * (1 - m_error) - kUnderflowDistance, distance * (1 + m_error) + kUnderflowDistance};
    }

    bool exactlyNearer(Index cluster, Index other) const {
        const double distance = exactSquaredDistance(m_point, centre(cluster), m_view.dimensions);
        const double otherDistance = exactSquaredDistance(m_point, centre(other), m_view.dimensions);
        return distance < otherDistance || (distance == otherDistance && cluster < other);
    }

    /// Measures the point's own centre and each that might be nearer. Returns the new upper bound.
    HWY_INLINE float search() {
        const Index own = m_state.cluster;
        Index best = own;
        Interval nearest = measure(own);
        const float ownLow = nearest.low;
        float bestLow = ownLow;
        for (Index j = 0; j < m_padded; j += kLanes) {
            for (auto open = hn::BitsFromMask(kTag, hn::Le(lowerAt(j), hn::Set(kTag, nearest.high))); open != 0;
                 open &= open - 1) {
                const Index cluster = j + static_cast<Index>(hwy::Num0BitsBelowLS1Bit_Nonzero64(open));
                const Interval distance = measure(cluster);
                m_lower[cluster] = distance.low + m_drift[cluster];
                if (distance.high < bestLow || (distance.low <= nearest.high && exactlyNearer(cluster, best))) {
                    best = cluster;
                    nearest = distance;
                    bestLow = distance.low;
                }
            }
        }
        if (best != own) {
            m_lower[own] = ownLow + m_drift[own];
            m_lower[best] = kFar;
            m_state.cluster = static_cast<int>(best);
        }
        return nearest.high;
    }

    const BoundsView& m_view;
    Index m_padded;
    float m_error;
    const float* m_point;
    const float* m_centres;
    PointState& m_state;
    float* m_lower;
    const float* m_drift;
    const float* m_gateDrift;
};

void fromProducts(const BoundsView& view, const CentreProducts& given, Index begin, Index end,
                  std::vector<Move>* moves) {
    const Index padded = paddedClusters(view.clusters);
    const float* products = given.products;
    for (Index point = begin; point < end; ++point) {
        const float* centreLengths = given.centreLengths;
        for (const int start : view.starts) {
            const PointState& state = view.states[point * view.allStarts + start];
            const int before = state.cluster;
            Bounds bounds(view, point, start);
            bounds.reset(products, given.pointLengths[point], centreLengths);
            if (!bounds.hold()) {
                bounds.settle();
            }
            if (state.cluster != before) {
                moves[start].push_back({static_cast<int>(point), before, state.cluster});
            }
            products += padded;
            centreLengths += padded;
        }
    }
}

/// In three passes, each over what the last left open, so that what the next needs is known and can be fetched ahead.
void fromBounds(const BoundsView& view, Index begin, Index end, std::vector<Move>* moves) {
    struct Open {
        int point;
        int start;
    };
    const Index padded = paddedClusters(view.clusters);
    thread_local std::vector<Open> list;
    list.resize(std::max(list.size(), (end - begin) * view.starts.size()));
    Open* const open = list.data();
    Index gated = 0;
    for (auto point = static_cast<int>(begin); point < end; ++point) {
        for (const int start : view.starts) {
            const PointState& state = view.states[point * view.allStarts + start];
            open[gated] = {point, start};
            gated += state.gate > view.gateDrift[start * padded + state.cluster] ? 0 : 1;
        }
    }
    Index unsure = 0;
    for (Index i = 0; i < gated; ++i) {
        const Open ahead = open[std::min(i + 16, gated - 1)];
        prefetch(view.lower + (ahead.point * view.allStarts + ahead.start) * padded, padded);
        open[unsure] = open[i];
        unsure += Bounds(view, open[i].point, open[i].start).hold() ? 0 : 1;
    }
    int fetched = -1;
    for (Index i = 0; i < unsure; ++i) {
        if (const int ahead = open[std::min(i + 3, unsure - 1)].point; ahead != fetched) {
            prefetch(view.points + ahead * view.dimensions, view.dimensions);
            fetched = ahead;
        }
        const auto [point, start] = open[i];
        const PointState& state = view.states[point * view.allStarts + start];
        const int before = state.cluster;
        Bounds(view, point, start).settle();
        if (state.cluster != before) {
            moves[start].push_back({point, before, state.cluster});
        }
    }
}

} // namespace
} // namespace phrasescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phrasescope {

HWY_EXPORT(fromProducts);
HWY_EXPORT(fromBounds);

void assignFromProducts(const BoundsView& view, const CentreProducts& products, Index begin, Index end,
                        std::vector<Move>* moves) {
    HWY_DYNAMIC_DISPATCH(fromProducts)(view, products, begin, end, moves);
}

void assignFromBounds(const BoundsView& view, Index begin, Index end, std::vector<Move>* moves) {
    HWY_DYNAMIC_DISPATCH(fromBounds)(view, begin, end, moves);
}

} // namespace phrasescope
#endif
