#include "core/corpus/extraction.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/corpus/word_breaks.h"

#include <algorithm>
#include <array>
#include <span>

namespace phrasescope {
namespace {

constexpr int kMaxWords = 1000;
constexpr std::string_view kBeforeAfterName = "spanBA";
constexpr std::string_view kSurroundingsName = "surroundings";
/// The extractions that take no number of words.
constexpr std::array<std::pair<std::string_view, Extraction::Kind>, 6> kPlainExtractions{
    {{"sentence", Extraction::Kind::Sentence},
     {"span", Extraction::Kind::Span},
     {"between", Extraction::Kind::Between},
     {"mentions", Extraction::Kind::Mentions},
     {"before", Extraction::Kind::Before},
     {"after", Extraction::Kind::After}}};

/// The byte ranges of the words in one part of a text.
class Words {
public:
    /// `cut` is the `wordsIfUnspaced` of the whole text. A word of it that reaches out of the range is shortened.
    Words(std::string_view text, std::span<const std::string_view> cut, Range range) {
        const auto add = [&](std::string_view word) {
            const auto begin = static_cast<std::size_t>(word.data() - text.data());
            const Range inside{std::max(begin, range.begin), std::min(begin + word.size(), range.end)};
            if (inside.begin < inside.end) {
                m_ranges.push_back(inside);
            }
        };
        if (cut.empty()) {
            std::ranges::for_each(splitWords(text.substr(range.begin, range.end - range.begin)), add);
        } else {
            std::ranges::for_each(cut, add);
        }
    }

    std::size_t size() const { return m_ranges.size(); }
    std::span<const Range> first(std::size_t count) const { return std::span(m_ranges).first(std::min(count, size())); }
    std::span<const Range> last(std::size_t count) const { return std::span(m_ranges).last(std::min(count, size())); }

private:
    std::vector<Range> m_ranges;
};

/// Makes one piece of those that touch, so that no space is put between them.
std::vector<Range> joinedWhereTouching(const std::vector<Range>& pieces) {
    std::vector<Range> joined;
    for (const Range piece : pieces) {
        if (!joined.empty() && joined.back().end == piece.begin) {
            joined.back().end = piece.end;
        } else {
            joined.push_back(piece);
        }
    }
    return joined;
}

/// The pieces of one of `sentenceParts()`.
std::vector<Range> piecesOfPart(std::string_view text, const Mentions& mentions, Extraction::Kind part) {
    const bool apart = mentions.first.end < mentions.second.begin;
    if (part == Extraction::Kind::Mentions) {
        return apart ? std::vector{mentions.first, mentions.second} : std::vector{mentions.span};
    }
    Range range{mentions.first.end, apart ? mentions.second.begin : mentions.first.end};
    if (part == Extraction::Kind::Before) {
        range = {0, mentions.span.begin};
    } else if (part == Extraction::Kind::After) {
        range = {mentions.span.end, text.size()};
    }
    const std::string_view words = trim(text.substr(range.begin, range.end - range.begin));
    if (words.empty()) {
        return {};
    }
    const auto begin = static_cast<std::size_t>(words.data() - text.data());
    return {{begin, begin + words.size()}};
}

} // namespace

Extraction Extraction::parse(std::string_view name) {
    for (const auto& [plainName, plainKind] : kPlainExtractions) {
        if (name == plainName) {
            return {plainKind};
        }
    }
    for (const auto& [prefix, family] :
         {std::pair(kBeforeAfterName, Kind::SpanBeforeAfter), {kSurroundingsName, Kind::Surroundings}}) {
        const int count = name.starts_with(prefix) ? parseNumber<int>(name.substr(prefix.size())).value_or(0) : 0;
        if (count >= 1 && count <= kMaxWords) {
            return {family, count};
        }
    }
    throw UsageError(formatted("unknown extraction '{}': use sentence, span, spanBAj or surroundingsj, with j from 1 "
                               "to {}; or between, mentions, before or after",
                               name, kMaxWords));
}

std::string Extraction::name() const {
    for (const auto& [plainName, plainKind] : kPlainExtractions) {
        if (kind == plainKind) {
            return std::string(plainName);
        }
    }
    return formatted("{}{}", kind == Kind::SpanBeforeAfter ? kBeforeAfterName : kSurroundingsName, words);
}

std::vector<Extraction> allExtractions(Profile profile) {
    std::vector<Extraction> all{kSentence, kSpan};
    for (const auto kind : {Extraction::Kind::SpanBeforeAfter, Extraction::Kind::Surroundings}) {
        for (int words = 1; words <= 20; ++words) {
            if (profile == Profile::Default || words <= 10 || words % 5 == 0) {
                all.push_back({kind, words});
            }
        }
    }
    return all;
}

std::vector<Extraction> sentenceParts() {
    return {{Extraction::Kind::Between},
            {Extraction::Kind::Mentions},
            {Extraction::Kind::Before},
            {Extraction::Kind::After}};
}

std::vector<Extraction> parseExtractions(std::string_view list, Profile profile) {
    std::vector<Extraction> result;
    const auto add = [&](Extraction extraction) {
        if (std::ranges::find(result, extraction) == result.end()) {
            result.push_back(extraction);
        }
    };
    for (const std::string_view untrimmed : split(list, ',')) {
        const std::string_view item = trim(untrimmed);
        const auto dots = item.find("..");
        if (item == "all") {
            std::ranges::for_each(allExtractions(profile), add);
        } else if (dots == std::string_view::npos) {
            add(Extraction::parse(item));
        } else {
            const Extraction first = Extraction::parse(item.substr(0, dots));
            const int last = parseNumber<int>(item.substr(dots + 2)).value_or(0);
            if (first.words == 0 || last < first.words || last > kMaxWords) {
                throw UsageError(formatted("'{}' is no range of extractions: write one like spanBA1..20", item));
            }
            for (int words = first.words; words <= last; ++words) {
                add({first.kind, words});
            }
        }
    }
    return result;
}

std::string Excerpt::text(std::string_view source) const {
    std::string joined;
    for (const Range piece : pieces) {
        if (!joined.empty()) {
            joined += ' ';
        }
        joined += source.substr(piece.begin, piece.end - piece.begin);
    }
    return joined;
}

Excerpt extract(const LocatedText& located, Extraction extraction, Profile profile) {
    const std::string& text = located.text;
    const bool paper = profile == Profile::Paper;
    const bool surroundings = extraction.kind == Extraction::Kind::Surroundings;
    if (extraction == kSentence) {
        return {.pieces = {{0, text.size()}}};
    }
    if (!located.mentions) {
        // The paper's code keeps such a row, with an empty text, in all its extractions except surroundings.
        return {paper && !surroundings && !extraction.isPart() ? Excerpt::Outcome::Kept
                                                               : Excerpt::Outcome::MentionMissing};
    }
    if (extraction.isPart()) {
        return {.pieces = piecesOfPart(text, *located.mentions, extraction.kind)};
    }
    const auto& [first, second, span, headFirst, ambiguous] = *located.mentions;
    if (extraction == kSpan) {
        return {.pieces = {span}};
    }

    const auto j = static_cast<std::size_t>(extraction.words);
    const std::vector<std::string_view> cut = wordsIfUnspaced(text);
    Excerpt excerpt;
    const auto add = [&](std::span<const Range> words) {
        excerpt.pieces.insert(excerpt.pieces.end(), words.begin(), words.end());
    };
    add(Words(text, cut, {0, span.begin}).last(j));
    if (surroundings && paper) {
        const Words words(text, cut, span);
        if (words.size() <= 2 * j + 2) {
            return {Excerpt::Outcome::SpanTooShort};
        }
        add(words.first(j + 1));
        add(words.last(j + 1));
    } else if (const Words middle(text, cut, {first.end, std::max(first.end, second.begin)});
               surroundings && middle.size() > 2 * j) {
        excerpt.pieces.push_back(first);
        add(middle.first(j));
        add(middle.last(j));
        excerpt.pieces.push_back(second);
    } else {
        excerpt.pieces.push_back(span);
    }
    add(Words(text, cut, {span.end, text.size()}).first(j));
    if (!cut.empty()) {
        excerpt.pieces = joinedWhereTouching(excerpt.pieces);
    }
    return excerpt;
}

} // namespace phrasescope
