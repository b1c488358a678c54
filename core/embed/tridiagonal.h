#pragma once

#include <span>
#include <vector>

namespace phrasescope {

/// The eigenvalues of a symmetric tridiagonal matrix, by implicit QL steps. The eigenvectors are never formed: their
/// first entries are tracked, and the rotations are kept, so that one combination of them costs O(n²) and not O(n³).
class TridiagonalSpectrum {
public:
    /// `offDiagonal[i]` joins i and i + 1; it is as long as `diagonal`. Returns false if the steps do not converge.
    bool solve(std::span<const double> diagonal, std::span<const double> offDiagonal);

    /// In no particular order.
    const std::vector<double>& values() const { return m_values; }
    /// The first entry of each eigenvector.
    const std::vector<double>& firstEntries() const { return m_first; }
    /// Replaces a weight for each eigenvector by the weighted sum of the eigenvectors.
    void combine(std::span<double> weights) const;

private:
    void step(std::size_t low, std::size_t high);

    struct Rotation {
        std::size_t at;
        double cosine;
        double sine;
    };

    std::vector<double> m_values;
    std::vector<double> m_off;
    std::vector<double> m_first;
    std::vector<Rotation> m_rotations;
};

} // namespace phrasescope
