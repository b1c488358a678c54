#pragma once

#include <format>
#include <string>

namespace phrasescope {

std::string formatErased(std::string_view pattern, std::format_args arguments);

/// std::format, compiled once. Called directly, its templates add seconds to the build of every file.
template <class... Arguments>
std::string formatted(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
    return formatErased(pattern.get(), std::make_format_args(arguments...));
}

} // namespace phrasescope
