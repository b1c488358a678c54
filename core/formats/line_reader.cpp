#include "core/formats/line_reader.h"

#include "core/base/text.h"
#include "core/formats/limits.h"

namespace phrasescope {

namespace {

std::string_view takeLine(Input& text) {
    return text.takeUntil('\n', kMaxLineBytes, "the line is longer than");
}

} // namespace

std::optional<std::string_view> LineReader::next() try {
    while (!m_text.peek(1).empty()) {
        ++m_line;
        if (const std::string_view line = takeLine(m_text); !trim(line).empty()) {
            return line;
        }
    }
    return std::nullopt;
} catch (const Fault& fault) {
    throw error(fault.what());
}

std::string readWhole(Input& text) {
    std::string whole;
    Place place;
    try {
        while (!text.peek(1).empty()) {
            ++place.line;
            whole.append(takeLine(text)).push_back('\n');
            requireAtMost(std::ssize(whole), kMaxDatasetBytes, "the text is larger than", "bytes");
        }
    } catch (const Fault& fault) {
        throw text.error(fault.what(), place);
    }
    return whole;
}

} // namespace phrasescope
