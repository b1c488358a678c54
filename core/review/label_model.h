#pragma once

#include "core/analysis/vectors/points.h"

#include <span>

// What a space's vectors say about each row's label, without looking at that label. docs/review.md has the method.

namespace phrasescope {

/// The most labels that can be predicted.
constexpr int kMostPredictedLabels = 1000;
constexpr int kLabelFolds = 5;

/// The rows of a space, by row index.
struct LabelledRows {
    const Points* points = nullptr;
    std::vector<int> labels; ///< label ids, or kUnlabelled
    std::vector<int> twins;  ///< the same number for rows that are duplicates
    /// Whether duplicates may rightly have several labels, as a pair of mentions may have several relations.
    bool severalLabels = false;
};

/// The probabilities of a logistic regression. A labelled row gets them from the four folds that it is not in, and an
/// unlabelled row from all labelled rows.
struct LabelPredictions {
    std::vector<int> labels; ///< the label id of each class, ascending
    std::vector<int> folds;  ///< by row index; -1 for an unlabelled row
    Matrix probabilities;    ///< a row for each row index, and a column for each class
    double spread = 1;       ///< the root mean square distance of the labelled rows from their mean

    Index classOf(int label) const;
    /// The likeliest label of the row with this index.
    int predicted(Index index) const;
};

/// Duplicates share a fold. If there are none, the folds are those of `stratifiedFolds`. Throws Error if there are
/// fewer than two labels, or more than kMostPredictedLabels.
LabelPredictions predictLabels(const LabelledRows& rows, std::uint32_t seed, const Progress& progress = {});

} // namespace phrasescope
