#include "core/review/near_duplicates.h"

#include "core/analysis/graph/disjoint_sets.h"
#include "core/analysis/projection/manifold.h"
#include "core/analysis/vectors/nearest.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/inspect/map_layout.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"

#include <algorithm>
#include <ranges>

namespace phrasescope {

std::vector<DuplicateGroup> findNearDuplicates(Pipeline& pipeline, const Space& space, double similarity,
                                               const Progress& progress) {
    requireUsable(space);
    const auto dataset = pipeline.dataset(space.recipe.dataset, progress.silent());
    const auto texts = pipeline.texts(space.recipe, progress.silent());
    const auto vectors = pipeline.vectors(space.recipe, progress.part(0, 0.3));
    const auto nearest = umapNeighbours(pipeline, space, kUmapNeighbours, progress.part(0.3, 1));
    const Points& points = vectors->points;

    DisjointSets sets(points.rows());
    std::vector<double> highest(points.rows(), -1);
    const auto join = [&](int a, int b, double cosine) {
        sets.unite(a, b);
        highest[a] = std::max(highest[a], cosine);
        highest[b] = std::max(highest[b], cosine);
    };
    // At each point, the first row index with each pair of mentions.
    std::vector<std::map<std::pair<std::string_view, std::string_view>, int>> firstAt(points.size());
    for (int index = 0; index < points.rows(); ++index) {
        const Row& row = dataset->rows[texts->rowSet.rows[index]];
        const auto [first, fresh] =
            firstAt[points.pointOfRow[index]].try_emplace(std::minmax(row.head, row.tail), index);
        // Texts with no known word all have the zero vector, and need not be alike.
        const bool zero = points.vectors.row(points.pointOfRow[index]).isZero(0);
        if (!fresh && (!zero || row.text == dataset->rows[texts->rowSet.rows[first->second]].text)) {
            join(index, first->second, 1);
        }
    }
    for (Index point = 0; point < points.size(); ++point) {
        progress.check();
        for (const int other : nearest->points.row(point)) {
            const double cosine = cosineOf(points.point(point), points.point(other), points.dimensions());
            for (const auto& [mentions, index] : firstAt[point]) {
                if (cosine >= similarity && firstAt[other].contains(mentions)) {
                    join(index, firstAt[other].at(mentions), cosine);
                }
            }
        }
    }
    std::vector<DuplicateGroup> groups(points.rows());
    for (int index = 0; index < points.rows(); ++index) {
        DuplicateGroup& group = groups[sets.root(index)];
        group.rows.push_back(texts->rowSet.rows[index]);
        group.similarities.push_back(highest[index]);
    }
    std::erase_if(groups, [](const DuplicateGroup& group) { return group.rows.size() < 2; });
    std::ranges::stable_sort(groups, std::greater(), [](const DuplicateGroup& group) {
        return std::pair(group.rows.size(), std::ranges::min(group.similarities));
    });
    return groups;
}

bool disagreesOnLabel(const DuplicateGroup& group, const Dataset& dataset) {
    return keptRowsOf(group, dataset, [](int) { return false; }).size() > 1;
}

std::set<int> keptRowsOf(const DuplicateGroup& group, const Dataset& dataset,
                         const std::function<bool(int)>& preferred) {
    std::map<int, int> rowOfLabel;
    for (const int row : group.rows) {
        int& kept = rowOfLabel.try_emplace(dataset.labelOfRow[row], row).first->second;
        kept = preferred(row) && !preferred(kept) ? row : kept;
    }
    if (rowOfLabel.size() > 1) {
        rowOfLabel.erase(kUnlabelled);
    }
    std::set<int> rows;
    std::ranges::copy(std::views::values(rowOfLabel), std::inserter(rows, rows.end()));
    return rows;
}

std::string guessSplitColumn(const Dataset& dataset, const DatasetInfo& info) {
    for (const std::string_view name : {"split", "splits", "datasplit", "partition", "set", "subset", "fold", "file"}) {
        if (const auto found = std::ranges::find(dataset.columns, name, looseForm); found != dataset.columns.end()) {
            return *found;
        }
    }
    return std::string(info.batches.empty() ? "" : kBatchSplit);
}

std::vector<std::string> splitValues(const Dataset& dataset, const DatasetInfo& info, const std::string& column) {
    std::vector<std::string> values;
    if (const auto found = std::ranges::find(dataset.columns, column); found != dataset.columns.end()) {
        std::ranges::transform(dataset.rows, std::back_inserter(values),
                               [&](const Row& row) { return std::string(row.cell(found - dataset.columns.begin())); });
        return values;
    }
    if (column != kBatchSplit) {
        throw Error(formatted("'{}' has no column {}{}", info.name, quotedBriefly(column),
                              dataset.columns.empty() ? "" : "; it has " + joinSome(dataset.columns, 12)));
    }
    values.assign(info.firstImport().rows, info.firstImport().name);
    for (const BatchInfo& batch : info.batches) {
        values.insert(values.end(), batch.rows, batch.name);
    }
    return values;
}

} // namespace phrasescope
