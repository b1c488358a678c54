#include "core/review/label_scores.h"

#include "core/base/share.h"
#include "core/review/space_labels.h"
#include "core/spaces/pipeline.h"

#include <algorithm>
#include <ranges>

namespace phrasescope {
namespace {

/// Puts `second` after `first`, with each turned so that the ends that meet are the most similar.
void joinByBestEnds(std::vector<int>& first, std::vector<int> second, const Eigen::MatrixXd& similarity) {
    const auto best = [&](int end) {
        return std::max(similarity(end, second.front()), similarity(end, second.back()));
    };
    if (best(first.front()) > best(first.back())) {
        std::ranges::reverse(first);
    }
    if (similarity(first.back(), second.back()) > similarity(first.back(), second.front())) {
        std::ranges::reverse(second);
    }
    first.insert(first.end(), second.begin(), second.end());
}

LabelScores countPredictions(const SpaceLabels& space, const Clustering& clustering) {
    const LabelPredictions& predictions = *space.predictions;
    const Index classes = std::ssize(predictions.labels);
    Eigen::MatrixXd counts = Eigen::MatrixXd::Zero(classes, classes);
    std::vector<std::map<int, std::int64_t>> inCluster(classes);
    std::map<std::pair<Index, Index>, std::vector<int>> cells;
    for (Index index = 0; index < std::ssize(space.ids); ++index) {
        if (space.rows.labels[index] != kUnlabelled) {
            const Index own = predictions.classOf(space.rows.labels[index]);
            const Index predicted = predictions.classOf(predictions.predicted(index));
            ++counts(own, predicted);
            ++inCluster[own][clustering.clusterOfRow.at(index)];
            cells[{own, predicted}].push_back(space.ids[index]);
        }
    }
    const Eigen::VectorXd sizes = counts.rowwise().sum();
    // Five rows are added, lest one error in a rare label outweigh a real confusion.
    const Eigen::MatrixXd shares = (sizes.array() + 5).inverse().matrix().asDiagonal() * counts;
    LabelScores scores;
    std::vector<int> positionOf(classes);
    for (const int own : linkageOrder(shares + shares.transpose())) {
        const double hits = counts(own, own);
        const double predicted = counts.col(own).sum();
        positionOf[own] = static_cast<int>(scores.labels.size());
        scores.labels.push_back(
            {predictions.labels[own], std::llround(sizes[own]), hits / std::max(predicted, 1.0), hits / sizes[own],
             2 * hits / (predicted + sizes[own]),
             share(std::ranges::max(std::views::values(inCluster[own])), std::llround(sizes[own]))});
    }
    for (auto& [cell, rows] : cells) {
        scores.cells[{positionOf[cell.first], positionOf[cell.second]}] = std::move(rows);
    }
    return scores;
}

} // namespace

std::int64_t LabelScores::count(int label, int predicted) const {
    const auto found = cells.find({label, predicted});
    return found == cells.end() ? 0 : std::ssize(found->second);
}

std::int64_t LabelScores::rows() const {
    std::int64_t total = 0;
    for (const LabelScore& score : labels) {
        total += score.rows;
    }
    return total;
}

double LabelScores::accuracy() const {
    std::int64_t hits = 0;
    for (int position = 0; position < std::ssize(labels); ++position) {
        hits += count(position, position);
    }
    return share(hits, rows());
}

double LabelScores::meanF1() const {
    double mean = 0;
    for (const LabelScore& score : labels) {
        mean += score.f1 / static_cast<double>(labels.size());
    }
    return mean;
}

std::vector<std::pair<int, int>> LabelScores::confusions() const {
    std::vector<std::pair<int, int>> pairs;
    std::ranges::copy_if(std::views::keys(cells), std::back_inserter(pairs),
                         [](const auto& cell) { return cell.first != cell.second; });
    std::ranges::stable_sort(pairs, std::greater(), [this](const auto& cell) {
        return std::pair(count(cell.first, cell.second), count(cell.second, cell.first));
    });
    return pairs;
}

std::shared_ptr<const LabelScores> labelScoresOf(Pipeline& pipeline, const Space& space, const Progress& progress) {
    const auto compute = [&] {
        const Clustering clustering = loadSpace(pipeline.project(), space).clustering;
        return countPredictions(predictSpaceLabels(pipeline, space.recipe, progress), clustering);
    };
    return pipeline.cache().get<LabelScores>(space.keys.space, progress, compute, [](const LabelScores& scores) {
        constexpr std::size_t kBytesPerCell = 80;
        return bytesIn(scores.labels) + (scores.rows() * sizeof(int)) + (scores.cells.size() * kBytesPerCell);
    });
}

std::vector<int> linkageOrder(const Eigen::MatrixXd& similarity) {
    const Index count = similarity.rows();
    std::vector<std::vector<int>> groups(count);
    for (int item = 0; item < count; ++item) {
        groups[item] = {item};
    }
    constexpr double kGone = -std::numeric_limits<double>::infinity();
    Eigen::MatrixXd between = similarity;
    between.diagonal().setConstant(kGone);
    Index first = 0;
    for (Index joined = 1; joined < count; ++joined) {
        Index second = 0;
        between.maxCoeff(&second, &first);
        if (groups[first].size() < groups[second].size()) { // the large groups of confused labels come first
            std::swap(first, second);
        }
        const double weight = share(std::ssize(groups[first]), std::ssize(groups[first]) + std::ssize(groups[second]));
        between.col(first) = weight * between.col(first) + (1 - weight) * between.col(second);
        between.row(first) = between.col(first).transpose().eval();
        between.row(second).setConstant(kGone);
        between.col(second).setConstant(kGone);
        joinByBestEnds(groups[first], std::move(groups[second]), similarity);
    }
    return count == 0 ? std::vector<int>() : groups[first];
}

} // namespace phrasescope
