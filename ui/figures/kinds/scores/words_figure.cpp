#include "core/review/word_holds.h"
#include "ui/figures/captions.h"
#include "ui/figures/figure_options.h"

namespace phrasescope {
namespace {

Drawing drawHoldingWords(const FigureInput& input) {
    constexpr QColor kPullsAway(0xD9, 0x66, 0x1F);
    const int row = optionalInteger(input.options, "row");
    const bool ofTopics = input.options.flag("topics");
    const Captions captions(input.spaces);
    TextPlot text;
    QStringList details{"Blue words hold it there, and orange ones pull it away.",
                        "Under each word: the points of margin that are lost without it."};
    for (const Space& space : input.spaces) {
        const WordHolds holds = wordHoldsOf(input.pipeline(), space, row, ofTopics,
                                            input.progress.nth(text.passages.size(), input.spaces.size()));
        double largest = 0.02; // so that a text which no word holds stays pale
        for (const WordHolds::Word& word : holds.words) {
            largest = std::max(largest, std::abs(word.hold));
        }
        TextPlot::Passage& passage = text.passages.emplace_back(captions.title(space));
        details << QString("In %1 it is in the %2 “%3”.")
                       .arg(passage.title, ofTopics ? "topic" : "cluster", QString::fromStdString(holds.group));
        for (const WordHolds::Word& word : holds.words) {
            passage.words.push_back(
                {QString::fromStdString(word.text),
                 QString::number((std::round(1000 * word.hold) / 10) + 0.0, 'f', 1).replace('-', u'−'), true,
                 std::abs(word.hold) / largest, word.hold < 0 ? kPullsAway : kStrongStyle.colour});
        }
    }
    return {
        {.panels = {{.title =
                         QString("The words that hold row %1 in its %2").arg(row).arg(ofTopics ? "topic" : "cluster"),
                     .details = details,
                     .plot = text}},
         .note = captions.note(),
         .source = captions.source()}};
}

} // namespace

FigureKind wordsKind() {
    return {.name = "words",
            .help = "The words that hold a row in its cluster, found by leaving each out",
            .options = {optionalIntegerOption("row", 0, std::numeric_limits<int>::max(),
                                              "The row, counted from 0 (default: 0)"),
                        OptionSpec::flag("topics", "Take the row's topic, and not its k-means cluster")},
            .draw = drawHoldingWords};
}

} // namespace phrasescope
