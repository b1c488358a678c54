#include "core/scoring/scoring.h"

#include "core/base/format.h"
#include "core/base/share.h"
#include "core/base/text.h"
#include "core/scoring/carried_layouts.h"
#include "core/scoring/resampling.h"
#include "core/scoring/score_points.h"
#include "core/scoring/truncation.h"
#include "core/spaces/encoder.h"
#include "core/spaces/neural_vectors.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"
#include "core/store/space_lookup.h"

namespace phrasescope {
namespace {

/// Why these vectors cannot be scored, or an empty string if they can.
std::string problemWith(const SpaceVectors& vectors) {
    constexpr float kLargest = 1e15F; // its squares, summed, must fit a float
    const Points& points = vectors.points;
    if (vectors.coverage && vectors.coverage->knownTokens == 0) {
        return "the word vectors know none of the words; check their language and the tokenizer";
    }
    if (points.rows() == 1) {
        return "there is only one row";
    }
    if (points.size() == 1) {
        return "the space is constant: every row has the same vector";
    }
    if (!(points.vectors.array().abs() < kLargest).all()) {
        return "the vectors are too long to measure; scale the word vectors down";
    }
    return {};
}

void score(Pipeline& pipeline, const Recipe& recipe, const SpaceVectors& vectors, SpaceStages& stages,
           SpaceResult& result, const Progress& progress) {
    if (const auto& coverage = vectors.coverage) {
        result.scores["known_words"] = share(coverage->knownTokens, coverage->tokens);
        std::ranges::copy(coverageNotes(*coverage, "row"), std::back_inserter(result.notes));
    }
    if (lacksClusterCount(recipe, stages.rowSet)) {
        result.notes.push_back(
            formatted("there are no labels to count, so k is {}; --k chooses another", kClustersWithoutLabels));
    }
    const auto resamples = static_cast<int>(recipe.method.options.integer("resamples"));
    const double firstRunShare = share(1, resamples + 1);
    scorePoints(vectors.points, recipe.method.profile(), kMeansOptionsOf(recipe, clusterCountOf(recipe, stages.rowSet)),
                stages, result, progress.part(0, firstRunShare));
    if (resamples > 0) {
        result.scores.merge(intervalsOf(result.scores, scoreDeviations(pipeline, recipe, Repeat::Resamples, resamples,
                                                                       progress.part(firstRunShare, 1))));
    }
}

void noteEmptyTexts(const TextSet& set, std::vector<std::string>& notes) {
    if (const auto empty = std::ranges::find(set.texts, ""); empty != set.texts.end()) {
        notes.push_back(formatted("that part of the sentence is empty in {}",
                                  counted(std::llround(set.weights[empty - set.texts.begin()]), "row")));
    }
}

SpaceRecord recordOf(const Recipe& recipe) {
    return {recipe.keys(),
            recipe.method.embedder,
            recipe.extraction.name(),
            recipe.dataset.words,
            recipe.dataset.labelRevision,
            recipe.method.options,
            {}};
}

} // namespace

ScoredSpace scoreSpace(Pipeline& pipeline, const Recipe& recipe, const Progress& progress) {
    ScoredSpace scored{recordOf(recipe)};
    scored.stages = loadStages(pipeline.project(), scored.record.keys);
    SpaceStages& stages = scored.stages;
    const bool neural = isNeural(recipe.method);
    const double embeddingShare = neural ? 0.97 : 0.3;
    stages.rowSet = pipeline.texts(recipe, progress.part(0, neural ? 0 : 0.05))->rowSet;

    SpaceResult& result = scored.record.result;
    result.rows = std::ssize(stages.rowSet.rows);
    result.dropped = stages.rowSet.dropped;
    if (result.rows == 0) {
        const std::string causes = join(result.dropped.explanations(), "; ");
        result.problem =
            formatted("no row is left ({})", causes.empty() ? "all are excluded, or have no label" : causes);
        return scored;
    }
    const auto vectors = pipeline.vectors(recipe, progress.part(neural ? 0 : 0.05, embeddingShare));
    result.dimensions = vectors->points.dimensions();
    result.notes = result.dropped.explanations();
    if (recipe.extraction.isPart()) {
        noteEmptyTexts(*pipeline.texts(recipe, progress.silent()), result.notes);
    }
    if (neural) {
        std::ranges::copy(truncationNotes(pipeline, recipe, progress.silent()), std::back_inserter(result.notes));
    }
    result.problem = problemWith(*vectors);
    if (result.problem.empty()) {
        score(pipeline, recipe, *vectors, stages, result, progress.part(embeddingShare, 1));
        scored.fit = vectors->fit ? *vectors->fit : Fit();
    }
    return scored;
}

void storeSpace(Pipeline& pipeline, const Recipe& recipe, ScoredSpace& scored) {
    std::vector<std::string> replaced;
    if (!recipe.dataset.edits.empty()) {
        Recipe outdated = recipe;
        for (const std::int64_t revision : revisionsOfSpaces(pipeline.project(), recipe.dataset.id)) {
            if (revision == recipe.dataset.labelRevision) {
                continue;
            }
            outdated.dataset.labelRevision = revision;
            if (const auto other = findSpaceRecord(pipeline.project(), recipe.dataset.id, outdated.keys().space)) {
                replaced.push_back(other->keys.space);
                if (keepsLayouts(recipe.dataset) && scored.record.result.problem.empty()) {
                    carryLayouts(pipeline, recipe, scored.stages, scored.fit, *other);
                }
                scored.record.result.networkMemory =
                    std::max(scored.record.result.networkMemory, other->result.networkMemory);
            }
        }
    }
    saveSpace(pipeline.project(), recipe.dataset, scored.record, scored.stages, &scored.fit, replaced);
}

SpaceResult scoreRecipe(Pipeline& pipeline, const Recipe& recipe, const Progress& progress) {
    return scoreSpace(pipeline, recipe, progress).record.result;
}

bool computeSpace(Pipeline& pipeline, const Recipe& recipe, const Progress& progress) {
    ScoredSpace scored = scoreSpace(pipeline, recipe, progress);
    storeSpace(pipeline, recipe, scored);
    return scored.record.result.problem.empty();
}

void rescoreSpace(Pipeline& pipeline, const Space& space, std::int64_t revision, const Progress& progress) {
    Recipe recipe = space.recipe;
    recipe.dataset.labelRevision = revision;
    const auto texts = pipeline.texts(recipe, progress.silent());
    if (!space.usable() || recipe.vectorsKey() != space.recipe.vectorsKey() ||
        recipe.method.options.integer("resamples") > 0 ||
        clusterCountOf(recipe, texts->rowSet) != space.result.score("clusters")) {
        computeSpace(pipeline, recipe, progress);
        return;
    }
    ScoredSpace scored{recordOf(recipe), loadSpace(pipeline.project(), space)};
    scored.record.result = space.result;
    SpaceResult& result = scored.record.result;
    // The network scores, the accuracy and the intervals depend on the labels too, and take too long to compute here.
    std::erase_if(result.scores, [](const auto& score) {
        return score.first.starts_with("graph_") || score.first == "neighbour_accuracy" ||
               score.first.ends_with("_low") || score.first.ends_with("_high");
    });
    scored.stages.rowSet = texts->rowSet;
    std::shared_ptr<const SpaceVectors> vectors;
    const auto points = [&]() -> const Points& {
        if (!vectors) {
            vectors = pipeline.vectors(recipe, progress.silent());
        }
        return vectors->points;
    };
    scoreLabels({&scored.stages, points, recipe.method.profile(), recipe.seed(), progress.silent()}, result);
    progress.advance(1);
    storeSpace(pipeline, recipe, scored);
}

} // namespace phrasescope
