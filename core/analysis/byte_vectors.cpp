#include "core/analysis/byte_vectors.h"

namespace phrasescope {

ByteVectors::ByteVectors(Index count, Index dimensions)
    : segments(chunkCount(dimensions, 320)), segmentDepth(4 * chunkCount(dimensions, 4 * segments)),
      values(count * depth()), offsets(segments * count), scales(count), errors(count), reaches(count) {}

void ByteVectors::set(Index index, const Eigen::RowVectorXd& vector) {
    Eigen::VectorXd padded = Eigen::VectorXd::Zero(depth());
    padded.head(vector.size()) = vector;
    const double longest = padded.reshaped(segmentDepth, segments).colwise().norm().maxCoeff();
    const double room = 180.9 - std::sqrt(static_cast<double>(segmentDepth)) / 2; // less what rounding can add
    scales[index] = static_cast<float>(std::max({longest / room, padded.cwiseAbs().maxCoeff() / kLargest, 1e-30}));
    const double scale = scales[index];
    const Eigen::VectorXd rounded = (padded / scale).array().rint();
    const double error = (padded - scale * rounded).norm();
    errors[index] = static_cast<float>(error);
    reaches[index] = static_cast<float>(padded.norm() + error);
    for (Index i = 0; i < depth(); ++i) {
        values[place(index, i)] = static_cast<std::int8_t>(rounded[i]);
    }
    for (Index segment = 0; segment < segments; ++segment) {
        offsets[segment * std::ssize(scales) + index] = static_cast<std::uint16_t>(
            std::lround(-kLargest * rounded.segment(segment * segmentDepth, segmentDepth).sum()));
    }
}

} // namespace phrasescope
