#pragma once

#include "core/exchange/records_left_out.h"
#include "core/exchange/sentence_vectors.h"
#include "core/store/imported_store.h"

// What the files of an import say about sentence vectors: those beside their texts, and those to be imported later.
namespace phrasescope {

/// What an import's files hold besides its rows.
struct ImportExtras {
    std::vector<std::filesystem::path> files{};
    std::string encoding{};
    std::vector<std::string> vectorColumns{}; ///< the columns that evidently hold vectors
    std::vector<Index> leftOut{};             ///< the records that have no text, counted from 0 through all files
};

/// Looks again at the files that `import` was read from. It finds nothing in a pipe, or in a file that is no table.
ImportExtras readImportExtras(const Import& import, const std::vector<std::filesystem::path>& files,
                              const Progress& progress = {});

/// Makes and scores a space of each of `extras.vectorColumns`, for the dataset that was imported from the same files.
/// `choices` gives the extraction and the options. If it names a column or a space, there is only that one, and a fault
/// throws Error. Otherwise each space is named after its column, and a faulty column is left out with a note.
std::vector<Space> importVectorColumns(Pipeline& pipeline, const DatasetInfo& dataset, const ImportExtras& extras,
                                       const SentenceVectorImport& choices = {}, const Progress& progress = {});

/// The choices for a first map, which also has the rows that lack a label.
SentenceVectorImport choicesForFirstMap(const DatasetInfo& dataset);

/// By ImportedInfo::key, the vectors that a batch's files have for the dataset's imported spaces, under the ids that
/// the rows will get. A column belongs to the space that is named after it, or else to the only one. Throws Error if it
/// is faulty.
std::map<std::string, ImportedVectors> readBatchVectors(const DatasetInfo& dataset, const Import& batch,
                                                        const ImportExtras& extras, const Progress& progress = {});

} // namespace phrasescope
