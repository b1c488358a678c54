#include "core/inspect/neighbours.h"

#include "core/analysis/projection/manifold.h"
#include "core/base/format.h"
#include "core/base/share.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"
#include "core/spaces/space_vectors.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace phrasescope {
namespace {

constexpr double kNone = std::numeric_limits<double>::quiet_NaN();

void addLabel(std::vector<int>& labels, int label) {
    if (label != kUnlabelled && std::ranges::count(labels, label) == 0) {
        labels.push_back(label);
    }
}

} // namespace

std::shared_ptr<const Nearest> nearestPoints(Pipeline& pipeline, const Space& space, Index count,
                                             const Progress& progress) {
    const auto search = [&] {
        return allNearest(pipeline.vectors(space.recipe, progress.part(0, 0.1))->points, count, progress.part(0.1, 1));
    };
    return pipeline.cache().get<Nearest>(formatted("{} {}", count, space.recipe.vectorsKey()), progress, search,
                                         [](const Nearest& nearest) { return nearest.bytes(); });
}

std::vector<Neighbour> neighboursOf(Pipeline& pipeline, const Space& space, const float* vector, int except,
                                    const Progress& progress, int count) {
    const auto vectors = pipeline.vectors(space.recipe, progress);
    const auto twins = pipeline.twins(space.recipe.dataset, progress);
    const auto texts = pipeline.texts(space.recipe, progress);
    const RowSet& rowSet = texts->rowSet;
    const std::vector<double> distances = distancesFrom(vectors->points, vector, progress);
    std::vector<std::pair<double, int>> heap;
    heap.reserve(rowSet.rows.size());
    for (std::size_t index = 0; index < rowSet.rows.size(); ++index) {
        heap.emplace_back(distances[vectors->points.pointOfRow[index]], rowSet.rows[index]);
    }
    std::ranges::make_heap(heap, std::greater());
    std::vector<int> seenGroups{except < 0 ? except : twins->first(except)};
    std::vector<Neighbour> found;
    for (; !heap.empty() && std::ssize(found) < count; heap.pop_back()) {
        std::ranges::pop_heap(heap, std::greater());
        if (const auto [distance, row] = heap.back(); std::ranges::count(seenGroups, twins->first(row)) == 0) {
            seenGroups.push_back(twins->first(row));
            Neighbour& neighbour = found.emplace_back(row, distance);
            for (const int duplicate : twins->of(row)) {
                if (const int index = rowSet.indexOf(duplicate); index >= 0) {
                    addLabel(neighbour.labels, rowSet.labels[index]);
                }
            }
        }
    }
    return found;
}

std::shared_ptr<const NeighbourTable> NeighbourTable::of(Pipeline& pipeline, const Space& space,
                                                         const Progress& progress) {
    const auto make = [&] {
        progress.begin("Finding the neighbours in " + plainName(space.recipe));
        // As many as UMAP takes, so that a map of the space finds them in the cache.
        const auto nearest = nearestPoints(pipeline, space, kUmapNeighbours, progress);
        return NeighbourTable(pipeline.vectors(space.recipe, progress.silent())->points, *nearest,
                              pipeline.texts(space.recipe, progress.silent())->rowSet,
                              pipeline.twins(space.recipe.dataset), space.recipe.dataset.rows);
    };
    const auto bytes = [](const NeighbourTable& table) {
        constexpr std::size_t kBytesPerLabelEntry = 80;
        return bytesIn(table.m_rowSet.rows, table.m_rowSet.labels, table.m_neighbours) +
               (table.m_labels.size() * kBytesPerLabelEntry);
    };
    return pipeline.cache().get<NeighbourTable>(
        formatted("{} {} {}", space.keys.projection, space.keys.rowSet, space.recipe.dataset.rows), progress, make,
        bytes);
}

NeighbourTable::NeighbourTable(const Points& points, const Nearest& nearest, RowSet rowSet,
                               std::shared_ptr<const Twins> twins, Index datasetRows)
    : m_rowSet(std::move(rowSet)), m_twins(std::move(twins)), m_datasetRows(datasetRows),
      m_neighbours(m_rowSet.rows.size()) {
    // Rows that are not duplicates can still share a point. Only the first kNeighbours + 1 groups at a point can be any
    // row's neighbours.
    std::vector<std::vector<int>> atPoint(points.size());
    for (std::size_t index = 0; index < m_rowSet.rows.size(); ++index) {
        const int first = m_twins->first(m_rowSet.rows[index]);
        addLabel(m_labels[first], m_rowSet.labels[index]);
        if (std::vector<int>& groups = atPoint[points.pointOfRow[index]];
            groups.size() <= kNeighbours && std::ranges::count(groups, first) == 0) {
            groups.push_back(first);
        }
    }
    for (std::size_t index = 0; index < m_rowSet.rows.size(); ++index) {
        const int point = points.pointOfRow[index];
        std::vector<int>& found = m_neighbours[index];
        // The row's own point, at distance 0, comes first, as i = -1.
        for (Index i = -1; i < nearest.points.cols() && found.size() < kNeighbours; ++i) {
            for (const int first : atPoint[i < 0 ? point : nearest.points(point, i)]) {
                if (found.size() < kNeighbours && first != m_twins->first(m_rowSet.rows[index]) &&
                    std::ranges::count(found, first) == 0) {
                    found.push_back(first);
                }
            }
        }
    }
}

std::map<int, int> NeighbourTable::votesFor(std::size_t index, std::size_t most) const {
    std::map<int, int> votes{{kUnlabelled, 0}};
    for (const int neighbour : m_neighbours[index]) {
        if (const std::vector<int>& labels = m_labels.at(neighbour);
            !labels.empty() && std::cmp_less(votes[kUnlabelled], most)) {
            ++votes[kUnlabelled];
            for (const int label : labels) {
                ++votes[label];
            }
        }
    }
    return votes;
}

RowValues NeighbourTable::agreement() const {
    RowValues values(m_datasetRows, kNone);
    for (std::size_t index = 0; index < m_rowSet.rows.size(); ++index) {
        if (std::map<int, int> votes = votesFor(index);
            m_rowSet.labels[index] != kUnlabelled && votes[kUnlabelled] > 0) {
            values[m_rowSet.rows[index]] = share(votes[m_rowSet.labels[index]], votes[kUnlabelled]);
        }
    }
    return values;
}

double NeighbourTable::accuracy() const {
    std::int64_t right = 0;
    std::int64_t judged = 0;
    for (std::size_t index = 0; index < m_rowSet.rows.size(); ++index) {
        if (std::map<int, int> votes = votesFor(index, 1); m_rowSet.labels[index] != kUnlabelled) {
            right += votes[m_rowSet.labels[index]];
            judged += votes[kUnlabelled];
        }
    }
    return judged > 0 ? share(right, judged) : kNone;
}

RowValues NeighbourTable::changeTo(const NeighbourTable& other) const {
    RowValues values(m_datasetRows, kNone);
    for (std::size_t index = 0; index < m_rowSet.rows.size(); ++index) {
        if (const int otherIndex = other.m_rowSet.indexOf(m_rowSet.rows[index]); otherIndex >= 0) {
            const auto lost = [&](int neighbour) {
                return std::ranges::count(other.m_neighbours[otherIndex], neighbour) == 0;
            };
            values[m_rowSet.rows[index]] =
                share(std::ranges::count_if(m_neighbours[index], lost), std::ssize(m_neighbours[index]));
        }
    }
    return values;
}

std::vector<NeighbourTable::Suspect> NeighbourTable::suspects() const {
    std::vector<Suspect> found;
    for (std::size_t index = 0; index < m_rowSet.rows.size(); ++index) {
        std::map<int, int> votes = votesFor(index);
        Suspect suspect{.row = m_rowSet.rows[index], .ownVotes = votes[m_rowSet.labels[index]]};
        const std::vector<int>& ownLabels = m_labels.at(m_twins->first(suspect.row));
        for (const auto& [label, count] : votes) {
            if (label != kUnlabelled && count > suspect.votes && std::ranges::count(ownLabels, label) == 0) {
                suspect.label = label;
                suspect.votes = count;
            }
        }
        if (m_rowSet.labels[index] != kUnlabelled && suspect.votes >= 7 && suspect.ownVotes <= 1) {
            found.push_back(suspect);
        }
    }
    std::ranges::stable_sort(found, {}, [](const Suspect& suspect) { return suspect.ownVotes - suspect.votes; });
    return found;
}

} // namespace phrasescope
