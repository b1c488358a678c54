#include "core/embed/gem_coarse.h"

#include "core/analysis/linear_algebra.h"
#include "core/base/kernels.h"
#include "core/embed/gem_kernels.h"

#include <algorithm>

namespace phrasescope {
namespace {

/// The definition, step by step. For what the quick way leaves: more distinct words than dimensions, or a tied sign.
Eigen::RowVectorXd byDecomposition(const WordSequences& texts, std::span<const int> words, double power) {
    const Index size = texts.dimensions();
    DoubleMatrix matrix(std::ssize(words), size);
    for (Index i = 0; i < matrix.rows(); ++i) {
        matrix.row(i) = Eigen::Map<const Eigen::RowVectorXf>(texts.vector(words[i]), size).cast<double>();
    }
    const Eigenpairs pairs = topEigenpairs(matrix.transpose() * matrix, matrix.rows());
    Eigen::RowVectorXd coarse = Eigen::RowVectorXd::Zero(size);
    for (Index j = 0; j < pairs.values.size() && pairs.values[j] > kDependentShare * pairs.values[0]; ++j) {
        const double singularValue = std::sqrt(pairs.values[j]);
        const Eigen::VectorXd overWords = matrix * pairs.vectors.row(j).transpose() / singularValue;
        double sign = overWords.sum();
        for (Index i = 0; std::abs(sign) <= kSignTie && i < overWords.size(); ++i) {
            sign = overWords[i];
        }
        coarse += std::copysign(std::pow(singularValue, power), sign) * pairs.vectors.row(j);
    }
    return coarse;
}

} // namespace

Eigen::RowVectorXd coarseVector(const WordSequences& texts, Index text, double power) {
    const auto words = texts.words(text);
    std::vector<int> sorted(words.begin(), words.end());
    std::ranges::sort(sorted);
    std::vector<const float*> vectors;
    std::vector<double> counts;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        if (i == 0 || sorted[i] != sorted[i - 1]) {
            vectors.push_back(texts.vector(sorted[i]));
            counts.push_back(0);
        }
        ++counts.back();
    }
    const Index size = texts.dimensions();
    Eigen::RowVectorXd coarse = Eigen::RowVectorXd::Zero(size);
    if (words.empty()) {
        return coarse;
    }
    const std::vector<double> weights =
        std::ssize(vectors) > size ? std::vector<double>() : coarseWeights(vectors, counts, size, power);
    if (weights.empty()) {
        return byDecomposition(texts, words, power);
    }
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        addScaled(coarse.data(), vectors[i], weights[i], size);
    }
    return coarse;
}

} // namespace phrasescope
