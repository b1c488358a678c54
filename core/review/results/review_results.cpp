#include "core/review/results/review_results.h"
#include "core/base/format.h"
#include "core/base/share.h"
#include "core/base/text.h"
#include "core/review/space_labels.h"
#include "core/spaces/pipeline.h"
#include "core/store/edit_store.h"

#include <algorithm>

// The queue of doubtful labels or of unlabelled rows, and what has been decided about them.

namespace phrasescope {
namespace {

using enum ResultTable::Column::Kind;

/// The decisions of a review come first, in the order in which they were made; then the other edits.
Result listDecisions(const ResultInput& input) {
    const auto dataset = input.rows();
    const auto isReview = [](Verdict verdict) { return verdict != Verdict::None && verdict != Verdict::Duplicate; };
    std::map<int, EditInfo> lastEdit;
    forEditedRows(input.pipeline->project(), input.dataset, [&](const EditInfo& edit, int row) {
        // A decision keeps its row out of the queue, and so stays listed, whatever other edits follow it.
        EditInfo& last = lastEdit[row];
        if (edit.verdict != Verdict::None || !isReview(last.verdict) || last.verdict == Verdict::Withdrawn) {
            last = edit;
        }
    });
    std::vector<std::pair<int, EditInfo>> edited(lastEdit.begin(), lastEdit.end());
    std::ranges::stable_sort(edited, {}, [&](const auto& entry) {
        return std::pair(!isReview(entry.second.verdict), entry.second.revision);
    });

    ResultTable table{"decisions",
                      "Decisions",
                      {{"row", Id},
                       {"decision"},
                       {"imported_label", Name, "The label that the row came with", "Label before"},
                       {"label", Name, {}, "Label now"},
                       {"edit", Name, "The decision on the row, or else the last edit that changed it"}}};
    std::map<std::string, std::int64_t> counts;
    std::vector<std::string> otherEdits;
    for (const auto& [row, edit] : edited) {
        Verdict verdict = edit.verdict;
        if (verdict == Verdict::None && dataset->isExcluded(row)) {
            verdict = Verdict::Excluded;
        } else if (verdict == Verdict::None && dataset->importedLabel(row) != dataset->labelOfRow[row]) {
            verdict = Verdict::Relabelled;
        } else if (verdict == Verdict::None || verdict == Verdict::Withdrawn) {
            continue;
        }
        if (isReview(edit.verdict)) {
            ++counts[describeVerdict(verdict)];
        } else if (otherEdits.empty() || otherEdits.back() != edit.title) {
            otherEdits.push_back(edit.title);
        }
        table.add({std::int64_t{row}, describeVerdict(verdict), labelCellOf(*dataset, dataset->importedLabel(row)),
                   labelCellOf(*dataset, dataset->labelOfRow[row]), edit.title},
                  {row});
    }
    table.addRowColumns(*dataset);
    std::vector<std::string> parts;
    std::ranges::transform(counts, std::back_inserter(parts),
                           [](const auto& count) { return withCommas(count.second) + ' ' + count.first; });
    std::string summary = parts.empty() ? "No row has been reviewed." : formatted("Reviewed: {}.", join(parts, ", "));
    if (!otherEdits.empty()) {
        summary += formatted(" Other edits: {}.", joinSome(otherEdits, 6));
    }
    return {"Decisions", summary, {std::move(table)}};
}

std::string describeDoubts(const SpaceLabels& labels, const std::vector<Proposal>& proposals, Scores& figures) {
    const std::int64_t rows = std::ssize(proposals);
    const std::int64_t outweighed =
        std::ranges::count_if(proposals, [](const Proposal& proposal) { return proposal.strength > 0.5; });
    const std::int64_t estimate = std::min<std::int64_t>(
        outweighed, std::llround(shareOfWrongLabels(labels.rows, *labels.predictions) * static_cast<double>(rows)));
    figures = {{"labelled_rows", rows}, {"estimated_wrong", estimate}};
    std::string text = estimate == 0
                           ? formatted("Few of the {} are likely to be wrong.", counted(rows, "label"))
                           : formatted("Up to about {} of the {} ({}) may be wrong, by a rough estimate.",
                                       withCommas(estimate), counted(rows, "label"), percentOf(share(estimate, rows)));
    if (outweighed > estimate) {
        text += formatted(" Another label fits better in {}, but many of those are only hard to tell.",
                          counted(outweighed, "row"));
    }
    if (3 * outweighed > rows) {
        text += " This space predicts the labels poorly, so much of the doubt is its own error.";
    }
    return text;
}

std::string describeSuggestions(const SpaceLabels& labels, std::int64_t unlabelled) {
    std::int64_t right = 0;
    for (Index index = 0; index < std::ssize(labels.ids); ++index) {
        right += labels.predictions->predicted(index) == labels.rows.labels[index] ? 1 : 0;
    }
    const std::int64_t labelled = std::ssize(labels.ids) - unlabelled;
    return formatted("A label is suggested for {}, the surest first. Tried on the {}, {} of such suggestions are "
                     "right; accepted ones make that look better than it is.",
                     counted(unlabelled, "unlabelled row"), counted(labelled, "labelled row"),
                     percentOf(share(right, labelled)));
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
        result.summary = describeSuggestions(labels, std::ssize(proposals));
    }
    if (!input.options.flag("reviewed")) {
        const std::map<int, Verdict> verdicts = loadVerdicts(input.pipeline->project(), input.dataset);
        const auto reviewed = std::erase_if(
            proposals, [&](const Proposal& proposal) { return verdicts.contains(labels.ids[proposal.index]); });
        if (reviewed > 0) {
            result.summary += " Reviewed rows are not listed again.";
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

std::string describeVerdict(Verdict verdict) {
    constexpr std::array kNames{"",         "relabelled as suggested", "kept", "relabelled",
                                "excluded", "excluded as a duplicate", ""};
    return kNames.at(static_cast<std::size_t>(verdict));
}

void addDecisionColumns(ResultTable& table, const Dataset& dataset, const std::map<int, Verdict>& verdicts) {
    const auto rowOf = [&](std::size_t line) { return table.rowsOfLine[line].at(0); };
    table.addColumn({"decision"}, [&](std::size_t line) {
        return describeVerdict(verdicts.contains(rowOf(line)) ? verdicts.at(rowOf(line)) : Verdict::None);
    });
    table.addColumn({"label_now"},
                    [&](std::size_t line) { return labelCellOf(dataset, dataset.labelOfRow[rowOf(line)]); });
}

ResultKind reviewResults() {
    return {.name = "review",
            .help = "Rank the labelled rows by doubt, or suggest labels for the others",
            .options = {topOption(100), OptionSpec::flag("unlabelled", "Suggest labels for the rows that have none"),
                        OptionSpec::flag("reviewed", "Also list the rows that have been reviewed"),
                        OptionSpec::flag("decisions", "List the rows that have been reviewed, relabelled or excluded")},
            .compute = rankRows,
            .method = "A row's doubt combines a logistic regression that has not seen the row with the vote of its 20 "
                      "nearest labelled rows. The number of wrong labels is estimated from the quarter of the rows "
                      "that the regression is surest of."};
}

} // namespace phrasescope
