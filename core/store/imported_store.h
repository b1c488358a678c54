#pragma once

#include "core/base/matrix.h"
#include "core/store/dataset_store.h"

namespace phrasescope {

/// Vectors that another program computed for rows of a dataset.
struct ImportedVectors {
    std::vector<int> rows; ///< ids in the dataset, ascending
    Matrix vectors;        ///< one vector for each entry of `rows`
};

/// Stores imported vectors in one transaction; does nothing if the same ones are already stored. Throws Error if the
/// dataset has different vectors under the same name, extraction and wording.
void saveImportedVectors(Project& project, const DatasetInfo& dataset, const ImportedInfo& info,
                         const ImportedVectors& imported, const Progress& progress = {});
/// The imported vectors stored under `key`. Throws Error if they have been deleted or are damaged.
ImportedVectors loadImportedVectors(const Project& project, const std::string& key, const Progress& progress = {});
/// The same for the dataset with this id. Two datasets with the same key differ once a batch is added to either.
ImportedVectors loadImportedVectorsOf(const Project& project, std::int64_t dataset, const std::string& key,
                                      const Progress& progress = {});

/// Inside a write transaction: adds the vectors of rows that come after those stored under `key`. The key stays. Throws
/// Error if the dimensions differ.
void appendImportedVectors(Project& project, const DatasetInfo& dataset, const std::string& key,
                           const ImportedVectors& added);

} // namespace phrasescope
