#pragma once

#include "core/base/progress.h"
#include "core/corpus/dataset.h"

#include <array>

namespace phrasescope {

class WordTable;

/// What a user should know of a dataset before studying it. It covers the rows that a study takes unasked.
struct DatasetReport {
    enum Kind : std::uint8_t { Missing, Ambiguous, Nested, Duplicate, Conflicting };
    struct Finding {
        std::string_view name; ///< on the command line and in JSON
        std::string_view title;
        std::vector<int> rows{};
    };
    std::array<Finding, 5> findings{{{"missing", "a mention is not in the text"},
                                     {"ambiguous", "a mention occurs several times"},
                                     {"nested", "the mentions overlap"},
                                     {"duplicates", "the same as an earlier row"},
                                     {"conflicting", "same text and mentions, other label"}}};
    std::vector<std::int64_t> labelCounts; ///< by label id
    /// Of the texts, in words.
    std::int64_t shortest = 0;
    std::int64_t median = 0;
    std::int64_t longest = 0;
    std::vector<std::string> warnings;

    std::string describeLengths() const;
};

DatasetReport reportOn(const Dataset& dataset, const Progress& progress = {});

/// How much of a dataset's text some word vectors know, under the default tokeniser.
struct WordCoverage {
    std::int64_t tokens = 0;
    std::int64_t knownTokens = 0;
    std::vector<std::string> unknown; ///< the commonest few

    std::string describe() const;
};

WordCoverage coverageOf(const Dataset& dataset, const WordTable& table, const Progress& progress = {});

} // namespace phrasescope
