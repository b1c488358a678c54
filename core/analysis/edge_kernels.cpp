#include "core/analysis/edge_kernels.h"

#include "core/base/kernels.h"
#include "core/base/simd.h"

#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/analysis/edge_kernels.cpp"
#include <hwy/foreach_target.h>

#include "core/analysis/distance_inl.h"

HWY_BEFORE_NAMESPACE();
namespace phrasescope::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<float> kFloats;
constexpr hn::Repartition<std::int32_t, decltype(kFloats)> kInts;
constexpr hn::Repartition<std::int16_t, decltype(kFloats)> kShorts;
constexpr hn::Repartition<std::int8_t, decltype(kFloats)> kSigned;
constexpr hn::Repartition<std::uint8_t, decltype(kFloats)> kUnsigned;
constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(kFloats));
using Floats = hn::Vec<decltype(kFloats)>;

/// Decides the pairs of one row with kLanes columns, whose products are known to within `slack`.
HWY_INLINE void decide(Floats products, Floats slack, const BlockLimits& rows, const BlockLimits& columns, Index row,
                       Index column, EdgeTile& possible, EdgeTile& certain) {
    const auto above = [&](Floats values, const float* ofRows, const float* ofColumns) HWY_ATTR {
        return hn::BitsFromMask(kFloats, hn::Gt(values, hn::Add(hn::Set(kFloats, ofRows[row]),
                                                                hn::LoadU(kFloats, ofColumns + column))))
               << static_cast<unsigned>(column % 64);
    };
    possible.rows[row][column / 64] |= above(hn::Add(products, slack), rows.low, columns.low);
    certain.rows[row][column / 64] |= above(hn::Sub(products, slack), rows.high, columns.high);
}

Index narrow(const EdgeTile& possible, const EdgeTile& certain, EdgeTile& open, EdgeTile& edges) {
    Index stillOpen = 0;
    for (Index row = 0; row < EdgeTile::kSide; ++row) {
        for (Index word = 0; word < EdgeTile::kWords; ++word) {
            std::uint64_t& pairs = open.rows[row][word];
            edges.rows[row][word] |= pairs & certain.rows[row][word];
            pairs &= possible.rows[row][word] & ~certain.rows[row][word];
            stillOpen += static_cast<Index>(hwy::PopCount(pairs));
        }
    }
    return stillOpen;
}

constexpr Index kRows = 4;
constexpr Index kPanel = 32;
using Sums = std::array<std::int32_t, kRows * 2 * kLanes>;

/// Adds one segment's products of kRows rows with 2 × kLanes columns to `sums`. A column has two 16-bit lanes.
HWY_INLINE void addSegment(const std::uint8_t* rows, Index rowStride, const std::int8_t* columns,
                           const std::uint32_t* offsets, Index depth, Sums& sums) {
    const auto* starts = reinterpret_cast<const std::int16_t*>(offsets);
    auto left0 = hn::LoadU(kShorts, starts);
    auto right0 = hn::LoadU(kShorts, starts + 2 * kLanes);
    auto left1 = left0;
    auto left2 = left0;
    auto left3 = left0;
    auto right1 = right0;
    auto right2 = right0;
    auto right3 = right0;
    for (Index at = 0; at < depth; at += 4, columns += 4 * kPanel) {
        const auto leftColumns = hn::LoadU(kSigned, columns);
        const auto rightColumns = hn::LoadU(kSigned, columns + 4 * kLanes);
        const auto add = [&](Index row, auto& left, auto& right) HWY_ATTR {
            float four = 0; // broadcast as a float, it takes none of the vector units on AMD's processors
            std::memcpy(&four, rows + row * rowStride + at, sizeof four);
            const auto values = hn::BitCast(kUnsigned, hn::Set(kFloats, four));
            left = hn::Add(left, hn::SatWidenMulPairwiseAdd(kShorts, values, leftColumns));
            right = hn::Add(right, hn::SatWidenMulPairwiseAdd(kShorts, values, rightColumns));
        };
        add(0, left0, right0);
        add(1, left1, right1);
        add(2, left2, right2);
        add(3, left3, right3);
    }
    std::int32_t* sum = sums.data();
    const auto widen = [&](auto halves) HWY_ATTR {
        const auto both = hn::BitCast(kInts, halves);
        hn::StoreU(hn::Add(hn::LoadU(kInts, sum), hn::ShiftRight<16>(hn::Add(both, hn::ShiftLeft<16>(both)))), kInts,
                   sum);
        sum += kLanes;
    };
    widen(left0);
    widen(right0);
    widen(left1);
    widen(right1);
    widen(left2);
    widen(right2);
    widen(left3);
    widen(right3);
}

Index byBytes(const ByteTile& given, EdgeTile& open, EdgeTile& edges) {
    const ByteTile tile = given; // a copy, which the stores below cannot be thought to change
    const Index depth = tile.segments * tile.segmentDepth;
    EdgeTile possible{};
    EdgeTile certain{};
    for (Index left = 0; left < EdgeTile::kSide; left += 2 * kLanes) {
        const std::int8_t* columns = tile.columnValues + left / kPanel * kPanel * depth + left % kPanel * 4;
        for (Index top = 0; top < EdgeTile::kSide; top += kRows) {
            Sums sums{};
            for (Index segment = 0; segment < tile.segments; ++segment) {
                const Index first = segment * tile.segmentDepth;
                addSegment(tile.rowValues + top * depth + first, depth, columns + first * kPanel,
                           tile.columnOffsets + segment * tile.offsetStride + left, tile.segmentDepth, sums);
            }
            for (Index i = 0; i < 2 * kRows; ++i) {
                const Index row = top + i / 2;
                const Index column = left + i % 2 * kLanes;
                const Floats scaled = hn::Mul(hn::ConvertTo(kFloats, hn::LoadU(kInts, &sums[i * kLanes])),
                                              hn::LoadU(kFloats, tile.columns.scales + column));
                const Floats slack = hn::MulAdd(hn::Set(kFloats, tile.rows.errors[row]),
                                                hn::LoadU(kFloats, tile.columns.reaches + column),
                                                hn::Mul(hn::Set(kFloats, tile.rows.reaches[row]),
                                                        hn::LoadU(kFloats, tile.columns.errors + column)));
                decide(hn::Mul(scaled, hn::Set(kFloats, tile.rows.scales[row])), slack, tile.rows.limits,
                       tile.columns.limits, row, column, possible, certain);
            }
        }
    }
    return narrow(possible, certain, open, edges);
}

Index byProducts(const float* products, const BlockLimits& rows, const BlockLimits& columns, EdgeTile& open,
                 EdgeTile& edges) {
    EdgeTile possible{};
    EdgeTile certain{};
    for (Index row = 0; row < EdgeTile::kSide; ++row) {
        for (Index column = 0; column < EdgeTile::kSide; column += kLanes) {
            decide(hn::LoadU(kFloats, products + row * EdgeTile::kSide + column), hn::Zero(kFloats), rows, columns, row,
                   column, possible, certain);
        }
    }
    return narrow(possible, certain, open, edges);
}

void byDistances(const PairSource& source, double threshold, const EdgeTile& open, EdgeTile& edges) {
    const Index size = source.dimensions;
    const double surelyIn = threshold * threshold * (1 - floatSumError(size)) - kUnderflowError;
    const double surelyOut = threshold * threshold * (1 + floatSumError(size)) + kUnderflowError;
    thread_local std::vector<std::pair<Index, Index>> list;
    auto& pairs = list;
    pairs.clear();
    for (Index row = 0; row < EdgeTile::kSide; ++row) {
        open.forEachIn(row, [&](Index column) { pairs.emplace_back(row, column); });
    }
    std::array<bool, EdgeTile::kSide> fetched{};
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        if (const Index ahead = pairs[std::min(i + 2, pairs.size() - 1)].second; !std::exchange(fetched[ahead], true)) {
            prefetch(source.vectors + source.columnPoints[ahead] * size, size);
        }
        const auto [row, column] = pairs[i];
        const float* a = source.vectors + source.rowPoints[row] * size;
        const float* b = source.vectors + source.columnPoints[column] * size;
        const double rough = roughSquaredDistance(a, b, size);
        if (rough < surelyIn || (rough <= surelyOut && std::sqrt(exactSquaredDistance(a, b, size)) < threshold)) {
            EdgeTile::set(edges.rows[row], column);
        }
    }
}

} // namespace
} // namespace phrasescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phrasescope {

HWY_EXPORT(byBytes);
HWY_EXPORT(byProducts);
HWY_EXPORT(byDistances);

Index decideByBytes(const ByteTile& tile, EdgeTile& open, EdgeTile& edges) {
    return HWY_DYNAMIC_DISPATCH(byBytes)(tile, open, edges);
}

Index decideByProducts(const float* products, const BlockLimits& rows, const BlockLimits& columns, EdgeTile& open,
                       EdgeTile& edges) {
    return HWY_DYNAMIC_DISPATCH(byProducts)(products, rows, columns, open, edges);
}

void decideByDistances(const PairSource& source, double threshold, const EdgeTile& open, EdgeTile& edges) {
    HWY_DYNAMIC_DISPATCH(byDistances)(source, threshold, open, edges);
}

} // namespace phrasescope
#endif
