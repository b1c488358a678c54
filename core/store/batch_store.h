#pragma once

#include "core/store/imported_store.h"

#include <map>

// Batches: rows that are added to a dataset after its import. The rows are stored as excluded, and an edit restores
// them. So every earlier revision keeps its texts and keys, and Undo takes a batch out again.

namespace phrasescope {

/// The batches of a dataset whose other fields have been read, oldest first. Call it inside a Transaction. Throws Error
/// if they do not fit the dataset.
std::vector<BatchInfo> listBatches(const Project& project, const DatasetInfo& dataset);

/// Rows that are ready to be added to a dataset.
struct NewBatch {
    std::string name;
    std::string title;          ///< of the edit
    Dataset rows;               ///< with the dataset's columns, in its order
    std::int64_t newLabels = 0; ///< how many of its labels have no id in the dataset
    /// By ImportedInfo::key, the vectors of the rows, under the ids that they will have.
    std::map<std::string, ImportedVectors> vectors{};
    std::vector<Edit> relabellings{}; ///< of rows by their numbers in the batch, to labels that the dataset has
};

/// Adds a batch in one transaction. Throws Error if the dataset has been edited meanwhile.
void saveBatch(Project& project, const DatasetInfo& dataset, const NewBatch& batch, const Progress& progress = {});

} // namespace phrasescope
