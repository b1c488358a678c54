#include "core/study/study.h"

#include "core/base/format.h"
#include "core/study/scoring.h"
#include "core/study/word_vectors.h"

#include <set>
#include <utility>

namespace phrasescope {

std::vector<Recipe> Study::recipes(const DatasetInfo& dataset) const {
    std::vector<Recipe> all;
    std::set<std::string> seen;
    for (const Extraction extraction : extractions) {
        for (const Method& method : methods) {
            Recipe recipe{dataset, method.resolved(shared), extraction};
            if (seen.insert(recipe.keys().space).second) {
                all.push_back(std::move(recipe));
            }
        }
    }
    return all;
}

Study sampleStudy() {
    return {parseMethods("mean,dct,gem"), allExtractions(Profile::Default)};
}

std::vector<Space> runStudy(Pipeline& pipeline, DatasetInfo dataset, const Study& study, const Progress& progress,
                            const std::function<void()>& stored) {
    // Reading a table of word vectors takes about as long as two spaces.
    const double reading = study.vectors.empty() ? 0 : 2 / static_cast<double>(study.recipes(dataset).size() + 2);
    std::string remembered = dataset.words;
    if (!study.vectors.empty()) {
        dataset.words = addWordVectors(pipeline, dataset, study.vectors, progress.part(0, reading));
    }
    const auto rememberWords = [&] {
        if (std::exchange(remembered, dataset.words) != dataset.words) {
            setDatasetWords(pipeline.project(), dataset.id, dataset.words);
        }
    };
    std::vector<Recipe> missing = study.recipes(dataset);
    std::set<std::string> asked;
    for (const Recipe& recipe : missing) {
        asked.insert(recipe.keys().space);
    }
    const auto lacksNetwork = [&](const SpaceResult& result) {
        return study.networks && result.problem.empty() && !result.score("graph_mean_path");
    };
    std::set<std::string> present;
    std::set<std::string> complete;
    for (const SpaceRecord& record : listSpaceRecords(pipeline.project(), dataset.id)) {
        present.insert(record.keys.space);
        if (record.words == dataset.words && record.result.problem.empty()) {
            rememberWords();
        }
        if (!lacksNetwork(record.result)) {
            complete.insert(record.keys.space);
        }
    }
    std::erase_if(missing, [&](const Recipe& recipe) { return complete.contains(recipe.keys().space); });

    if (!missing.empty() && dataset.words == kLearnedWords) {
        progress.begin("Learning word vectors from the text");
        pipeline.words(missing[0], progress.silent());
    }

    for (std::size_t i = 0; i < missing.size(); ++i) {
        const Recipe& recipe = missing[i];
        progress.begin(
            formatted("{}/{} ({} of {})", recipe.method.embedder, recipe.extraction.name(), i + 1, missing.size()));
        const Progress part = progress.part(reading, 1).nth(i, missing.size());
        const std::string key = recipe.keys().space;
        const double scored = study.networks ? 0.3 : 1;
        if (!present.contains(key) && computeSpace(pipeline, recipe, part.part(0, scored))) {
            rememberWords();
        }
        for (const Space& space : study.networks ? listSpaces(pipeline.project(), dataset) : std::vector<Space>()) {
            if (space.keys.space == key && lacksNetwork(space.result)) {
                scoreNetwork(pipeline, space, study.networkMemory, part.part(scored, 1));
            }
        }
        if (stored) {
            stored();
        }
    }
    std::vector<Space> spaces = listSpaces(pipeline.project(), dataset);
    std::erase_if(spaces, [&](const Space& space) { return !asked.contains(space.keys.space); });
    return spaces;
}

} // namespace phrasescope
