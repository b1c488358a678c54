#include "core/spaces/vector_stage.h"

#include "core/base/format.h"
#include "core/base/memory_cache.h"
#include "core/spaces/encoder_stage.h"
#include "core/spaces/neural_vectors.h"
#include "core/spaces/text_stage.h"
#include "core/store/imported_store.h"

namespace phrasescope {

namespace {

/// The imported vector of each of these dataset rows. Throws Error if a row has none.
Matrix importedVectorsOf(const Project& project, const Recipe& recipe, const std::vector<int>& rows,
                         const Progress& progress) {
    auto [stored, vectors] = loadImportedVectorsOf(project, recipe.dataset.id, recipe.importedKey(), progress);
    for (Index i = 0; i < std::ssize(rows); ++i) {
        const Index index = std::ranges::lower_bound(stored, rows[i]) - stored.begin();
        if (index == std::ssize(stored) || stored[index] != rows[i]) {
            throw Error(formatted("{}/{}: no vector was imported for row {}; {}", recipe.method.embedder,
                                  recipe.extraction.name(), rows[i],
                                  rows[i] < recipe.dataset.firstImport().rows
                                      ? "these options take other rows than the import's did"
                                      : "import vectors for all rows under the same name, with --sentence-vectors"));
        }
        vectors.row(i) = vectors.row(index);
    }
    vectors.conservativeResize(std::ssize(rows), Eigen::NoChange);
    return std::move(vectors);
}

SpaceVectors computeVectors(const StageContext& context, const Recipe& recipe, const Progress& progress) {
    const bool neural = isNeural(recipe.method);
    const auto set = cachedTextSet(context, recipe, progress.part(0, neural ? 0 : 0.1));
    if (recipe.method.imported) {
        Matrix vectors = importedVectorsOf(*context.project, recipe, set->rowSet.rows, progress.part(0.1, 1));
        finishVectors(vectors, recipe.method.options);
        return {makePoints(std::move(vectors), {}, progress)};
    }
    if (neural) {
        Matrix vectors = neuralVectors(context, recipe, *set, progress);
        finishVectors(vectors, recipe.method.options);
        return {makePoints(std::move(vectors), set->textOfRow, progress)};
    }
    const Encoder encoder = makeEncoder(context, recipe, progress.silent());
    std::vector<int> vectorOfRow = set->textOfRow;
    Embedding embedding = encoder.embed(set->texts, set->weights, vectorOfRow, progress.part(0.1, 1));
    SpaceVectors vectors{makePoints(std::move(embedding.vectors), std::move(vectorOfRow), progress)};
    if (findEmbedder(recipe.method.embedder).reads != Embedder::Reads::Nothing) {
        vectors.coverage = embedding.coverage;
    }
    vectors.fit = encoder.fit;
    if (encoder.fit->empty()) {
        vectors.fit = std::make_shared<Fit>(std::move(embedding.fit));
    }
    return vectors;
}

std::size_t bytesOfVectors(const SpaceVectors& vectors) {
    const Points& points = vectors.points;
    std::size_t bytes = (points.vectors.size() * sizeof(float)) + bytesIn(points.weights, points.pointOfRow);
    if (vectors.fit) {
        bytes += bytesIn(vectors.fit->words);
        for (const auto& [name, array] : vectors.fit->arrays) {
            bytes += array.size() * sizeof(double);
        }
    }
    return bytes;
}

} // namespace

std::shared_ptr<const SpaceVectors> cachedSpaceVectors(const StageContext& context, const Recipe& recipe,
                                                       const Progress& progress) {
    return context.cache->get<SpaceVectors>(
        recipe.vectorsKey(), progress, [&] { return computeVectors(context, recipe, progress); }, bytesOfVectors);
}

std::shared_ptr<const PairSample> cachedPairs(const StageContext& context, const Recipe& recipe,
                                              const Progress& progress) {
    const auto sample = [&] {
        const auto vectors = cachedSpaceVectors(context, recipe, progress.part(0, 0.7));
        const auto texts = cachedTextSet(context, recipe, progress.silent());
        return samplePairs(vectors->points, texts->rowSet.labels, recipe.seed(), progress.part(0.7, 1));
    };
    return context.cache->get<PairSample>(
        formatted("{} {} {}", recipe.vectorsKey(), recipe.keys().rowSet, recipe.seed()), progress, sample,
        [](const PairSample& pairs) { return bytesIn(pairs.distances, pairs.sameLabel, pairs.unlabelled); });
}

} // namespace phrasescope
