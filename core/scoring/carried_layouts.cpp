#include "core/scoring/carried_layouts.h"

#include "core/analysis/projection/placement.h"
#include "core/analysis/vectors/nearest.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"
#include "core/store/view_store.h"

namespace phrasescope {

bool keepsLayouts(const DatasetInfo& dataset) {
    return !dataset.batches.empty() ||
           std::ranges::any_of(dataset.edits, [](const EditInfo& edit) { return edit.verdict != Verdict::None; });
}

void carryLayouts(Pipeline& pipeline, const Recipe& recipe, const SpaceStages& stages, const Fit& fit,
                  const SpaceRecord& earlier) {
    Project& project = pipeline.project();
    const SpaceKeys keys = recipe.keys();
    const std::vector<std::string> names = listLayouts(project, earlier.keys.projection);
    if (names.empty() || keys.projection == earlier.keys.projection) {
        return;
    }
    const RowSet earlierRows = loadStages(project, earlier.keys).rowSet;
    const auto vectors = pipeline.vectors(recipe);
    const Points& points = vectors->points;
    std::vector<int> earlierIndex(points.size(), -1); // by point
    for (Index index = 0; index < points.rows(); ++index) {
        int& known = earlierIndex[points.pointOfRow[index]];
        known = std::max(known, earlierRows.indexOf(stages.rowSet.rows[index]));
    }
    std::vector<int> placed;
    std::vector<int> fresh;
    for (int point = 0; point < points.size(); ++point) {
        (earlierIndex[point] < 0 ? fresh : placed).push_back(point);
    }
    if (std::ssize(placed) < kPlacingNeighbours) {
        return;
    }
    const Nearest nearest = nearestAmong(points, fresh, placed, kPlacingNeighbours);
    saveStages(project, keys, stages, fit); // a layout needs its projection
    for (const std::string& name : names) {
        const auto old = loadLayout(project, earlier.keys.projection, name, std::ssize(earlierRows.rows));
        if (!old) {
            continue;
        }
        Matrix places(points.size(), 2);
        for (const int point : placed) {
            places.row(point) << old->x[earlierIndex[point]], old->y[earlierIndex[point]];
        }
        for (Index i = 0; i < std::ssize(fresh); ++i) {
            places.row(fresh[i]) = placeAmong(places(nearest.points.row(i), Eigen::placeholders::all),
                                              nearest.distances.row(i).transpose());
        }
        Projection layout;
        for (const int point : points.pointOfRow) {
            layout.x.push_back(places(point, 0));
            layout.y.push_back(places(point, 1));
        }
        saveLayout(project, keys.projection, name, layout);
    }
}

} // namespace phrasescope
