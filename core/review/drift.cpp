#include "core/review/drift.h"

#include "core/analysis/clustering/kmeans.h"
#include "core/analysis/graph/disjoint_sets.h"
#include "core/base/format.h"
#include "core/base/random.h"
#include "core/base/share.h"
#include "core/base/text.h"
#include "core/inspect/row_descriptions.h"
#include "core/inspect/search.h"
#include "core/inspect/topic_names.h"
#include "core/inspect/topics.h"
#include "core/review/count_test.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"
#include "core/store/view_store.h"

#include <algorithm>
#include <numeric>

namespace phrasescope {
namespace {

/// The row indices of two sides.
struct Sides {
    std::vector<int> sideOfRow; ///< by row index: 0 before, 1 after, and -1 for neither
    std::vector<int> indices{}; ///< those of both sides, with the earlier side first
    std::size_t before = 0;

    std::span<const int> earlier() const { return std::span(indices).first(before); }
    std::span<const int> later() const { return std::span(indices).subspan(before); }
};

Sides sidesOf(const RowSet& rowSet, const std::vector<int>& before, const std::vector<int>& after) {
    Sides sides{std::vector<int>(rowSet.rows.size(), -1)};
    for (const int side : {0, 1}) {
        for (const int row : side == 0 ? before : after) {
            if (const int index = rowSet.indexOf(row); index >= 0) {
                sides.sideOfRow[index] = side;
            }
        }
    }
    for (const int side : {0, 1}) {
        sides.before = sides.indices.size();
        for (int index = 0; index < std::ssize(sides.sideOfRow); ++index) {
            if (sides.sideOfRow[index] == side) {
                sides.indices.push_back(index);
            }
        }
    }
    return sides;
}

std::vector<int> valuesAt(const std::vector<int>& values, std::span<const int> indices) {
    std::vector<int> chosen;
    std::ranges::transform(indices, std::back_inserter(chosen), [&](int index) { return values[index]; });
    return chosen;
}

struct WholeTest {
    double pValue = 1;
    std::vector<int> subjectOfRow; ///< by row index: the number of a later row's new subject, or -1
    int subjects = 0;
};

/// The cells are k-means clusters of both sides together. Unlike the topics, they give a new subject a cell of its own.
WholeTest testWhole(const Points& points, const Sides& sides, std::uint64_t seed, const Progress& progress) {
    // A much larger earlier side is sampled, or it would take all the cells.
    Random random(seed);
    std::vector<int> indices = random.sample(std::vector(sides.earlier().begin(), sides.earlier().end()),
                                             std::max<std::size_t>(3000, 3 * sides.later().size()));
    const Index before = std::ssize(indices);
    indices.insert(indices.end(), sides.later().begin(), sides.later().end());
    const Points both = makePoints(points.vectors(valuesAt(points.pointOfRow, indices), Eigen::placeholders::all), {},
                                   progress.silent());
    const KMeansOptions options{.clusters = static_cast<int>(std::clamp<Index>(both.rows() / 25, 2, 300)),
                                .starts = 1,
                                .seed = seed,
                                .maxIterations = 20};
    const std::vector<int> cells = kMeans(both, options, progress.part(0, 0.7)).clusterOfRow;
    const CountTest test = testCounts(cells, before, seed, progress.part(0.7, 1));

    std::vector<std::array<std::int64_t, 2>> counts(test.ofCell.size());
    for (Index i = 0; i < both.rows(); ++i) {
        ++counts[cells[i]].at(i < before ? 0 : 1);
    }
    WholeTest whole{test.pValue, std::vector<int>(points.rows(), -1)};
    std::vector<int> fresh;
    for (int cell = 0; cell < std::ssize(counts); ++cell) {
        constexpr double kTimesCommoner = 10;
        const auto [earlier, later] = counts[cell];
        if (test.ofCell[cell] <= kDriftLevel && later > earlier &&
            share(later, both.rows() - before) >= kTimesCommoner * share(earlier, before)) {
            fresh.push_back(cell);
        }
    }
    // k-means may have cut a subject in two: a new cell joins another if no centre is nearer to its own.
    const Matrix centres = topicCentres(both, cells, std::ssize(counts));
    DisjointSets joined(counts.size());
    for (const int cell : fresh) {
        Eigen::VectorXf gaps = (centres.rowwise() - centres.row(cell)).rowwise().norm();
        gaps[cell] = INFINITY;
        int nearest = 0;
        gaps.minCoeff(&nearest);
        joined.unite(cell, std::ranges::binary_search(fresh, nearest) ? nearest : cell);
    }
    std::vector<int> subjectOfCell(counts.size(), -1);
    for (const int cell : fresh) {
        subjectOfCell[cell] = joined.root(cell) == cell ? whole.subjects++ : subjectOfCell[joined.root(cell)];
    }
    for (Index i = before; i < both.rows(); ++i) {
        whole.subjectOfRow[indices[i]] = subjectOfCell[cells[i]];
    }
    return whole;
}

/// A name for each new subject. The other rows are given as their topics, for the names to stand out from.
std::vector<std::string> nameSubjects(Pipeline& pipeline, const Space& space, const Topics::Level& level,
                                      const WholeTest& whole, const Progress& progress) {
    if (whole.subjects == 0) {
        return {};
    }
    std::vector<std::string> names(whole.subjects);
    std::ranges::transform(level.topics, std::back_inserter(names), &Topic::name);
    std::vector<int> groups;
    std::ranges::transform(whole.subjectOfRow, level.topicOfRow, std::back_inserter(groups),
                           [&](int subject, int topic) { return subject < 0 ? whole.subjects + topic : subject; });
    nameTopics(pipeline, space, groups, names, progress);
    names.resize(whole.subjects);
    return names;
}

std::vector<Drift::Change> topicChanges(const Topics& topics, const Sides& sides, std::uint64_t seed,
                                        const Progress& progress) {
    const Topics::Level& level = topics.levels[0];
    const CountTest test = testCounts(valuesAt(level.topicOfRow, sides.indices), sides.before, seed, progress);
    std::vector<std::array<std::vector<int>, 2>> rows(test.ofCell.size());
    for (const int index : sides.indices) {
        rows[level.topicOfRow[index]].at(sides.sideOfRow[index]).push_back(topics.rows[index]);
    }
    const auto growth = [&](const Drift::Change& change) {
        return share(change.after, std::ssize(sides.later())) - share(change.before, std::ssize(sides.earlier()));
    };
    std::vector<Drift::Change> changes;
    for (std::size_t topic = 0; topic < rows.size(); ++topic) {
        Drift::Change change{level.topics[topic].name, std::ssize(rows[topic][0]), std::ssize(rows[topic][1]),
                             test.ofCell[topic]};
        if (change.before + change.after > 0) {
            change.rows = std::move(rows[topic].at(growth(change) >= 0 ? 1 : 0));
            changes.push_back(std::move(change));
        }
    }
    std::ranges::stable_sort(changes, std::greater(), growth);
    return changes;
}

std::vector<Drift::Change> wordChanges(GroupWordCounts counts) {
    constexpr std::size_t kMostWords = 40;
    constexpr double kFewestRows = 3;
    std::vector<std::pair<double, Drift::Change>> scored;
    for (int word = 0; word < std::ssize(counts.vocabulary); ++word) {
        const double before = counts.ofGroup[0][word];
        const double after = counts.ofGroup[1][word];
        if (before + after >= kFewestRows && counts.vocabulary[word].size() > 1) {
            scored.emplace_back(
                likelihoodRatio(after, before + after, counts.sizes[1], counts.sizes[0] + counts.sizes[1]),
                Drift::Change{counts.vocabulary[word], std::llround(before), std::llround(after)});
        }
    }
    std::ranges::stable_sort(scored, std::greater(), [](const auto& entry) { return entry.first; });
    std::vector<Drift::Change> changes;
    for (auto& [statistic, change] : std::span(scored).first(std::min(scored.size(), kMostWords))) {
        // G is about chi-squared with one degree of freedom. Bonferroni's correction allows for the number of words.
        change.pValue = std::min(1.0, std::erfc(std::sqrt(statistic / 2)) * static_cast<double>(scored.size()));
        if (change.pValue < 1) {
            changes.push_back(std::move(change));
        }
    }
    return changes;
}

std::vector<Drift::Misfit> findMisfits(const Points& points, const Topics& topics, const Sides& sides,
                                       const WholeTest& whole, const std::vector<std::string>& subjects,
                                       std::uint64_t seed, const Progress& progress) {
    constexpr std::size_t kMostSampled = 2000;
    std::vector<int> earlier = valuesAt(points.pointOfRow, sides.earlier());
    std::ranges::sort(earlier);
    earlier.erase(std::ranges::unique(earlier).begin(), earlier.end());
    const Index count = std::min<Index>(3, std::ssize(earlier) - 1);
    if (count == 0) {
        return {};
    }
    // An earlier row is its own nearest, so it gets one neighbour more.
    Eigen::VectorXf usual =
        nearestAmong(points, Random(seed).sample(earlier, kMostSampled), earlier, count + 1, progress.part(0, 0.3))
            .distances.rightCols(count)
            .rowwise()
            .mean();
    std::ranges::sort(usual);
    const Nearest nearest =
        nearestAmong(points, valuesAt(points.pointOfRow, sides.later()), earlier, count, progress.part(0.3, 1));
    std::vector<Drift::Misfit> misfits;
    for (Index line = 0; const int index : sides.later()) {
        const float distance = nearest.distances.row(line++).mean();
        if (const int subject = whole.subjectOfRow[index]; subject >= 0 || distance > usual[usual.size() * 99 / 100]) {
            misfits.push_back({topics.rows[index], distance / usual[usual.size() / 2],
                               topics.levels[0].topics[topics.levels[0].topicOfRow[index]].name,
                               subject < 0 ? "" : subjects[subject]});
        }
    }
    std::ranges::stable_sort(misfits, {}, [](const Drift::Misfit& misfit) {
        return std::tuple(misfit.subject.empty(), std::string_view(misfit.subject), -misfit.distance);
    });
    return misfits;
}

/// The import and the batches that have not been undone.
std::vector<BatchInfo> batchesInEffect(const DatasetInfo& dataset, const Dataset& rows) {
    std::vector batches{dataset.firstImport()};
    std::ranges::copy_if(dataset.batches, std::back_inserter(batches),
                         [&](const BatchInfo& batch) { return !batch.isLeftOutOf(rows); });
    return batches;
}

} // namespace

Drift measureDrift(Pipeline& pipeline, const Space& space, const std::vector<int>& before,
                   const std::vector<int>& after, const Progress& progress) {
    constexpr std::int64_t kFewestRows = 5;
    requireUsable(space);
    const Sides sides = sidesOf(pipeline.texts(space.recipe, progress.silent())->rowSet, before, after);
    Drift drift{std::ssize(sides.earlier()), std::ssize(sides.later())};
    if (std::min(drift.before, drift.after) < kFewestRows) {
        throw Error(formatted("each side needs {} rows or more, and {} has {} of one and {} of the other{}",
                              kFewestRows, space.name(), withCommas(drift.before), withCommas(drift.after),
                              space.outdated ? "; the space is outdated" : ""));
    }
    const auto topics = topicsOf(pipeline, space, progress.part(0, 0.5));
    const auto vectors = pipeline.vectors(space.recipe, progress.silent());
    const std::uint64_t seed = space.recipe.seed();
    progress.begin("Comparing the two sets of rows");
    const WholeTest whole = testWhole(vectors->points, sides, seed, progress.part(0.5, 0.75));
    drift.pValue = whole.pValue;
    drift.topics = topicChanges(*topics, sides, seed, progress.part(0.75, 0.8));
    drift.words = wordChanges(countWords(pipeline, space, sides.sideOfRow, progress.silent()));
    drift.misfits = findMisfits(vectors->points, *topics, sides, whole,
                                nameSubjects(pipeline, space, topics->levels[0], whole, progress.silent()), seed,
                                progress.part(0.8, 1));
    return drift;
}

std::vector<std::string> namesOfRowSets(const DatasetInfo& dataset, const Dataset& rows, const NamedRows& selections) {
    std::vector<std::string> names;
    std::ranges::transform(batchesInEffect(dataset, rows), std::back_inserter(names), &BatchInfo::name);
    std::ranges::transform(selections, std::back_inserter(names), &NamedRows::value_type::first);
    return names;
}

std::vector<int> rowsMeant(Pipeline& pipeline, const DatasetInfo& dataset, const std::string& text,
                           const Progress& progress) {
    const NamedRows selections = loadNamedRows(pipeline.project(), dataset);
    const auto loaded = pipeline.dataset(dataset, progress);
    for (const BatchInfo& batch : batchesInEffect(dataset, *loaded)) {
        if (batch.name == text) {
            std::vector<int> rows(batch.rows);
            std::iota(rows.begin(), rows.end(), batch.firstRow);
            return rows;
        }
    }
    if (selections.contains(text)) {
        return selections.at(text);
    }
    if (text.find_first_not_of("0123456789,. ") == std::string::npos) {
        const std::set<int> rows = parseRows(text, dataset.rows);
        return {rows.begin(), rows.end()};
    }
    std::vector<int> rows = findRows(pipeline, dataset, parseSearch(text, *loaded), progress);
    if (rows.empty()) {
        throw Error(formatted("{} is no batch or named selection, and as a search it finds no row; '{}' has {}",
                              quotedBriefly(text), dataset.name,
                              joinSome(namesOfRowSets(dataset, *loaded, selections), 12)));
    }
    return rows;
}

} // namespace phrasescope
