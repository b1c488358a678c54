#include "core/inspect/topics.h"

#include "core/analysis/projection/manifold.h"
#include "core/analysis/projection/placement.h"
#include "core/analysis/topics/topic_levels.h"
#include "core/analysis/vectors/nearest.h"
#include "core/base/format.h"
#include "core/inspect/map_layout.h"
#include "core/inspect/topic_names.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"
#include "core/spaces/space_vectors.h"
#include "core/store/topic_store.h"

#include <algorithm>

namespace phrasescope {
namespace {

TopicTree findTopicTree(Pipeline& pipeline, const Space& space, const Progress& progress) {
    const Projection places = layOutSpace(pipeline, space, {MapLayout::Kind::Umap}, progress.part(0, 0.6));
    progress.begin("Finding the topics of " + plainName(space.recipe));
    const auto vectors = pipeline.vectors(space.recipe, progress.silent());
    const Points& points = vectors->points;
    const Matrix map = positionsOfPoints(points, places);
    const std::vector<TopicLevel> levels = findTopics(
        points, *umapNeighbours(pipeline, space, kUmapNeighbours, progress.silent()), map, progress.part(0.6, 0.7));
    TopicTree tree{{}, std::vector<int>(space.recipe.dataset.rows, TopicTree::kNone)};
    for (const TopicLevel& level : levels) {
        std::vector<int> topicOfRow;
        std::ranges::transform(points.pointOfRow, std::back_inserter(topicOfRow),
                               [&](int point) { return level.topicOfPoint[point]; });
        std::vector<std::string> names(level.rows.size());
        nameTopics(pipeline, space, topicOfRow, names, progress.part(0.7, 1).nth(tree.levels.size(), levels.size()));
        std::vector<TopicTree::Node>& nodes = tree.levels.emplace_back();
        for (std::size_t topic = 0; topic < names.size(); ++topic) {
            nodes.push_back({names[topic], level.parents.empty() ? TopicTree::kNone : level.parents[topic]});
        }
    }
    const auto texts = pipeline.texts(space.recipe, progress.silent());
    for (Index index = 0; index < points.rows(); ++index) {
        tree.topicOfRow[texts->rowSet.rows[index]] = levels[0].topicOfPoint[points.pointOfRow[index]];
    }
    return tree;
}

/// Gives each row that has no topic that of its nearest rows, which vote with the weights that place it on the map.
void placeNewRows(const Points& points, std::vector<int>& topicOfRow, const Progress& progress) {
    std::vector<int> topicOfPoint(points.size(), TopicTree::kNone);
    for (Index row = 0; row < points.rows(); ++row) {
        int& topic = topicOfPoint[points.pointOfRow[row]];
        topic = std::max(topic, topicOfRow[row]);
    }
    std::vector<int> known;
    std::vector<int> fresh;
    for (int point = 0; point < points.size(); ++point) {
        (topicOfPoint[point] == TopicTree::kNone ? fresh : known).push_back(point);
    }
    const Nearest nearest = nearestAmong(points, fresh, known, kPlacingNeighbours, progress.silent());
    for (Index i = 0; i < std::ssize(fresh); ++i) {
        std::map<int, double> votes;
        for (Index k = 0; k < nearest.points.cols(); ++k) {
            votes[topicOfPoint[nearest.points(i, k)]] += std::pow(nearest.distances(i, k) + 1e-30, -4);
        }
        topicOfPoint[fresh[i]] =
            votes.empty() ? 0 : std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second)->first;
    }
    for (Index row = 0; row < points.rows(); ++row) {
        if (topicOfRow[row] == TopicTree::kNone) {
            topicOfRow[row] = topicOfPoint[points.pointOfRow[row]];
        }
    }
}

/// The level whose rows are at these positions among `nodes`. Its topics have no parents yet.
Topics::Level numberedLevel(const std::vector<TopicTree::Node>& nodes, const std::vector<int>& positionOfRow) {
    Topics::Level level;
    for (const TopicTree::Node& node : nodes) {
        level.topics.push_back({node.name, 0, std::nullopt, static_cast<int>(level.topics.size())});
    }
    for (const int position : positionOfRow) {
        ++level.topics[position].rows;
    }
    std::erase_if(level.topics, [](const Topic& topic) { return topic.rows == 0; });
    std::ranges::stable_sort(level.topics, std::greater(), &Topic::rows);
    std::vector<int> numbers(nodes.size());
    for (int number = 0; const Topic& topic : level.topics) {
        numbers[topic.position] = number++;
    }
    std::ranges::transform(positionOfRow, std::back_inserter(level.topicOfRow),
                           [&](int position) { return numbers[position]; });
    return level;
}

Topics topicsOfTree(Pipeline& pipeline, const Space& space, const TopicTree& tree, std::int64_t step,
                    const Progress& progress) {
    Topics topics{{}, loadSpace(pipeline.project(), space).rowSet.rows, step};
    std::vector<int> positions;
    std::ranges::transform(topics.rows, std::back_inserter(positions),
                           [&](int row) { return tree.topicOfRow.at(row); });
    if (std::ranges::count(positions, TopicTree::kNone) > 0) {
        placeNewRows(pipeline.vectors(space.recipe, progress.silent())->points, positions, progress);
    }
    for (const std::vector<TopicTree::Node>& nodes : tree.levels) {
        topics.levels.push_back(numberedLevel(nodes, positions));
        std::ranges::transform(positions, positions.begin(), [&](int position) { return nodes[position].parent; });
    }
    for (std::size_t level = 0; level + 1 < topics.levels.size(); ++level) {
        Topics::Level& finer = topics.levels[level];
        for (std::size_t index = 0; index < topics.rows.size(); ++index) {
            finer.topics[finer.topicOfRow[index]].parent = topics.levels[level + 1].topicOfRow[index];
        }
    }
    return topics;
}

} // namespace

std::vector<std::vector<int>> Topics::rowsOfTopics(std::size_t level) const {
    std::vector<std::vector<int>> groups(levels.at(level).topics.size());
    for (std::size_t index = 0; index < rows.size(); ++index) {
        groups[levels[level].topicOfRow[index]].push_back(rows[index]);
    }
    return groups;
}

std::shared_ptr<const Topics> topicsOf(Pipeline& pipeline, const Space& space, const Progress& progress) {
    requireUsable(space);
    Project& project = pipeline.project();
    const DatasetInfo& dataset = space.recipe.dataset;
    const std::string key = formatted("{} {} {} {}", dataset.id, dataset.rows, space.id, space.keys.projection);
    std::int64_t step = currentTopicStep(listTopicSteps(project, dataset), space.id);
    std::shared_ptr<const TopicTree> found;
    if (step == 0) {
        found = pipeline.cache().get<TopicTree>(
            key, progress, [&] { return findTopicTree(pipeline, space, progress); },
            [](const TopicTree& tree) { return bytesIn(tree.topicOfRow); });
        if (!project.readOnly()) {
            saveFoundTopics(project, dataset, space.id, *found);
            step = currentTopicStep(listTopicSteps(project, dataset), space.id);
        }
    }
    return pipeline.cache().get<Topics>(
        formatted("{} {}", key, step), progress,
        [&] {
            return topicsOfTree(pipeline, space, step == 0 ? *found : loadTopicTree(project, dataset, step), step,
                                progress);
        },
        [](const Topics& topics) { return bytesIn(topics.rows) * (topics.levels.size() + 1); });
}

const Topics::Level& levelOf(const Topics& topics, const Space& space, int level) {
    if (level < 0 || level >= std::ssize(topics.levels)) {
        throw Error(formatted("{} has no level {}: its last is {}", space.name(), level, topics.levels.size() - 1));
    }
    return topics.levels[level];
}

} // namespace phrasescope
