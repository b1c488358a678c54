#include "core/analysis/vectors/points.h"

#include "core/base/kernels.h"

#include <numeric>
#include <string_view>
#include <unordered_map>

namespace phrasescope {

Eigen::RowVectorXd Points::mean(const Progress& progress) const {
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(dimensions());
    for (Index i = 0; i < size(); ++i) {
        progress.check();
        addScaled(sum.data(), point(i), weights[i], dimensions());
    }
    return sum / static_cast<double>(std::max<Index>(rows(), 1));
}

double Points::distance(Index rowA, Index rowB) const {
    return std::sqrt(exactSquaredDistance(row(rowA), row(rowB), dimensions()));
}

double cosineOf(const float* a, const float* b, Index size) {
    const Eigen::VectorXd first = Eigen::Map<const Eigen::VectorXf>(a, size).cast<double>();
    const Eigen::VectorXd second = Eigen::Map<const Eigen::VectorXf>(b, size).cast<double>();
    const double lengths = std::sqrt(first.dot(first) * second.dot(second));
    return lengths > 0 ? first.dot(second) / lengths : 0;
}

Points makePoints(Matrix vectors, std::vector<int> vectorOfRow, const Progress& progress) {
    if (vectorOfRow.empty()) {
        vectorOfRow.resize(vectors.rows());
        std::iota(vectorOfRow.begin(), vectorOfRow.end(), 0);
    }
    std::unordered_map<std::string_view, int> ids(vectors.rows());
    std::vector<int> pointOfVector;
    for (Index i = 0; i < vectors.rows(); ++i) {
        progress.check();
        const auto next = static_cast<int>(ids.size());
        vectors.row(next) = vectors.row(i).array() + 0.0F; // -0 becomes 0, so that equal numbers are equal bytes
        const std::string_view bytes(reinterpret_cast<const char*>(vectors.row(next).data()),
                                     vectors.cols() * sizeof(float));
        pointOfVector.push_back(ids.try_emplace(bytes, next).first->second);
    }
    vectors.conservativeResize(std::ssize(ids), Eigen::NoChange);

    Points points{std::move(vectors), std::vector<double>(ids.size()), std::move(vectorOfRow)};
    for (int& point : points.pointOfRow) {
        point = pointOfVector[point];
        ++points.weights[point];
    }
    return points;
}

} // namespace phrasescope
