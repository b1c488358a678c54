#pragma once

#include "core/review/label_model.h"

// Which labels are likely to be wrong, and which labels suit unlabelled rows.

namespace phrasescope {

/// How many labelled neighbours vote on a row's label.
constexpr int kVotingNeighbours = 20;

/// A label that the regression and the neighbours propose for a row.
struct Proposal {
    int index = 0; ///< the row index
    int label = 0; ///< the likeliest label that the row does not have
    /// For a labelled row, the doubt: the proposal's part of the evidence for it and for the row's own label. For an
    /// unlabelled row, the confidence: its part of the evidence for all labels.
    double strength = 0;
};

/// A proposal for every labelled row or, if `unlabelled` is set, for every other row. The strongest come first, and
/// duplicates with one label are side by side.
std::vector<Proposal> proposeLabels(const LabelledRows& rows, const LabelPredictions& predictions, bool unlabelled,
                                    const Progress& progress = {});

/// The share of labels that are wrong, at most. Of the rows for which each label is predicted, it takes the quarter
/// that the regression is surest of, and counts those that have another label. That also counts the regression's own
/// errors.
double shareOfWrongLabels(const LabelledRows& rows, const LabelPredictions& predictions);

/// The `count` labels that the regression finds likeliest for a row, besides its own and the proposed one.
std::vector<int> furtherLabels(const LabelledRows& rows, const LabelPredictions& predictions, const Proposal& proposal,
                               std::size_t count);

/// The labelled rows nearest to a row, which argue for or against a proposal. A group of duplicates counts once.
struct Witnesses {
    int voters = 0;              ///< kVotingNeighbours, unless there are fewer labelled rows
    int votesFor = 0;            ///< how many of those have the proposed label
    int votesAgainst = 0;        ///< how many have the row's own
    std::vector<int> proposed{}; ///< the indices of the nearest few rows that have the proposed label, nearest first
    std::vector<int> own{};      ///< the same for the row's own label
};
Witnesses witnessesOf(const LabelledRows& rows, const Proposal& proposal, const Progress& progress = {});

} // namespace phrasescope
