#pragma once

#include "core/spaces/space.h"

// How two sets of a space's rows differ, such as a new batch and the rows before it.

namespace phrasescope {

class Pipeline;

/// A difference whose p-value is at most this is beyond chance.
constexpr double kDriftLevel = 0.01;

struct Drift {
    /// A topic or a word, and the rows of each side that have it.
    struct Change {
        std::string name;
        std::int64_t before = 0;
        std::int64_t after = 0;
        double pValue = 1;       ///< allows for the number of topics, or of words
        std::vector<int> rows{}; ///< for a topic, the ids of its rows on the side where it has the larger share
    };
    /// A later row that is far from all earlier ones, or has a subject that they lack.
    struct Misfit {
        int row = 0;
        double distance = 0;   ///< to its nearest earlier rows, over the median of that distance among the earlier rows
        std::string topic{};   ///< the topic that it was given for want of a better
        std::string subject{}; ///< the name of its new subject, if it has one
    };

    std::int64_t before = 0; ///< the rows of each side
    std::int64_t after = 0;
    double pValue = 1;             ///< of the difference as a whole
    std::vector<Change> topics{};  ///< all topics, from the one that grew most to the one that shrank most
    std::vector<Change> words{};   ///< the words that tell the sides apart, the clearest first
    std::vector<Misfit> misfits{}; ///< those of new subjects first, and then the farthest first
};

/// Compares two sets of row ids. A row in both counts as `after`, and rows that the space lacks are ignored. Throws
/// Error if a side has fewer than five rows.
Drift measureDrift(Pipeline& pipeline, const Space& space, const std::vector<int>& before,
                   const std::vector<int>& after, const Progress& progress = {});

/// The names of the sets of rows that a dataset has: its import, its batches in effect, and its named selections.
std::vector<std::string> namesOfRowSets(const DatasetInfo& dataset, const Dataset& rows,
                                        const std::map<std::string, std::vector<int>>& selections);

/// The ids of the rows that a user means by one of `namesOfRowSets`, a list such as `0..99`, or a search as parseSearch
/// reads it. Throws Error if that gives no row.
std::vector<int> rowsMeant(Pipeline& pipeline, const DatasetInfo& dataset, const std::string& text,
                           const Progress& progress = {});

} // namespace phrasescope
