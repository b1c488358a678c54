#pragma once

#include "core/review/label_doubts.h"
#include "core/spaces/space.h"

namespace phrasescope {

class Pipeline;
struct SpaceVectors;

/// A space's rows with their labels and the predictions of those labels.
struct SpaceLabels {
    std::shared_ptr<const SpaceVectors> vectors; ///< what `rows` points to
    std::vector<int> ids;                        ///< the row id of each row index
    LabelledRows rows;
    std::shared_ptr<const LabelPredictions> predictions;
};

/// Predicts the labels of a recipe's rows. The predictions are cached in memory. Throws Error as predictLabels does.
SpaceLabels predictSpaceLabels(Pipeline& pipeline, const Recipe& recipe, const Progress& progress = {});

/// The recipe of a space for the dataset as it is now, whether or not the space has been scored again, and with
/// the rows' own labels even if the space shuffles them. With `unlabelled`, it has the unlabelled rows too.
Recipe currentRecipe(const Space& space, const DatasetInfo& dataset, bool unlabelled = false);

} // namespace phrasescope
