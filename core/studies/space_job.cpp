#include "core/studies/space_job.h"

#include "core/base/format.h"
#include "core/scoring/network.h"
#include "core/sources/word_tables.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"
#include "core/store/space_lookup.h"

namespace phrasescope {

std::string SpaceJob::title(std::size_t index, std::size_t count) const {
    return formatted("{} ({} of {})", plainName(recipe), index + 1, count);
}

void SpaceJob::run(Pipeline& pipeline, const Progress& progress) const {
    const double scored = networkMemory > 0 ? 0.3 : 1;
    if (place != 0) {
        store(pipeline, scoreSpace(pipeline, recipe, progress.part(0, scored)));
    }
    if (const auto space = awaitingNetwork(pipeline.project())) {
        scoreNetwork(pipeline, *space, networkMemory, progress.part(scored, 1));
    }
}

void SpaceJob::store(Pipeline& pipeline, ScoredSpace scored) const {
    scored.record.place = place;
    storeSpace(pipeline, recipe, scored);
    if (adoptsWords && scored.record.result.problem.empty()) {
        setDatasetWords(pipeline.project(), recipe.dataset, recipe.dataset.words);
    }
}

std::optional<Space> SpaceJob::awaitingNetwork(const Project& project) const {
    if (networkMemory == 0) {
        return std::nullopt;
    }
    const std::optional<Space> space = storedSpaceOf(project, recipe);
    return space && lacksNetwork(space->result) ? space : std::nullopt;
}

std::optional<Space> storedSpaceOf(const Project& project, const Recipe& recipe) {
    std::optional<SpaceRecord> record = findSpaceRecord(project, recipe.dataset.id, recipe.keys().space);
    if (!record) {
        return std::nullopt;
    }
    return Space{.recipe = recipe,
                 .keys = record->keys,
                 .result = std::move(record->result),
                 .wordsName = wordsName(listWordTables(project), record->words),
                 .id = recipe.id()};
}

bool lacksNetwork(const SpaceResult& result) {
    return result.problem.empty() && !result.score("graph_mean_path");
}

} // namespace phrasescope
