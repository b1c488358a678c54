#pragma once

#include "core/spaces/recipe.h"

// Names for people. The names that commands and files take are Space::name and Space::methodName.

namespace phrasescope {

/// The value of the method's `model` option, or an empty string if it has none.
std::string modelOf(const Method& method);

/// The method without its options, as people call it: "GEM", or for a sentence model its short name, such as "MiniLM".
/// Any other embedder with a model gives both, as in "Average BERT with MiniLM".
std::string plainTitle(const Method& method);

/// The plain title and the extraction, such as "MiniLM, span".
std::string plainName(const Recipe& recipe);

} // namespace phrasescope
