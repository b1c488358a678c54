#include "tests/support/fixtures.h"

#include "core/base/format.h"
#include "core/base/random.h"

#include <fstream>
#include <sstream>

namespace phrasescope {
namespace {

constexpr int kFillers = 200;
constexpr int kNames = 40;
constexpr int kLabels = 3;

} // namespace

std::string errorOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(no error)";
}

std::filesystem::path Scratch::write(const std::string& name, const std::string& bytes) const {
    std::ofstream(*this / name, std::ios::binary) << bytes;
    return *this / name;
}

std::string readBytes(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

std::filesystem::path sharedData(const std::string& name) {
    return std::filesystem::path(SHARED_DATA) / name;
}

std::string coTypeLine(const std::string& text, const std::string& head, const std::string& tail,
                       const std::string& label) {
    return formatted(
               R"({{"sentText": "{}", "relationMentions": [{{"em1Text": "{}", "em2Text": "{}", "label": "{}"}}]}})",
               text, head, tail, label) +
           '\n';
}

std::string toyRows(int count) {
    Random random(1);
    const auto fillers = [&](int words) {
        std::string text;
        for (; words > 0; --words) {
            text += formatted(" w{} ", random.below(kFillers));
        }
        return text;
    };
    std::string lines;
    for (int row = 0; row < count; ++row) {
        const std::string head = formatted("Name{}", random.below(kNames / 2));
        const std::string tail = formatted("Name{}", kNames / 2 + random.below(kNames / 2));
        std::string text = formatted("{0}{1} verb{2} verb{2} verb{2} {3}", fillers(12), head, row % kLabels, tail);
        text += fillers(12);
        lines += coTypeLine(text, head, tail, formatted("/toy/relation{}", row % kLabels));
    }
    return lines;
}

std::string toyVectors(int seed) {
    Random random(seed);
    std::string lines;
    for (const auto& [stem, count] : {std::pair("w", kFillers), {"name", kNames}, {"verb", kLabels}}) {
        for (int word = 0; word < count; ++word) {
            lines += formatted("{}{}", stem, word);
            for (int i = 0; i < 24; ++i) {
                lines += formatted(" {:.4f}", random.uniform() - 0.5);
            }
            lines += '\n';
        }
    }
    return lines;
}

} // namespace phrasescope
