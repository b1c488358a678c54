#include "core/embed/tridiagonal.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace phrasescope {

bool TridiagonalSpectrum::solve(std::span<const double> diagonal, std::span<const double> offDiagonal) {
    constexpr int kMaxSteps = 50;
    m_values.assign(diagonal.begin(), diagonal.end());
    m_off.assign(offDiagonal.begin(), offDiagonal.end());
    m_first.assign(diagonal.size(), 0);
    m_first[0] = 1;
    m_rotations.clear();
    const double negligible = 0x1p-52 * std::ranges::max(diagonal);
    for (std::size_t low = 0; low + 1 < m_values.size(); ++low) {
        for (int steps = 0; std::abs(m_off[low]) > negligible; ++steps) {
            if (steps == kMaxSteps) {
                return false;
            }
            std::size_t high = low + 1;
            while (high + 1 < m_values.size() && std::abs(m_off[high]) > negligible) {
                ++high;
            }
            step(low, high);
        }
    }
    return true;
}

/// Chases the bulge of Wilkinson's shift from `high` up to `low`.
void TridiagonalSpectrum::step(std::size_t low, std::size_t high) {
    const double slope = (m_values[low + 1] - m_values[low]) / (2 * m_off[low]);
    double pivot =
        m_values[high] - m_values[low] + m_off[low] / (slope + std::copysign(std::sqrt(slope * slope + 1), slope));
    double sine = 1;
    double cosine = 1;
    double carried = 0;
    for (std::size_t i = high; i-- > low;) {
        const double bulge = sine * m_off[i];
        const double coupling = cosine * m_off[i];
        const double length = std::sqrt(bulge * bulge + pivot * pivot);
        m_off[i + 1] = length;
        sine = length > 0 ? bulge / length : 0;
        cosine = length > 0 ? pivot / length : 1;
        const double below = m_values[i + 1] - carried;
        const double change = (m_values[i] - below) * sine + 2 * cosine * coupling;
        carried = sine * change;
        m_values[i + 1] = below + carried;
        pivot = cosine * change - coupling;

        const double next = m_first[i + 1];
        m_first[i + 1] = sine * m_first[i] + cosine * next;
        m_first[i] = cosine * m_first[i] - sine * next;
        m_rotations.push_back({i, cosine, sine});
    }
    m_values[low] -= carried;
    m_off[low] = pivot;
    m_off[high] = 0;
}

void TridiagonalSpectrum::combine(std::span<double> weights) const {
    for (const auto& [at, cosine, sine] : std::views::reverse(m_rotations)) {
        const double own = weights[at];
        weights[at] = cosine * own + sine * weights[at + 1];
        weights[at + 1] = cosine * weights[at + 1] - sine * own;
    }
}

} // namespace phrasescope
