#include "core/review/space_labels.h"

#include "core/base/format.h"
#include "core/corpus/twins.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"
#include "core/spaces/space_vectors.h"

#include <algorithm>

namespace phrasescope {

SpaceLabels predictSpaceLabels(Pipeline& pipeline, const Recipe& recipe, const Progress& progress) {
    const auto texts = pipeline.texts(recipe, progress.silent());
    const auto twins = pipeline.twins(recipe.dataset, progress.silent());
    const auto vectors = pipeline.vectors(recipe, progress.part(0, 0.4));
    LabelledRows rows{&vectors->points, texts->rowSet.labels, {}, recipe.dataset.rowsWithMentions > 0};
    std::ranges::transform(texts->rowSet.rows, std::back_inserter(rows.twins),
                           [&](int row) { return twins->first(row); });
    const auto predict = [&] {
        progress.begin("Predicting the labels from " + plainName(recipe));
        return predictLabels(rows, static_cast<std::uint32_t>(recipe.seed()), progress.part(0.4, 1));
    };
    auto predictions = pipeline.cache().get<LabelPredictions>(
        formatted("{} {} {}", recipe.vectorsKey(), recipe.keys().rowSet, recipe.seed()), progress, predict,
        [](const LabelPredictions& made) { return bytesIn(made.folds) + (made.probabilities.size() * sizeof(float)); });
    return {vectors, texts->rowSet.rows, std::move(rows), std::move(predictions)};
}

Recipe currentRecipe(const Space& space, const DatasetInfo& dataset, bool unlabelled) {
    requireUsable(space);
    Recipe recipe = space.recipe;
    recipe.dataset = dataset;
    recipe.dataset.words = space.recipe.dataset.words;
    recipe.method.options.values.at("shuffle-labels") = "false";
    if (unlabelled && dataset.labels > 0) {
        recipe.method.options.values.at("unlabelled") = "true";
    }
    return recipe;
}

} // namespace phrasescope
