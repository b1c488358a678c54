#pragma once

#include "core/spaces/space.h"

namespace phrasescope {

class Pipeline;

/// Rows that are joined by a chain of near-duplicates.
struct DuplicateGroup {
    std::vector<int> rows;            ///< ids, ascending
    std::vector<double> similarities; ///< for each row, its highest cosine with another of the group
};

/// The groups of rows whose vectors have at least this cosine, the largest first. A row is compared with its 14 nearest
/// vectors. In relation data, near-duplicates must also have the same two mentions.
std::vector<DuplicateGroup> findNearDuplicates(Pipeline& pipeline, const Space& space, double similarity,
                                               const Progress& progress = {});

/// Whether the labelled rows of a group have several labels.
bool disagreesOnLabel(const DuplicateGroup& group, const Dataset& dataset);
/// The rows that stay when one of each group is kept: the first that is `preferred`, or else the first. Where the
/// labels differ, each label keeps a row, since only a person can tell which is right.
std::set<int> keptRowsOf(const DuplicateGroup& group, const Dataset& dataset,
                         const std::function<bool(int row)>& preferred);

/// What `splitValues` takes for the batches, if no column has this name.
constexpr std::string_view kBatchSplit = "batch";
/// The column that divides the rows into training and test sets, going by its name. If there is none, it is kBatchSplit
/// for a dataset with batches, and otherwise empty.
std::string guessSplitColumn(const Dataset& dataset, const DatasetInfo& info);
/// Each row's value in a column, or the name of its batch. Throws Error if there is no such column.
std::vector<std::string> splitValues(const Dataset& dataset, const DatasetInfo& info, const std::string& column);

} // namespace phrasescope
