#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace phrasescope {

/// The rows that an extraction kept, and why it left the others out.
struct RowSet {
    std::vector<int> rows;   ///< ids in the dataset, ascending
    std::vector<int> labels; ///< the label that each counts under, or kUnlabelled

    /// How many rows went, by cause. Rows without a label are not counted here, unless they were asked for.
    struct Dropped {
        std::int64_t mentionMissing = 0;
        std::int64_t spanTooShort = 0;
        std::int64_t repeated = 0;
        std::int64_t notSampled = 0;

        /// "91 rows dropped: a mention is not in the text", one for each cause.
        std::vector<std::string> explanations() const;
        std::int64_t total() const { return mentionMissing + spanTooShort + repeated + notSampled; }
    } dropped;

    /// The place of a dataset row in `rows`, or -1.
    int indexOf(int row) const;
    /// The number of distinct labels, kUnlabelled aside.
    int labelCount() const;
};

} // namespace phrasescope
