#include "core/formats/csv.h"

namespace phrasescope {

std::string csvField(std::string_view text) {
    std::string field = text.substr(0, 1).find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char c : text) {
        field.append(c == '"' ? 2 : 1, c);
    }
    return text.find_first_of("\",;\t\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

} // namespace phrasescope
