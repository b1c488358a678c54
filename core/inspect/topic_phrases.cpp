#include "core/inspect/topic_phrases.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/corpus/word_breaks.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <unicode/uchar.h>

namespace phrasescope {
namespace {

struct PlacedWord {
    std::string_view spelling; ///< a view into the text
    int id = 0;
    bool endsClause = false;
};
using PlacedWords = std::vector<PlacedWord>;

std::string_view withoutOuterPunctuation(std::string_view word) {
    constexpr std::uint32_t kOfWords = U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK;
    std::size_t begin = word.size();
    std::size_t end = word.size();
    for (std::size_t at = 0; at < word.size();) {
        const std::size_t here = at;
        if ((U_GET_GC_MASK(static_cast<UChar32>(nextCodePoint(word, at))) & kOfWords) != 0) {
            begin = std::min(begin, here);
            end = at;
        }
    }
    return word.substr(begin, end - begin);
}

/// Whether it is the Penn Treebank's spelling of a bracket, such as -LRB-.
bool isTreebankBracket(std::string_view word) {
    static const std::set<std::string, std::less<>> kAll{"-lrb-", "-rrb-", "-lsb-", "-rsb-", "-lcb-", "-rcb-"};
    return word.starts_with('-') && kAll.contains(toLower(word));
}

/// Whether it is like the "F." of "John F. Kennedy".
bool isInitial(std::string_view word) {
    std::size_t at = 0;
    return !word.empty() && u_isupper(static_cast<UChar32>(nextCodePoint(word, at))) != 0 && word.substr(at) == ".";
}

/// Whether a capital and then a small letter begin it, as they do "New", but not "I" or "I'm".
bool isCapitalised(std::string_view word) {
    std::size_t at = 0;
    return u_isupper(static_cast<UChar32>(nextCodePoint(word, at))) != 0 && at < word.size() &&
           u_islower(static_cast<UChar32>(nextCodePoint(word, at))) != 0;
}

std::string singleSpaced(std::string_view text) {
    const std::vector<std::string_view> words = splitWords(text);
    return join({words.begin(), words.end()}, " ");
}

/// The words of the topics' texts, and how each is used.
class TopicWords {
public:
    TopicWords(const std::vector<std::vector<std::string_view>>& textsOfTopic, const Progress& progress) {
        for (const std::vector<std::string_view>& texts : textsOfTopic) {
            progress.check();
            std::vector<PlacedWords>& topic = m_topics.emplace_back();
            std::ranges::transform(texts, std::back_inserter(topic), [&](auto text) { return wordsOf(text); });
            const auto size = static_cast<double>(texts.size());
            m_texts += size;
            for (const auto& [id, having] : textsWithEachWord(topic)) {
                m_uses[id].texts += having;
                m_uses[id].together += having * (having - 1) / std::max(1.0, size - 1);
            }
        }
    }

    std::vector<Phrase> phrasesOf(std::size_t topic, std::size_t count) const {
        const auto size = static_cast<double>(m_topics[topic].size());
        std::map<int, double> telling = textsWithEachWord(m_topics[topic]);
        for (auto& [id, value] : telling) {
            const double inside = value / size;
            const double outside = (m_uses[id].texts - value + 1) / (m_texts - size + 2);
            // With one topic there is nothing to differ from, so a word tells as much as it is common.
            const double surprise = m_topics.size() == 1 ? 1 : std::max(0.0, std::log(inside / outside));
            value = inside * surprise * (isFunctionWord(id) ? 0.1 : 1);
        }
        std::vector<std::tuple<bool, double, Phrase>> ranked;
        const Runs runs = runsOfWords(m_topics[topic]);
        const std::set<std::vector<int>> fragments = fragmentsAmong(runs);
        for (const auto& [ids, spellings] : runs) {
            if (ids.size() > kLongestPhrase) {
                continue;
            }
            const double texts = textsWith(spellings);
            double told = 0;
            for (const int id : std::set(ids.begin(), ids.end())) {
                told += telling.at(id);
            }
            const bool sound = !isFunctionWord(ids.front()) && !isFunctionWord(ids.back()) &&
                               (texts > 1 || size < 10) && !fragments.contains(ids);
            const auto commonest = std::ranges::max_element(spellings, {}, &Spellings::value_type::second);
            ranked.emplace_back(sound, told * std::sqrt(texts),
                                Phrase{singleSpaced(commonest->first), texts / size, static_cast<int>(ids.size())});
        }
        std::ranges::stable_sort(ranked, std::greater(),
                                 [](const auto& entry) { return std::pair(std::get<0>(entry), std::get<1>(entry)); });
        std::vector<Phrase> phrases;
        for (const auto& [sound, score, phrase] : std::span(ranked).first(std::min(count, ranked.size()))) {
            if (sound == std::get<0>(ranked[0])) {
                phrases.push_back(phrase);
            }
        }
        return phrases;
    }

private:
    struct Use {
        double times = 0;
        double endings = 0;  ///< how often it ends a clause
        double inner = 0;    ///< how often it follows a word of its clause
        double capitals = 0; ///< how often it then has a capital
        double texts = 0;    ///< how many texts have it
        double together = 0; ///< over those texts, the sum of the share of their topic's other texts that have it
    };
    using Spellings = std::map<std::string_view, double>;
    using Runs = std::map<std::vector<int>, Spellings>;
    static constexpr std::size_t kLongestPhrase = 4; // in words

    static double textsWith(const Spellings& spellings) {
        double texts = 0;
        for (const auto& [spelling, times] : spellings) {
            texts += times;
        }
        return texts;
    }

    /// The runs that nearly always go on in the same way, as "top" does with "up", or follow the same telling word, as
    /// "York" does "New".
    std::set<std::vector<int>> fragmentsAmong(const Runs& runs) const {
        std::set<std::vector<int>> fragments;
        for (const auto& [ids, spellings] : runs) {
            const double texts = textsWith(spellings);
            const auto addIfBound = [&](std::vector<int> part) {
                if (texts >= 0.75 * textsWith(runs.at(part))) {
                    fragments.insert(std::move(part));
                }
            };
            if (ids.size() > 1 && texts > 1) {
                addIfBound({ids.begin(), ids.end() - 1});
                if (!isFunctionWord(ids.front())) {
                    addIfBound({ids.begin() + 1, ids.end()});
                }
            }
        }
        return fragments;
    }

    PlacedWords wordsOf(std::string_view text) {
        constexpr std::size_t kMostWords = 80;
        constexpr std::size_t kLongestWord = 60; // in bytes
        const std::vector<std::string_view> pieces = wordsInAnyScript(text);
        PlacedWords words;
        for (std::size_t i = 0; i < std::min(kMostWords, pieces.size()); ++i) {
            const char* begin = pieces[i].data();
            while (i + 1 < pieces.size() && isInitial(pieces[i])) { // it is a part of the name that follows
                ++i;
            }
            const std::string_view piece(begin, std::to_address(pieces[i].end()));
            const std::string_view word = withoutOuterPunctuation(piece);
            const bool usable = !word.empty() && word.size() <= kLongestWord && !isTreebankBracket(piece);
            if (!words.empty() && (!usable || word.begin() != piece.begin())) {
                words.back().endsClause = true;
            }
            if (usable) {
                const int id = m_ids.try_emplace(toLower(word), static_cast<int>(m_ids.size())).first->second;
                words.push_back({word, id, word.end() != piece.end()});
            }
        }
        m_uses.resize(m_ids.size());
        for (bool inner = false; const PlacedWord& word : words) {
            const double ending = word.endsClause || &word == &words.back() ? 1 : 0;
            for (Use* use : {&m_uses[word.id], &m_all}) {
                use->times += 1;
                use->endings += ending;
                use->inner += inner ? 1 : 0;
                use->capitals += inner && isCapitalised(word.spelling) ? 1 : 0;
            }
            inner = !word.endsClause;
        }
        return words;
    }

    static std::map<int, double> textsWithEachWord(const std::vector<PlacedWords>& texts) {
        std::map<int, double> counts;
        for (const PlacedWords& words : texts) {
            std::set<int> seen;
            for (const PlacedWord& word : words) {
                counts[word.id] += seen.insert(word.id).second ? 1 : 0;
            }
        }
        return counts;
    }

    /// Every run of words inside a clause, up to one more than a phrase has, with the number of texts that spell it in
    /// each way.
    static Runs runsOfWords(const std::vector<PlacedWords>& texts) {
        Runs runs;
        for (const PlacedWords& words : texts) {
            std::set<std::vector<int>> seen;
            for (auto first = words.begin(); first != words.end(); ++first) {
                std::vector<int> ids;
                for (auto last = first; last != words.end() && ids.size() <= kLongestPhrase; ++last) {
                    ids.push_back(last->id);
                    if (seen.insert(ids).second) {
                        runs[ids][std::string_view(first->spelling.begin(), last->spelling.end())] += 1;
                    }
                    if (last->endsClause) {
                        break;
                    }
                }
            }
        }
        return runs;
    }

    /// Whether a word is like "the", "my" or "of": common, spread over the topics, and seldom the end of a clause.
    /// Its capital shows that "New" is no such word, unless most words have one, as in headlines.
    bool isFunctionWord(int id) const {
        const Use& use = m_uses[id];
        const bool inNames = use.capitals > 0.6 * use.inner && use.capitals > 0.3 * use.times;
        if (use.texts < std::max(5.0, 0.01 * m_texts) || (inNames && m_all.capitals < 0.6 * m_all.inner)) {
            return false;
        }
        const double concentration = use.together / (use.texts * (use.texts - 1) / (m_texts - 1)); // 1 by chance
        return concentration < 3 && use.endings / use.times < 0.4 * m_all.endings / m_all.times;
    }

    StringMap<int> m_ids;
    std::vector<Use> m_uses;
    Use m_all;
    double m_texts = 0;
    std::vector<std::vector<PlacedWords>> m_topics;
};

} // namespace

std::vector<std::vector<Phrase>> topicPhrases(const std::vector<std::vector<std::string_view>>& textsOfTopic,
                                              std::size_t count, const Progress& progress) {
    const TopicWords words(textsOfTopic, progress);
    std::vector<std::vector<Phrase>> phrases(textsOfTopic.size());
    parallelFor(std::ssize(phrases), 1, progress,
                [&](Index topic, Index) { phrases[topic] = words.phrasesOf(topic, count); });
    return phrases;
}

} // namespace phrasescope
