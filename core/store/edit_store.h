#pragma once

#include "core/store/dataset_store.h"

#include <map>

// A dataset's edit history. Edits are never removed: each creates a new revision from its parent revision, and the
// dataset records which revision is current.

namespace phrasescope {

/// Stores an edit as a new revision, and makes that current. Throws Error if the stored dataset is no longer at the
/// revision in `dataset`.
void saveEdit(Project& project, const DatasetInfo& dataset, const EditInfo& info, const Edit& edit);
/// The same for an edit in several parts, which are undone together. All parts after the first are relabellings.
void saveEditInParts(Project& project, const DatasetInfo& dataset, const EditInfo& info,
                     const std::vector<Edit>& parts);

/// Inside a write transaction: does what saveEditInParts does, and returns the new revision.
std::int64_t insertEdit(Project& project, const DatasetInfo& dataset, const EditInfo& info,
                        const std::vector<Edit>& parts);

/// Makes an existing revision current, as undo and redo do. Throws Error if the stored dataset is no longer at the
/// revision in `dataset`.
void setRevision(Project& project, const DatasetInfo& dataset, std::int64_t revision);

/// All edits of the dataset with this id, oldest first, including undone ones. Call it inside a Transaction.
std::vector<EditInfo> listEdits(const Project& project, std::int64_t dataset);
/// Brings `dataset` from its imported state to the revision in `info`. Call it inside a Transaction. Throws Error if
/// the stored edits are damaged.
void applyEdits(const Project& project, const DatasetInfo& info, Dataset& dataset);
/// The same for a dataset that has only the rows of its import. `added` has the rows of all its batches.
void applyEditsAndBatches(const Project& project, const DatasetInfo& info, std::vector<Row> added, Dataset& dataset);

/// Calls `visit` for each row of each edit that leads to `info`'s revision, oldest first. Adding a row does not count.
/// `visit` must not use the project.
void forEditedRows(const Project& project, const DatasetInfo& info,
                   const std::function<void(const EditInfo&, int row)>& visit);

/// The verdict on each row that has been reviewed, other than as a duplicate, at `info`'s revision, by row id. A later
/// one replaces an earlier.
std::map<int, Verdict> loadVerdicts(const Project& project, const DatasetInfo& info);

} // namespace phrasescope
