#pragma once

#include "core/spaces/space.h"

namespace phrasescope {

class Pipeline;

/// What keeps a row in its cluster or its topic. A vector's *margin* is its distance from the nearest other centre less
/// that from the row's own, over the larger of the two.
struct WordHolds {
    struct Word {
        std::string text;
        double hold = 0;       ///< how much the margin falls when the word is left out
        std::string movesTo{}; ///< the group whose centre is then the nearest, if it is not the one that is nearest now
    };

    std::string group; ///< the name of the row's cluster or topic
    std::string rival; ///< the nearest other one
    double margin = 0; ///< of the whole text; below 0 if the rival's centre is nearer
    std::vector<Word> words{};
};

constexpr std::size_t kMostHeldWords = 300;

/// Embeds a row's extracted text once without each of its words. The groups are the space's k-means clusters, or else
/// its topics. Throws Error if the space lacks the row or cannot embed new texts, if it has only one group, and if the
/// text has more than kMostHeldWords words.
WordHolds wordHoldsOf(Pipeline& pipeline, const Space& space, int row, bool ofTopics, const Progress& progress = {});

} // namespace phrasescope
