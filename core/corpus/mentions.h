#pragma once

#include "core/corpus/dataset.h"

#include <optional>

namespace phrasescope {

/// `Paper` does what the code of An, Kalinowski and Greenberg does; docs/methods.md lists the differences.
enum class Profile : std::uint8_t { Default, Paper };

/// Where the two mentions stand, in order of position. They may overlap.
struct Mentions {
    Range first;
    Range second;
    Range span;
    bool headFirst = true;
    bool ambiguous = false; ///< a mention has several places, and the closest pair was taken
};

struct LocatedText {
    std::string text;
    std::optional<Mentions> mentions; ///< nothing if either mention is absent
};

/// The row's text as the profile reads it.
std::string profileText(const Row& row, Profile profile);

/// That text with the closest pair of the mentions' places. `Paper` rewrites the text, and so always searches for them.
LocatedText locateMentions(const Row& row, Profile profile);

/// What stands for a masked mention: a word that every English table of word vectors has.
constexpr std::string_view kMentionMask = "entity";

/// Replaces each located mention by kMentionMask; overlapping ones become a single mask.
LocatedText maskMentions(const LocatedText& located);

} // namespace phrasescope
