#pragma once

#include "core/base/parallel.h"
#include "core/spaces/space.h"

// Vectors that an outside model computed for the texts of an extraction.
namespace phrasescope {

class Pipeline;

/// A file of vectors that an external model computed, and the texts that they belong to.
struct SentenceVectorImport {
    std::filesystem::path file;
    std::string name; ///< used instead of an embedder's name in the space's name
    Extraction extraction{};
    Options options{};       ///< common options; those that select texts must match the ones given to `extract`
    std::string column{};    ///< the column that holds the vectors, if the file has several
    std::string encoding{};  ///< the encoding of a text file; empty for UTF-8
    bool byPosition = false; ///< whether to ignore the file's own texts and numbers, and pair its vectors in order
};

/// Stores the vectors, scores their space and returns it. A record's text, id, `row` or `index` says which row its
/// vector belongs to. A file without them must have one vector for each text that `extract` gives, in that order, or
/// one for each row of the dataset. If they do not fit, this throws Error and stores nothing. Throws UsageError for an
/// invalid name.
Space importSentenceVectors(Pipeline& pipeline, DatasetInfo dataset, const SentenceVectorImport& import,
                            const Progress& progress = {});

/// Does the same with the vectors in the `files` that the dataset's rows were imported from, in place of `import.file`.
/// Any `row` or `index` in them is ignored, since it is not this dataset's.
Space importOwnVectors(Pipeline& pipeline, DatasetInfo dataset, const std::vector<std::filesystem::path>& files,
                       const SentenceVectorImport& import, const Progress& progress = {});

struct ImportedVectors;

/// Reads the vectors of a batch from the `files` that its rows came from, under the rows' numbers in the batch.
/// `leftOut` is as ImportExtras has it. Throws Error if they do not fit.
ImportedVectors readOwnVectors(const Dataset& batch, const std::vector<std::filesystem::path>& files,
                               const std::vector<Index>& leftOut, const SentenceVectorImport& import,
                               const Progress& progress = {});

} // namespace phrasescope
