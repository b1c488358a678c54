#pragma once

#include "core/corpus/word_table.h"
#include "core/embed/embedder.h"
#include "core/embed/embedding.h"

namespace phrasescope {

struct LookupRules {
    std::string tokenizer;
    bool lowerCase = false;     ///< lower the text before it is split
    bool unknownAsMean = false; ///< an unknown word, or an empty text, becomes the table's mean vector
};

/// Texts as sequences of word vectors: the first step of every method built on a table.
class WordSequences {
public:
    /// `input.words` must outlive this.
    WordSequences(const EmbedInput& input, const LookupRules& rules, const Progress& progress);

    Index size() const { return std::ssize(m_texts); }
    Index dimensions() const { return m_table.dimensions(); }
    /// The ids of a text's words, without the unknown ones that were skipped.
    std::span<const int> words(Index text) const { return m_texts[text].ids; }
    /// Unknown ones included.
    Index tokenCount(Index text) const { return m_texts[text].tokens; }

    /// Ids run from 0 to this; the last is the table's mean.
    Index idCount() const { return m_table.size() + 1; }
    const float* vector(Index id) const { return id < m_table.size() ? m_table.vector(id) : m_table.mean().data(); }

    /// Adds each word's vector, times its weight, to `sum`.
    void addWeighted(std::span<const int> words, std::span<const double> weights, double* sum) const;

    /// Embeds every text, in parallel. `embed(text, sum)` adds up one text's vector in `sum`, which starts as zeros.
    Embedding embedEach(Index dimensions, const Progress& progress,
                        const std::function<void(Index text, Eigen::RowVectorXd& sum)>& embed) const;

private:
    struct Text {
        std::vector<int> ids;
        int tokens = 0;
        int known = 0;
    };

    const WordTable& m_table;
    std::vector<Text> m_texts;
    Coverage m_coverage;
};

} // namespace phrasescope
