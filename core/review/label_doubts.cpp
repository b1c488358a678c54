#include "core/review/label_doubts.h"

#include "core/analysis/vectors/nearest.h"
#include "core/base/share.h"
#include "core/corpus/dataset.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

namespace phrasescope {
namespace {

/// Added to each label's share of the vote, so that a label which no neighbour has stays possible.
constexpr float kLeastVote = 0.05F;
/// Added to a neighbour's squared distance, in units of the spread, so that the nearest does not take the whole vote.
constexpr double kLeastSquare = 0.05;
/// Neighbours are sought only for rows that the regression leaves this much doubt about, and for at most this many.
constexpr double kLeastDoubt = 0.2;
constexpr std::size_t kMostSought = 20'000;

/// The labels of each group of duplicates whose rows may rightly have several.
class TwinLabels {
public:
    explicit TwinLabels(const LabelledRows& rows) : m_rows(rows) {
        for (std::size_t index = 0; rows.severalLabels && index < rows.labels.size(); ++index) {
            m_held.emplace(rows.twins[index], rows.labels[index]);
        }
    }

    /// Whether the row with this index counts as having the label.
    bool has(Index index, int label) const {
        return m_rows.labels[index] == label || m_held.contains({m_rows.twins[index], label});
    }

private:
    const LabelledRows& m_rows;
    std::set<std::pair<int, int>> m_held;
};

/// The votes of the labelled rows. Duplicates with one label have one vote.
class Electorate {
public:
    Electorate(const LabelledRows& rows, const LabelPredictions& predictions)
        : m_rows(rows), m_predictions(predictions), m_votesAt(rows.points->size()) {
        for (std::size_t index = 0; index < rows.labels.size(); ++index) {
            const int point = rows.points->pointOfRow[index];
            if (rows.labels[index] != kUnlabelled &&
                m_voters.emplace(point, rows.twins[index], rows.labels[index]).second) {
                if (m_votesAt[point].empty()) {
                    m_points.push_back(point);
                }
                ++m_votesAt[point][rows.labels[index]];
            }
        }
    }

    /// The points that have a labelled row.
    const std::vector<int>& points() const { return m_points; }

    /// Each class's share of the vote on a row, whose nearest points are on this line of `nearest`.
    Eigen::RowVectorXf sharesFor(Index index, const Nearest& nearest, Index line) const {
        Eigen::RowVectorXf shares = Eigen::RowVectorXf::Zero(std::ssize(m_predictions.labels));
        int seats = kVotingNeighbours;
        for (Index k = 0; k < nearest.points.cols() && seats > 0; ++k) {
            const std::map<int, int> votes = votesOn(index, nearest.points(line, k));
            const int count = std::accumulate(votes.begin(), votes.end(), 0,
                                              [](int sum, const auto& own) { return sum + own.second; });
            const double weight =
                std::pow(std::pow(nearest.distances(line, k) / m_predictions.spread, 2) + kLeastSquare, -2);
            for (const auto& [label, own] : votes) {
                shares[m_predictions.classOf(label)] +=
                    static_cast<float>(weight * std::min(count, seats) * share(own, count));
            }
            seats -= count;
        }
        return shares / std::max(shares.sum(), std::numeric_limits<float>::min());
    }

private:
    /// The votes at a point, without those that the row itself casts or may rightly share.
    std::map<int, int> votesOn(Index index, int point) const {
        std::map<int, int> votes = m_votesAt[point];
        for (auto& [label, count] : votes) {
            if ((m_rows.severalLabels || label == m_rows.labels[index]) &&
                m_voters.contains({point, m_rows.twins[index], label})) {
                --count;
            }
        }
        return votes;
    }

    const LabelledRows& m_rows;
    const LabelPredictions& m_predictions;
    std::set<std::tuple<int, int, int>> m_voters; ///< point, twins and label
    std::vector<std::map<int, int>> m_votesAt;    ///< by point and label
    std::vector<int> m_points;
};

} // namespace

std::vector<Proposal> proposeLabels(const LabelledRows& rows, const LabelPredictions& predictions, bool unlabelled,
                                    const Progress& progress) {
    const TwinLabels twinLabels(rows);
    const auto weigh = [&](int index, const Eigen::RowVectorXf& evidence) {
        Proposal proposal{index, rows.labels[index]};
        double best = 0;
        for (Index other = 0; other < evidence.size(); ++other) {
            if (evidence[other] > best && !twinLabels.has(index, predictions.labels[other])) {
                best = evidence[other];
                proposal.label = predictions.labels[other];
            }
        }
        proposal.strength =
            best / (unlabelled ? evidence.sum() : best + evidence[predictions.classOf(rows.labels[index])]);
        return proposal;
    };
    const auto withVotes = [&](int index, const Eigen::RowVectorXf& votes) {
        // Both come from the same vectors, so a doubt takes their geometric mean: the product would overstate it.
        const Eigen::RowVectorXf product = predictions.probabilities.row(index).array() * (votes.array() + kLeastVote);
        return weigh(index, unlabelled ? product : product.cwiseSqrt());
    };
    const auto rank = [&](std::vector<Proposal>& proposals) {
        std::ranges::sort(proposals, {}, [&](const Proposal& proposal) {
            return std::tuple(-proposal.strength, rows.twins[proposal.index], proposal.index);
        });
    };

    std::vector<Proposal> proposals;
    for (int index = 0; index < std::ssize(rows.labels); ++index) {
        if ((rows.labels[index] == kUnlabelled) == unlabelled) {
            proposals.push_back(weigh(index, predictions.probabilities.row(index)));
        }
    }
    rank(proposals);
    std::vector<int> sought;
    for (const Proposal& proposal : proposals) {
        if (unlabelled || (proposal.strength >= kLeastDoubt && sought.size() < kMostSought)) {
            sought.push_back(rows.points->pointOfRow[proposal.index]);
        }
    }
    const Electorate electorate(rows, predictions);
    const Nearest nearest = nearestAmong(*rows.points, sought, electorate.points(), kVotingNeighbours + 1, progress);
    parallelFor(std::ssize(proposals), 256, progress.silent(), [&](Index begin, Index end) {
        for (Index line = begin; line < end; ++line) {
            const int index = proposals[line].index;
            // Where no neighbours were sought, they are taken to agree with the regression.
            proposals[line] =
                withVotes(index, line < std::ssize(sought) ? electorate.sharesFor(index, nearest, line)
                                                           : Eigen::RowVectorXf(predictions.probabilities.row(index)));
        }
    });
    rank(proposals);
    return proposals;
}

double shareOfWrongLabels(const LabelledRows& rows, const LabelPredictions& predictions) {
    const TwinLabels twinLabels(rows);
    std::map<int, std::vector<std::pair<float, bool>>>
        rowsOfPrediction; // how sure it is, and whether it is their label
    for (Index index = 0; index < std::ssize(rows.labels); ++index) {
        if (rows.labels[index] != kUnlabelled) {
            const int label = predictions.predicted(index);
            rowsOfPrediction[label].emplace_back(predictions.probabilities.row(index).maxCoeff(),
                                                 twinLabels.has(index, label));
        }
    }
    std::int64_t surest = 0;
    std::int64_t wrong = 0;
    for (auto& [label, predicted] : rowsOfPrediction) {
        std::ranges::stable_sort(predicted, std::greater(), &std::pair<float, bool>::first);
        predicted.resize((predicted.size() + 3) / 4);
        surest += std::ssize(predicted);
        wrong += std::ranges::count(predicted, false, &std::pair<float, bool>::second);
    }
    return share(wrong, surest);
}

std::vector<int> furtherLabels(const LabelledRows& rows, const LabelPredictions& predictions, const Proposal& proposal,
                               std::size_t count) {
    std::vector<int> labels = predictions.labels;
    std::erase_if(labels, [&](int label) { return label == proposal.label || label == rows.labels[proposal.index]; });
    std::ranges::stable_sort(labels, std::greater(), [&](int label) {
        return predictions.probabilities(proposal.index, predictions.classOf(label));
    });
    labels.resize(std::min(labels.size(), count));
    return labels;
}

Witnesses witnessesOf(const LabelledRows& rows, const Proposal& proposal, const Progress& progress) {
    constexpr std::size_t kMostFor = 4;
    constexpr std::size_t kMostAgainst = 3;
    const Points& points = *rows.points;
    const int own = rows.labels[proposal.index];
    const std::vector<double> distances = distancesFrom(points, points.row(proposal.index), progress);
    std::vector<int> order;
    std::set<std::pair<int, int>> seen{{rows.twins[proposal.index], own}};
    for (int index = 0; index < points.rows(); ++index) {
        const bool shared = rows.severalLabels && rows.twins[index] == rows.twins[proposal.index];
        if (rows.labels[index] != kUnlabelled && !shared &&
            seen.emplace(rows.twins[index], rows.labels[index]).second) {
            order.push_back(index);
        }
    }
    std::ranges::stable_sort(order, {}, [&](int index) { return distances[points.pointOfRow[index]]; });
    Witnesses witnesses;
    for (const int index : order) {
        const int label = rows.labels[index];
        if (witnesses.voters < kVotingNeighbours) {
            ++witnesses.voters;
            witnesses.votesFor += label == proposal.label ? 1 : 0;
            witnesses.votesAgainst += label == own ? 1 : 0;
        }
        if (label == proposal.label && witnesses.proposed.size() < kMostFor) {
            witnesses.proposed.push_back(index);
        } else if (label == own && witnesses.own.size() < kMostAgainst) {
            witnesses.own.push_back(index);
        }
    }
    return witnesses;
}

} // namespace phrasescope
