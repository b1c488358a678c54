#pragma once

#include "core/study/pipeline.h"

namespace phrasescope {

/// Embeds, projects, clusters and scores one space, and stores it in one transaction. Stages that another space has
/// stored are not computed again. A space that cannot be scored is stored too, with its problem,
/// and then this returns false.
bool computeSpace(Pipeline& pipeline, const Recipe& recipe, const Progress& progress = {});

} // namespace phrasescope
