#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace phrasescope {

/// Penn Treebank tokens, as NLTK's word tokeniser makes them of a single sentence.
std::vector<std::string> treebankTokens(std::string_view text);

} // namespace phrasescope
