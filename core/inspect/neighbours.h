#pragma once

#include "core/analysis/vectors/nearest.h"
#include "core/corpus/twins.h"
#include "core/spaces/space.h"
#include <unordered_map>

// Nearest neighbours in the full space, by Euclidean distance. A group of duplicate rows counts as one neighbour, which
// may have several labels, and a row's own duplicates are not its neighbours.

namespace phrasescope {

class Pipeline;

/// The number of neighbours that are listed for a row, and that vote on its label.
constexpr int kNeighbours = 10;

/// For each distinct vector of a space, the `count` nearest other vectors. The result is cached in memory.
std::shared_ptr<const Nearest> nearestPoints(Pipeline& pipeline, const Space& space, Index count,
                                             const Progress& progress = {});

/// One neighbour of a row: a group of duplicate rows.
struct Neighbour {
    int row = 0;               ///< the lowest row id of the group that is in the space
    double distance = 0;       ///< the Euclidean distance in the full space
    std::vector<int> labels{}; ///< the distinct label ids of the group's labelled rows in the space
};

/// The exact `count` nearest neighbours of `vector`, nearest first. `vector` must have the space's dimensions. The row
/// with the id `except` and its duplicates are skipped; pass -1 to skip none.
std::vector<Neighbour> neighboursOf(Pipeline& pipeline, const Space& space, const float* vector, int except,
                                    const Progress& progress = {}, int count = kNeighbours);

/// A number for each row of a dataset, indexed by row id. It is NaN for rows that have no value, such as those that a
/// space lacks.
using RowValues = std::vector<double>;

/// The kNeighbours nearest neighbours of every row of a space, and the measures that are computed from them.
class NeighbourTable {
public:
    /// The neighbour table of a space, from the pipeline's cache or newly computed.
    static std::shared_ptr<const NeighbourTable> of(Pipeline& pipeline, const Space& space,
                                                    const Progress& progress = {});

    /// Builds the table from each point's `nearest` points. `datasetRows` is the number of rows in the whole dataset.
    NeighbourTable(const Points& points, const Nearest& nearest, RowSet rowSet, std::shared_ptr<const Twins> twins,
                   Index datasetRows);

    /// For each labelled row, the share of its labelled neighbours that have its label; NaN if it has no labelled
    /// neighbour.
    RowValues agreement() const;
    /// The share of labelled rows whose nearest labelled neighbour has their label; NaN if there is none.
    double accuracy() const;
    /// For each row in both spaces, the share of its neighbours in this table that are not its neighbours in `other`.
    RowValues changeTo(const NeighbourTable& other) const;

    /// A row that may be mislabelled.
    struct Suspect {
        int row = 0;      ///< the row id in the dataset
        int label = 0;    ///< the id of the label that the row's neighbours suggest
        int votes = 0;    ///< the number of neighbours with the suggested label
        int ownVotes = 0; ///< the number of neighbours with the row's own label
    };
    /// For programs written against 0.1; `proposeLabels` ranks every row, and better.
    /// The rows that may be mislabelled, likeliest first. At least seven neighbours of such a row share a label that
    /// neither it nor its duplicates have, and at most one neighbour has its label.
    std::vector<Suspect> suspects() const;

private:
    /// Counts the labels of the nearest `most` labelled neighbours of the row with this index. The entry for
    /// kUnlabelled is the number of neighbours counted.
    std::map<int, int> votesFor(std::size_t index, std::size_t most = kNeighbours) const;

    RowSet m_rowSet;
    std::shared_ptr<const Twins> m_twins;
    Index m_datasetRows;
    std::vector<std::vector<int>> m_neighbours;         ///< for each row index, the Twins::first of each neighbour
    std::unordered_map<int, std::vector<int>> m_labels; ///< the labels of each group of duplicates, by its Twins::first
};

} // namespace phrasescope
