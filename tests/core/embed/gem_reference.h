#pragma once

#include <Eigen/SVD>

#include <algorithm>
#include <numeric>
#include <vector>

// GEM as docs/methods.md defines it, with SVDs and Gram-Schmidt and none of the product's shortcuts.
namespace phrasescope {

inline Eigen::VectorXd referenceCoarse(const Eigen::MatrixXd& words) {
    const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::ComputeThinU | Eigen::ComputeThinV> svd(words);
    Eigen::VectorXd coarse = Eigen::VectorXd::Zero(words.rows());
    for (Eigen::Index j = 0;
         j < svd.singularValues().size() && svd.singularValues()[j] > 1e-6 * svd.singularValues()[0]; ++j) {
        const double sum = svd.matrixV().col(j).sum();
        coarse +=
            std::copysign(std::pow(svd.singularValues()[j], 3), std::abs(sum) > 1e-9 ? sum : svd.matrixV()(0, j)) *
            svd.matrixU().col(j);
    }
    return coarse;
}

/// `strong` has a column for each chosen direction, times its singular value.
inline double referenceWeight(const Eigen::MatrixXd& words, Eigen::Index i, Eigen::Index window,
                              const Eigen::MatrixXd& strong) {
    std::vector<Eigen::VectorXd> basis;
    const auto remainderOf = [&](Eigen::Index word) -> Eigen::VectorXd {
        Eigen::VectorXd rest = words.col(word);
        for (const Eigen::VectorXd& axis : basis) {
            rest -= rest.dot(axis) * axis;
        }
        return rest.norm() > 1e-6 * words.col(word).norm() ? rest : 0 * rest;
    };
    double context = 0;
    for (Eigen::Index j = std::max<Eigen::Index>(0, i - window); j < std::min(words.cols(), i + window + 1); ++j) {
        if (j != i) {
            ++context;
            basis.push_back(remainderOf(j).normalized());
        }
    }
    const Eigen::VectorXd rest = remainderOf(i);
    if (words.col(i).isZero(0)) {
        return 0;
    }
    return std::exp(rest.norm() / words.col(i).norm()) + rest.norm() / (context + 1) +
           std::exp(-(strong.transpose() * rest.normalized()).norm() / static_cast<double>(strong.cols()));
}

inline std::vector<std::vector<double>> referenceGem(const std::vector<std::vector<float>>& vectors,
                                                     const std::vector<std::vector<int>>& corpus, int window,
                                                     int directions, int removed) {
    const Eigen::Index size = std::ssize(vectors[0]);
    std::vector<Eigen::MatrixXd> texts; // a column for each word
    Eigen::MatrixXd coarse(size, std::ssize(corpus));
    for (const std::vector<int>& ids : corpus) {
        Eigen::MatrixXd& words = texts.emplace_back(size, std::ssize(ids));
        for (Eigen::Index i = 0; i < words.cols(); ++i) {
            std::ranges::copy(vectors[ids[i]], words.col(i).data());
        }
        coarse.col(std::ssize(texts) - 1) = referenceCoarse(words);
    }
    const Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::ComputeThinU | Eigen::ComputeThinV> svd(coarse);
    const Eigen::MatrixXd strong = svd.matrixU() * svd.singularValues().asDiagonal();
    std::vector<std::vector<double>> result;
    for (const Eigen::MatrixXd& words : texts) {
        std::vector<int> chosen(directions);
        std::iota(chosen.begin(), chosen.end(), 0);
        std::ranges::stable_sort(chosen, std::greater(),
                                 [&](int k) { return (words.transpose() * strong.col(k)).norm(); });
        chosen.resize(removed);
        Eigen::VectorXd sum = Eigen::VectorXd::Zero(size);
        for (Eigen::Index i = 0; i < words.cols(); ++i) {
            sum += referenceWeight(words, i, window, strong(Eigen::placeholders::all, chosen)) * words.col(i);
        }
        for (const int k : chosen) {
            sum -= sum.dot(svd.matrixU().col(k)) * svd.matrixU().col(k);
        }
        result.emplace_back(sum.begin(), sum.end());
    }
    return result;
}

} // namespace phrasescope
