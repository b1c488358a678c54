#include "core/analysis/projection/placement.h"

namespace phrasescope {

Eigen::RowVector2f placeAmong(const Matrix& places, const Eigen::VectorXf& distances) {
    // Weiszfeld's iteration. It stops early, since the median itself is often one of the places, and would hide it.
    constexpr int kSteps = 8;
    const DoubleMatrix known = places.cast<double>();
    const Eigen::ArrayXd lengths = distances.cast<double>().array() + 1e-30;
    const Eigen::ArrayXd weights = (lengths.minCoeff() / lengths).pow(4);
    Eigen::ArrayXd pulls = weights;
    Eigen::RowVector2d place;
    for (int step = 0; step < kSteps; ++step) {
        place = pulls.matrix().transpose() * known / pulls.sum();
        pulls = weights / ((known.rowwise() - place).rowwise().norm().array() + 1e-9);
    }
    return place.cast<float>();
}

} // namespace phrasescope
