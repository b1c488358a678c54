#include "core/base/format.h"
#include "core/base/text.h"
#include "core/inspect/row_descriptions.h"
#include "core/inspect/search.h"
#include "core/review/results/result_kind.h"
#include "core/review/word_holds.h"
#include "core/spaces/pipeline.h"

#include <algorithm>
#include <numeric>

// Results about single rows: the oddest, those nearest to a text, and the words that hold one in place.

namespace phrasescope {
namespace {

using enum ResultTable::Column::Kind;

/// A table of rows, each with a number and, if the dataset has labels, its label.
ResultTable rankedRows(ResultTable table, const std::vector<std::pair<int, double>>& rows, const Dataset& dataset) {
    table.columns.insert(table.columns.begin(), {"row", Id});
    if (!dataset.labels.empty()) {
        table.columns.push_back({"label"});
    }
    for (const auto& [row, value] : rows) {
        table.add({std::int64_t{row}, value, labelCellOf(dataset, dataset.labelOfRow[row])}, {row});
        table.lines.back().resize(table.columns.size());
    }
    table.addRowColumns(dataset);
    return table;
}

Result rankOutliers(const ResultInput& input) {
    const Space& space = input.space();
    requireUsable(space);
    const std::vector<float> scores = outlierScores(*input.pipeline, space, input.progress);
    std::vector<std::pair<int, double>> rows;
    std::ranges::transform(input.pipeline->texts(space.recipe)->rowSet.rows, scores, std::back_inserter(rows),
                           [](int row, float score) { return std::pair<int, double>(row, score); });
    std::ranges::stable_sort(rows, std::greater(), &std::pair<int, double>::second);
    rows.resize(input.listed(rows.size()));
    return {"Outliers",
            formatted("Of {}, these are the {} farthest from their nearest neighbours. A typical row scores 1.",
                      counted(std::ssize(scores), "row"), withCommas(std::ssize(rows))),
            {rankedRows({"outliers",
                         "Outliers",
                         {{"outlier", Number,
                           "The mean distance to the ten nearest rows, over the median of that distance", "Distance"}}},
                        rows, *input.rows())},
            {},
            space};
}

Result searchByMeaning(const ResultInput& input) {
    const std::string& text = input.options.text("text");
    if (trim(text).empty()) {
        throw UsageError("a search needs a text: give one with --text");
    }
    std::vector<std::pair<int, double>> rows;
    std::ranges::transform(
        findByMeaning(*input.pipeline, input.space(), text, input.options.integer("top"), input.progress),
        std::back_inserter(rows), [](const SimilarRow& found) { return std::pair(found.row, found.similarity); });
    return {"Search by meaning",
            formatted("The {} nearest in meaning to {}.", counted(std::ssize(rows), "row"), quotedBriefly(text)),
            {rankedRows({"search", "Nearest rows", {{"similarity", Number, "The cosine of the two vectors"}}}, rows,
                        *input.rows())},
            {},
            input.space()};
}

Result leaveWordsOut(const ResultInput& input) {
    const auto row = static_cast<int>(input.options.integer("row"));
    const bool ofTopics = input.options.flag("topics");
    const std::string_view noun = ofTopics ? "topic" : "cluster";
    const WordHolds holds = wordHoldsOf(*input.pipeline, input.space(), row, ofTopics, input.progress);
    ResultTable table{
        "words",
        "Words",
        {{"position", Id, "In the text, from 0"},
         {"word"},
         {"hold", Difference,
          "How much the margin falls without the word, in percentage points. Below 0, the word pulls the row away"},
         {"moves_to", Name, "Whose centre is nearest without the word, if that changes"}}};
    for (const WordHolds::Word& word : holds.words) {
        table.add({std::int64_t{std::ssize(table.lines)}, word.text, word.hold,
                   word.movesTo.empty() ? ResultTable::Cell() : word.movesTo},
                  {row});
    }
    const WordHolds::Word& strongest = *std::ranges::max_element(holds.words, {}, &WordHolds::Word::hold);
    std::string summary =
        formatted("Row {} is in {} {}. Its margin is {:.1f}%: it is that much nearer to the centre of it than to that "
                  "of the next, {}.",
                  row, noun, quotedBriefly(holds.group), 100 * holds.margin, quotedBriefly(holds.rival));
    if (strongest.hold > 0) {
        summary += formatted(" {} holds it most: without that word, {}.", quotedBriefly(strongest.text),
                             strongest.movesTo.empty()
                                 ? formatted("the margin is {:.1f}%", 100 * (holds.margin - strongest.hold))
                                 : "it is nearest to " + quotedBriefly(strongest.movesTo));
    }
    return {formatted("The words that hold row {} in its {}", row, noun),
            summary,
            {std::move(table)},
            {{"margin", holds.margin}},
            input.space()};
}

} // namespace

ResultKind outlierResults() {
    return {"outliers",
            "Rank the rows by how far they are from all others",
            {topOption(100)},
            true,
            rankOutliers,
            "A row's outlier score is its mean distance to its ten nearest rows, over the median of that distance."};
}

ResultKind searchResults() {
    return {"search",
            "List the rows that are nearest in meaning to a text",
            {anyTextOption("text", "What to search for"), topOption(10)},
            true,
            searchByMeaning};
}

ResultKind wordResults() {
    return {"words",
            "Show which words hold a row in its cluster, by leaving each out",
            {OptionSpec::integer("row", 0, 0, std::numeric_limits<int>::max(), "The row, counted from 0"),
             OptionSpec::flag("topics", "Take the row's topic, and not its k-means cluster")},
            false,
            leaveWordsOut,
            "A word's hold is found by embedding the text again without it."};
}

} // namespace phrasescope
