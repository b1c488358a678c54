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

/// What the two sides are called.
struct SideNames {
    std::string before;
    std::string after;
};

/// A long list of rows names nothing.
std::string nameOfSide(const std::string& side) {
    if (side.empty()) {
        return "the other rows";
    }
    return side.size() > 24 && side.find_first_not_of("0123456789,. ") == std::string::npos ? "the chosen rows"
                                                                                            : quotedBriefly(side);
}

ResultTable tableOfChanges(const std::string& noun, const std::string& title, const Drift& drift,
                           const std::vector<Drift::Change>& changes, const SideNames& names) {
    ResultTable table{
        noun + 's',
        title,
        {{noun},
         {"share_after", Share, "The share of " + names.after, names.after},
         {"share_before", Share, "The share of " + names.before, names.before},
         {"change", Difference, "The first share less the second, in percentage points", "Difference"},
         {"p_value", Chance, formatted("The chance that any {} would differ as much between random sets of rows", noun),
          "p-value"},
         {"rows_after", Count, {}, "Rows in " + names.after, true},
         {"rows_before", Count, {}, "Rows in " + names.before, true}}};
    for (const Drift::Change& change : changes) {
        const double before = share(change.before, drift.before);
        const double after = share(change.after, drift.after);
        table.add({change.name, after, before, after - before, change.pValue, change.after, change.before},
                  change.rows);
    }
    return table;
}

/// A line that names the topics and the words that are commoner on one side beyond chance, if any are.
std::string nameChanges(const Drift& drift, bool later, const std::string& side) {
    std::vector<std::string> lists;
    for (auto [noun, changes] : {std::pair("topics", drift.topics), {"words", drift.words}}) {
        std::ranges::stable_sort(changes, {}, &Drift::Change::pValue);
        std::vector<std::string> names;
        for (const Drift::Change& change : changes) {
            if (change.pValue <= kDriftLevel &&
                (share(change.after, drift.after) > share(change.before, drift.before)) == later) {
                names.push_back(quotedBriefly(change.name));
            }
        }
        if (!names.empty()) {
            lists.push_back(formatted("the {} {}", noun, joinSome(names, 4)));
        }
    }
    return lists.empty() ? "" : formatted("\nCommoner in {}: {}.", side, join(lists, "; "));
}

std::string describeDrift(const Drift& drift, const SideNames& names) {
    const bool beyondChance = drift.pValue <= kDriftLevel;
    std::string summary =
        formatted("The difference between {} ({}) and {} ({}) is {} chance: p = {:.3f} in a permutation test, where "
                  "the limit is {}.",
                  names.after, counted(drift.after, "row"), names.before, counted(drift.before, "row"),
                  beyondChance ? "beyond" : "within", drift.pValue, kDriftLevel);
    if (!beyondChance) {
        return summary;
    }
    std::map<std::string, std::int64_t> rowsOfSubject;
    for (const Drift::Misfit& misfit : drift.misfits) {
        ++rowsOfSubject[misfit.subject];
    }
    rowsOfSubject.erase("");
    std::vector<std::string> subjects;
    std::ranges::transform(rowsOfSubject, std::back_inserter(subjects), [](const auto& subject) {
        return formatted("{} ({})", quotedBriefly(subject.first), counted(subject.second, "row"));
    });
    if (!subjects.empty()) {
        summary += formatted("\nNew subjects: {}.", joinSome(subjects, 4));
    }
    return summary + nameChanges(drift, true, names.after) + nameChanges(drift, false, names.before);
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
    for (const Drift::Misfit& misfit : drift.misfits) {
        misfits.add({std::int64_t{misfit.row}, misfit.distance,
                     misfit.subject.empty() ? ResultTable::Cell() : misfit.subject, misfit.topic},
                    {misfit.row});
    }
    misfits.addRowColumns(*input.rows());
    const SideNames names{nameOfSide(earlier), nameOfSide(later)};
    misfits.title =
        formatted("Rows that fit no topic: {} ({} of {}; chance gives about 1%)", withCommas(std::ssize(drift.misfits)),
                  percentOf(share(std::ssize(drift.misfits), drift.after)), names.after);
    return {"What is new",
            describeDrift(drift, names),
            {tableOfChanges("topic", "Topics that grew and shrank", drift, drift.topics, names),
             tableOfChanges("word", "Words that tell them apart", drift, drift.words, names), std::move(misfits)},
            {{"p_value", drift.pValue},
             {"beyond_chance", drift.pValue <= kDriftLevel ? 1 : 0},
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
            compareRows,
            "Two sets of rows are compared by how they share k-means clusters of both, against 1,999 random divisions. "
            "The p-values of topics and of words allow for their number."};
}

} // namespace phrasescope
