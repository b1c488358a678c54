#include "core/corpus/mentions.h"

#include "core/base/text.h"

#include <unicode/normalizer2.h>

#include <algorithm>
#include <array>
#include <tuple>

namespace phrasescope {
namespace {

char32_t foldAccent(char32_t c) {
    constexpr char32_t kFirst = 0xC0;
    constexpr char32_t kLast = 0x24F;

    if (c < kFirst || c > kLast) {
        return c;
    }
    static const auto table = [] {
        std::array<char32_t, kLast - kFirst + 1> folded{};
        UErrorCode status = U_ZERO_ERROR;
        const icu::Normalizer2* decomposer = icu::Normalizer2::getNFDInstance(status);
        for (char32_t letter = kFirst; letter <= kLast; ++letter) {
            icu::UnicodeString parts;
            const bool decomposes = decomposer->getDecomposition(static_cast<UChar32>(letter), parts) != 0;
            folded[letter - kFirst] = decomposes ? static_cast<char32_t>(parts.char32At(0)) : letter;
        }
        return folded;
    }();
    return table[c - kFirst];
}

std::u32string searchForm(std::string_view text, Profile profile) {
    std::u32string form(text.size(), U'\0');
    std::size_t size = 0;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t c = nextCodePoint(text, at);
        form[size++] = profile == Profile::Paper ? c : foldAccent(c);
    }
    form.resize(size);
    return form;
}

/// In code points.
std::vector<Range> occurrences(const std::u32string& text, const std::u32string& mention, Profile profile) {
    const bool paper = profile == Profile::Paper;
    const auto canCut = [&](std::size_t at) {
        const bool before = at > 0 && isWordCharacter(text[at - 1]);
        const bool after = at < text.size() && isWordCharacter(text[at]);
        return paper ? before != after : !before || !after || canEndWord(text[at - 1], text[at]);
    };
    const auto same = [&](char32_t wanted, char32_t found) { return wanted == found || (paper && wanted == U'.'); };
    std::vector<Range> found;
    for (std::size_t at = 0; !mention.empty() && at + mention.size() <= text.size(); ++at) {
        if (std::equal(mention.begin(), mention.end(), &text[at], same) && canCut(at) && canCut(at + mention.size())) {
            found.push_back({at, at + mention.size()});
            at += mention.size() - 1;
        }
    }
    return found;
}

std::vector<Range> inCodePoints(std::vector<Range> places, std::string_view text) {
    for (Range& place : places) {
        for (std::size_t* offset : {&place.begin, &place.end}) {
            *offset -= std::ranges::count_if(text.substr(0, *offset), continuesCodePoint);
        }
    }
    return places;
}

Mentions closestPair(const std::vector<Range>& heads, const std::vector<Range>& tails, Profile profile) {
    const bool paper = profile == Profile::Paper;
    const auto cost = [&](Range a, Range b) {
        const bool clash = paper ? a.begin == b.begin : a.begin < b.end && b.begin < a.end;
        return std::pair(clash, std::max(a.begin, b.begin) - std::min(a.begin, b.begin));
    };
    Range head = heads.front();
    Range tail = tails.front();
    for (const Range a : heads) {
        for (const Range b : tails) {
            if (cost(a, b) < cost(head, tail)) {
                std::tie(head, tail) = std::pair(a, b);
            }
        }
    }
    if (paper && head.begin == tail.begin) {
        return {head, head, head};
    }
    const bool headFirst = head.begin <= tail.begin;
    if (!headFirst) {
        std::swap(head, tail);
    }
    return {head, tail, {head.begin, paper ? tail.end : std::max(head.end, tail.end)}, headFirst};
}

std::string cleanAsPaper(std::string_view source) {
    std::string unbroken;
    for (std::size_t at = 0; at < source.size(); ++at) {
        if (source.substr(at, 2) == "''") {
            unbroken += '"';
            ++at;
        } else if (source[at] != '\r' && source[at] != '\n') {
            unbroken += source[at];
        }
    }
    std::string glued;
    std::size_t solidEnd = 0; // where the whitespace at the end of `glued` begins
    for (std::size_t at = 0; at < unbroken.size();) {
        const std::size_t begin = at;
        const char32_t c = nextCodePoint(unbroken, at);
        if (c == U' ' && begin > 0 && unbroken[begin - 1] == '"') {
            continue;
        }
        if (std::u32string_view(U"?.,!':;").find(c) != std::u32string_view::npos) {
            glued.resize(solidEnd);
        }
        glued.append(unbroken, begin, at - begin);
        if (!isSpace(c)) {
            solidEnd = glued.size();
        }
    }
    return toAscii(glued);
}

} // namespace

std::string profileText(const Row& row, Profile profile) {
    return profile == Profile::Paper ? cleanAsPaper(row.sourceText.empty() ? row.text : row.sourceText) : row.text;
}

LocatedText locateMentions(const Row& row, Profile profile) {
    LocatedText located{profileText(row, profile), std::nullopt};
    if (!row.hasMentions()) {
        return located;
    }
    const std::u32string text = searchForm(located.text, profile);
    const auto placesOf = [&](const std::string& mention, const std::vector<Range>& given) {
        return given.empty() || profile == Profile::Paper ? occurrences(text, searchForm(mention, profile), profile)
                                                          : inCodePoints(given, row.text);
    };
    const auto heads = placesOf(row.head, row.headAt);
    const auto tails = placesOf(row.tail, row.tailAt);
    if (heads.empty() || tails.empty()) {
        return located;
    }

    const auto byteOffset = [&](std::size_t codePoints) {
        if (text.size() == located.text.size()) {
            return codePoints;
        }
        std::size_t at = 0;
        for (; codePoints > 0; --codePoints) {
            nextCodePoint(located.text, at);
        }
        return at;
    };
    Mentions mentions = closestPair(heads, tails, profile);
    for (Range* range : {&mentions.first, &mentions.second, &mentions.span}) {
        *range = {byteOffset(range->begin), byteOffset(range->end)};
    }
    mentions.ambiguous = heads.size() > 1 || tails.size() > 1;
    located.mentions = mentions;
    return located;
}

LocatedText maskMentions(const LocatedText& located) {
    if (!located.mentions) {
        return located;
    }
    const Range first = located.mentions->first;
    const Range second = located.mentions->second;
    std::string text = located.text.substr(0, first.begin);
    const auto addMask = [&] {
        text += kMentionMask;
        return Range{text.size() - kMentionMask.size(), text.size()};
    };
    Mentions masks;
    masks.first = masks.second = addMask();
    if (second.begin >= first.end) {
        text.append(located.text, first.end, second.begin - first.end);
        masks.second = addMask();
    }
    masks.span = {masks.first.begin, masks.second.end};
    text.append(located.text, std::max(first.end, second.end));
    return {std::move(text), masks};
}

} // namespace phrasescope
