#pragma once

#include "core/base/progress.h"
#include "core/corpus/dataset.h"
#include "core/store/project.h"

namespace phrasescope {

/// The word-vector key that means "learned from the dataset itself". Other keys are checksums of files.
constexpr std::string_view kLearnedWords = "learned";
/// The word-vector key of a space whose sentence vectors were computed elsewhere.
constexpr std::string_view kImportedWords = "imported";
/// The word-vector key of a space whose method reads no word vectors.
constexpr std::string_view kNoWords = "none";

/// Sentence vectors that were computed elsewhere, for one extraction of a dataset.
struct ImportedInfo {
    std::string name; ///< used instead of an embedder's name in a space's name
    std::string extraction;
    std::string wording; ///< the options that changed the texts, as Recipe::wording gives them
    std::string key{};   ///< a checksum of the vectors and their rows
};

/// What a user decided about a row that was put up for review. The numbers are stored.
enum class Verdict : std::uint8_t {
    None,
    Accepted, ///< it got the suggested label
    Kept,
    Relabelled,
    Excluded,
    Duplicate, ///< it was excluded as a near-duplicate of another
    Withdrawn  ///< it is again as it was imported, and up for review
};

/// One entry in a dataset's edit history.
struct EditInfo {
    std::int64_t revision = 0; ///< the revision that the edit creates; unique in the project
    std::int64_t parent = 0;   ///< the revision that it was applied to; 0 is the dataset as imported
    std::string title{};
    bool changesRows = false;        ///< whether it changes which rows a study uses
    bool addsLabel = false;          ///< whether it introduces a new label
    int furtherLabels = 0;           ///< the number of new labels after the first
    Verdict verdict = Verdict::None; ///< set if the edit is a decision of a review
};

/// Rows that were added to a dataset after its import. They are excluded at any revision that lacks the batch's edit.
struct BatchInfo {
    std::int64_t revision = 0; ///< of the edit that added the rows
    std::string name{};        ///< unique in the dataset
    std::int64_t firstRow = 0;
    std::int64_t rows = 0;
    std::int64_t labelledRows = 0;

    /// Whether this is a batch that has been undone, or whose rows have all been excluded.
    bool isLeftOutOf(const Dataset& dataset) const;
};

/// A project's record of a dataset, without its rows. The counts are those of the import and the batches, and no other
/// edit changes them.
struct DatasetInfo {
    std::int64_t id = 0;
    std::string name;
    std::string origin; ///< the names of the files it came from
    std::string digest; ///< a checksum of the rows of the import, without the batches
    std::int64_t rows = 0;
    std::int64_t labelledRows = 0;
    std::int64_t labels = 0; ///< the number of distinct labels
    std::int64_t rowsWithMentions = 0;
    std::int64_t labelRevision = 0;       ///< the EditInfo::revision of the last edit in effect; 0 if there is none
    std::string words{kLearnedWords};     ///< the key of the word vectors that a study uses
    std::vector<ImportedInfo> imported{}; ///< the sentence vectors that were imported for the dataset

    std::vector<EditInfo> edits{};    ///< every edit, including those that were undone
    std::vector<BatchInfo> batches{}; ///< oldest first, including those that were undone

    /// The import itself, as if it were a batch.
    BatchInfo firstImport() const;
    /// Identifies the texts and cells of all rows, with the batches. Other edits do not change it.
    std::string rowsKey() const;

    /// The edits that lead to `labelRevision`, oldest first.
    std::vector<EditInfo> history() const;
    /// The edit that a redo would apply, or null.
    const EditInfo* undone() const;
    /// The number of label ids in use: the imported labels and those that edits have added.
    std::int64_t labelIds() const;

    /// The distinct names of the dataset's imported sentence vectors.
    std::vector<std::string> importedNames() const;
};

/// The project's datasets, in order of import.
std::vector<DatasetInfo> listDatasets(const Project& project);

/// The dataset with this name or, if the name is empty, the only one. Otherwise throws Error, listing the choices.
DatasetInfo findDataset(const Project& project, std::string_view name);

/// Stores a new dataset in one transaction, and returns its record. Throws Error if the name is taken.
DatasetInfo saveDataset(Project& project, const std::string& name, const std::string& origin, const Dataset& dataset,
                        const Progress& progress = {});
/// Inside a write transaction: stores rows of the dataset with this id, numbered from `firstRow`.
void insertRows(Project& project, std::int64_t dataset, std::int64_t firstRow, const std::vector<Row>& rows,
                const Progress& progress);
/// Loads a dataset's rows, with the edits up to `info.labelRevision` applied. Throws Error if the dataset has been
/// deleted or is damaged.
Dataset loadDataset(const Project& project, const DatasetInfo& info, const Progress& progress = {});
/// Records the key of the word vectors that the dataset's studies use by default.
void setDatasetWords(Project& project, const DatasetInfo& dataset, std::string_view words);

/// Inside a transaction: throws Error if the dataset has been deleted, whether or not another now has its id.
void requireDataset(const Project& project, const DatasetInfo& dataset);

/// Inside a transaction: throws Error if the dataset is at another revision.
void requireRevision(const Project& project, const DatasetInfo& dataset, std::int64_t revision);

} // namespace phrasescope
