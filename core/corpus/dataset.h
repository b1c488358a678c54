#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace phrasescope {

/// A text, its label and its two entity mentions.
struct Row {
    std::string text;
    std::string head;
    std::string tail;
    std::string label;
    /// The text as its file had it, if the reader tidied it. The `paper` profile starts from this.
    std::string sourceText{};

    bool operator==(const Row&) const = default;
};

/// The label id of a row that has none.
constexpr int kUnlabelled = -1;

/// The longest text of a row, in bytes.
constexpr std::size_t kMaxTextBytes = 100'000;

/// `None`, `NA`, `no_relation` and blank.
bool meansUnlabelled(std::string_view label);

/// The rows of one import. A row's place in `rows` is its id.
struct Dataset {
    explicit Dataset(std::vector<Row> allRows);

    std::vector<Row> rows;
    std::vector<std::string> labels; ///< in order of first appearance
    std::vector<int> labelOfRow;     ///< an index into `labels`, or kUnlabelled

    std::int64_t labelledRows() const;
    /// The label's name; "None" for kUnlabelled.
    const std::string& labelName(int label) const;
    /// A checksum of all the rows.
    std::string digest() const;
};

/// Each label's last path segment, or as many segments as tell it from the others.
std::vector<std::string> shortLabels(const std::vector<std::string>& labels);

} // namespace phrasescope
