#pragma once

#include "core/base/matrix.h"
#include "core/store/dataset_store.h"

namespace phrasescope {

struct ImportedVectors {
    std::vector<int> rows; ///< ids in the dataset, ascending
    Matrix vectors;        ///< one for each
};

/// Stores them whole or not at all. Throws Error if the dataset has others under that name for those texts.
void saveImportedVectors(Project& project, const DatasetInfo& dataset, const ImportedInfo& info,
                         const ImportedVectors& imported, const Progress& progress = {});
ImportedVectors loadImportedVectors(const Project& project, const std::string& key, const Progress& progress = {});

} // namespace phrasescope
