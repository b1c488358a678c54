#include "core/base/format.h"

namespace phrasescope {

std::string formatErased(std::string_view pattern, std::format_args arguments) {
    return std::vformat(pattern, arguments);
}

} // namespace phrasescope
