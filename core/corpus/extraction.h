#pragma once

#include "core/corpus/mentions.h"

#include <compare>

namespace phrasescope {

/// Which part of a row is embedded.
struct Extraction {
    enum class Kind : std::uint8_t { Sentence, Span, SpanBeforeAfter, Surroundings };

    Kind kind = Kind::Sentence;
    int words = 0; ///< the j of spanBAj and surroundingsj

    /// `sentence`, `span`, `spanBA3` or `surroundings3`. Throws UsageError.
    static Extraction parse(std::string_view name);
    std::string name() const;

    auto operator<=>(const Extraction&) const = default;
};

constexpr Extraction kSentence{Extraction::Kind::Sentence};
constexpr Extraction kSpan{Extraction::Kind::Span};

/// The 42 extractions; 26 under the `paper` profile.
std::vector<Extraction> allExtractions(Profile profile);

/// A list such as `sentence,span,spanBA1..20` or `all`, without repeats. Throws UsageError.
std::vector<Extraction> parseExtractions(std::string_view list, Profile profile);

/// The extracted part of one text.
struct Excerpt {
    enum class Outcome : std::uint8_t { Kept, MentionMissing, SpanTooShort };

    Outcome outcome = Outcome::Kept;
    std::vector<Range> pieces{};

    /// The pieces of `source`, joined by spaces.
    std::string text(std::string_view source) const;
};

Excerpt extract(const LocatedText& located, Extraction extraction, Profile profile);

} // namespace phrasescope
