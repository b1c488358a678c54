#pragma once

#include "core/base/parallel.h"

#include <Eigen/Core>

namespace phrasescope {

/// One vector per row.
using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using DoubleMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

} // namespace phrasescope
