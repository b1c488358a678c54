#pragma once

#include "core/base/matrix.h"

#include <cstdint>

namespace phrasescope {

/// How much of the texts a table of word vectors knew, counted over rows.
struct Coverage {
    std::int64_t tokens = 0;
    std::int64_t knownTokens = 0;
    std::int64_t rowsWithNoKnownToken = 0;
};

struct Embedding {
    Matrix vectors; ///< one for each text; zeros for a text with nothing to embed
    Coverage coverage;
};

} // namespace phrasescope
