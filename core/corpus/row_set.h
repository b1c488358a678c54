#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace phrasescope {

/// The rows that an extraction kept, and why it left the others out.
struct RowSet {
    std::vector<int> rows;   ///< ids in the dataset, ascending
    std::vector<int> labels; ///< the label id of each entry of `rows`, or kUnlabelled

    /// The number of rows dropped for each cause. Unlabelled rows are counted only if the study asked to include them.
    struct Dropped {
        std::int64_t mentionMissing = 0; ///< a mention is not in the text
        std::int64_t spanTooShort = 0;   ///< the span is too short for surroundings under the `paper` profile
        std::int64_t repeated = 0;       ///< an earlier row has the same extracted text
        std::int64_t notSampled = 0;     ///< the row is not in the random sample

        /// A line for each cause that dropped rows, such as "91 rows dropped: a mention is not in the text".
        std::vector<std::string> explanations() const;
        std::int64_t total() const { return mentionMissing + spanTooShort + repeated + notSampled; }
    } dropped;

    /// The index in `rows` of the dataset row with this id, or -1 if it was not kept.
    int indexOf(int row) const;
    /// The number of distinct labels, not counting kUnlabelled.
    int labelCount() const;
};

/// Parses a list of row ids such as `0,5,10..19`. Throws UsageError if it is malformed or an id is not below `count`.
std::set<int> parseRows(const std::string& list, std::int64_t count);

} // namespace phrasescope
