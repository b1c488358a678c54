#include "core/analysis/vectors/linear_algebra.h"
#include "core/evaluate/classifier.h"

#include <Eigen/Cholesky>

#include <algorithm>

// Cross-validation asks for hundreds of fits to nearly the same examples. One fit to all of them, the anchor, gives the
// others their start, and its Hessian makes their conjugate gradients converge in a few steps. Each step of all the
// fits together is two matrix products. The optimum is unique, so the anchor tells a fit nothing of its test examples.

namespace phrasescope {

namespace {

using Cells = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Line = Eigen::Array<float, 1, Eigen::Dynamic>;

/// The convergence threshold on the squared Newton decrement, which is twice the loss that a Newton step would save.
constexpr double kTolerance = 1e-5;
constexpr double kRoughTolerance = 5e-3;
constexpr int kMaxSteps = 2000;

/// The state of one logistic regression. Its matrices have a row for each class, or a single row for two classes.
struct LogisticFit {
    Line trainMask; ///< 1 for each example that it trains on, else 0
    DoubleMatrix weights;
    Cells logits{};
    Cells probabilities{};
    DoubleMatrix gradient{};
    DoubleMatrix direction{};
    double decrement = 0; ///< the gradient times its preconditioned self
    bool done = false;
};

void computeProbabilities(const Cells& logits, Cells& probabilities) {
    if (logits.rows() == 1) {
        probabilities = 1 / (1 + (-logits).min(30).max(-30).exp());
        return;
    }
    Line line = logits.row(0);
    for (const auto& row : logits.rowwise()) {
        line = line.max(row);
    }
    // Row by row, since Eigen does not vectorise an expression that broadcasts.
    probabilities.resize(logits.rows(), logits.cols());
    Line total = Line::Zero(logits.cols());
    for (Index row = 0; row < logits.rows(); ++row) {
        probabilities.row(row) = (logits.row(row) - line).max(-30.0F).exp();
        total += probabilities.row(row);
    }
    total = total.inverse();
    for (Index row = 0; row < logits.rows(); ++row) {
        probabilities.row(row) *= total;
    }
}

class Solver {
public:
    explicit Solver(const Trials& trials, bool fromZero = false)
        : m_x(trials.features), m_fromZero(fromZero), m_rows(trials.classes == 2 ? 1 : trials.classes),
          m_targets(Cells::Zero(m_rows, m_x.rows())) {
        for (Index i = 0; i < m_x.rows(); ++i) {
            if (m_rows == 1) {
                m_targets(0, i) = static_cast<float>(trials.labels[i]);
            } else {
                m_targets(trials.labels[i], i) = 1;
            }
        }
    }

    Index rows() const { return m_rows; }
    void setC(double c) { m_ridge = 1 / c; }

    /// Takes the Hessian at a fit, averaged over the classes, as the preconditioner.
    void updatePreconditioner(const LogisticFit& fit, const Progress& progress) {
        Line curvature = (fit.probabilities * (1 - fit.probabilities)).colwise().sum() * fit.trainMask;
        curvature /= static_cast<float>(std::max<Index>(1, m_rows - 1));
        // The whole Hessian costs d³, which pays only while the examples are not far fewer than the dimensions.
        if (m_x.cols() > std::clamp<Index>(2 * m_x.rows(), 1024, 8200)) {
            m_diagonal.setConstant(m_x.cols(), m_ridge);
            for (Index i = 0; i < m_x.rows(); ++i) {
                m_diagonal += (curvature[i] * m_x.row(i).array().square()).cast<double>();
            }
            return;
        }
        DoubleMatrix hessian =
            sumOfOuterProducts(m_x.rows(), m_x.cols(), progress, [&](Index begin, DoubleMatrix& block) {
                block = (curvature.segment(begin, block.rows()).sqrt().matrix().asDiagonal() *
                         m_x.middleRows(begin, block.rows()))
                            .cast<double>();
            });
        hessian.diagonal() = hessian.diagonal().array() * (1 + 1e-9) + m_ridge;
        m_hessian.compute(hessian);
        if (m_fromZero && 64 * m_rows > m_x.cols()) { // with many classes, one product is quicker than two solves
            m_inverse = m_hessian.solve(Eigen::MatrixXd::Identity(m_x.cols(), m_x.cols())).cast<float>();
        }
    }

    /// Sets the logits and probabilities from the weights.
    void start(std::vector<LogisticFit*> fits, const Progress& progress) const {
        const Matrix logits = timesExamples(fits, &LogisticFit::weights, progress);
        parallelFor(std::ssize(fits), 1, progress, [&](Index i, Index) {
            fits[i]->logits = logits.middleRows(i * m_rows, m_rows);
            computeProbabilities(fits[i]->logits, fits[i]->probabilities);
            fits[i]->decrement = 0;
            fits[i]->done = false;
        });
    }

    /// Takes up to `steps` steps, and returns whether all fits have converged.
    bool improve(std::vector<LogisticFit*> fits, int steps, const Progress& progress) const {
        start(fits, progress);
        for (int step = 0; step < steps && !fits.empty(); ++step) {
            chooseDirections(fits, progress);
            std::erase_if(fits, [](const LogisticFit* fit) { return fit->done; });
            const Matrix changes = timesExamples(fits, &LogisticFit::direction, progress);
            parallelFor(std::ssize(fits), 1, progress,
                        [&](Index i, Index) { lineSearch(*fits[i], changes.middleRows(i * m_rows, m_rows).array()); });
            std::erase_if(fits, [](const LogisticFit* fit) { return fit->done; });
        }
        return fits.empty();
    }

    void solve(const std::vector<LogisticFit*>& fits, const Progress& progress) const {
        if (!improve(fits, kMaxSteps, progress)) {
            progress.note("a logistic regression stopped short of convergence");
        }
    }

private:
    /// The gradient of the L2 penalty at `weights`. The bias is not penalised.
    DoubleMatrix penalised(DoubleMatrix weights) const {
        weights.rightCols(1).setZero();
        return m_ridge * weights;
    }

    Matrix timesExamples(const std::vector<LogisticFit*>& fits, DoubleMatrix LogisticFit::* part,
                         const Progress& progress) const {
        Matrix stacked(std::ssize(fits) * m_rows, m_x.cols());
        for (Index i = 0; i < std::ssize(fits); ++i) {
            stacked.middleRows(i * m_rows, m_rows) = (fits[i]->*part).cast<float>();
        }
        Matrix products(stacked.rows(), m_x.rows());
        if (fits.empty()) {
            return products;
        }
        parallelFor(m_x.rows(), 1024, progress, [&](Index begin, Index end) {
            products.middleCols(begin, end - begin).noalias() =
                stacked * m_x.middleRows(begin, end - begin).transpose();
        });
        return products;
    }

    /// The gradients of the summed cross-entropy, with the rows of one fit after another.
    DoubleMatrix lossGradients(const std::vector<LogisticFit*>& fits, const Progress& progress) const {
        constexpr Index kBlock = 1024;
        const Index stripe = chunkCount(m_x.rows(), 4);
        DoubleMatrix total = DoubleMatrix::Zero(std::ssize(fits) * m_rows, m_x.cols());
        std::vector<DoubleMatrix> sums(chunkCount(m_x.rows(), stripe), total);
        parallelFor(m_x.rows(), stripe, progress, [&](Index begin, Index end) {
            Matrix errors;
            for (Index at = begin; at < end; at += kBlock) {
                const Index size = std::min(kBlock, end - at);
                errors.resize(total.rows(), size);
                for (Index row = 0; row < total.rows(); ++row) {
                    const LogisticFit& fit = *fits[row / m_rows];
                    errors.row(row) =
                        ((fit.probabilities.row(row % m_rows) - m_targets.row(row % m_rows)) * fit.trainMask)
                            .segment(at, size);
                }
                sums[begin / stripe] += (errors * m_x.middleRows(at, size)).cast<double>();
            }
        });
        for (const DoubleMatrix& sum : sums) {
            total += sum;
        }
        return total;
    }

    DoubleMatrix preconditioned(DoubleMatrix steps, const Progress& progress) const {
        parallelFor(steps.rows(), 64, progress, [&](Index begin, Index end) {
            if (m_diagonal.size() > 0) {
                steps.middleRows(begin, end - begin).array().rowwise() /= m_diagonal;
            } else if (m_inverse.size() > 0) {
                steps.middleRows(begin, end - begin) =
                    (steps.middleRows(begin, end - begin).cast<float>() * m_inverse).cast<double>();
            } else {
                m_hessian.solveInPlace(steps.middleRows(begin, end - begin).transpose());
            }
        });
        return steps;
    }

    /// A class's curvature comes from the examples near it, which lie off the origin, so its weights and its bias move
    /// together. This preconditions each class about the mean of those examples, where the two are independent.
    DoubleMatrix stepsByClass(const std::vector<LogisticFit*>& fits, const DoubleMatrix& gradients,
                              const Progress& progress) const {
        const Index bias = m_x.cols() - 1;
        const LogisticFit& first = *fits[0];
        Matrix sums(m_rows, m_x.cols());
        parallelFor(m_rows, chunkCount(m_rows, 2), progress, [&](Index begin, Index end) {
            Matrix curvatures(end - begin, m_x.rows());
            for (Index row = begin; row < end; ++row) {
                curvatures.row(row - begin) =
                    first.probabilities.row(row) * (1 - first.probabilities.row(row)) * first.trainMask;
            }
            sums.middleRows(begin, end - begin).noalias() = curvatures * m_x;
        });
        const DoubleMatrix means = (sums.array().colwise() / (sums.col(bias).array() + 1e-20F)).cast<double>();
        DoubleMatrix steps = gradients;
        for (Index row = 0; row < steps.rows(); ++row) {
            steps.row(row) -= gradients(row, bias) * means.row(row % m_rows);
        }
        steps = preconditioned(std::move(steps), progress);
        for (Index row = 0; row < steps.rows(); ++row) {
            // The gradient is added to the curvature so that a class that is far off moves its bias by at most 1.
            const double slope = gradients(row, bias);
            steps(row, bias) = (slope / (sums(row % m_rows, bias) + std::abs(slope) + 1e-20)) -
                               steps.row(row).head(bias).dot(means.row(row % m_rows).head(bias));
        }
        return steps;
    }

    /// Chooses each fit's search direction by preconditioned conjugate gradients (Polak-Ribière), and marks converged
    /// fits.
    void chooseDirections(const std::vector<LogisticFit*>& fits, const Progress& progress) const {
        DoubleMatrix gradients = lossGradients(fits, progress);
        for (Index i = 0; i < std::ssize(fits); ++i) {
            gradients.middleRows(i * m_rows, m_rows) += penalised(fits[i]->weights);
        }
        const DoubleMatrix steps =
            m_fromZero && m_rows > 1 ? stepsByClass(fits, gradients, progress) : preconditioned(gradients, progress);
        for (Index i = 0; i < std::ssize(fits); ++i) {
            LogisticFit& fit = *fits[i];
            const auto gradient = gradients.middleRows(i * m_rows, m_rows);
            const auto step = steps.middleRows(i * m_rows, m_rows);
            const double decrement = gradient.cwiseProduct(step).sum();
            if (fit.decrement > 0) {
                fit.direction *= std::max(0.0, (decrement - fit.gradient.cwiseProduct(step).sum()) / fit.decrement);
                fit.direction -= step;
            }
            if (fit.decrement == 0 || gradient.cwiseProduct(fit.direction).sum() > -0.1 * decrement) {
                fit.direction = -step;
            }
            fit.gradient = gradient;
            fit.decrement = decrement;
            fit.done = !(decrement > (m_fromZero ? kRoughTolerance : kTolerance)); // also stops on NaN
        }
    }

    /// Newton's method along the direction, kept between a step that is too short and one that is too long.
    /// `change` is what a whole step adds to the logits.
    void lineSearch(LogisticFit& fit, const Eigen::Ref<const Cells>& change) const {
        const DoubleMatrix pull = penalised(fit.direction);
        const double ridgeSlope = pull.cwiseProduct(fit.weights).sum();
        const double ridgeCurvature = pull.cwiseProduct(fit.direction).sum();
        const double first = fit.gradient.cwiseProduct(fit.direction).sum();
        double slope = first;
        double length = 0;
        double tooShort = 0;
        double tooLong = std::numeric_limits<double>::infinity();
        Line mean(change.cols());
        for (int round = 0; std::abs(slope) > 0.1 * std::abs(first); ++round) {
            if (round == 30) { // the slope is all rounding
                fit.done = true;
                break;
            }
            if (slope < 0) {
                tooShort = length;
            } else {
                tooLong = length;
            }
            double curvature = ridgeCurvature;
            mean.setZero();
            for (Index row = 0; row < m_rows; ++row) {
                mean += fit.probabilities.row(row) * change.row(row);
                curvature += (fit.probabilities.row(row) * change.row(row).square() * fit.trainMask).sum();
            }
            curvature -= (mean.square() * fit.trainMask).sum();
            double next = std::min(length - slope / curvature, 10 * length + 10);
            if (std::isnan(next) || next <= tooShort || next >= tooLong) {
                next = std::isinf(tooLong) ? 2 * length + 1 : (tooShort + tooLong) / 2;
            }
            fit.logits += static_cast<float>(next - length) * change;
            length = next;
            computeProbabilities(fit.logits, fit.probabilities);
            slope = ridgeSlope + length * ridgeCurvature;
            for (Index row = 0; row < m_rows; ++row) {
                slope += ((fit.probabilities.row(row) - m_targets.row(row)) * change.row(row) * fit.trainMask).sum();
            }
        }
        fit.weights += length * fit.direction;
    }

    const Matrix& m_x;
    bool m_fromZero; ///< the fits have no anchor, and stop sooner
    Index m_rows;
    Cells m_targets;
    double m_ridge = 1;
    Eigen::LLT<Eigen::MatrixXd> m_hessian;
    Matrix m_inverse;                                   ///< of the Hessian, if it is worth having
    Eigen::Array<double, 1, Eigen::Dynamic> m_diagonal; ///< the Hessian's diagonal, when the whole is too costly
};

std::vector<int> classesOf(const LogisticFit& fit, const std::vector<int>& examples) {
    std::vector<int> classes;
    std::ranges::transform(examples, std::back_inserter(classes), [&](int example) {
        int best = 0;
        const float maxLogit = fit.logits.col(example).maxCoeff(&best);
        return fit.logits.rows() == 1 ? static_cast<int>(maxLogit > 0) : best;
    });
    return classes;
}

Line maskOf(const std::vector<int>& examples, Index count) {
    Line mask = Line::Zero(count);
    mask(examples).setOnes();
    return mask;
}

} // namespace

Predictions logisticRegression(Trials trials, const Progress& progress) {
    keepBlasSerial();
    // The bias is free, so centring changes no prediction; it keeps a large mean from swamping float sums.
    Matrix& x = trials.features;
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(x.cols());
    for (const auto& example : x.rowwise()) {
        sum += example.cast<double>();
    }
    sum.tail(1).setZero();
    x.rowwise() -= (sum / x.rows()).cast<float>().eval();

    Solver solver(trials);
    LogisticFit anchor{Line::Zero(x.rows()), DoubleMatrix::Zero(solver.rows(), x.cols())};
    for (const Trial& trial : trials.trials) {
        anchor.trainMask(trial.train).setOnes();
    }
    const Progress quiet = progress.silent();
    solver.setC(trials.settings.at(0));
    solver.start({&anchor}, quiet);
    solver.updatePreconditioner(anchor, quiet);

    // How a trial's weights differ from the anchor's is much the same at the next setting.
    std::vector<DoubleMatrix> offsets(trials.trials.size(), anchor.weights);
    const std::size_t together = std::max<Index>(1, 256 / solver.rows());
    Predictions predictions(trials.settings.size(), std::vector<std::vector<int>>(trials.trials.size()));
    for (std::size_t setting = 0; setting < trials.settings.size(); ++setting) {
        solver.setC(trials.settings[setting]);
        solver.solve({&anchor}, quiet);
        solver.updatePreconditioner(anchor, quiet);
        for (std::size_t first = 0; first < offsets.size(); first += together) {
            std::vector<LogisticFit> fits(std::min(together, offsets.size() - first));
            std::vector<LogisticFit*> open;
            for (std::size_t i = 0; i < fits.size(); ++i) {
                fits[i] = {maskOf(trials.trials[first + i].train, x.rows()), anchor.weights + offsets[first + i]};
                if ((fits[i].trainMask == anchor.trainMask).all()) {
                    fits[i] = anchor;
                } else {
                    open.push_back(&fits[i]);
                }
            }
            solver.solve(open, quiet);
            for (std::size_t i = 0; i < fits.size(); ++i) {
                offsets[first + i] = fits[i].weights - anchor.weights;
                predictions[setting][first + i] = classesOf(fits[i], trials.trials[first + i].test);
            }
            progress.nth(setting, trials.settings.size())
                .advance(static_cast<double>(first + fits.size()) / static_cast<double>(offsets.size()));
        }
    }
    return predictions;
}

std::vector<Matrix> logisticWeights(const Trials& trials, const Progress& progress) {
    keepBlasSerial();
    const Matrix& x = trials.features;
    const Progress quiet = progress.silent();
    Solver solver(trials, true);
    solver.setC(trials.settings.at(0));
    std::vector<Matrix> weights;
    const std::size_t together = std::max<Index>(1, 512 / solver.rows());
    while (weights.size() < trials.trials.size()) {
        std::vector<LogisticFit> fits(std::min(together, trials.trials.size() - weights.size()));
        std::vector<LogisticFit*> open;
        for (LogisticFit& fit : fits) {
            fit = {maskOf(trials.trials[weights.size() + open.size()].train, x.rows()),
                   DoubleMatrix::Zero(solver.rows(), x.cols())};
            open.push_back(&fit);
        }
        if (weights.empty()) {
            solver.start({open[0]}, quiet);
            solver.updatePreconditioner(fits[0], quiet);
        }
        solver.solve(open, quiet);
        for (const LogisticFit& fit : fits) {
            const Matrix own = fit.weights.cast<float>();
            weights.push_back(solver.rows() == 1 ? stacked(Matrix::Zero(1, x.cols()), own) : own);
        }
        progress.advance(static_cast<double>(weights.size()) / static_cast<double>(trials.trials.size()));
    }
    return weights;
}

} // namespace phrasescope
