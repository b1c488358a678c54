#pragma once

#include "core/analysis/points.h"
#include "core/embed/embedding.h"

namespace phrasescope {

struct SpaceVectors {
    Points points; ///< its rows are those of the space's RowSet
    Coverage coverage;
};

} // namespace phrasescope
