#pragma once

#include <string>
#include <string_view>

namespace phrasescope {

/// A text as one CSV field. One that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvField(std::string_view text);

} // namespace phrasescope
