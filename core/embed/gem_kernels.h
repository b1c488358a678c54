#pragma once

#include "core/base/parallel.h"

#include <span>
#include <vector>

// The inner loops of GEM. Both work on a text's Gram matrix, whose size is the text's length and not the vectors'.
namespace phrasescope {

/// A squared length, or an eigenvalue, of at most this share of the whole counts as zero.
constexpr double kDependentShare = 1e-12;
/// An eigenvector whose entries sum to no more than this takes its sign from its first entry.
constexpr double kSignTie = 1e-9;

/// The coarse vector of a text as a weighted sum of its distinct words, which occur `counts` times.
/// Empty if the sign rule meets a tie, which needs the eigenvectors themselves.
std::vector<double> coarseWeights(std::span<const float* const> words, std::span<const double> counts, Index dimensions,
                                  double power);

/// What is left of a word once its projection on the span of its context is taken away.
struct Remainder {
    double squaredLength = 0; ///< of the word itself
    double squaredRemainder = 0;
    double squaredAlong = 0; ///< the remainder's summed squared products with some directions
};

/// For each word, with the `window` words on each side as its context. `along` holds the words' products with the
/// directions, one direction after another.
std::vector<Remainder> contextRemainders(std::span<const float* const> words, Index dimensions, Index window,
                                         std::span<const double> along);

} // namespace phrasescope
