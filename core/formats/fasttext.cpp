#include "core/formats/fasttext.h"

#include "core/base/format.h"
#include "core/base/kernels.h"
#include "core/formats/vector_values.h"
#include "core/formats/word_collector.h"

#include <algorithm>
#include <array>
#include <set>

namespace phrasescope {

namespace {

constexpr std::int32_t kMagic = 793712314;
constexpr std::int64_t kMaxMatrixRows = 50'000'000;

struct Header {
    std::int32_t dimensions, window, epochs, minCount, negatives, wordGrams, loss, model, buckets, shortestGram,
        longestGram, updateRate;
};
enum Model : std::uint8_t { Cbow = 1, SkipGram, Supervised, Sent2Vec };

/// The model's words, as far as they are kept, and what each row of its matrix adds to them.
class Composer {
public:
    Composer(const Header& header, std::int64_t words, bool versioned)
        : m_header(header), m_words(words), m_versioned(versioned) {}

    /// A word of the dictionary, in order.
    void addOwn(std::string_view word, bool keep) {
        std::vector<std::int64_t> rows = subwordRows(word);
        rows.push_back(m_added++);
        for (const std::int64_t row : rows) {
            std::vector<float>& shares = row < m_words ? m_ownShares : m_bucketShares;
            const std::int64_t place = row < m_words ? row : row - m_words;
            shares.resize(std::max<std::size_t>(shares.size(), place + 1));
            shares[place] += 1 / static_cast<float>(rows.size());
        }
        if (keep) {
            keepWord(word, rows);
        }
    }

    void addUnseen(const Vocabulary& wanted) {
        for (const std::string_view word : std::set<std::string_view>(wanted.begin(), wanted.end())) {
            keepWord(word, subwordRows(word));
        }
    }

    WordTable compose(Input& bytes, std::int64_t rows) {
        const Index size = m_header.dimensions;
        std::ranges::sort(m_uses);
        std::vector<float> sums(m_kept.size() * size);
        std::vector<double> total(size);
        std::vector<float> values(size);
        auto use = m_uses.begin();
        for (std::int64_t row = 0; row < rows; ++row) {
            readValues(bytes.takeExactly(size * sizeof(float)), values);
            const std::vector<float>& shares = row < m_words ? m_ownShares : m_bucketShares;
            if (const std::int64_t place = row < m_words ? row : row - m_words; place < std::ssize(shares)) {
                addScaled(total.data(), values.data(), shares[place], size);
            }
            for (; use != m_uses.end() && use->first == row; ++use) {
                const std::span sum = std::span(sums).subspan(use->second * size, size);
                std::ranges::transform(sum, values, sum.begin(), std::plus());
            }
        }
        WordTable table(size);
        table.setMean(meanOf(total, m_words));
        for (std::size_t i = 0; i < m_kept.size(); ++i) {
            std::ranges::transform(std::span(sums).subspan(i * size, size), values.begin(),
                                   [&](float sum) { return sum / m_kept[i].second; });
            table.add(m_kept[i].first, values);
        }
        return table;
    }

private:
    std::vector<std::int64_t> subwordRows(std::string_view word) const {
        std::vector<std::int64_t> rows;
        if (m_header.buckets == 0 || m_header.model == Sent2Vec || (m_versioned && word == "</s>")) {
            return rows;
        }
        const std::string marked = formatted("<{}>", word);
        for (std::size_t begin = 0; begin < marked.size(); ++begin) {
            std::size_t end = begin;
            for (int length = 1;
                 !continuesCodePoint(marked[begin]) && end < marked.size() && length <= m_header.longestGram;
                 ++length) {
                for (++end; end < marked.size() && continuesCodePoint(marked[end]);) {
                    ++end;
                }
                if (length >= m_header.shortestGram && (length > 1 || (begin > 0 && end < marked.size()))) {
                    rows.push_back(m_words + fastTextHash(std::string_view(marked).substr(begin, end - begin)) %
                                                 m_header.buckets);
                }
            }
        }
        return rows;
    }

    void keepWord(std::string_view word, const std::vector<std::int64_t>& rows) {
        if (rows.empty() || !m_seen.emplace(word).second) {
            return;
        }
        for (const std::int64_t row : rows) {
            m_uses.emplace_back(static_cast<int>(row), static_cast<int>(m_kept.size()));
        }
        m_kept.emplace_back(word, static_cast<float>(rows.size()));
    }

    Header m_header;
    std::int64_t m_words;
    bool m_versioned; ///< the oldest models give the end of a sentence subwords too
    std::int64_t m_added = 0;
    // What each row adds to the sum of all the dictionary's vectors.
    std::vector<float> m_ownShares;
    std::vector<float> m_bucketShares;
    Vocabulary m_seen;
    std::vector<std::pair<std::string, float>> m_kept; ///< each with its number of rows
    std::vector<std::pair<int, int>> m_uses;           ///< a row, and a kept word that has it
};

void requireSense(bool holds, std::string_view part) {
    if (!holds) {
        throw Fault(formatted("the fastText model is damaged: its {} makes no sense", part));
    }
}

Header readHeader(Input& bytes, bool versioned) {
    if (versioned) {
        bytes.consume(sizeof kMagic);
        if (const auto version = bytes.takeNumber<std::int32_t>(); version != 11 && version != 12) {
            throw Fault(formatted("the fastText model has version {}; 11 and 12 can be read", version));
        }
    }
    const auto header = bytes.takeNumber<Header>();
    bytes.takeNumber<double>();
    if (header.model != Cbow && header.model != SkipGram && header.model != Sent2Vec) {
        throw Fault(
            "this fastText model is a classifier or of an unknown kind; only cbow, skipgram and sent2vec can be read");
    }
    checkedDimensions(header.dimensions);
    requireSense(header.buckets >= 0 && header.longestGram <= 100, "header");
    return header;
}

WordTable readModel(Input& bytes, const WantedWords& wanted) {
    const bool versioned = Input({}, std::string(bytes.peek(sizeof kMagic))).takeNumber<std::int32_t>() == kMagic;
    const Header header = readHeader(bytes, versioned);
    const auto [entries, words, labels] = bytes.takeNumber<std::array<std::int32_t, 3>>();
    requireSense(words > 0 && entries >= words, "dictionary");
    const std::int64_t rows = std::int64_t{words} + header.buckets;
    requireAtMost(rows, kMaxMatrixRows, "the model has more than", "words and subwords");
    bytes.takeNumber<std::int64_t>();
    const bool pruned = versioned && bytes.takeNumber<std::int64_t>() >= 0;
    Composer composer(header, words, versioned);
    for (std::int32_t id = 0; id < entries && !pruned; ++id) {
        const std::string_view word = bytes.takeUntil('\0', kMaxTextBytes, "a word is longer than");
        if (id < words) {
            composer.addOwn(word, wanted.has(word, id));
        }
        bytes.takeExactly(sizeof(std::int64_t) + 1); // its count and its type
    }
    if (pruned || (versioned && bytes.takeNumber<std::uint8_t>() != 0)) {
        throw Fault("this fastText model is quantised or pruned; use the full .bin file or the .vec file");
    }
    composer.addUnseen(wanted.words);
    const auto [height, width] = bytes.takeNumber<std::array<std::int64_t, 2>>();
    requireSense(height >= rows && width == header.dimensions, "matrix");
    return composer.compose(bytes, rows);
}

} // namespace

bool startsFastText(Input& bytes) {
    if (bytes.peek(sizeof(Header)).size() < sizeof(Header)) {
        return false;
    }
    // The oldest models have no magic number.
    const auto header = Input({}, std::string(bytes.peek(sizeof(Header)))).takeNumber<Header>();
    return header.dimensions == kMagic || (header.dimensions > 0 && header.model >= Cbow &&
                                           header.model <= Supervised && header.loss >= 1 && header.loss <= 3);
}

WordTable readFastText(Input& bytes, const WantedWords& wanted) try {
    return readModel(bytes, wanted);
} catch (const Fault& fault) {
    throw bytes.error(fault.what());
}

std::uint32_t fastTextHash(std::string_view bytes) {
    std::uint32_t hash = 2166136261U;
    for (const unsigned char byte : bytes) {
        hash = (hash ^ (byte < 0x80 ? byte : 0xFFFFFF00U | byte)) * 16777619U;
    }
    return hash;
}

} // namespace phrasescope
