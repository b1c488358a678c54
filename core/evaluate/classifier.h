#pragma once

#include "core/base/matrix.h"

#include <vector>

namespace phrasescope {

/// One split of the examples for training and testing, as lists of example indices.
struct Trial {
    std::vector<int> train;
    /// The validation set for early stopping; if empty, adamClassifier holds out 5% of `train`.
    std::vector<int> watch;
    std::vector<int> test;
};

/// The examples and all the splits of one task, so that a classifier can share work between the splits.
struct Trials {
    Matrix features; ///< a row for each example; the last column is ones
    std::vector<int> labels;
    int classes = 0;
    std::vector<Trial> trials;
    /// Values of the regularisation parameter, ascending; every trial is run with each.
    std::vector<double> settings;
    std::uint64_t seed = 0;
};

/// Predicted classes, indexed by [setting][trial][test example].
using Predictions = std::vector<std::vector<std::vector<int>>>;

/// Fits a multinomial logistic regression for every trial and setting C, and predicts the test examples. It minimises
/// ½‖W‖² + C Σ cross-entropy, with no penalty on the bias. Two classes share one weight vector, as in scikit-learn.
Predictions logisticRegression(Trials trials, const Progress& progress = {});

/// Fits the same regression for every trial with the first setting, to features that are centred already. Returns each
/// trial's weights, with a row for each class. Each fit starts from zero and stops once a step would save 0.0025
/// in the summed loss, which is quicker than logisticRegression and nearly as exact.
std::vector<Matrix> logisticWeights(const Trials& trials, const Progress& progress = {});

/// Trains SentEval's softmax classifier with Adam for every trial and setting, and predicts the test examples. A
/// setting is the weight decay. With `hiddenUnits` above 0, the classifier has one sigmoid hidden layer.
Predictions adamClassifier(const Trials& trials, Index hiddenUnits, const Progress& progress = {});

/// Trains SentEval's relatedness regressor, a softmax over the scores 1 to 5, and returns its predicted score for each
/// of the trial's test examples.
std::vector<double> adamRegressor(const Matrix& features, const std::vector<double>& scores, const Trial& trial,
                                  std::uint64_t seed, const Progress& progress = {});

} // namespace phrasescope
