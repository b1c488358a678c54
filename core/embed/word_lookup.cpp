#include "core/embed/word_lookup.h"

#include "core/base/kernels.h"
#include "core/corpus/tokenizer.h"

namespace phrasescope {

OptionSpec tokenizerOption() {
    std::vector<std::string> names;
    for (const Tokenizer& tokenizer : tokenizers()) {
        names.emplace_back(tokenizer.name);
    }
    return OptionSpec::choice("tokenizer", names, "How a text is cut into words");
}

WordSequences::WordSequences(const EmbedInput& input, const LookupRules& rules, const Progress& progress)
    : m_table(*input.words), m_texts(input.texts.size()) {
    const Tokenizer& tokenizer = findTokenizer(rules.tokenizer);
    const auto meanId = static_cast<int>(m_table.size());
    parallelFor(size(), 512, progress, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            Text& text = m_texts[i];
            const auto tokens =
                rules.lowerCase ? tokenizer.tokens(toLower(input.texts[i])) : tokenizer.tokens(input.texts[i]);
            text.tokens = static_cast<int>(tokens.size());
            text.ids.reserve(tokens.size());
            for (const std::string& token : tokens) {
                if (const int id = m_table.find(token); id != WordTable::kUnknown) {
                    text.ids.push_back(id);
                    ++text.known;
                } else if (rules.unknownAsMean) {
                    text.ids.push_back(meanId);
                }
            }
            if (rules.unknownAsMean && text.ids.empty()) {
                text.ids.push_back(meanId);
            }
        }
    });
    for (Index i = 0; i < size(); ++i) {
        const auto rows = static_cast<std::int64_t>(input.weights[i]);
        m_coverage.tokens += rows * m_texts[i].tokens;
        m_coverage.knownTokens += rows * m_texts[i].known;
        m_coverage.rowsWithNoKnownToken += m_texts[i].known == 0 ? rows : 0;
    }
}

void WordSequences::addWeighted(std::span<const int> words, std::span<const double> weights, double* sum) const {
    std::size_t i = 0;
    for (; i + 4 <= words.size(); i += 4) {
        addFourScaled(sum, {vector(words[i]), vector(words[i + 1]), vector(words[i + 2]), vector(words[i + 3])},
                      &weights[i], dimensions());
    }
    for (; i < words.size(); ++i) {
        addScaled(sum, vector(words[i]), weights[i], dimensions());
    }
}

Embedding WordSequences::embedEach(Index dimensions, const Progress& progress,
                                   const std::function<void(Index, Eigen::RowVectorXd&)>& embed) const {
    Embedding embedding{Matrix(size(), dimensions), m_coverage};
    preferLargePages(embedding.vectors.data(), embedding.vectors.size() * sizeof(float));
    parallelFor(size(), 64, progress, [&](Index begin, Index end) {
        Eigen::RowVectorXd sum(dimensions);
        for (Index text = begin; text < end; ++text) {
            progress.check();
            sum.setZero();
            if (!words(text).empty()) {
                embed(text, sum);
            }
            embedding.vectors.row(text) = sum.cast<float>();
        }
    });
    return embedding;
}

} // namespace phrasescope
