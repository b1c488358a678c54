#pragma once

#include "core/store/dataset_store.h"

// Deleting, measuring and compacting. The room that a deletion frees is used again, and given back by `compact`.
namespace phrasescope {

/// With its rows, spaces and imported vectors, and the word vectors that no other dataset needs.
void deleteDataset(Project& project, const DatasetInfo& dataset);

/// With the stages that no other space shares, and the imported vectors with `importedKey`, if one is given.
void deleteSpaceRecord(Project& project, const DatasetInfo& dataset, const std::string& key,
                       const std::string& importedKey = {});

struct SizePart {
    std::string name;
    std::int64_t bytes = 0;
};

/// What the file's bytes hold. The last part is the free room.
std::vector<SizePart> sizeBreakdown(const Project& project);
std::int64_t totalBytes(const std::vector<SizePart>& parts);

/// Rewrites the file without its free room. A failure or a cancel leaves it as it was.
void compact(Project& project, const Progress& progress = {});

} // namespace phrasescope
