#include "core/review/label_model.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/corpus/dataset.h"
#include "core/evaluate/classifier.h"
#include "core/evaluate/folds.h"

#include <algorithm>
#include <set>

namespace phrasescope {
namespace {

/// scikit-learn's C, for vectors whose spread is 1.
constexpr double kInversePenalty = 3;

std::vector<int> foldsOfRows(const LabelledRows& rows, std::uint32_t seed) {
    std::unordered_map<int, std::size_t> groupOfTwins;
    std::vector<int> labelOfGroup;
    for (std::size_t index = 0; index < rows.labels.size(); ++index) {
        if (rows.labels[index] != kUnlabelled &&
            groupOfTwins.try_emplace(rows.twins[index], labelOfGroup.size()).second) {
            labelOfGroup.push_back(rows.labels[index]);
        }
    }
    const std::vector<int> foldOfGroup = stratifiedFolds(labelOfGroup, kLabelFolds, seed);
    std::vector<int> folds;
    std::ranges::transform(rows.labels, rows.twins, std::back_inserter(folds), [&](int label, int twins) {
        return label == kUnlabelled ? -1 : foldOfGroup[groupOfTwins.at(twins)];
    });
    return folds;
}

/// Turns vectors into the regression's features: centred, of spread 1, and with a last column of ones.
struct Standardiser {
    const Points* points;
    Eigen::RowVectorXf mean{};
    double spread = 1;

    void fit(std::span<const int> indices) {
        Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(points->dimensions());
        for (const int index : indices) {
            sum += points->vectors.row(points->pointOfRow[index]).cast<double>();
        }
        mean = (sum / indices.size()).cast<float>();
        double squares = 0;
        for (const int index : indices) {
            squares += (points->vectors.row(points->pointOfRow[index]) - mean).squaredNorm();
        }
        spread = squares > 0 ? std::sqrt(squares / static_cast<double>(indices.size())) : 1;
    }

    Matrix featuresOf(std::span<const int> indices) const {
        const Index size = points->dimensions();
        Matrix features(indices.size(), size + 1);
        for (Index line = 0; line < features.rows(); ++line) {
            features.row(line).head(size) =
                (points->vectors.row(points->pointOfRow[indices[line]]) - mean) * static_cast<float>(1 / spread);
            features(line, size) = 1;
        }
        return features;
    }
};

} // namespace

Index LabelPredictions::classOf(int label) const {
    return std::ranges::lower_bound(labels, label) - labels.begin();
}

int LabelPredictions::predicted(Index index) const {
    Index best = 0;
    probabilities.row(index).maxCoeff(&best);
    return labels[best];
}

LabelPredictions predictLabels(const LabelledRows& rows, std::uint32_t seed, const Progress& progress) {
    std::set<int> used(rows.labels.begin(), rows.labels.end());
    used.erase(kUnlabelled);
    if (used.size() < 2) {
        throw Error("this needs rows of two labels or more; label a few rows of each kind first");
    }
    if (std::ssize(used) > kMostPredictedLabels) {
        throw Error(formatted("there are {}, and at most {} can be predicted", counted(std::ssize(used), "label"),
                              withCommas(kMostPredictedLabels)));
    }
    LabelPredictions predictions{
        {used.begin(), used.end()}, foldsOfRows(rows, seed), Matrix(rows.labels.size(), used.size())};

    // The last trial trains on all folds, for the unlabelled rows.
    Trials trials{.features = {},
                  .labels = {},
                  .classes = static_cast<int>(used.size()),
                  .trials = std::vector<Trial>(kLabelFolds + 1),
                  .settings = {kInversePenalty}};
    std::vector<int> labelled;
    std::vector<std::vector<int>> tested(trials.trials.size());
    for (int index = 0; index < std::ssize(rows.labels); ++index) {
        const int fold = predictions.folds[index];
        tested[fold < 0 ? kLabelFolds : fold].push_back(index);
        if (fold < 0) {
            continue;
        }
        for (int trial = 0; trial <= kLabelFolds; ++trial) {
            if (trial != fold) {
                trials.trials[trial].train.push_back(static_cast<int>(labelled.size()));
            }
        }
        labelled.push_back(index);
        trials.labels.push_back(static_cast<int>(predictions.classOf(rows.labels[index])));
    }
    if (tested.back().empty()) {
        trials.trials.pop_back();
    }
    Standardiser standardiser{rows.points};
    standardiser.fit(labelled);
    predictions.spread = standardiser.spread;
    trials.features = standardiser.featuresOf(labelled);
    const std::vector<Matrix> weights = logisticWeights(trials, progress);
    for (std::size_t trial = 0; trial < weights.size(); ++trial) {
        parallelFor(std::ssize(tested[trial]), 512, progress.silent(), [&](Index begin, Index end) {
            const auto indices = std::span<const int>(tested[trial]).subspan(begin, end - begin);
            const Matrix logits = standardiser.featuresOf(indices) * weights[trial].transpose();
            for (Index line = 0; line < logits.rows(); ++line) {
                auto probabilities = predictions.probabilities.row(indices[line]);
                probabilities = (logits.row(line).array() - logits.row(line).maxCoeff()).max(-30).exp();
                probabilities /= probabilities.sum();
            }
        });
    }
    return predictions;
}

} // namespace phrasescope
