#include "ui/figures/map_figure.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "ui/figures/captions.h"

#include <algorithm>
#include <cmath>

namespace phrasescope {

PointCloud makeCloud(const RowSet& rowSet, const Projection& projection) {
    PointCloud cloud;
    if (rowSet.rows.empty()) {
        return cloud;
    }
    std::map<int, double> counts;
    for (const int label : rowSet.labels) {
        ++counts[label];
    }
    const double most = std::ranges::max_element(counts, {}, &std::pair<const int, double>::second)->second;
    Random random(0);
    std::vector<std::pair<double, std::size_t>> order;
    order.reserve(rowSet.labels.size());
    for (const int label : rowSet.labels) {
        order.emplace_back(label == kUnlabelled ? -1 : std::pow(random.uniform(), std::pow(counts[label] / most, 0.2)),
                           order.size());
    }
    std::ranges::sort(order);
    for (const auto& [height, i] : order) {
        cloud.x.push_back(projection.x[i]);
        cloud.y.push_back(projection.y[i]);
        cloud.labels.push_back(rowSet.labels[i]);
        cloud.rows.push_back(rowSet.rows[i]);
    }
    const auto [left, right] = std::ranges::minmax(cloud.x);
    const auto [low, high] = std::ranges::minmax(cloud.y);
    const double margin = left < right ? 0.03 * std::max(right - left, high - low) : 1;
    cloud.bounds = QRectF(QPointF(left, low), QPointF(right, high)).adjusted(-margin, -margin, margin, margin);
    return cloud;
}

Map loadMap(const Project& project, const Space& space, const Colouring& colouring) {
    SpaceStages stages = loadSpace(project, space);
    if (!colouring.column.empty()) {
        std::ranges::transform(stages.rowSet.rows, stages.rowSet.labels.begin(),
                               [&](int row) { return colouring.valueOfRow.at(row); });
    }
    return {space, std::make_shared<const PointCloud>(makeCloud(stages.rowSet, stages.projection)),
            stages.projection.explained};
}

Figure mapFigure(const std::vector<Map>& maps, const Colouring& colouring, const std::set<int>& hidden) {
    std::vector<Space> spaces;
    std::ranges::transform(maps, std::back_inserter(spaces), &Map::space);
    const Captions captions(spaces);
    Figure figure{.note = captions.note()};
    if (!colouring.column.empty()) {
        figure.note += " · coloured by " + QString::fromStdString(colouring.column);
    }
    std::vector<std::span<const int>> labels;
    for (const auto& [space, cloud, explained] : maps) {
        const SpaceResult& result = space.result;
        QString rows = QString::fromStdString(counted(result.rows, "row"));
        if (result.dropped.total() > 0) {
            rows += QString(", %1 dropped").arg(formatCount(result.dropped.total()));
        }
        if (const auto score = result.score("homogeneity")) {
            rows += " · homogeneity " + formatScore(*score);
        }
        QStringList details{rows};
        if (const auto score = result.score("spatial_histogram")) {
            details << QString("spatial histogram %1 bits on %2 × %2 cells")
                           .arg(formatScore(*score))
                           .arg(result.score("bins").value_or(0));
        }
        const auto title = [](int number, double share) {
            return QString("PC %1 (%2% of the variance)").arg(number).arg(100 * share, 0, 'f', 1);
        };
        const QRectF& bounds = cloud->bounds;
        figure.panels.push_back({captions.title(space),
                                 details,
                                 {title(1, explained[0]), bounds.left(), bounds.right()},
                                 {title(2, explained[1]), bounds.top(), bounds.bottom()},
                                 ScatterPlot{cloud, colouring.palette, hidden}});
        labels.emplace_back(cloud->labels);
    }
    figure.legend = labelLegend(*colouring.palette, labels, hidden);
    return figure;
}

} // namespace phrasescope
