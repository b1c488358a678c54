#include "core/analysis/graph_layout.h"

#include "core/analysis/linear_algebra.h"
#include "core/base/random.h"

namespace phrasescope {
namespace {

/// Hops between all vertices. Parts that no path joins are held a little farther apart than the longest path.
DoubleMatrix hopsBetween(const Neighbourhood& neighbourhood) {
    constexpr double kUnreached = 1e9;
    const Index count = std::ssize(neighbourhood.vertices);
    DoubleMatrix hops = DoubleMatrix::Constant(count, count, kUnreached);
    hops.diagonal().setZero();
    for (const auto& [a, b] : neighbourhood.edges) {
        hops(a, b) = hops(b, a) = 1;
    }
    for (Index via = 0; via < count; ++via) {
        for (Index from = 0; from < count; ++from) {
            hops.row(from) = hops.row(from).array().min(hops.row(via).array() + hops(from, via));
        }
    }
    return hops.cwiseMin((hops.array() < kUnreached).select(hops, 0).maxCoeff() + 0.5);
}

} // namespace

std::vector<Position> layOut(const Neighbourhood& neighbourhood, int dimensions, const Progress& progress) {
    const Index count = std::ssize(neighbourhood.vertices);
    if (count < 2) {
        return std::vector<Position>(count);
    }
    const DoubleMatrix hops = hopsBetween(neighbourhood);

    // Classical scaling gives the start; a little noise parts the vertices that it puts on one spot.
    DoubleMatrix products = -0.5 * hops.cwiseAbs2();
    products.rowwise() -= Eigen::RowVectorXd(products.colwise().mean());
    products.colwise() -= Eigen::VectorXd(products.rowwise().mean());
    const Eigenpairs start = topEigenpairs(products, dimensions);
    std::vector<Eigen::Vector3d> places(count, Eigen::Vector3d::Zero());
    Random random(0);
    for (Index vertex = 0; vertex < count; ++vertex) {
        for (Index axis = 0; axis < start.values.size(); ++axis) {
            places[vertex][axis] =
                start.vectors(axis, vertex) * std::sqrt(std::max(0.0, start.values[axis])) + 0.1 * random.uniform();
        }
    }

    constexpr int kRounds = 150;
    for (int round = 0; round < kRounds; ++round) {
        progress.check();
        for (Index vertex = 0; vertex < count; ++vertex) {
            Eigen::Vector3d sum = Eigen::Vector3d::Zero();
            double weights = 0;
            for (Index other = 0; other < count; ++other) {
                const double wanted = hops(vertex, other);
                const double weight = other == vertex ? 0 : 1 / (wanted * wanted);
                sum += weight * (places[other] + wanted * (places[vertex] - places[other]).normalized());
                weights += weight;
            }
            places[vertex] = sum / weights;
        }
    }

    DoubleMatrix all(count, 3);
    for (Index vertex = 0; vertex < count; ++vertex) {
        all.row(vertex) = places[vertex];
    }
    all.rowwise() -= Eigen::RowVectorXd(all.colwise().mean());
    all = all * topEigenpairs(all.transpose() * all, 3).vectors.transpose();
    std::vector<Position> result;
    for (const auto& place : all.rowwise()) {
        result.push_back({place[1], place[0], dimensions == 3 ? place[2] : 0});
    }
    return result;
}

} // namespace phrasescope
