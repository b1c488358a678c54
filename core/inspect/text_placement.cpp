#include "core/inspect/text_placement.h"

#include "core/analysis/projection/placement.h"
#include "core/inspect/new_texts.h"
#include "core/spaces/pipeline.h"

namespace phrasescope {

TextPlacement locateNewText(Pipeline& pipeline, const Space& space, const MapLayout& layout, const std::string& text,
                            const Progress& progress) {
    const Matrix vector = embedNewTexts(pipeline, space, {text}, progress.part(0, 0.3));
    TextPlacement placement{neighboursOf(pipeline, space, vector.data(), -1, progress.part(0.3, 0.6))};
    if (layout.kind == MapLayout::Kind::Pca) {
        const auto components = componentsOf(pipeline, space, progress.part(0.6, 1));
        const Eigen::VectorXd scores =
            components->pca.axes.vectors * (vector.cast<double>() - components->pca.mean).transpose();
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if (layout.components.at(axis) <= scores.size()) {
                placement.place.at(axis) = scores[layout.components.at(axis) - 1];
            }
        }
        return placement;
    }
    const Projection map = layOutSpace(pipeline, space, layout, progress.part(0.6, 1));
    const auto texts = pipeline.texts(space.recipe, progress.silent());
    const Index count = std::min<Index>(std::ssize(placement.neighbours), kPlacingNeighbours);
    Matrix places(count, 2);
    Eigen::VectorXf distances(count);
    for (Index i = 0; i < count; ++i) {
        const int index = texts->rowSet.indexOf(placement.neighbours[i].row);
        places.row(i) << map.x[index], map.y[index];
        distances[i] = static_cast<float>(placement.neighbours[i].distance);
    }
    const Eigen::RowVector2f place = placeAmong(places, distances);
    placement.place = {place[0], place[1]};
    return placement;
}

} // namespace phrasescope
