#include "core/analysis/edge_kernels.h"

#include "core/base/kernels.h"
#include "core/base/simd.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/analysis/edge_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/analysis/distance_inl.h"

HWY_BEFORE_NAMESPACE();
namespace phrasescope::HWY_NAMESPACE {
namespace {

Index byProducts(const float* products, const BlockLimits& rows, const BlockLimits& columns, EdgeTile& open,
                 EdgeTile& edges) {
    const hn::ScalableTag<float> d;
    constexpr auto kLanes = static_cast<unsigned>(hn::MaxLanes(d));
    Index stillOpen = 0;
    for (Index row = 0; row < EdgeTile::kSide; ++row, products += EdgeTile::kSide) {
        const auto remainder = hn::Set(d, rows.remainders[row]);
        const auto low = hn::Set(d, rows.low[row]);
        const auto high = hn::Set(d, rows.high[row]);
        for (Index word = 0; word < EdgeTile::kWords; ++word) {
            std::uint64_t& pairs = open.rows[row][word];
            const Index first = word * 64;
            if (pairs == 0) {
                continue;
            }
            std::uint64_t possible = 0;
            for (unsigned bit = 0; bit < 64; bit += kLanes) {
                const Index at = first + bit;
                const auto most =
                    hn::MulAdd(remainder, hn::LoadU(d, columns.remainders + at), hn::LoadU(d, products + at));
                possible |= hn::BitsFromMask(d, hn::Gt(most, hn::Add(low, hn::LoadU(d, columns.low + at)))) << bit;
            }
            pairs &= possible;
            if (pairs == 0) {
                continue;
            }
            std::uint64_t certain = 0;
            for (unsigned bit = 0; bit < 64; bit += kLanes) {
                const Index at = first + bit;
                const auto least =
                    hn::NegMulAdd(remainder, hn::LoadU(d, columns.remainders + at), hn::LoadU(d, products + at));
                certain |= hn::BitsFromMask(d, hn::Gt(least, hn::Add(high, hn::LoadU(d, columns.high + at)))) << bit;
            }
            edges.rows[row][word] |= pairs & certain;
            pairs &= ~certain;
            stillOpen += static_cast<Index>(hwy::PopCount(pairs));
        }
    }
    return stillOpen;
}

void byDistances(const PairSource& source, double threshold, const EdgeTile& open, EdgeTile& edges) {
    const Index size = source.dimensions;
    const double surelyIn = threshold * threshold * (1 - floatSumError(size)) - kUnderflowError;
    const double surelyOut = threshold * threshold * (1 + floatSumError(size)) + kUnderflowError;
    for (Index row = 0; row < EdgeTile::kSide; ++row) {
        open.forEachIn(row, [&](Index column) HWY_ATTR {
            const float* a = source.vectors + source.rowPoints[row] * size;
            const float* b = source.vectors + source.columnPoints[column] * size;
            const double rough = roughSquaredDistance(a, b, size);
            if (rough < surelyIn || (rough <= surelyOut && std::sqrt(exactSquaredDistance(a, b, size)) < threshold)) {
                edges.set(row, column);
            }
        });
    }
}

} // namespace
} // namespace phrasescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phrasescope {

HWY_EXPORT(byProducts);
HWY_EXPORT(byDistances);

Index decideByProducts(const float* products, const BlockLimits& rows, const BlockLimits& columns, EdgeTile& open,
                       EdgeTile& edges) {
    return HWY_DYNAMIC_DISPATCH(byProducts)(products, rows, columns, open, edges);
}

void decideByDistances(const PairSource& source, double threshold, const EdgeTile& open, EdgeTile& edges) {
    HWY_DYNAMIC_DISPATCH(byDistances)(source, threshold, open, edges);
}

} // namespace phrasescope
#endif
