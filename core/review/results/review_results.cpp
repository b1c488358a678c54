#include "core/base/format.h"
#include "core/base/text.h"
#include "core/review/results/result_kind.h"
#include "core/review/space_labels.h"
#include "core/spaces/pipeline.h"
#include "core/store/edit_store.h"

#include <algorithm>

// The queue of doubtful labels or of unlabelled rows, and what has been decided about them.

namespace phrasescope {
namespace {

using enum ResultTable::Column::Kind;

Result listDecisions(const ResultInput& input) {
    constexpr std::array kNames{"", "accepted", "kept", "relabelled", "excluded"};
    const auto dataset = input.rows();
    const std::map<int, Verdict> verdicts = loadVerdicts(input.pipeline->project(), input.dataset);
    ResultTable table{
        "decisions",
        "Decisions",
        {{"row", Id}, {"decision"}, {"imported_label", Name, "The label that the row came with"}, {"label"}}};
    std::map<std::string, std::int64_t> counts;
    for (int row = 0; row < std::ssize(dataset->rows); ++row) {
        // A row may also have been edited outside a review, before or after it.
        Verdict verdict = verdicts.contains(row) ? verdicts.at(row) : Verdict::None;
        if (dataset->isExcluded(row)) {
            verdict = Verdict::Excluded;
        } else if (dataset->importedLabel(row) != dataset->labelOfRow[row]) {
            verdict = verdict == Verdict::Accepted ? verdict : Verdict::Relabelled;
        } else if (verdict != Verdict::None) {
            verdict = Verdict::Kept;
        } else {
            continue;
        }
        const std::string name = kNames.at(static_cast<std::size_t>(verdict));
        ++counts[name];
        table.add({std::int64_t{row}, name, labelCellOf(*dataset, dataset->importedLabel(row)),
                   labelCellOf(*dataset, dataset->labelOfRow[row])},
                  {row});
    }
    table.addRowColumns(*dataset);
    std::vector<std::string> parts;
    std::ranges::transform(counts, std::back_inserter(parts),
                           [](const auto& count) { return withCommas(count.second) + ' ' + count.first; });
    return {"Decisions",
            parts.empty() ? "No row has been reviewed, relabelled or excluded."
                          : formatted("{}: {}.", counted(std::ssize(table.lines), "row"), join(parts, ", ")),
            {std::move(table)}};
}

std::string describeDoubts(const SpaceLabels& labels, const std::vector<Proposal>& proposals, Scores& figures) {
    const double wrong = shareOfWrongLabels(labels.rows, *labels.predictions);
    const std::int64_t estimate = std::llround(wrong * static_cast<double>(proposals.size()));
    const std::int64_t outweighed =
        std::ranges::count_if(proposals, [](const Proposal& proposal) { return proposal.strength > 0.5; });
    figures = {{"labelled_rows", proposals.size()}, {"estimated_wrong", estimate}};
    std::string text = formatted("Another label is likelier for {} of {}. ", withCommas(outweighed),
                                 counted(std::ssize(proposals), "labelled row"));
    if (estimate == 0) {
        return text + "Where the vectors are clearest every label agrees with them, so few are likely to be wrong.";
    }
    text += formatted(
        "Up to about {} ({}) may be truly wrong, going by the rows where the vectors are clearest.",
        withCommas(std::min(estimate, outweighed)),
        percentOf(static_cast<double>(std::min(estimate, outweighed)) / static_cast<double>(proposals.size())));
    figures["estimated_wrong"] = static_cast<double>(std::min(estimate, outweighed));
    if (3 * outweighed > std::ssize(proposals)) {
        text += " This space predicts the labels poorly, so much of the doubt is its own error.";
    }
    return text;
}

Result rankRows(const ResultInput& input) {
    if (input.options.flag("decisions")) {
        return listDecisions(input);
    }
    const bool unlabelled = input.options.flag("unlabelled");
    Result result{.title = unlabelled ? "Suggested labels" : "Doubtful labels", .space = input.space()};
    result.space->recipe = currentRecipe(input.space(), input.dataset, unlabelled);
    const auto dataset = input.rows();
    const SpaceLabels labels = predictSpaceLabels(*input.pipeline, result.space->recipe, input.progress.part(0, 0.8));
    std::vector<Proposal> proposals =
        proposeLabels(labels.rows, *labels.predictions, unlabelled, input.progress.part(0.8, 1));
    if (!unlabelled) {
        result.summary = describeDoubts(labels, proposals, result.figures);
    } else if (proposals.empty()) {
        result.summary = "Every row has a label.";
    } else {
        result.summary = formatted("A label is suggested for {}, from {}. The surest come first.",
                                   counted(std::ssize(proposals), "unlabelled row"),
                                   counted(std::ssize(labels.ids) - std::ssize(proposals), "labelled row"));
    }
    if (!input.options.flag("reviewed")) {
        const std::map<int, Verdict> verdicts = loadVerdicts(input.pipeline->project(), input.dataset);
        const auto reviewed = std::erase_if(
            proposals, [&](const Proposal& proposal) { return verdicts.contains(labels.ids[proposal.index]); });
        if (reviewed > 0) {
            result.summary +=
                formatted(" The list leaves out {}.", counted(static_cast<std::int64_t>(reviewed), "reviewed row"));
        }
    }
    ResultTable table{"review",
                      result.title,
                      {{"row", Id},
                       {"label"},
                       {"suggested", Name, "The likeliest other label"},
                       {"doubt", Score, "Above 0.5, the suggested label fits the text better than the row's own"}}};
    if (unlabelled) {
        table.columns.back() = {"confidence", Score, "The suggested label's part of the evidence for all labels"};
    }
    for (const Proposal& proposal : std::span(proposals).first(input.listed(proposals.size()))) {
        const int row = labels.ids[proposal.index];
        table.add({std::int64_t{row}, labelCellOf(*dataset, labels.rows.labels[proposal.index]),
                   labelCellOf(*dataset, proposal.label), proposal.strength},
                  {row});
    }
    table.addRowColumns(*dataset);
    result.tables.push_back(std::move(table));
    return result;
}

} // namespace

ResultKind reviewResults() {
    return {.name = "review",
            .help = "Rank the labelled rows by doubt, or suggest labels for the others",
            .options = {topOption(100), OptionSpec::flag("unlabelled", "Suggest labels for the rows that have none"),
                        OptionSpec::flag("reviewed", "Also list the rows that have been reviewed"),
                        OptionSpec::flag("decisions", "List the rows that have been reviewed, relabelled or excluded")},
            .compute = rankRows};
}

} // namespace phrasescope
