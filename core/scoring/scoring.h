#pragma once

#include "core/analysis/vectors/fit.h"
#include "core/spaces/space.h"

namespace phrasescope {

class Pipeline;

/// Embeds, projects, clusters and scores one space, and stores it in one transaction. It replaces the same space from
/// before an edit. Stages that another space has stored are not computed again. A space that cannot be scored is stored
/// too, with its problem, and then this returns false.
bool computeSpace(Pipeline& pipeline, const Recipe& recipe, const Progress& progress = {});

/// A space that has been scored and is not yet stored.
struct ScoredSpace {
    SpaceRecord record;
    SpaceStages stages{};
    Fit fit{};
};

/// Computes a space as computeSpace does, without storing it.
ScoredSpace scoreSpace(Pipeline& pipeline, const Recipe& recipe, const Progress& progress = {});

/// Stores the result of scoreSpace, replacing the same space from before an edit. In a dataset that keepsLayouts, it
/// takes over that space's UMAP and t-SNE maps.
void storeSpace(Pipeline& pipeline, const Recipe& recipe, ScoredSpace& scored);

/// Scores a stored space again at another revision of its dataset, and stores it. If only labels differ, the map and
/// the clusters are kept.
void rescoreSpace(Pipeline& pipeline, const Space& space, std::int64_t revision, const Progress& progress = {});

/// The scores that computeSpace would store for a recipe. The space is not stored.
SpaceResult scoreRecipe(Pipeline& pipeline, const Recipe& recipe, const Progress& progress = {});

} // namespace phrasescope
