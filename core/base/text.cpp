#include "core/base/text.h"

#include "core/base/error.h"
#include "core/base/format.h"

#include <unicode/locid.h>
#include <unicode/translit.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <memory>
#include <mutex>

namespace phrasescope {

char32_t nextWideCodePoint(std::string_view text, std::size_t& at) {
    UChar32 c = 0;
    const char* bytes = text.data();
    U8_NEXT_OR_FFFD(bytes, at, text.size(), c); // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
    return static_cast<char32_t>(c);
}

bool isSpace(char32_t c) {
    return c < 0x80 ? c == ' ' || (c >= '\t' && c <= '\r') : u_isUWhiteSpace(static_cast<UChar32>(c)) != 0;
}

bool isLetter(char32_t c) {
    return c < 0x80 ? (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') : u_isalpha(static_cast<UChar32>(c)) != 0;
}

bool isWordCharacter(char32_t c) {
    return c < 0x80 ? isLetter(c) || (c >= '0' && c <= '9') || c == '_' : u_isalnum(static_cast<UChar32>(c)) != 0;
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string toLower(std::string_view text) {
    std::string lower;
    if (!isAscii(text)) {
        return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(lower);
    }
    lower = text;
    for (char& c : lower) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return lower;
}

std::string toAscii(std::string_view text) {
    if (isAscii(text)) {
        return std::string(text);
    }
    static const std::unique_ptr<icu::Transliterator> transliterator = [] {
        UErrorCode status = U_ZERO_ERROR;
        std::unique_ptr<icu::Transliterator> made(
            icu::Transliterator::createInstance("Any-Latin; Latin-ASCII; [^[:ASCII:]] Remove", UTRANS_FORWARD, status));
        if (U_FAILURE(status) != 0) {
            throw Error(formatted("ICU cannot transliterate: {}", u_errorName(status)));
        }
        return made;
    }();
    static std::mutex mutex;
    auto unicode = icu::UnicodeString::fromUTF8(text);
    const std::scoped_lock lock(mutex);
    transliterator->transliterate(unicode);
    std::string ascii;
    return unicode.toUTF8String(ascii);
}

std::vector<std::string_view> splitWords(std::string_view text) {
    std::vector<std::string_view> words;
    words.reserve(text.size() / 4 + 1);
    std::size_t begin = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t here = at;
        if (isSpace(nextCodePoint(text, at))) {
            if (here > begin) {
                words.push_back(text.substr(begin, here - begin));
            }
            begin = at;
        }
    }
    if (begin < text.size()) {
        words.push_back(text.substr(begin));
    }
    return words;
}

std::string_view trim(std::string_view text) {
    const auto words = splitWords(text);
    return words.empty() ? std::string_view() : std::string_view(words.front().begin(), words.back().end());
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
        parts.push_back(text.substr(0, at));
        text.remove_prefix(at + 1);
    }
    parts.push_back(text);
    return parts;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string joined;
    for (const std::string& part : parts) {
        if (&part != parts.data()) {
            joined += separator;
        }
        joined += part;
    }
    return joined;
}

std::string withCommas(std::int64_t number) {
    std::string digits = std::to_string(number);
    for (auto at = std::ssize(digits) - 3; at > (number < 0 ? 1 : 0); at -= 3) {
        digits.insert(digits.begin() + at, ',');
    }
    return digits;
}

std::string counted(std::int64_t number, std::string_view noun) {
    return formatted("{} {}{}", withCommas(number), noun, number == 1 ? "" : "s");
}

} // namespace phrasescope
