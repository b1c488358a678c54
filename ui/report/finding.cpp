#include "ui/report/finding.h"

#include "core/analysis/clustering/validation.h"
#include "core/base/random.h"
#include "core/base/share.h"
#include "core/scoring/lead.h"
#include "core/store/topic_store.h"
#include "ui/figures/captions.h"

#include <algorithm>

namespace phrasescope {
namespace {

/// The spaces whose scores can be set beside those of `subject`, which is among them if it has the score.
std::vector<Space> peersOf(const std::vector<Space>& all, const Space& subject, const ScoreSpec& score) {
    const auto standing = [](const Space& space) {
        const TextOptions texts = space.recipe.textOptions();
        return std::tuple(space.outdated, texts.shuffleLabels, texts.sample);
    };
    std::vector<Space> peers;
    std::ranges::copy_if(all, std::back_inserter(peers), [&](const Space& space) {
        return space.usable() && space.result.score(score.name) && standing(space) == standing(subject);
    });
    return peers;
}

/// Writes the sentences about one space's leading score.
class ScoreFinding {
public:
    ScoreFinding(const std::vector<Space>& all, const Space& subject)
        : m_subject(&subject), m_score(&leadingScore(all)), m_captions(all), m_peers(peersOf(all, subject, *m_score)) {}

    /// The most important first.
    QStringList sentences() const {
        if (m_score->name == "spatial_histogram" || !m_subject->result.score(m_score->name)) {
            return {withoutScore()};
        }
        const std::optional<Lead> lead = leadAmong(m_peers, *m_score);
        if (!lead) {
            return {againstChance(false)};
        }
        const auto ahead = std::ranges::count_if(
            m_peers, [&](const Space& space) { return valueOf(space) > valueOf(*m_subject) && !space.outdated; });
        const QString among = QString("Of %1 spaces, ").arg(m_peers.size()) + nameOf(*m_subject);
        if (ahead > 0) {
            return {among + QString(" is number %1 by how ").arg(ahead + 1) +
                        (usesLabels() ? "well its clusters agree with the labels." : "tight its groups are."),
                    againstChance(true), "The best is " + withValue(*lead->best) + '.'};
        }
        const Space& next = lead->best->id == m_subject->id ? *lead->next : *lead->best;
        const QString best =
            among + (usesLabels() ? " has the clusters that agree best with the labels" : " has the tightest groups");
        const bool clear = lead->beyondChance.value_or(true) && lead->best->id == m_subject->id;
        if (!clear) {
            return {best + ", but its lead is within chance.", againstChance(true), "Next is " + withValue(next) + '.'};
        }
        return {best + '.', againstChance(true),
                lead->beyondChance ? "Its lead over " + withValue(next) + ", is beyond chance."
                                   : "Next is " + withValue(next) + '.'};
    }

    bool usesLabels() const { return m_score->name == "adjusted_mutual_info"; }

private:
    double valueOf(const Space& space) const { return space.result.score(m_score->name).value_or(0); }
    QString nameOf(const Space& space) const { return "“" + m_captions.title(space) + "”"; }
    QString withValue(const Space& space) const { return nameOf(space) + ", at " + formatScore(valueOf(space)); }

    /// `named` says that an earlier sentence has named the space.
    QString againstChance(bool named) const {
        const double value = valueOf(*m_subject);
        const double error = m_subject->result.score(std::string(m_score->name) + "_error").value_or(0);
        QString text;
        if (usesLabels()) {
            text = (named ? QString("Its adjusted mutual information with them is ")
                          : "The clusters of " + nameOf(*m_subject) +
                                " agree with the labels at an adjusted mutual information of ") +
                   formatScore(value) + ", where chance scores 0 and a perfect match 1.";
        } else {
            text = (named ? QString("Its cohesion") : "The cohesion of " + nameOf(*m_subject)) +
                   ", which says how often a row's neighbours are each other's too, is " + formatScore(value) +
                   ", where noise scores 0.";
        }
        return value > 2 * error ? text : text + " That is no better than chance.";
    }

    /// The spatial histogram ranks no spaces, since noise may score highest.
    QString withoutScore() const {
        const SpaceResult& result = m_subject->result;
        QString text = nameOf(*m_subject) + " has no score that tells clusters from chance.";
        const auto value = result.score("spatial_histogram");
        if (const auto noise = result.score("spatial_histogram_random"); value && noise) {
            text += QString(" Its spatial histogram is %1 bits, where random vectors score %2.")
                        .arg(formatScore(*value), formatScore(*noise));
        }
        return text;
    }

    const Space* m_subject;
    const ScoreSpec* m_score;
    Captions m_captions;
    std::vector<Space> m_peers;
};

/// Purity is the score that a reader can picture.
QString describePurity(const Project& project, const Space& space) {
    constexpr int kShuffles = 5;
    const auto purity = space.result.score("purity");
    if (!purity) {
        return {};
    }
    const SpaceStages stages = loadSpace(project, space);
    const std::vector<int>& labels = stages.rowSet.labels;
    double shuffled = 0;
    for (int round = 0; round < kShuffles; ++round) {
        const std::vector<int> others = Random(space.recipe.seed(), round).sample(labels, labels.size());
        shuffled += validate(others, stages.clustering.clusterOfRow).purity / kShuffles;
    }
    return QString("In its %1 clusters, %2 of the labelled rows have their cluster's commonest label, against %3 with "
                   "the labels shuffled.")
        .arg(formatCount(std::llround(space.result.score("clusters").value_or(0))), formatPercent(*purity),
             formatPercent(shuffled));
}

/// A clause for a check of the audit that warns.
QString warningOf(const Finding& finding, const SpaceResult& result) {
    static const std::map<std::string_view, const char*> clauses{
        {"spread", "a score varies much between resamples"},
        {"difference", "a difference from the other space is in doubt"},
        {"chance", "random vectors have a higher spatial histogram"},
        {"ceiling", "duplicates with different labels cap what any method can score"},
        {"unit_length", "a score or its lead owes much to the vectors' lengths"},
        {"duplicates", "a score owes much to duplicates"},
        {"mentions", "a score owes much to the names, and not to their relation"},
        {"length", "an axis of its PCA map follows the texts' length"}};
    if (const auto shuffled = finding.figures.find("shuffled_homogeneity");
        shuffled != finding.figures.end() && result.score("homogeneity") < 2 * shuffled->second) {
        return "its homogeneity is less than twice that of chance";
    }
    const auto clause = clauses.find(finding.topic);
    return clause == clauses.end() ? "care is needed on “" + QString::fromStdString(finding.question) + "”"
                                   : QString(clause->second);
}

QString summariseAudit(const std::vector<Finding>& audit, const SpaceResult& result) {
    QStringList warnings;
    for (const Finding& finding : audit) {
        if (finding.warns) {
            warnings << "that " + warningOf(finding, result);
        }
    }
    if (warnings.isEmpty()) {
        return audit.empty() ? QString() : QString("None of the %1 checks of its audit warns.").arg(audit.size());
    }
    if (warnings.size() > 1) {
        warnings.last().prepend("and ");
    }
    return "Its audit warns " + warnings.join("; ") + '.';
}

} // namespace

Space bestSpaceToReport(const std::vector<Space>& all) {
    std::vector<Space> current = all;
    std::erase_if(current, [](const Space& space) { return space.outdated; });
    const Space* best = bestSpace(current);
    return best == nullptr ? *bestSpace(all) : *best;
}

std::optional<Space> closestRival(const std::vector<Space>& all, const Space& subject) {
    const ScoreSpec& score = leadingScore(all);
    const std::vector<Space> peers = peersOf(all, subject, score);
    const std::optional<Lead> lead = leadAmong(peers, score);
    if (!lead) {
        return std::nullopt;
    }
    return lead->best->id == subject.id ? *lead->next : *lead->best;
}

Report::Paragraph describeTopics(const Topics& topics) {
    constexpr std::size_t kMostNamed = 3;
    const std::vector<Topic>& finest = topics.levels[0].topics;
    if (finest.size() == 1) {
        return {"The rows do not fall into separate topics.", {}};
    }
    QStringList largest;
    for (const Topic& topic : std::span(finest).first(std::min(kMostNamed, finest.size()))) {
        largest << QString("“%1” (%2)")
                       .arg(QString::fromStdString(topic.name),
                            formatPercent(share(topic.rows, std::ssize(topics.rows))));
    }
    const QString last = largest.takeLast();
    return {QString("The %1 rows fall into %2 topics.")
                .arg(formatCount(std::ssize(topics.rows)), formatCount(std::ssize(finest))),
            "The largest are " + largest.join(", ") + " and " + last + '.'};
}

Report::Paragraph describeFinding(Pipeline& pipeline, const std::vector<Space>& all, const Space& subject,
                                  const std::vector<Finding>& audit) {
    const ScoreFinding finding(all, subject);
    QStringList sentences = finding.sentences();
    if (finding.usesLabels()) {
        sentences.insert(std::min<qsizetype>(2, sentences.size()), describePurity(pipeline.project(), subject));
    } else if (currentTopicStep(listTopicSteps(pipeline.project(), subject.recipe.dataset), subject.id) != 0) {
        const Report::Paragraph topics = describeTopics(*topicsOf(pipeline, subject));
        sentences = QStringList{topics.lead, topics.text} + sentences;
    }
    sentences << summariseAudit(audit, subject.result);
    sentences.removeAll(QString());
    const QString first = sentences.takeFirst();
    return {first, sentences.join(' '), Report::Paragraph::Tone::Finding};
}

} // namespace phrasescope
