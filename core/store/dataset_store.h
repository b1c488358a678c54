#pragma once

#include "core/base/progress.h"
#include "core/corpus/dataset.h"
#include "core/store/project.h"

namespace phrasescope {

/// Stands in place of a table's checksum for word vectors that are learned from the dataset itself.
constexpr std::string_view kLearnedWords = "learned";

struct DatasetInfo {
    std::int64_t id = 0;
    std::string name;
    std::string origin; ///< the names of the files it came from
    std::string digest;
    std::int64_t rows = 0;
    std::int64_t labelledRows = 0;
    std::int64_t labels = 0;
    std::int64_t labelRevision = 0;
    std::string words{kLearnedWords}; ///< the key of the word vectors that a study uses
};

/// In order of import.
std::vector<DatasetInfo> listDatasets(const Project& project);

/// Stores all the rows or none.
DatasetInfo saveDataset(Project& project, const std::string& name, const std::string& origin, const Dataset& dataset,
                        const Progress& progress = {});

Dataset loadDataset(const Project& project, const DatasetInfo& info, const Progress& progress = {});

void setDatasetWords(Project& project, std::int64_t dataset, std::string_view words);

} // namespace phrasescope
