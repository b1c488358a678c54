#include "core/study/pipeline.h"

#include "core/analysis/pair_sample.h"
#include "core/base/format.h"
#include "core/embed/embedder.h"
#include "core/embed/learned_vectors.h"
#include "core/store/imported_store.h"
#include "core/study/space_vectors.h"
#include "core/study/word_vectors.h"

namespace phrasescope {

namespace {

/// Only vectors are weighed; the other caches keep a fixed number.
std::size_t bytesOf(const auto&) {
    return 1;
}

std::size_t bytesOf(const SpaceVectors& vectors) {
    return vectors.points.vectors.size() * sizeof(float);
}

/// Those of the rows, in their order.
Matrix importedVectorsOf(const Project& project, const Recipe& recipe, const std::vector<int>& rows,
                         const Progress& progress) {
    auto [stored, vectors] = loadImportedVectors(project, recipe.importedKey(), progress);
    for (Index i = 0; i < std::ssize(rows); ++i) {
        const Index place = std::ranges::lower_bound(stored, rows[i]) - stored.begin();
        if (place == std::ssize(stored) || stored[place] != rows[i]) {
            throw Error(formatted(
                "{}/{}: no vector was imported for row {}; these options take other rows than the import's did",
                recipe.method.embedder, recipe.extraction.name(), rows[i]));
        }
        vectors.row(i) = vectors.row(place);
    }
    vectors.conservativeResize(std::ssize(rows), Eigen::NoChange);
    return std::move(vectors);
}

Points pointsOf(Matrix vectors, std::vector<int> vectorOfRow, const Options& options, const Progress& progress) {
    if (options.flag("unit-length")) {
        for (auto vector : vectors.rowwise()) {
            vector = vector.cast<double>().normalized().cast<float>();
        }
    }
    return makePoints(std::move(vectors), std::move(vectorOfRow), progress);
}

} // namespace

template <class T, class Compute>
std::shared_ptr<const T> Pipeline::cached(Cache& cache, const std::string& key, Compute compute) {
    std::unique_lock lock(m_mutex);
    if (const auto found = std::ranges::find(cache.entries, key, &Entry::key); found != cache.entries.end()) {
        cache.entries.splice(cache.entries.begin(), cache.entries, found);
        return std::any_cast<std::shared_ptr<const T>>(found->value);
    }
    lock.unlock();
    auto value = std::make_shared<const T>(compute());
    lock.lock();
    cache.entries.push_front({key, value, bytesOf(*value)});
    std::size_t count = 0;
    std::size_t total = 0;
    cache.entries.remove_if([&](const Entry& entry) {
        total += entry.bytes;
        return ++count > cache.keep && total > cache.budget;
    });
    return value;
}

std::shared_ptr<const Dataset> Pipeline::dataset(const DatasetInfo& info, const Progress& progress) {
    return cached<Dataset>(m_datasets, info.digest, [&] { return loadDataset(m_project, info, progress); });
}

std::shared_ptr<const TextSet> Pipeline::texts(const Recipe& recipe, const Progress& progress) {
    return cached<TextSet>(m_texts, recipe.keys().rowSet, [&] {
        return extractTexts(*dataset(recipe.dataset, progress), recipe.textOptions(), progress);
    });
}

std::shared_ptr<const WordTable> Pipeline::words(const Recipe& recipe, const Progress& progress) {
    const DatasetInfo& info = recipe.dataset;
    const std::string& tokenizer = recipe.method.options.text("tokenizer");
    const bool learned = info.words == kLearnedWords;
    const std::string key = learned ? formatted("{} {} {}", kLearnedWords, info.digest, tokenizer) : info.words;
    // A stored table grows when another dataset is looked up in it.
    return cached<WordTable>(m_words, key + info.digest, [&] {
        const auto tables = listWordTables(m_project);
        if (!learned || std::ranges::find(tables, key, &WordTableInfo::key) != tables.end()) {
            return loadWords(m_project, key);
        }
        WordTable table = learnWordVectors(dataset(info, progress)->rows, findTokenizer(tokenizer), progress);
        saveWordTable(m_project, {key, std::string(kLearnedWords), "", table.dimensions()}, table, info,
                      progress.silent());
        return table;
    });
}

std::shared_ptr<const SpaceVectors> Pipeline::vectors(const Recipe& recipe, const Progress& progress) {
    return cached<SpaceVectors>(m_vectors, recipe.vectorsKey(), [&] {
        const auto set = texts(recipe, progress.part(0, 0.1));
        const Options& options = recipe.method.options;
        if (recipe.method.imported) {
            return SpaceVectors{pointsOf(importedVectorsOf(m_project, recipe, set->rowSet.rows, progress.part(0.1, 1)),
                                         {}, options, progress)};
        }
        const auto table = words(recipe, progress.silent());
        Embedding embedding = findEmbedder(recipe.method.embedder)
                                  .embed({set->texts, set->weights, table.get()}, options, progress.part(0.1, 1));
        return SpaceVectors{pointsOf(std::move(embedding.vectors), set->textOfRow, options, progress),
                            embedding.coverage};
    });
}

std::shared_ptr<const PairSample> Pipeline::pairs(const Recipe& recipe, const Progress& progress) {
    return cached<PairSample>(
        m_pairs, formatted("{} {} {}", recipe.vectorsKey(), recipe.keys().rowSet, recipe.seed()), [&] {
            return samplePairs(vectors(recipe, progress.part(0, 0.7))->points,
                               texts(recipe, progress.silent())->rowSet.labels, recipe.seed(), progress.part(0.7, 1));
        });
}

void Pipeline::keepVectors(std::size_t count) {
    const std::scoped_lock lock(m_mutex);
    m_vectors.keep = count;
}

} // namespace phrasescope
