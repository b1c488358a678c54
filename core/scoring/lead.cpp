#include "core/scoring/lead.h"

#include "core/base/format.h"
#include "core/formats/output/number_text.h"
#include "core/scoring/score_specs.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace phrasescope {
namespace {

bool differOnlyInDistance(Recipe a, const Recipe& b) {
    a.method.options.values["unit-length"] = b.method.options.text("unit-length");
    return a.id() == b.id();
}

/// Higher for true labels than for shuffled ones, and then for all rows than for a sample.
std::pair<bool, bool> standingOfSpace(const Space& space) {
    const TextOptions texts = space.recipe.textOptions();
    return {!texts.shuffleLabels, texts.sample == 0};
}

} // namespace

std::optional<double> standardError(const SpaceResult& result, const std::string& score) {
    const auto low = result.score(score + "_low");
    const auto high = result.score(score + "_high");
    return low && high ? std::optional((*high - *low) / 4) : result.score(score + "_error");
}

const ScoreSpec& leadingScore(const std::vector<Space>& spaces) {
    const auto anyHas = [&](std::string_view score) {
        return std::ranges::any_of(spaces, [&](const Space& space) { return space.result.scores.contains(score); });
    };
    // Labels that edits gave to an unlabelled dataset may be a space's own topics, which would favour that space.
    if (anyHas("adjusted_mutual_info") && spaces[0].recipe.dataset.labels > 0) {
        return findScore("adjusted_mutual_info");
    }
    return findScore(anyHas("cohesion") ? "cohesion" : "spatial_histogram");
}

const Space* bestSpace(const std::vector<Space>& spaces, bool wholeTexts) {
    if (std::ranges::none_of(spaces, &Space::usable)) {
        return nullptr;
    }
    const std::string_view score = leadingScore(spaces).name;
    return &*std::ranges::max_element(spaces, {}, [&](const Space& space) {
        const TextOptions texts = space.recipe.textOptions();
        return std::tuple(space.usable(), standingOfSpace(space),
                          wholeTexts && texts.extraction == kSentence && !texts.maskMentions && !texts.distinct,
                          space.result.score(score));
    });
}

std::optional<Lead> leadAmong(const std::vector<Space>& spaces, const ScoreSpec& score) {
    struct Entry {
        const Space* space;
        double value;
        std::optional<double> error;
    };
    std::vector<Entry> ranked;
    for (const Space& space : spaces) {
        if (const auto value = space.result.score(score.name); value && !space.outdated) {
            ranked.push_back({&space, *value, standardError(space.result, std::string(score.name))});
        }
    }
    const auto standing = [](const Entry& entry) { return standingOfSpace(*entry.space); };
    if (!ranked.empty()) {
        const auto highest = standing(std::ranges::max(ranked, {}, standing));
        std::erase_if(ranked, [&](const Entry& entry) { return standing(entry) != highest; });
    }
    std::ranges::stable_sort(ranked, {},
                             [&](const Entry& entry) { return score.higherIsBetter ? -entry.value : entry.value; });
    while (ranked.size() > 1 && differOnlyInDistance(ranked[0].space->recipe, ranked[1].space->recipe)) {
        ranked.erase(ranked.begin() + 1);
    }
    if (ranked.size() < 2) {
        return std::nullopt;
    }
    const Entry& best = ranked[0];
    const Entry& next = ranked[1];
    Lead lead{best.space, next.space};
    if (best.error && next.error) {
        lead.beyondChance = std::abs(best.value - next.value) > 2 * std::hypot(*best.error, *next.error);
    }
    return lead;
}

std::string describeLead(const std::vector<Space>& spaces, const ScoreSpec& score,
                         const std::function<std::string(const Space&)>& nameOf) {
    const std::optional<Lead> lead = leadAmong(spaces, score);
    if (!lead || !lead->beyondChance) {
        return {};
    }
    const auto valueOf = [&](const Space* space) {
        return withDecimals(space->result.score(score.name).value_or(0), 3);
    };
    return formatted("{} is best, at {}. Its lead over {}, at {}, is {} chance.", nameOf(*lead->best),
                     valueOf(lead->best), nameOf(*lead->next), valueOf(lead->next),
                     *lead->beyondChance ? "beyond" : "within");
}

std::string describeRandomScore(const std::vector<Space>& spaces, const ScoreSpec& score) {
    std::set<double> values;
    for (const Space& space : spaces) {
        if (const auto value = space.result.score(std::string(score.name) + "_random")) {
            values.insert(std::round(100 * *value) / 100);
        }
    }
    if (values.empty()) {
        return {};
    }
    return formatted("Random vectors score about {:.2f}{}.", *values.begin(),
                     values.size() == 1 ? "" : formatted(" to {:.2f}", *values.rbegin()));
}

} // namespace phrasescope
