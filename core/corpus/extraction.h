#pragma once

#include "core/corpus/mentions.h"

#include <compare>

namespace phrasescope {

/// Which part of a row is embedded.
struct Extraction {
    enum class Kind : std::uint8_t {
        Sentence,        ///< the whole text
        Span,            ///< from the start of the first mention to the end of the second
        SpanBeforeAfter, ///< the span, and `words` words before and after it
        Surroundings,    ///< each mention, and `words` words on either side of it
        Between,         ///< the text between the mentions
        Mentions,        ///< the two mentions alone
        Before,          ///< the text before the first mention
        After,           ///< the text after the second mention
    };

    Kind kind = Kind::Sentence;
    int words = 0; ///< the number of context words: the 3 in `spanBA3` or `surroundings3`

    /// Parses a name such as `sentence`, `span`, `spanBA3` or `surroundings3`. Throws UsageError if it is invalid.
    static Extraction parse(std::string_view name);
    std::string name() const;
    /// Whether this is one of `sentenceParts()`.
    bool isPart() const { return kind >= Kind::Between; }

    auto operator<=>(const Extraction&) const = default;
};

constexpr Extraction kSentence{Extraction::Kind::Sentence};
constexpr Extraction kSpan{Extraction::Kind::Span};

/// The extractions that `all` stands for: sentence, span, and spanBA and surroundings with 1 to 20 words, 42 in total.
/// The `paper` profile has 26, with 1 to 10, 15 and 20 words.
std::vector<Extraction> allExtractions(Profile profile);

/// The four extractions that divide a sentence among them: between, mentions, before and after. `all` has none of them.
/// A row with no words in such a part is kept, with an empty text, so that the parts are compared on the same rows.
std::vector<Extraction> sentenceParts();

/// Parses a list such as `sentence,span,spanBA1..20` or `all`, and drops repeats. Throws UsageError if it is invalid.
std::vector<Extraction> parseExtractions(std::string_view list, Profile profile);

/// The extracted part of one text.
struct Excerpt {
    /// Whether the row is kept, or why it is dropped.
    enum class Outcome : std::uint8_t { Kept, MentionMissing, SpanTooShort };

    Outcome outcome = Outcome::Kept;
    std::vector<Range> pieces{}; ///< the byte ranges of the source text that make up the excerpt

    /// The pieces of `source`, joined by spaces.
    std::string text(std::string_view source) const;
};

/// Finds the part of a text that an extraction selects, or the reason why the row must be dropped.
Excerpt extract(const LocatedText& located, Extraction extraction, Profile profile);

} // namespace phrasescope
