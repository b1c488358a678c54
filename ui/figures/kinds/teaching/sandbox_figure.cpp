#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"
#include "ui/figures/captions.h"
#include "ui/figures/kinds/maps/map_figure.h"
#include "ui/figures/kinds/teaching/sandbox_plane.h"
#include "ui/figures/kinds/teaching/teaching_panels.h"

#include <algorithm>

namespace phrasescope {
namespace {

QRectF extentOfPositions(const DoubleMatrix& positions) {
    return {QPointF(positions.col(0).minCoeff(), positions.col(1).minCoeff()),
            QPointF(positions.col(0).maxCoeff() + 1e-9, positions.col(1).maxCoeff() + 1e-9)};
}

double scatterAboutMean(const DoubleMatrix& vectors) {
    return (vectors.rowwise() - vectors.colwise().mean()).squaredNorm();
}

/// What the Sandbox shows of one space.
class SandboxPanels {
public:
    SandboxPanels(const FigureInput& input, const Space& space)
        : m_input(input), m_space(space), m_typed(input, space, option("text"), input.options.flag("words")) {
        if (m_typed.sums.empty()) {
            throw Error(formatted("This space has no vector for {}.", joinSome(m_typed.unknown, 8)));
        }
        if (input.options.flag("rows")) {
            m_rows = input.pipeline().vectors(space.recipe, input.progress.silent());
        }
        // A line that is alone has its nearest words for company.
        const bool alone = m_typed.texts.size() == 1 && !m_rows && !option("nearest").empty();
        for (const NearWord& near : alone ? wordsNear(0) : std::vector<NearWord>()) {
            m_typed.pointOf(near.word, near.vector);
        }
        m_frame = m_typed.placedVectors();
        if (!alone && !option("frame").empty() && option("frame") != option("text")) {
            const TypedPoints held(input, space, option("frame"), input.options.flag("words"));
            m_isHeld = held.placedVectors().rows() > 2;
            m_frame = m_isHeld ? held.placedVectors() : m_frame;
        }
        m_plane = hasAxis() ? SandboxPlane::between(vectorOfEnd(input, space, option("axis-from")),
                                                    vectorOfEnd(input, space, option("axis-to")),
                                                    m_rows ? stacked(m_rows->points.vectors, m_frame) : m_frame)
                            : SandboxPlane::through(m_frame);
        m_positions = m_plane.positionsOf(m_typed.vectors);
    }

    const QStringList& notes() const { return m_typed.notes; }

    /// Also gives the figure its legend, and adds to its facts.
    Panel points(Drawing& drawing) const {
        ScatterPlot scatter = m_rows ? datasetRows(drawing.figure) : typedAlone();
        const auto labelOf = [&](int point) { return m_rows || point >= lines() ? kUnlabelled : point; };
        for (int point = 0; point < m_positions.rows(); ++point) {
            if (m_typed.isPlaced(point)) {
                scatter.names.push_back({positionOf(point), nameOf(point), labelOf(point)});
            }
            if (m_typed.isPlaced(point) && (m_rows || (point < lines() && !m_typed.ties.empty()))) {
                scatter.centres.emplace_back(positionOf(point), labelOf(point));
            }
        }
        for (const auto& [sentence, word] : m_typed.ties) {
            scatter.grid.emplace_back(positionOf(sentence), positionOf(word));
        }
        for (const auto& [from, to, line] : m_typed.arrows) {
            scatter.arrows.emplace_back(QLineF(positionOf(from), positionOf(to)), labelOf(line));
        }
        Panel panel{"Points", {describeAxes()}, {.hidden = true}, {.hidden = true}, scatter};
        if (hasAxis()) {
            panel.x = {QString::fromStdString(
                formatted("← {} (at −1)          {} (at 1) →", option("axis-from"), option("axis-to")))};
            panel.y.ticks = {{0, {}}};
        }
        // The frame's points count too, so that deleting a line does not move the rest.
        const QRectF all = scatter.cloud->bounds | extentOfPositions(m_plane.positionsOf(m_typed.placedVectors())) |
                           extentOfPositions(m_plane.positionsOf(m_frame));
        panel.setRange(withMargin(all, m_rows ? 0.03 : 0.12));
        if (!m_typed.unknown.empty()) {
            panel.details << QString::fromStdString(
                "Unknown, and not drawn: " + joinSome(m_typed.unknown, 8) +
                (m_space.recipe.method.readsWords() ? ". A sentence model, such as MiniLM, takes any word" : ""));
        }
        addNearestWords(panel, drawing.facts);
        addFacts(drawing.facts);
        return panel;
    }

    std::array<Panel, 2> matrices() const {
        HeatPlot cosines{lines(), {}};
        HeatPlot distances{lines(), {}};
        for (int a = 0; a < lines(); ++a) {
            for (int b = 0; b < lines(); ++b) {
                cosines.values.push_back(vectorOf(a).normalized().dot(vectorOf(b).normalized()));
                distances.values.push_back((vectorOf(a) - vectorOf(b)).norm());
            }
        }
        return {
            {{.title = "Cosines",
              .plot = cosines,
              .help = "Cosine: 1 if two vectors point the same way, whatever their lengths, and 0 at a right angle."},
             {.title = "Distances",
              .plot = distances,
              .help = "Distance: the straight line between two vectors in the full space."}}};
    }

private:
    const std::string& option(std::string_view name) const { return m_input.options.text(name); }
    bool hasAxis() const { return !option("axis-from").empty() && !option("axis-to").empty(); }
    int lines() const { return static_cast<int>(m_typed.sums.size()); }
    Eigen::RowVectorXd vectorOf(int point) const { return m_typed.vectors.row(point).cast<double>(); }
    QPointF positionOf(int point) const { return {m_positions(point, 0), m_positions(point, 1)}; }

    QString nameOf(int point) const {
        const bool numbered = point < lines() && !m_input.options.flag("no-matrices");
        return (numbered ? QString("%1  ").arg(point + 1) : QString()) + QString::fromStdString(m_typed.texts[point]);
    }

    ScatterPlot typedAlone() const {
        RowSet rowSet;
        Projection positions;
        for (int point = 0; point < m_positions.rows(); ++point) {
            if (m_typed.isPlaced(point)) {
                rowSet.rows.push_back(point);
                rowSet.labels.push_back(point < lines() ? point : kUnlabelled);
                positions.x.push_back(static_cast<float>(m_positions(point, 0)));
                positions.y.push_back(static_cast<float>(m_positions(point, 1)));
            }
        }
        PointCloud cloud = makeCloud(rowSet, positions);
        cloud.bounds = extentOfPositions(m_plane.positionsOf(m_typed.placedVectors()));
        return {std::make_shared<const PointCloud>(std::move(cloud)),
                std::make_shared<const LabelPalette>(
                    std::vector(m_typed.texts.begin(), m_typed.texts.begin() + lines()), std::vector<int>(), "word")};
    }

    ScatterPlot datasetRows(Figure& figure) const {
        const RowSet rowSet = loadSpace(m_input.project(), m_space).rowSet;
        const DoubleMatrix ofPoints = m_plane.positionsOf(m_rows->points.vectors);
        const Matrix ofRows = ofPoints(m_rows->points.pointOfRow, Eigen::placeholders::all).cast<float>();
        figure.legend = labelLegend(*m_input.labelPalette(), {rowSet.labels});
        return {std::make_shared<const PointCloud>(makeCloud(rowSet, projectionOf(ofRows))), m_input.labelPalette()};
    }

    QString describeAxes() const {
        if (hasAxis()) {
            return "Read from left to right; the height only spreads the points";
        }
        const Matrix placed = m_typed.placedVectors();
        if (makePoints(placed).size() < 2) {
            return placed.rows() < 2 ? "Add another line to compare it with" : "They are all one point";
        }
        return QString(m_isHeld ? "On the axes of the earlier lines, with %1 of the variance"
                                : "On their own two main axes, with %1 of the variance")
            .arg(
                formatPercent(scatterAboutMean(m_plane.positionsOf(placed)) / scatterAboutMean(placed.cast<double>())));
    }

    std::vector<NearWord> wordsNear(Index line) const {
        return nearestWords(m_input.pipeline(), m_input.source.dataset, m_space, m_typed.vectors.row(line),
                            m_typed.sums[line], 6, m_input.progress);
    }

    void addNearestWords(Panel& panel, Facts& facts) const {
        const auto asked = std::ranges::find(m_typed.sums, TextSum::parse(option("nearest")).terms, &TextSum::terms);
        if (asked == m_typed.sums.end()) {
            return;
        }
        const Index line = asked - m_typed.sums.begin();
        QStringList words;
        for (const NearWord& near : wordsNear(line)) {
            if (words.isEmpty()) {
                facts["nearest"] = near.word;
                facts["nearest-cosine"] = near.cosine;
            }
            words << QString::fromStdString(formatted("{} {:.2f}", near.word, near.cosine));
        }
        if (!words.isEmpty()) {
            panel.details << QString("Other words nearest to “%1”, by cosine: %2")
                                 .arg(QString::fromStdString(m_typed.texts[line]), words.join(", "));
        }
    }

    void addFacts(Facts& facts) const {
        for (int a = 0; a < std::min(lines(), 12); ++a) {
            facts[formatted("across-{}", a + 1)] = m_positions(a, 0);
            facts[formatted("length-{}", a + 1)] = vectorOf(a).norm();
            for (int b = a + 1; b < std::min(lines(), 12); ++b) {
                facts[formatted("cosine-{}-{}", a + 1, b + 1)] = vectorOf(a).normalized().dot(vectorOf(b).normalized());
                facts[formatted("distance-{}-{}", a + 1, b + 1)] = (vectorOf(a) - vectorOf(b)).norm();
            }
        }
        if (const auto& terms = m_typed.sums[0].terms; terms.size() > 1) {
            const auto first =
                static_cast<int>(std::ranges::find(m_typed.texts, terms[0].text) - m_typed.texts.begin());
            facts["first-term-cosine"] = vectorOf(0).normalized().dot(vectorOf(first).normalized());
        }
        std::vector<int> words;
        for (const auto& [sentence, word] : m_typed.ties) {
            words.insert(words.end(), sentence == 0 ? 1 : 0, word);
        }
        if (!words.empty()) {
            facts["distance-to-mean"] =
                (vectorOf(0) - m_typed.vectors(words, Eigen::placeholders::all).cast<double>().colwise().mean()).norm();
        }
    }

    const FigureInput& m_input;
    const Space& m_space;
    TypedPoints m_typed;
    std::shared_ptr<const SpaceVectors> m_rows; ///< null unless the dataset is shown
    Matrix m_frame;                             ///< the vectors that the plane is fitted to
    bool m_isHeld = false;
    SandboxPlane m_plane;
    DoubleMatrix m_positions;
};

Drawing drawSandbox(const FigureInput& input) {
    const std::size_t count = input.options.flag("side-by-side") ? std::min<std::size_t>(2, input.spaces.size()) : 1;
    const std::vector spaces(input.spaces.end() - static_cast<std::ptrdiff_t>(count), input.spaces.end());
    const Captions captions(spaces);
    Drawing drawing{count == 1 ? figureAbout(spaces[0]) : Figure{.note = captions.note(), .source = captions.source()}};
    Figure& figure = drawing.figure;
    for (const Space& space : spaces) {
        const SandboxPanels panels(input, space);
        figure.panels.push_back(panels.points(drawing));
        if (count > 1) {
            figure.panels.back().title = captions.method(space);
        }
        if (!input.options.flag("no-matrices")) {
            std::ranges::move(panels.matrices(), std::back_inserter(figure.panels));
            figure.lines = 2;
        }
        for (const QString& note : panels.notes()) {
            figure.note += " · " + note;
        }
    }
    if (input.spaces.size() > count) {
        drawing.caveats["space"] = "'sandbox' shows only one space, or two with --side-by-side";
    }
    return drawing;
}

} // namespace

FigureKind sandboxKind() {
    return {
        .name = "sandbox",
        .help = "Typed words, sentences and their sums as points, with their cosines and distances",
        .options = {freeTextOption("text", "", "on each line a text, a sum such as a - b + c, or a direction a -> b"),
                    OptionSpec::flag("words", "show each word as a point too"),
                    OptionSpec::flag("no-matrices", "leave out the cosines and the distances"),
                    OptionSpec::flag("side-by-side", "show the last two spaces"),
                    OptionSpec::flag("rows", "show the dataset's rows too"),
                    freeTextOption("nearest", "", "a line of the text, whose nearest words are listed"),
                    freeTextOption("axis-from", "", "the axis's left end: a text, 'label: L' or 'selection: S'"),
                    freeTextOption("axis-to", "", "the axis's right end"),
                    freeTextOption("frame", "", "other lines, to which the axes are fitted")},
        .pointsAreRows = false,
        .draw = drawSandbox};
}

} // namespace phrasescope
