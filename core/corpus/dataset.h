#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace phrasescope {

/// The half-open range of byte offsets [begin, end) in a text.
struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool operator==(const Range&) const = default;
};

/// One example of a dataset: a text, its label and, optionally, its head and tail entity mentions.
struct Row {
    std::string text;
    std::string head;
    std::string tail;
    std::string label;
    /// The text exactly as in the file, if the CoType reader stripped quotes or whitespace from it; otherwise empty.
    /// The `paper` profile starts from this text.
    std::string sourceText{};
    /// The byte ranges in `text` that the file gives for the head mention. If empty, the mention is searched for.
    std::vector<Range> headAt{};
    /// The byte ranges in `text` that the file gives for the tail mention. If empty, the mention is searched for.
    std::vector<Range> tailAt{};
    /// The row's values in the extra columns, in the order of `Dataset::columns`. Trailing empty values are omitted.
    std::vector<std::string> cells{};

    bool hasMentions() const { return !head.empty() && !tail.empty(); }
    /// The row's value in an extra column; empty if it has none.
    std::string_view cell(std::size_t column) const {
        return column < cells.size() ? cells[column] : std::string_view();
    }

    bool operator==(const Row&) const = default;
};

/// The label id of a row that has no label.
constexpr int kUnlabelled = -1;

/// The maximum length of a row's text, in bytes.
constexpr std::size_t kMaxTextBytes = 100'000;

/// Whether a label stands for "no label": it is blank, `None`, `NA` or `no_relation`.
bool meansUnlabelled(std::string_view label);

/// A user's change to a dataset: relabelling rows, excluding them from studies, or restoring excluded rows.
struct Edit {
    enum class Kind : std::uint8_t { Relabel, Exclude, Restore };

    Kind kind = Kind::Relabel;
    std::vector<int> rows{}; ///< the ids of the rows to change
    std::string label{};     ///< the new label, for Kind::Relabel
};

/// The rows of one import and of the batches added to it, with their labels. A row's index in `rows` is its id.
struct Dataset {
    explicit Dataset(std::vector<Row> allRows, std::vector<std::string> otherColumns = {});

    std::vector<Row> rows;
    std::vector<std::string> columns; ///< the names of the rows' `cells`
    std::vector<std::string> labels;  ///< the label names by id, in order of first appearance
    std::vector<int> labelOfRow;      ///< each row's index into `labels`, or kUnlabelled

    /// Each row's label id as imported. Empty until a row is relabelled, so read it through `importedLabel`.
    std::vector<int> importedLabelOfRow{};
    /// Whether each row is excluded. Empty until a row is excluded or restored, so read it through `isExcluded`.
    std::vector<bool> excluded{};

    /// Applies an edit. A new label gets the next id, and a label keeps its id even when it has no rows left.
    void apply(const Edit& edit);
    /// Adds a batch of rows at the end. They are excluded until an edit restores them.
    void append(std::vector<Row> batch);
    /// The number of rows that came before any batch.
    std::size_t rowsOfImport() const { return rows.size() - m_addedRows; }
    bool isExcluded(std::size_t row) const { return !excluded.empty() && excluded[row]; }
    /// The label id that a row had when it was imported, before any edit.
    int importedLabel(std::size_t row) const {
        return (importedLabelOfRow.empty() ? labelOfRow : importedLabelOfRow)[row];
    }
    /// The ids of the rows with this label, ascending. "None" matches every unlabelled row.
    std::vector<int> rowsLabelled(std::string_view label) const;

    /// The number of rows that have a label, including excluded rows.
    std::int64_t labelledRows() const;
    /// The number of rows that have both a head and a tail mention.
    std::int64_t rowsWithMentions() const;
    /// Whether a study includes the row by default: it is not excluded, and it has a label unless the dataset, or its
    /// batch, came without labels.
    bool studied(std::size_t row) const {
        return !isExcluded(row) && (!m_importedWithLabels || labelOfRow[row] != kUnlabelled ||
                                    (row < m_inUnlabelledBatch.size() && m_inUnlabelledBatch[row]));
    }
    /// The label's name; "None" for kUnlabelled.
    const std::string& labelName(int label) const;
    /// A SHA-256 checksum of the column names and of every field of every row.
    std::string digest() const;

private:
    /// The id of a label, which is added if it is new.
    int idOfLabel(const std::string& label);

    bool m_importedWithLabels = false;
    std::size_t m_addedRows = 0;
    std::vector<bool> m_inUnlabelledBatch; ///< by row; empty if no batch has been added
};

/// Display names for labels. A label that is a path, such as "/people/person/nationality", is shortened to as few final
/// segments as distinguish it from the others. Other labels are unchanged.
std::vector<std::string> shortLabels(const std::vector<std::string>& labels);

} // namespace phrasescope
