#pragma once

#include "core/scoring/scoring.h"

namespace phrasescope {

/// Gives a space that has been scored again the UMAP and t-SNE maps of the record `earlier`, which it is about to
/// replace. Rows that both have keep their places, and each other row is placed among its nearest neighbours.
void carryLayouts(Pipeline& pipeline, const Recipe& recipe, const ScoredSpace& scored, const SpaceRecord& earlier);

} // namespace phrasescope
