#include "ui/report/web_map.h"

#include "core/spaces/pipeline.h"
#include "core/store/topic_store.h"
#include "ui/figures/captions.h"
#include "ui/figures/figure_options.h"
#include "ui/figures/paint/region_names.h"
#include "ui/figures/project_figures.h"

#include <QJsonArray>
#include <numeric>

namespace phrasescope {
namespace {

constexpr int kNoListEntry = -1;

QJsonArray numbersAsJson(const std::vector<int>& numbers) {
    QJsonArray array;
    std::ranges::copy(numbers, std::back_inserter(array));
    return array;
}

/// Ascending rows as their differences, which compress well.
QJsonArray differencesAsJson(std::vector<int> rows) {
    std::adjacent_difference(rows.begin(), rows.end(), rows.begin());
    return numbersAsJson(rows);
}

QJsonArray rectangleAsJson(const QRectF& box) {
    return {box.x(), box.y(), box.width(), box.height()};
}

QJsonArray linesAsJson(const std::vector<QLineF>& lines) {
    QJsonArray array;
    for (const QLineF& line : lines) {
        array.append(QJsonArray{line.x1(), line.y1(), line.x2(), line.y2()});
    }
    return array;
}

/// The opacity of each pixel of a large marker, which the page shrinks.
QJsonObject markerAsJson(int marker) {
    constexpr double kRadius = 14;
    const QImage image = markerImage(kRadius, marker, Qt::black);
    QJsonArray alphas;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            alphas.append(qAlpha(image.pixel(x, y)));
        }
    }
    return {{"radius", kRadius}, {"side", image.width()}, {"alphas", alphas}};
}

QJsonArray namesAsJson(const ScatterPlot& scatter) {
    QJsonArray names;
    for (const ScatterPlot::Name& name : scatter.names) {
        QJsonArray homes;
        homes.append(QJsonArray{name.at.x(), name.at.y()});
        for (const QPointF point : name.elsewhere) {
            homes.append(QJsonArray{point.x(), point.y()});
        }
        names.append(QJsonObject{{"text", name.text},
                                 {"colour", colourOfName(name, false, scatter, Theme::light()).name()},
                                 {"homes", homes},
                                 {"weight", name.weight},
                                 {"reach", name.reach},
                                 {"level", name.level.value_or(-1)},
                                 {"rows", name.rows ? differencesAsJson(*name.rows) : QJsonArray()}});
    }
    return names;
}

/// A point's position is a number of steps from the corner of the bounds.
QJsonObject panelAsJson(const Panel& panel, const QStringList& details) {
    const auto& scatter = std::get<ScatterPlot>(panel.plot);
    const PointCloud& cloud = *scatter.cloud;
    const double step = std::max(cloud.bounds.width(), cloud.bounds.height()) / 1e6;
    QJsonArray x;
    QJsonArray y;
    QJsonArray rows;
    std::vector<int> written(cloud.rows.size(), -1); // by index in the cloud, the index in the arrays
    for (std::size_t i = 0; i < cloud.rows.size(); ++i) {
        if (!scatter.hidden.contains(cloud.labels[i])) {
            written[i] = static_cast<int>(rows.size());
            x.append(qRound((cloud.x[i] - cloud.bounds.x()) / step));
            y.append(qRound((cloud.y[i] - cloud.bounds.y()) / step));
            rows.append(cloud.rows[i]);
        }
    }
    QJsonArray twins;
    for (std::vector<int> indices : cloud.twins) {
        std::ranges::transform(indices, indices.begin(), [&](int index) { return written[index]; });
        std::erase(indices, -1);
        if (indices.size() > 1) {
            twins.append(numbersAsJson(indices));
        }
    }
    return {{"title", panel.title},
            {"details", details.join(" · ")},
            {"axes", panel.x.hidden ? QJsonValue() : QJsonValue(QJsonArray{panel.x.title, panel.y.title})},
            {"bounds", rectangleAsJson(cloud.bounds)},
            {"range", rectangleAsJson(panel.range())},
            {"islands", scatter.islands},
            {"step", step},
            {"x", x},
            {"y", y},
            {"rows", rows},
            {"twins", twins},
            {"names", namesAsJson(scatter)},
            {"lines", QJsonObject{{"grid", linesAsJson(scatter.grid)},
                                  {"contours", linesAsJson(scatter.contours)},
                                  {"links", linesAsJson(scatter.links)}}}};
}

/// A list beside the map, whose entries filter it. Each stands for one value, such as a label or a topic.
class FilterList {
public:
    explicit FilterList(const Dataset& dataset) : m_entryOfRow(dataset.rows.size(), kNoListEntry) {}

    void addEntry(int value, const QJsonObject& entry) {
        m_entryOfValue[value] = static_cast<int>(m_entries.size());
        m_entries.append(entry);
    }

    void setValue(int row, int value) { m_entryOfRow.at(row) = entryOf(value); }

    /// The values are the finest of these topics. As in the window, they are grouped by the next level.
    void groupBy(const Topics& topics) {
        if (topics.levels.size() < 2) {
            return;
        }
        const std::vector<Topic>& parents = topics.levels[1].topics;
        std::vector<std::vector<int>> members(parents.size());
        for (int number = 0; const Topic& topic : topics.levels[0].topics) {
            if (const int entry = entryOf(number++); entry != kNoListEntry) {
                members.at(topic.parent.value_or(0)).push_back(entry);
            }
        }
        for (std::size_t parent = 0; parent < parents.size(); ++parent) {
            if (!members[parent].empty()) {
                m_groups.append(QJsonObject{{"text", QString::fromStdString(parents[parent].name)},
                                            {"members", numbersAsJson(members[parent])}});
            }
        }
    }

    /// `noun` says what one value is.
    QJsonObject json(const QString& title, const QString& noun, const QString& help = {}) const {
        return {{"title", title},       {"noun", noun},       {"help", help},
                {"entries", m_entries}, {"groups", m_groups}, {"entryOfRow", numbersAsJson(m_entryOfRow)}};
    }

private:
    int entryOf(int value) const {
        const auto found = m_entryOfValue.find(value);
        return found == m_entryOfValue.end() ? kNoListEntry : found->second;
    }

    std::map<int, int> m_entryOfValue;
    std::vector<int> m_entryOfRow;
    QJsonArray m_entries;
    QJsonArray m_groups;
};

bool coloursAreTopics(const MapRows& rows) {
    return rows.topics && rows.colour == ColourChoice{ColourChoice::Kind::Measure, std::string(kTopicMeasure)};
}

QJsonObject topicListAsJson(FilterList list, const MapRows& rows) {
    list.groupBy(*rows.topics);
    return list.json("Topics", "topic", "The topics of " + rows.spaceOfTopics);
}

/// The legend, whose entries also give the points their colours and markers.
QJsonObject listOfColours(const Print& print, const MapRows& rows) {
    FilterList list(*rows.dataset);
    for (const LegendEntry& entry : print.wholeLegend) {
        if (!entry.hidden) {
            list.addEntry(entry.label.value_or(kUnlabelled),
                          {{"text", entry.text.endsWith(':') ? entry.text.chopped(1) : entry.text},
                           {"name", entry.tip},
                           {"colour", entry.style.colour.name()},
                           {"marker", entry.style.marker}});
        }
    }
    for (const Panel& panel : print.figure.panels) {
        const PointCloud& cloud = *std::get<ScatterPlot>(panel.plot).cloud;
        for (std::size_t i = 0; i < cloud.rows.size(); ++i) {
            list.setValue(cloud.rows[i], cloud.labels[i]);
        }
    }
    if (coloursAreTopics(rows)) {
        return topicListAsJson(std::move(list), rows);
    }
    const QString name = QString::fromStdString(rows.colour.name);
    return rows.colour.kind == ColourChoice::Kind::Labels ? list.json("Labels", "label") : list.json(name, name);
}

QJsonObject listOfLabels(const MapRows& rows, const std::vector<int>& drawn) {
    std::set<int> used;
    for (const int row : drawn) {
        used.insert(rows.dataset->labelOfRow[row]);
    }
    FilterList list(*rows.dataset);
    for (const int label : rows.labels->order()) {
        if (used.contains(label)) {
            list.addEntry(label, {{"text", (*rows.labels)[label].shownName}, {"name", (*rows.labels)[label].name}});
        }
    }
    for (const int row : drawn) {
        list.setValue(row, rows.dataset->labelOfRow[row]);
    }
    return list.json("Labels", "label");
}

QJsonObject listOfTopics(const MapRows& rows) {
    const Topics::Level& finest = rows.topics->levels[0];
    FilterList list(*rows.dataset);
    for (int number = 0; const Topic& topic : finest.topics) {
        const QString name = QString::fromStdString(topic.name);
        list.addEntry(number++, {{"text", name}, {"name", name}});
    }
    for (std::size_t index = 0; index < rows.topics->rows.size(); ++index) {
        list.setValue(rows.topics->rows[index], finest.topicOfRow[index]);
    }
    return topicListAsJson(std::move(list), rows);
}

/// The rows that the author had selected or filtered, with which the page opens; null if there are none.
QJsonValue selectionAsJson(const ScatterPlot& scatter, std::vector<int> drawn) {
    if (!scatter.selected) {
        return {};
    }
    std::erase_if(drawn, [&](int row) { return !hasRow(scatter.selected, row); });
    return QJsonObject{{"text", "the author's selection"}, {"rows", differencesAsJson(drawn)}};
}

} // namespace

std::optional<MapRows> mapRowsOf(Pipeline& pipeline, const DatasetInfo& dataset, const FigureDescription& description) {
    const Options options = findFigureKind(description.kind).withDefaults(description.options);
    if (description.kind != "map" || options.flag("multiples")) {
        return std::nullopt;
    }
    const FigureSource source{&pipeline, dataset};
    const FigureInput input{source, spacesFor(listSpaces(pipeline.project(), dataset), description), options, {}, {}};
    MapRows rows{pipeline.dataset(dataset), input.labelPalette()};
    rows.colour = ColourChoice::parse(options.text("colour"), rows.dataset->columns);
    std::vector<Space> candidates{input.spaces[focusIndexOf(input)]};
    if (!options.flag("focus-only")) {
        std::ranges::copy(input.spaces, std::back_inserter(candidates));
    }
    const std::vector<TopicStep> steps = listTopicSteps(pipeline.project(), dataset);
    for (const Space& space : candidates) {
        // A read-only project stores no topics, though the map has found them.
        if (coloursByTopic(input) || options.flag("topics") || currentTopicStep(steps, space.id) != 0) {
            rows.topics = topicsOf(pipeline, space);
            rows.spaceOfTopics = Captions(input.spaces).title(space);
            break;
        }
    }
    return rows;
}

std::vector<int> drawnRows(const Figure& map) {
    std::set<int> rows;
    for (const Panel& panel : map.panels) {
        const auto& scatter = std::get<ScatterPlot>(panel.plot);
        for (std::size_t i = 0; i < scatter.cloud->rows.size(); ++i) {
            if (!scatter.hidden.contains(scatter.cloud->labels[i])) {
                rows.insert(scatter.cloud->rows[i]);
            }
        }
    }
    return {rows.begin(), rows.end()};
}

QJsonObject mapAsJson(const Print& print, const Figure& figure, const MapRows& rows) {
    const std::vector<int> drawn = drawnRows(figure);
    QJsonArray lists{listOfColours(print, rows)};
    if (rows.topics && !coloursAreTopics(rows)) {
        lists.append(listOfTopics(rows));
    }
    if (!rows.dataset->labels.empty() && rows.colour.kind != ColourChoice::Kind::Labels) {
        lists.append(listOfLabels(rows, drawn));
    }
    QJsonObject markers{{"0", markerAsJson(0)}};
    for (const LegendEntry& entry : print.wholeLegend) {
        if (const QString number = QString::number(entry.style.marker); !markers.contains(number)) {
            markers[number] = markerAsJson(entry.style.marker);
        }
    }
    QJsonArray panels;
    for (std::size_t i = 0; i < figure.panels.size(); ++i) {
        panels.append(panelAsJson(print.figure.panels.at(i), figure.panels[i].details));
    }
    return {{"panels", panels},
            {"lists", lists},
            {"markers", markers},
            {"rows", differencesAsJson(drawn)},
            {"selection", selectionAsJson(std::get<ScatterPlot>(figure.panels.at(0).plot), drawn)},
            {"ink", Theme::light().text.name()},
            {"dimmed", Theme::light().dimmed().name()}};
}

QJsonObject rowsAsJson(const Dataset& dataset, const std::set<int>& rows) {
    QJsonArray texts;
    QJsonArray mentions;
    for (int id = 0; const Row& row : dataset.rows) {
        const bool drawn = rows.contains(id++);
        texts.append(drawn ? QString::fromStdString(row.text) : QString());
        mentions.append(drawn && row.hasMentions() ? QString::fromStdString(row.head + " → " + row.tail) : QString());
    }
    return {{"texts", texts}, {"mentions", mentions}};
}

} // namespace phrasescope
