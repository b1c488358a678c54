#pragma once

#include "core/spaces/space.h"

namespace phrasescope {

class Pipeline;

struct Topic {
    std::string name; ///< a short phrase of its texts or the user's own, which no other topic of the level has
    std::int64_t rows = 0;
    std::optional<int> parent{}; ///< its topic in the next level; unset in the last level
    int position = 0;            ///< in its level of the stored TopicTree
};

/// A space's topics in nested levels. Level 0 is the finest and the default, and every row has a topic in each level.
struct Topics {
    struct Level {
        std::vector<Topic> topics;   ///< by descending number of rows
        std::vector<int> topicOfRow; ///< by row index
    };

    std::vector<Level> levels;
    std::vector<int> rows; ///< the id of each row index
    std::int64_t step = 0; ///< the TopicStep after which the topics are these; 0 if they are not stored

    /// The ids of the rows of each topic of a level, ascending.
    std::vector<std::vector<int>> rowsOfTopics(std::size_t level) const;
};

/// A space's topics, with the user's edits. If the project has none, they are found on the space's UMAP map, named and
/// stored. A row that has joined the space since gets the topic of its nearest rows. Throws Error if the space is not
/// usable.
std::shared_ptr<const Topics> topicsOf(Pipeline& pipeline, const Space& space, const Progress& progress = {});

/// The level with this number. Throws Error if there is none.
const Topics::Level& levelOf(const Topics& topics, const Space& space, int level);

} // namespace phrasescope
