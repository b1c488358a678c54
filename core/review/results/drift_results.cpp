#include "core/base/format.h"
#include "core/base/share.h"
#include "core/base/text.h"
#include "core/review/drift.h"
#include "core/review/results/result_kind.h"

#include <algorithm>
#include <numeric>

namespace phrasescope {
namespace {

using enum ResultTable::Column::Kind;

ResultTable tableOfChanges(const std::string& noun, const std::string& title, const Drift& drift,
                           const std::vector<Drift::Change>& changes) {
    ResultTable table{
        noun + 's',
        title,
        {{noun},
         {"rows_before", Count, "The rows that are compared with", "Before"},
         {"rows_after", Count, "The new or chosen rows", "After"},
         {"share_before", Share, "Of the rows that are compared with", "% before"},
         {"share_after", Share, "Of the new or chosen rows", "% after"},
         {"change", Difference, "The later share less the earlier, in percentage points"},
         {"p_value", Chance, formatted("The chance that any {} would differ as much between random sets of rows", noun),
          "p-value"}}};
    for (const Drift::Change& change : changes) {
        const double before = share(change.before, drift.before);
        const double after = share(change.after, drift.after);
        table.add({change.name, change.before, change.after, before, after, after - before, change.pValue},
                  change.rows);
    }
    return table;
}

/// A sentence that names the clearest of the changes in one direction that are beyond chance, if any are.
std::string nameChanges(const std::string& lead, std::vector<Drift::Change> changes, const Drift& drift, bool grew) {
    std::ranges::stable_sort(changes, {}, &Drift::Change::pValue);
    std::vector<std::string> names;
    for (const Drift::Change& change : changes) {
        if (change.pValue <= kDriftLevel &&
            (share(change.after, drift.after) > share(change.before, drift.before)) == grew) {
            names.push_back(quotedBriefly(change.name));
        }
    }
    return names.empty() ? "" : formatted(" {}: {}.", lead, joinSome(names, 4));
}

Result compareRows(const ResultInput& input) {
    const Space& space = input.space();
    std::string later = input.options.text("after");
    const std::string& earlier = input.options.text("before");
    if (later.empty()) {
        const std::vector<std::string> batches = namesOfRowSets(input.dataset, *input.rows(), {});
        if (batches.size() < 2) {
            throw Error(formatted("no batch has been added to '{}': add rows, or say which rows to compare",
                                  input.dataset.name));
        }
        later = batches.back();
    }
    std::vector<int> before(input.dataset.rows);
    std::iota(before.begin(), before.end(), 0);
    if (!earlier.empty()) {
        before = rowsMeant(*input.pipeline, input.dataset, earlier, input.progress.silent());
    }
    const Drift drift =
        measureDrift(*input.pipeline, space, before,
                     rowsMeant(*input.pipeline, input.dataset, later, input.progress.silent()), input.progress);

    ResultTable misfits{"misfits",
                        "Rows that fit no topic",
                        {{"row", Id},
                         {"distance", Number, "To the nearest earlier rows; a typical earlier row scores 1"},
                         {"new_subject", Name, "A group of new rows that has next to no earlier ones"},
                         {"nearest_topic"}}};
    std::map<std::string, std::int64_t> rowsOfSubject;
    for (const Drift::Misfit& misfit : drift.misfits) {
        misfits.add({std::int64_t{misfit.row}, misfit.distance,
                     misfit.subject.empty() ? ResultTable::Cell() : misfit.subject, misfit.topic},
                    {misfit.row});
        ++rowsOfSubject[misfit.subject];
    }
    misfits.addRowColumns(*input.rows());
    const auto named = [](const std::string& side) { // a long list of rows names nothing
        return side.size() > 50 && side.find_first_not_of("0123456789,. ") == std::string::npos ? "the chosen rows"
                                                                                                : quotedBriefly(side);
    };
    const bool beyondChance = drift.pValue <= kDriftLevel;
    std::string summary =
        formatted("The difference between {} ({}) and {} ({}) is {} chance: p = {:.3f}.", named(later),
                  counted(drift.after, "row"), earlier.empty() ? "all others" : named(earlier),
                  counted(drift.before, "row"), beyondChance ? "beyond" : "within", drift.pValue);
    if (beyondChance) {
        std::vector<std::string> subjects;
        for (const auto& [subject, rows] : rowsOfSubject) {
            if (!subject.empty()) {
                subjects.push_back(formatted("{} ({})", quotedBriefly(subject), counted(rows, "row")));
            }
        }
        summary += subjects.empty() ? "" : formatted(" New subjects: {}.", joinSome(subjects, 4));
        summary += nameChanges("Grew", drift.topics, drift, true) + nameChanges("Shrank", drift.topics, drift, false) +
                   nameChanges("Commoner words", drift.words, drift, true);
    }
    summary +=
        formatted(" Rows that fit no topic: {} ({}), where chance gives about 1%.",
                  withCommas(std::ssize(drift.misfits)), percentOf(share(std::ssize(drift.misfits), drift.after)));
    return {"What is new",
            summary,
            {tableOfChanges("topic", "Topics that grew and shrank", drift, drift.topics),
             tableOfChanges("word", "Words that tell them apart", drift, drift.words), std::move(misfits)},
            {{"p_value", drift.pValue},
             {"beyond_chance", beyondChance ? 1 : 0},
             {"rows_before", drift.before},
             {"rows_after", drift.after}},
            space};
}

} // namespace

ResultKind driftResults() {
    return {"drift",
            "Say how a batch, or any set of rows, differs from another",
            {anyTextOption("after", "A batch, a named selection, rows such as 0..99, or a search such as 'month = May' "
                                    "(default: the last batch)"),
             anyTextOption("before", "The same for the rows to compare with (default: all others)")},
            true,
            compareRows};
}

} // namespace phrasescope
