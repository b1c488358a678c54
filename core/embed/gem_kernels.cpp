#include "core/embed/gem_kernels.h"

#include "core/base/simd.h"
#include "core/embed/tridiagonal.h"

#include <algorithm>
#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/embed/gem_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/aligned_allocator.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace phrasescope::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> kTag;
constexpr auto kLanes = static_cast<Index>(hn::MaxLanes(kTag));
using Vector = hn::Vec<decltype(kTag)>;
using Buffer = hwy::AlignedVector<double>;

constexpr Index padded(Index size) {
    return chunkCount(size, kLanes) * kLanes;
}

HWY_INLINE Vector load(const double* at) {
    return hn::LoadU(kTag, at);
}

/// Calls `store(i, j, product)` for all words i <= j <= i + reach. Equal words give equal products, to the last bit.
template <class Store>
HWY_INLINE void gram(std::span<const float* const> words, Index dimensions, Index reach, Store store) {
    constexpr Index kTile = 3;
    const Index count = std::ssize(words);
    const Index stride = padded(dimensions);
    thread_local Buffer buffer;
    buffer.resize(std::max<std::size_t>(buffer.size(), (count + kTile) * stride));
    double* rows = buffer.data();
    for (Index i = 0; i < count; ++i) {
        std::fill(std::copy_n(words[i], dimensions, rows + i * stride), rows + (i + 1) * stride, 0.0);
    }
    for (Index top = 0; top < count; top += kTile) {
        for (Index left = top; left < std::min(count, top + kTile + reach); left += kTile) {
            Vector sums[kTile][kTile]; // NOLINT(*-avoid-c-arrays): std::array would drop the vector type's attributes
            for (auto& row : sums) {
                row[0] = row[1] = row[2] = hn::Zero(kTag);
            }
            for (Index at = 0; at < stride; at += kLanes) {
                for (Index i = 0; i < kTile; ++i) {
                    const Vector word = load(rows + (top + i) * stride + at);
                    for (Index j = 0; j < kTile; ++j) {
                        sums[i][j] = hn::MulAdd(word, load(rows + (left + j) * stride + at), sums[i][j]);
                    }
                }
            }
            std::array<double, kTile * kTile> products{};
            for (Index cell = 0; cell < kTile * kTile; ++cell) {
                products[cell] = hn::ReduceSum(kTag, sums[cell / kTile][cell % kTile]);
            }
            for (Index i = top; i < top + kTile; ++i) {
                for (Index j = std::max(i, left); j < std::min({count, left + kTile, i + reach + 1}); ++j) {
                    store(i, j, products[(i - top) * kTile + j - left]);
                }
            }
        }
    }
}

/// Over whole vectors, from the one that holds `begin`.
HWY_INLINE double dot(const double* a, const double* b, Index begin, Index end) {
    Vector sum = hn::Zero(kTag);
    for (Index at = begin / kLanes * kLanes; at < end; at += kLanes) {
        sum = hn::MulAdd(load(a + at), load(b + at), sum);
    }
    return hn::ReduceSum(kTag, sum);
}

/// Turns `mirror`, which is zero before `first`, into the v of a Householder reflection I - v vᵀ that takes it onto
/// axis `first`, and applies that to both sides of what remains of `matrix`. Returns where on the axis it lands.
double reflect(double* matrix, Index count, Index first, double* mirror, double* image) {
    const Index stride = padded(count);
    const Index begin = first / kLanes * kLanes;
    const double length = std::sqrt(dot(mirror, mirror, first, count));
    if (length == 0) {
        return 0;
    }
    const double landing = -std::copysign(length, mirror[first]);
    const double scale = 1 / std::sqrt(length * (length + std::abs(mirror[first])));
    mirror[first] -= landing;
    for (Index i = first; i < count; ++i) {
        mirror[i] *= scale;
    }
    for (Index at = begin; at < count; at += kLanes) {
        Vector even = hn::Zero(kTag);
        Vector odd = even;
        for (Index i = first; i < count; i += 2) {
            even = hn::MulAdd(hn::Set(kTag, mirror[i]), load(matrix + i * stride + at), even);
            odd = i + 1 < count ? hn::MulAdd(hn::Set(kTag, mirror[i + 1]), load(matrix + (i + 1) * stride + at), odd)
                                : odd;
        }
        hn::StoreU(hn::Add(even, odd), kTag, image + at);
    }
    const Vector half = hn::Set(kTag, dot(mirror, image, first, count) / 2);
    for (Index at = begin; at < count; at += kLanes) {
        hn::StoreU(hn::NegMulAdd(half, load(mirror + at), load(image + at)), kTag, image + at);
    }
    for (Index i = first; i < count; ++i) {
        const Vector ownMirror = hn::Set(kTag, mirror[i]);
        const Vector ownImage = hn::Set(kTag, image[i]);
        for (Index at = begin; at < count; at += kLanes) {
            double* cells = matrix + i * stride + at;
            hn::StoreU(
                hn::NegMulAdd(ownMirror, load(image + at), hn::NegMulAdd(ownImage, load(mirror + at), load(cells))),
                kTag, cells);
        }
    }
    return landing;
}

/// A word that occurs c times is one row scaled by √c. The Gram matrix is made tridiagonal in a basis that starts with
/// the vector of those roots, so that an eigenvector's first entry there is, up to a factor, the sum that signs it.
std::vector<double> coarseWeightsKernel(std::span<const float* const> words, std::span<const double> counts,
                                        Index dimensions, double power) {
    const Index count = std::ssize(words);
    const Index stride = padded(count);
    thread_local Buffer buffer;
    buffer.assign((2 * count + 4) * stride, 0);
    double* matrix = buffer.data();
    double* mirrors = matrix + count * stride;
    double* roots = mirrors + count * stride;
    double* image = roots + stride;
    double* diagonal = image + stride;
    double* offDiagonal = diagonal + stride;
    for (Index i = 0; i < count; ++i) {
        roots[i] = mirrors[i] = std::sqrt(counts[i]);
    }
    gram(words, dimensions, count, [&](Index i, Index j, double product) {
        matrix[i * stride + j] = matrix[j * stride + i] = product * roots[i] * roots[j];
    });

    const double sumFactor = reflect(matrix, count, 0, mirrors, image);
    for (Index i = 1; i < count; ++i) {
        std::copy(matrix + (i - 1) * stride + i, matrix + (i - 1) * stride + count, mirrors + i * stride + i);
        offDiagonal[i - 1] = reflect(matrix, count, i, mirrors + i * stride, image);
    }
    for (Index i = 0; i < count; ++i) {
        diagonal[i] = matrix[i * stride + i];
    }
    thread_local TridiagonalSpectrum spectrum;
    if (!spectrum.solve({diagonal, words.size()}, {offDiagonal, words.size()})) {
        return {};
    }

    std::vector<double> weights(stride);
    const double least = kDependentShare * std::ranges::max(spectrum.values());
    for (Index j = 0; j < count; ++j) {
        const double value = spectrum.values()[j];
        const double sum = sumFactor * spectrum.firstEntries()[j];
        if (value <= least) {
            continue;
        }
        if (std::abs(sum) <= kSignTie) {
            return {};
        }
        weights[j] = std::copysign(power == 3 ? value : std::pow(value, (power - 1) / 2), sum);
    }
    spectrum.combine(weights);
    for (Index i = count - 1; i >= 0; --i) {
        const double* mirror = mirrors + i * stride;
        const double along = dot(mirror, weights.data(), i, count);
        for (Index j = i; j < count; ++j) {
            weights[j] -= along * mirror[j];
        }
    }
    weights.resize(count);
    for (Index i = 0; i < count; ++i) {
        weights[i] *= roots[i];
    }
    return weights;
}

/// Factors the windows of kLanes consecutive words at once, a lane each, as L D Lᵀ with the word itself last.
/// Past the ends of the text the context is zero vectors, which are skipped like any dependent one.
class Windows {
public:
    Windows(Index window, Index dimensions)
        : m_window(window), m_size(2 * window + 1), m_dimensions(static_cast<double>(dimensions)) {
        thread_local Buffer buffer;
        buffer.resize(std::max<std::size_t>(buffer.size(), (m_size + 2) * m_size * kLanes));
        m_cells = buffer.data();
    }

    /// Where in the text slot `slot` of a window lies, from the window's word.
    Index offset(Index slot) const {
        if (slot == m_size - 1) {
            return 0;
        }
        return slot < m_window ? slot - m_window : slot - m_window + 1;
    }

    /// `band[gap × stride + i]` is the product of word i with word i + gap. Returns the squared remainders.
    Vector factor(const double* band, Index stride) {
        const auto product = [&](Index a, Index b) HWY_ATTR {
            return load(band + std::abs(offset(a) - offset(b)) * stride + std::min(offset(a), offset(b)));
        };
        Vector rank = hn::Zero(kTag);
        for (Index j = 0;; ++j) {
            Vector pivot = product(j, j);
            const Vector negligible = hn::Mul(pivot, hn::Set(kTag, kDependentShare));
            for (Index k = 0; k < j; ++k) {
                const Vector scaled = hn::Mul(load(cell(j, k)), load(inverse(k)));
                pivot = hn::NegMulAdd(scaled, load(cell(j, k)), pivot);
                hn::StoreU(scaled, kTag, cell(j, k));
            }
            const auto independent = hn::And(hn::Gt(pivot, negligible), hn::Lt(rank, hn::Set(kTag, m_dimensions)));
            if (j == m_size - 1) {
                return hn::IfThenElseZero(independent, pivot);
            }
            rank = hn::Add(rank, hn::IfThenElseZero(independent, hn::Set(kTag, 1)));
            hn::StoreU(hn::IfThenElseZero(independent, hn::Div(hn::Set(kTag, 1), pivot)), kTag, inverse(j));
            for (Index i = j + 1; i < m_size; ++i) {
                Vector sum = product(i, j);
                for (Index k = 0; k < j; ++k) {
                    sum = hn::NegMulAdd(load(cell(i, k)), load(cell(j, k)), sum);
                }
                hn::StoreU(sum, kTag, cell(i, j));
            }
        }
    }

    /// Turns the last row of L into the word's coefficients on its context.
    void solve() {
        const Index last = m_size - 1;
        for (Index j = last - 1; j > 0; --j) {
            const Vector coefficient = load(cell(last, j));
            for (Index k = 0; k < j; ++k) {
                hn::StoreU(hn::NegMulAdd(coefficient, load(cell(j, k)), load(cell(last, k))), kTag, cell(last, k));
            }
        }
    }

    /// The remainder's product with a direction, given every word's.
    HWY_INLINE Vector remainderAlong(const double* along) const {
        Vector before = load(along);
        Vector after = hn::Zero(kTag);
        for (Index j = 0; j < m_window; ++j) {
            before = hn::NegMulAdd(load(cell(m_size - 1, j)), load(along + j - m_window), before);
            after = hn::NegMulAdd(load(cell(m_size - 1, m_window + j)), load(along + j + 1), after);
        }
        return hn::Add(before, after);
    }

private:
    double* cell(Index i, Index j) const { return m_cells + (i * m_size + j) * kLanes; }
    double* inverse(Index j) const { return cell(m_size, j); }

    Index m_window;
    Index m_size;
    double m_dimensions;
    double* m_cells = nullptr;
};

std::vector<Remainder> contextRemaindersKernel(std::span<const float* const> words, Index dimensions, Index window,
                                               std::span<const double> along) {
    const Index count = std::ssize(words);
    const Index directions = std::ssize(along) / count;
    window = std::min(window, count - 1);
    const Index stride = padded(count) + 2 * window;
    thread_local Buffer buffer;
    buffer.assign((2 * window + 1 + directions) * stride + window, 0);
    double* band = buffer.data() + window;
    double* alongRows = band + (2 * window + 1) * stride;
    gram(words, dimensions, 2 * window,
         [&](Index i, Index j, double product) { band[(j - i) * stride + i] = product; });
    for (Index k = 0; k < directions; ++k) {
        std::copy_n(&along[k * count], count, alongRows + k * stride);
    }

    std::vector<Remainder> remainders(count);
    Windows windows(window, dimensions);
    for (Index first = 0; first < count; first += kLanes) {
        std::array<double, kLanes> squaredRemainders{};
        std::array<double, kLanes> squaredAlong{};
        hn::StoreU(windows.factor(band + first, stride), kTag, squaredRemainders.data());
        windows.solve();
        Vector sum = hn::Zero(kTag);
        for (Index k = 0; k < directions; ++k) {
            const Vector product = windows.remainderAlong(alongRows + k * stride + first);
            sum = hn::MulAdd(product, product, sum);
        }
        hn::StoreU(sum, kTag, squaredAlong.data());
        for (Index i = first; i < std::min(count, first + kLanes); ++i) {
            remainders[i] = {band[i], squaredRemainders[i - first], squaredAlong[i - first]};
        }
    }
    return remainders;
}

} // namespace
} // namespace phrasescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace phrasescope {

HWY_EXPORT(coarseWeightsKernel);
HWY_EXPORT(contextRemaindersKernel);

std::vector<double> coarseWeights(std::span<const float* const> words, std::span<const double> counts, Index dimensions,
                                  double power) {
    return HWY_DYNAMIC_DISPATCH(coarseWeightsKernel)(words, counts, dimensions, power);
}

std::vector<Remainder> contextRemainders(std::span<const float* const> words, Index dimensions, Index window,
                                         std::span<const double> along) {
    return HWY_DYNAMIC_DISPATCH(contextRemaindersKernel)(words, dimensions, window, along);
}

} // namespace phrasescope
#endif
