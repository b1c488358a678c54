#pragma once

#include "core/spaces/space.h"

#include <Eigen/Core>

// How well each label can be told from the others in a space, and which labels are taken for each other.

namespace phrasescope {

class Pipeline;

struct LabelScore {
    int label = 0;
    std::int64_t rows = 0;
    double precision = 0; ///< 0 if the label is never predicted
    double recall = 0;
    double f1 = 0;
    double inBestCluster = 0; ///< the largest share of its rows that one of the space's k-means clusters has
};

/// The out-of-fold predictions of a space's labels, counted. A *position* is an index into `labels`.
struct LabelScores {
    std::vector<LabelScore> labels; ///< in an order in which confused labels are close
    /// By the positions of a label and of a prediction, the ids of the rows that have both. Empty cells are left out.
    std::map<std::pair<int, int>, std::vector<int>> cells;

    std::int64_t count(int label, int predicted) const;
    std::int64_t rows() const;
    double accuracy() const;
    double meanF1() const;
    /// The cells off the diagonal, those with the most rows first.
    std::vector<std::pair<int, int>> confusions() const;
};

/// The scores of a space's labels, as they were when it was scored. They are cached in memory. Throws Error as
/// predictLabels does, and if the space is not usable.
std::shared_ptr<const LabelScores> labelScoresOf(Pipeline& pipeline, const Space& space, const Progress& progress = {});

/// Orders items so that similar ones are close. It joins groups by average linkage, each time by their most similar
/// ends. `similarity` is symmetric.
std::vector<int> linkageOrder(const Eigen::MatrixXd& similarity);

} // namespace phrasescope
