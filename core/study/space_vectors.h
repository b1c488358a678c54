#pragma once

#include "core/analysis/points.h"
#include "core/embed/embedding.h"

#include <optional>

namespace phrasescope {

struct SpaceVectors {
    Points points;                      ///< its rows are those of the space's RowSet
    std::optional<Coverage> coverage{}; ///< of the word vectors, if it reads any
};

} // namespace phrasescope
