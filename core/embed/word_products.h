#pragma once

#include "core/embed/word_lookup.h"

namespace phrasescope {

/// A squared length, or an eigenvalue, of at most this share of the whole counts as zero.
constexpr double kDependentShare = 1e-12;

/// Where the product of words i <= j goes: `cells[i × iStride + j × jStride]`.
struct GramLayout {
    double* cells = nullptr;
    Index iStride = 0;
    Index jStride = 0;

    double& at(Index i, Index j) const { return cells[i * iStride + j * jStride]; }
};

/// The products of word vectors, in double. Most pairs in a text hold one of the corpus's commonest words, so those
/// words' products with all others are computed once.
class WordProducts {
public:
    /// `texts` must outlive this.
    WordProducts(const WordSequences& texts, const Progress& progress);

    Index dimensions() const { return m_texts.dimensions(); }
    /// Writes the products of all `words` i <= j <= i + reach.
    void gram(std::span<const int> words, Index reach, const GramLayout& layout) const;

private:
    const WordSequences& m_texts;
    std::vector<int> m_rankOfId; ///< commonest first
    DoubleMatrix m_products;     ///< by rank: every word of the corpus × the commonest
};

} // namespace phrasescope
