#include "core/base/text.h"
#include "core/scoring/score_specs.h"
#include "ui/figures/captions.h"
#include "ui/figures/figure_options.h"
#include "ui/figures/layer_lines.h"

#include <algorithm>

namespace phrasescope {
namespace {

using Kind = Extraction::Kind;

QString titleOf(const ScoreSpec& score) {
    return QString::fromUtf8(score.title);
}

/// A list of spaces for each method, in order of extraction.
std::vector<std::vector<Space>> byMethod(const std::vector<Space>& spaces) {
    std::vector<std::vector<Space>> groups;
    std::map<std::string, std::size_t> indexOfMethod;
    for (const Space& space : spaces) {
        const std::size_t index = indexOfMethod.try_emplace(space.methodName(), indexOfMethod.size()).first->second;
        groups.resize(indexOfMethod.size());
        groups[index].push_back(space);
    }
    for (auto& group : groups) {
        std::ranges::sort(group, {}, [](const Space& space) { return space.recipe.extraction; });
    }
    return groups;
}

Datum datumOf(const Space& space, const ScoreSpec& score, double x) {
    const double value = space.result.score(score.name).value_or(0);
    const QString tip = QString("%1\n%2: %3\n%4 rows")
                            .arg(QString::fromStdString(space.name()), titleOf(score), formatScore(value),
                                 formatCount(space.result.rows));
    Datum datum{.x = x, .y = value, .text = formatScore(value), .tip = tip, .space = space.keys.space};
    const auto low = space.result.score(std::string(score.name) + "_low");
    if (const auto high = space.result.score(std::string(score.name) + "_high"); low && high) {
        datum.interval = {*low, *high};
        datum.tip += QString("\nfrom %1 to %2 over resamples").arg(formatScore(*low), formatScore(*high));
    }
    return datum;
}

/// Whether the space shows what chance scores.
bool isBaseline(const Space& space) {
    return space.recipe.method.embedder == "random" || space.recipe.method.options.flag("shuffle-labels");
}

/// Adds a series with the next style of its sort, and its entry in the legend.
Series& addLine(Figure& figure, ChartPlot& chart, const QString& name, bool baseline) {
    const auto earlier = static_cast<int>(std::ranges::count(chart.series, baseline, &Series::baseline));
    const Style style = baseline ? Style{QColor(0x4A4A4A), earlier} : nthStyle(earlier);
    figure.legend.push_back({.text = name, .style = style, .kind = Series::Kind::Line, .baseline = baseline});
    return chart.series.emplace_back(Series{.style = style, .baseline = baseline});
}

/// Says in a caption what the baselines are.
QString describeBaselines(const std::vector<Space>& spaces) {
    QStringList sorts;
    for (const Space& space : spaces) {
        if (isBaseline(space)) {
            sorts << (space.recipe.method.embedder == "random" ? "random vectors" : "shuffled labels");
        }
    }
    sorts.removeDuplicates();
    return sorts.isEmpty() ? ""
                           : " A dashed line without markers is a baseline: the score of " + sorts.join(" or ") + '.';
}

QString describeDirection(const ScoreSpec& score) {
    if (score.name == "spatial_histogram") { // noise scores well too
        return " A higher score means a map that is less like uniform points.";
    }
    return score.ofNetwork() ? "" : QString(" %1 is better.").arg(score.higherIsBetter ? "Higher" : "Lower");
}

/// A line that says what the error bars are and which spaces have them, or none if there are no error bars.
QStringList describeErrorBars(const ChartPlot& chart) {
    QStringList names;
    std::size_t all = 0;
    for (const Series& series : chart.series) {
        all += series.data.size();
        for (const Datum& datum : series.data) {
            if (datum.interval) {
                names << datum.name();
            }
        }
    }
    if (names.isEmpty()) {
        return {};
    }
    QString text = "Error bars: ±2 standard deviations over resamples of the rows";
    if (std::cmp_less(names.size(), all)) {
        text += ", computed only for " +
                (names.size() <= 2 ? names.join(" and ") : QString("%1 of the %2 spaces").arg(names.size()).arg(all));
    }
    return {text};
}

/// The lines under a chart's title: which space is best, what random vectors score, and what the error bars are.
QStringList describeScores(const ChartPlot& chart, const std::vector<Space>& spaces, const ScoreSpec& score) {
    QStringList lines = describeErrorBars(chart);
    if (!lines.isEmpty()) {
        lines[0] = Captions(spaces).inPlainWords(lines[0]);
    }
    lines << judgeScores(spaces, score);
    lines.removeAll(QString());
    return lines;
}

/// An axis that starts at zero, so that heights can be compared.
Axis scoreAxis(const ChartPlot& chart, const ScoreSpec& score) {
    double low = 0;
    double high = 0;
    for (const Series& series : chart.series) {
        for (const Datum& datum : series.data) {
            low = std::min(low, datum.interval ? datum.interval->first : datum.y);
            high = std::max(high, datum.interval ? datum.interval->second : datum.y);
        }
    }
    const double room = high > low ? 0.13 * (high - low) : 1;
    return {titleOf(score), low < 0 ? low - room : 0, high + room};
}

/// An axis of the sentence, the span, and then each family of extractions by its number of words. Fills in the x of
/// each extraction in `positions`.
Axis extractionAxis(std::map<Extraction, double>& positions, const Captions& captions) {
    const bool brief = positions.size() <= 8;
    const double wide = brief ? 1 : static_cast<double>(positions.size()) / 3.6; // room for a whole name
    Axis axis{.title = brief ? "Extraction" : "Extraction, and the words that it adds"};
    double x = 0;
    std::optional<Extraction> last;
    for (auto& [extraction, position] : positions) {
        const bool continues = last && last->kind == extraction.kind;
        const double gap = !brief && extraction.words > 0 ? std::max(1.5, 0.42 * wide) : wide;
        x += continues && !brief ? std::min(extraction.words - last->words, 5) : gap;
        position = x;
        last = extraction;
        const bool numbered = extraction.words > 0 && !brief;
        const bool named = positions.size() <= 26 || !continues || extraction.words % 5 == 0;
        const QString text = numbered ? QString::number(extraction.words) : captions.extraction(extraction);
        axis.ticks.push_back({x, named ? text : QString(), !numbered});
        if (numbered && !continues) {
            axis.groups.push_back({x - 0.4, x,
                                   extraction.kind == Kind::Surroundings ? "surroundings: words around each mention"
                                                                         : "spanBA: words before and after the span"});
        }
        if (numbered) {
            axis.groups.back().high = x + 0.4;
        }
    }
    std::ranges::stable_partition(axis.ticks,
                                  [](const Tick& tick) { return !tick.text.isEmpty() && tick.text.toInt() % 5 == 0; });
    axis.low = (brief ? 0.4 : 0.65) * wide;
    axis.high = x + (brief ? 0.6 : 1);
    return axis;
}

Figure lacking(const QString& spaces, const ScoreSpec& score) {
    return messageFigure(QString("No %1 has the score “%2”.").arg(spaces, titleOf(score)) +
                         (score.ofNetwork() ? " Run the study with network scores." : ""));
}

std::vector<Space> withScore(std::vector<Space> spaces, const ScoreSpec& score) {
    std::erase_if(spaces, [&](const Space& space) { return !space.result.score(score.name); });
    return spaces;
}

Panel sweepPanel(const ChartPlot& chart, const Axis& axis, const char* against, const std::vector<Space>& scored,
                 const ScoreSpec& score) {
    QStringList details = describeScores(chart, scored, score);
    const auto [fewest, most] =
        std::ranges::minmax_element(scored, {}, [](const Space& space) { return space.result.rows; });
    if (fewest->result.rows < most->result.rows * 9 / 10) {
        details << QString("The spaces have from %1 to %2 rows, so their scores are not directly comparable.")
                       .arg(formatCount(fewest->result.rows), formatCount(most->result.rows));
    }
    return {titleOf(score) + " by " + against, details, axis,
            scoreAxis(chart, score),           chart,   explainScores({score.name})};
}

/// An axis of the layers by number. A model's depth is not stored, so "last" comes one step after the highest number.
/// Fills in the x of each layer in `positions`.
Axis layerAxis(std::map<int, double>& positions) {
    Axis axis{.title = positions.contains(0) ? "Layer (0 is the embeddings)" : "Layer", .brief = "Layer"};
    for (auto& [layer, position] : positions) {
        const bool last = layer == kLastLayerValue;
        position = last ? positions.rbegin()->first + 1 : layer;
        axis.ticks.push_back({position, last ? "last" : QString::number(layer)});
    }
    const auto [low, high] = std::ranges::minmax(axis.ticks, {}, &Tick::value);
    axis.low = low.value - 0.6;
    axis.high = high.value + 0.6;
    return axis;
}

Figure layerSweepFigure(const std::vector<Space>& spaces, const ScoreSpec& score) {
    const std::vector<LayerLine> lines = layerLines(withScore(spaces, score));
    if (lines.empty()) {
        return lacking("space with the option “layer”", score);
    }
    std::vector<Space> scored;
    std::map<int, double> positions;
    for (const LayerLine& line : lines) {
        for (const auto& [layer, space] : line.spaces) {
            scored.push_back(space);
            positions[layer] = 0;
        }
    }
    const Axis axis = layerAxis(positions);
    const Captions captions(scored);
    Figure figure{.note = captions.note(), .source = captions.source()};
    ChartPlot chart;
    for (const LayerLine& line : lines) {
        Series& series = addLine(figure, chart, captions.title(line.withoutLayer), isBaseline(line.withoutLayer));
        for (const auto& [layer, space] : line.spaces) {
            series.data.push_back(datumOf(space, score, positions[layer]));
        }
        std::ranges::sort(series.data, {}, &Datum::x);
    }
    figure.marks =
        "Each marker is the score of one layer's vectors." + describeDirection(score) + describeBaselines(scored);
    figure.panels.push_back(sweepPanel(chart, axis, "layer", scored, score));
    return figure;
}

Figure extractionSweepFigure(const std::vector<Space>& spaces, const ScoreSpec& score) {
    const std::vector<Space> scored = withScore(spaces, score);
    if (scored.empty()) {
        return lacking("space", score);
    }
    std::map<Extraction, double> positions;
    for (const Space& space : scored) {
        positions[space.recipe.extraction] = 0;
    }
    const Captions captions(scored);
    const Axis axis = extractionAxis(positions, captions);
    Figure figure{.note = captions.note(), .source = captions.source()};
    ChartPlot chart;
    for (const std::vector<Space>& group : byMethod(scored)) {
        Series& series = addLine(figure, chart, captions.method(group[0]), isBaseline(group[0]));
        std::optional<Kind> last;
        for (const Space& space : group) {
            const Extraction extraction = space.recipe.extraction;
            series.data.push_back(datumOf(space, score, positions[extraction]));
            // Among numbered extractions, a line joins only those that grow word by word: spanBA continues the span.
            const bool grows =
                last == extraction.kind || (last == Kind::Span && extraction.kind == Kind::SpanBeforeAfter);
            series.data.back().startsLine = (!grows && !axis.groups.empty()) || extraction.isPart();
            last = extraction.kind;
        }
    }
    figure.marks = "Each marker is the score of one method on one part of the sentence." + describeDirection(score) +
                   describeBaselines(scored) + explainExtractions(scored, captions);
    figure.panels.push_back(sweepPanel(chart, axis, "extraction", scored, score));
    return figure;
}

/// Adds a line across the bars for each baseline, or for each of its spaces if the eye could tell those apart.
void addBaselines(Figure& figure, ChartPlot& chart, const std::vector<Space>& spaces, const Captions& captions,
                  const ScoreSpec& score, double x) {
    const Axis range = scoreAxis(chart, score);
    for (const std::vector<Space>& group : byMethod(spaces)) {
        const double gap = datumOf(group.front(), score, x).y - datumOf(group.back(), score, x).y;
        const bool apart = std::abs(gap) > 0.01 * (range.high - range.low);
        for (const Space& space : group) {
            if (apart || &space == group.data()) {
                addLine(figure, chart, apart ? captions.title(space) : captions.method(space), true).kind =
                    Series::Kind::Bars;
            }
            chart.series.back().data.push_back(datumOf(space, score, x));
        }
    }
}

Figure barsFigure(const std::vector<Space>& spaces, const ScoreSpec& score) {
    std::vector<Space> scored = withScore(spaces, score);
    std::erase_if(scored, [](const Space& space) { return space.recipe.extraction > kSpan; });
    if (scored.empty()) {
        return lacking("sentence or span space", score);
    }
    const bool onlyBaselines = std::ranges::all_of(scored, isBaseline);
    std::vector<Space> barred;
    std::vector<Space> baselines;
    for (const Space& space : scored) {
        (isBaseline(space) && !onlyBaselines ? baselines : barred).push_back(space);
    }
    constexpr double kBar = 0.4;
    const Captions captions(scored);
    Figure figure{.legend = {{captions.extraction(kSentence), kPlainStyle, Series::Kind::Bars},
                             {captions.extraction(kSpan), kStrongStyle, Series::Kind::Bars}},
                  .note = captions.note(),
                  .source = captions.source(),
                  .marks = "Each bar is the score of one method on one part of the sentence." +
                           describeDirection(score) + describeBaselines(baselines) +
                           explainExtractions(scored, captions)};
    ChartPlot chart{{{Series::Kind::Bars, kPlainStyle, {}, kBar}, {Series::Kind::Bars, kStrongStyle, {}, kBar}}};
    Axis axis;
    for (const std::vector<Space>& group : byMethod(barred)) {
        const auto x = static_cast<double>(axis.ticks.size());
        axis.ticks.push_back({x, captions.method(group[0]), true});
        for (const Space& space : group) {
            const bool span = space.recipe.extraction == kSpan;
            chart.series[span ? 1 : 0].data.push_back(datumOf(space, score, x + (span ? 0.53 : -0.53) * kBar));
        }
    }
    const double margin = axis.ticks.size() < 3 ? 0.8 : 0.55;
    axis.low = -margin;
    axis.high = axis.ticks.back().value + margin;
    addBaselines(figure, chart, baselines, captions, score, axis.high - 0.06);
    figure.panels = {{QString("%1: %2 against %3").arg(titleOf(score), figure.legend[0].text, figure.legend[1].text),
                      describeScores(chart, scored, score), axis, scoreAxis(chart, score), chart,
                      explainScores({score.name})}};
    return figure;
}

/// The drawing of a chart of scores, with a caveat that names the spaces that it does not plot.
Drawing scoreDrawing(Figure figure, const std::vector<Space>& spaces) {
    std::set<std::string> plotted;
    if (const auto* chart = std::get_if<ChartPlot>(&figure.panels[0].plot)) {
        for (const Series& series : chart->series) {
            std::ranges::transform(series.data, std::inserter(plotted, plotted.end()), &Datum::space);
        }
    }
    std::vector<std::string> missing;
    for (const Space& space : spaces) {
        if (!plotted.contains(space.keys.space)) {
            missing.push_back(space.name());
        }
    }
    Drawing drawing{std::move(figure)};
    if (!missing.empty()) {
        drawing.caveats["space"] = "the chart has no score to plot for " + join(missing, ", ");
    }
    return drawing;
}

Drawing drawSweep(const FigureInput& input) {
    const std::string& against = input.options.text("against");
    const bool layers = against == "auto" ? sweepsLayers(input.spaces) : against == "layer";
    const ScoreSpec& score = findScore(input.options.text("score"));
    return scoreDrawing(layers ? layerSweepFigure(input.spaces, score) : extractionSweepFigure(input.spaces, score),
                        input.spaces);
}

Drawing drawBars(const FigureInput& input) {
    return scoreDrawing(barsFigure(input.spaces, findScore(input.options.text("score"))), input.spaces);
}

} // namespace

FigureKind sweepKind() {
    return {.name = "sweep",
            .help = "A score against the extraction or the layer, with a line for each method (the paper's Figure 2)",
            .options = {scoreOption("spatial_histogram"), OptionSpec::choice("against", {"auto", "extraction", "layer"},
                                                                             "what the horizontal axis shows")},
            .defaultSpaces = everySpace,
            .takesLaterSpaces = true,
            .inDemo = true,
            .draw = drawSweep};
}

FigureKind barsKind() {
    return {.name = "bars",
            .help = "Each method's score on sentences beside its score on spans (the paper's Figure 3)",
            .options = {scoreOption("homogeneity")},
            .defaultSpaces = everySpace,
            .takesLaterSpaces = true,
            .inDemo = true,
            .draw = drawBars};
}

} // namespace phrasescope
