#include "core/inspect/map_layout.h"

#include "core/analysis/projection/manifold.h"
#include "core/analysis/projection/plane.h"
#include "core/analysis/vectors/nearest_forest.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/inspect/neighbours.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/plain_names.h"
#include "core/spaces/space_vectors.h"
#include "core/store/view_store.h"

#include <algorithm>
#include <chrono>

namespace phrasescope {
namespace {

/// Expands two columns of coordinates, given for each distinct point, to one pair for each row.
Projection byRow(const Points& points, const Matrix& coordinates, Index xAxis = 0, Index yAxis = 1) {
    Projection projection;
    for (const int point : points.pointOfRow) {
        projection.x.push_back(coordinates(point, xAxis));
        projection.y.push_back(coordinates(point, yAxis));
    }
    return projection;
}

/// Runs UMAP or t-SNE, starting from the PCA map.
Projection computeManifoldMap(Pipeline& pipeline, const Space& space, const MapLayout& layout, const Progress& progress,
                              const std::function<void(const Projection&)>& onIteration) {
    using Clock = std::chrono::steady_clock;
    const auto vectors = pipeline.vectors(space.recipe, progress.part(0, 0.1));
    const Points& points = vectors->points;
    // Not the stored PCA map, which an edit may replace meanwhile.
    Matrix start = positionsOfPoints(points, project(points, progress.silent()));
    const Progress search = progress.part(0.1, 0.5);
    const bool isUmap = layout.kind == MapLayout::Kind::Umap;
    const auto nearest = isUmap ? umapNeighbours(pipeline, space, layout.neighbours - 1, search)
                                : nearestPoints(pipeline, space, Index{3} * layout.perplexity, search);
    Clock::time_point shown;
    const auto show = [&](const Matrix& coordinates) {
        if (onIteration && Clock::now() - shown > std::chrono::milliseconds(200)) {
            onIteration(byRow(points, coordinates));
            shown = Clock::now();
        }
    };
    const std::uint64_t seed = layout.seed ? *layout.seed : space.recipe.seed();
    const Progress moving = progress.part(0.5, 1);
    if (!isUmap) {
        return byRow(points, tsne(*nearest, std::move(start), seed, moving, show));
    }
    const Matrix positions =
        umapWithLeastDistance(*nearest, std::move(start), layout.leastDistance, seed, moving, show);
    return byRow(points, positions);
}

/// Sets one option of a UMAP or t-SNE layout from `name=value`.
void setLayoutOption(MapLayout& layout, std::string_view option) {
    const std::string_view name = option.substr(0, option.find('='));
    const auto number = [&]<class Number>(Number least, Number most) {
        const auto value = parseNumber<Number>(option.substr(std::min(option.size(), name.size() + 1)));
        if (!value || !(*value >= least && *value <= most)) {
            throw UsageError(formatted("a layout's {} is a number from {} to {}", name, least, most));
        }
        return *value;
    };
    const bool isUmap = layout.kind == MapLayout::Kind::Umap;
    if (name == "seed") {
        layout.seed = static_cast<std::uint32_t>(number(std::int64_t{0}, std::int64_t{4'294'967'295}));
    } else if (isUmap && name == "neighbours") {
        layout.neighbours = number(2, MapLayout::kMostNeighbours);
    } else if (isUmap && name == "least-distance") {
        layout.leastDistance = number(0.0, 1.0);
    } else if (!isUmap && name == "perplexity") {
        layout.perplexity = number(2, MapLayout::kMostPerplexity);
    } else {
        throw UsageError(formatted("that layout has no option {}: it has {} and seed", quotedBriefly(name),
                                   isUmap ? "neighbours, least-distance" : "perplexity"));
    }
}

} // namespace

MapLayout MapLayout::parse(std::string_view text) {
    if (const std::vector<std::string_view> parts = split(text, ':'); parts[0] == "umap" || parts[0] == "tsne") {
        MapLayout layout{parts[0] == "umap" ? Kind::Umap : Kind::Tsne};
        for (const std::string_view option : std::span(parts).subspan(1)) {
            setLayoutOption(layout, option);
        }
        return layout;
    }
    if (text == "pca") {
        return {};
    }
    const std::vector<std::string_view> parts = split(text.starts_with("pca:") ? text.substr(4) : "", ',');
    const std::array components{parseNumber<int>(parts.front()).value_or(0),
                                parseNumber<int>(parts.back()).value_or(0)};
    if (parts.size() != 2 || std::ranges::min(components) < 1 || std::ranges::max(components) > kMostComponents) {
        throw UsageError(
            formatted("{} is no layout: use pca, umap, tsne, or two of the first {} components, as in pca:3,4",
                      quotedBriefly(text), kMostComponents));
    }
    return {Kind::Pca, components};
}

std::string MapLayout::name() const {
    if (kind == Kind::Pca) {
        return isStored() ? "pca" : formatted("pca:{},{}", components[0], components[1]);
    }
    std::string text = kind == Kind::Umap ? "umap" : "tsne";
    const auto add = [&](std::string_view option, auto member) {
        if (this->*member != MapLayout().*member) {
            text += formatted(":{}={}", option, this->*member);
        }
    };
    if (kind == Kind::Umap) {
        add("neighbours", &MapLayout::neighbours);
        add("least-distance", &MapLayout::leastDistance);
    } else {
        add("perplexity", &MapLayout::perplexity);
    }
    return seed ? formatted("{}:seed={}", text, *seed) : text;
}

std::string MapLayout::describe(const Space& space) const {
    const MapLayout usual;
    std::string text = kind == Kind::Umap ? "UMAP" : "t-SNE";
    if (kind == Kind::Umap && (neighbours != usual.neighbours || leastDistance != usual.leastDistance)) {
        text += formatted(", {} neighbours, least distance {}", neighbours, leastDistance);
    } else if (kind == Kind::Tsne && perplexity != usual.perplexity) {
        text += formatted(", perplexity {}", perplexity);
    }
    return formatted("{}, seed {}", text, seed ? *seed : space.recipe.seed());
}

std::string MapLayout::axisName(std::size_t axis) const {
    return kind == Kind::Pca ? formatted("pc{}", components.at(axis))
                             : formatted("{}{}", MapLayout{kind}.name(), axis + 1);
}

std::shared_ptr<const Components> componentsOf(Pipeline& pipeline, const Space& space, const Progress& progress) {
    const auto compute = [&] {
        return principalComponents(pipeline.vectors(space.recipe, progress.part(0, 0.5))->points,
                                   MapLayout::kMostComponents, progress.part(0.5, 1));
    };
    return pipeline.cache().get<Components>(
        space.recipe.vectorsKey(), progress, compute, [](const Components& components) {
            return (components.scores.size() * sizeof(float)) + (components.pca.axes.vectors.size() * sizeof(double));
        });
}

Matrix positionsOfPoints(const Points& points, const Projection& map) {
    Matrix positions(points.size(), 2);
    for (Index row = 0; row < points.rows(); ++row) {
        positions.row(points.pointOfRow[row]) << map.x.at(row), map.y.at(row);
    }
    return positions;
}

std::shared_ptr<const Nearest> umapNeighbours(Pipeline& pipeline, const Space& space, Index count,
                                              const Progress& progress) {
    const auto vectors = pipeline.vectors(space.recipe, progress.silent());
    if (vectors->points.size() <= 30'000) {
        return nearestPoints(pipeline, space, count, progress);
    }
    const auto search = [&] {
        return vectors->points.dimensions() <= Index{2} * MapLayout::kMostComponents
                   ? forestNearest(vectors->points, count, progress)
                   : approximateNearest(vectors->points, componentsOf(pipeline, space, progress.silent())->scores,
                                        count, progress);
    };
    return pipeline.cache().get<Nearest>(formatted("approximate {} {}", count, space.recipe.vectorsKey()), progress,
                                         search, [](const Nearest& nearest) { return nearest.bytes(); });
}

Projection layOutSpace(Pipeline& pipeline, const Space& space, const MapLayout& layout, const Progress& progress,
                       const std::function<void(const Projection&)>& onIteration) {
    requireUsable(space);
    if (layout.isStored()) {
        return loadSpace(pipeline.project(), space).projection;
    }
    if (layout.kind == MapLayout::Kind::Pca) {
        const auto components = componentsOf(pipeline, space, progress);
        if (std::ranges::max(layout.components) > components->scores.cols()) {
            throw Error(
                formatted("{} has only {}", space.name(), counted(components->scores.cols(), "principal component")));
        }
        const auto [xAxis, yAxis] = layout.components;
        Projection projection =
            byRow(pipeline.vectors(space.recipe, progress.silent())->points, components->scores, xAxis - 1, yAxis - 1);
        projection.explained = {components->explained(xAxis - 1), components->explained(yAxis - 1)};
        return projection;
    }
    const std::string name = formatted("{} {}", layout.name(), space.recipe.seed());
    const auto loadOrCompute = [&] {
        if (auto stored = loadLayout(pipeline.project(), space.keys.projection, name, space.result.rows)) {
            return std::move(*stored);
        }
        progress.begin(
            formatted("{} of {}", layout.kind == MapLayout::Kind::Umap ? "UMAP" : "t-SNE", plainName(space.recipe)));
        Projection coordinates = computeManifoldMap(pipeline, space, layout, progress, onIteration);
        if (!pipeline.project().readOnly()) {
            saveLayout(pipeline.project(), space.keys.projection, name, coordinates);
        }
        return coordinates;
    };
    return *pipeline.cache().get<Projection>(name + ' ' + space.keys.projection, progress, loadOrCompute,
                                             [](const Projection& map) { return bytesIn(map.x, map.y); });
}

std::vector<Space> shrinkingContexts(const std::vector<Space>& spaces, const Space& like) {
    std::vector<Space> chain;
    std::ranges::copy_if(spaces, std::back_inserter(chain), [&](const Space& space) {
        return space.usable() && space.methodName() == like.methodName() &&
               space.recipe.extraction.kind != Extraction::Kind::Surroundings && !space.recipe.extraction.isPart();
    });
    std::ranges::sort(chain, {}, [](const Space& space) {
        return std::pair(space.recipe.extraction != kSentence, -space.recipe.extraction.words);
    });
    return chain;
}

std::vector<std::pair<int, int>> commonRows(const RowSet& a, const RowSet& b) {
    std::vector<std::pair<int, int>> pairs;
    for (int i = 0; i < std::ssize(a.rows); ++i) {
        if (const int other = b.indexOf(a.rows[i]); other >= 0) {
            pairs.emplace_back(i, other);
        }
    }
    return pairs;
}

std::vector<AlignedMap> alignMaps(Pipeline& pipeline, const std::vector<Space>& spaces, const MapLayout& layout,
                                  const Progress& progress) {
    std::vector<AlignedMap> maps;
    for (const Space& space : spaces) {
        AlignedMap map{space, loadSpace(pipeline.project(), space).rowSet,
                       normalised(layOutSpace(pipeline, space, layout, progress.nth(maps.size(), spaces.size())))};
        if (!maps.empty()) {
            map.places =
                procrustesAlign(std::move(map.places), maps.back().places, commonRows(map.rowSet, maps.back().rowSet));
        }
        maps.push_back(std::move(map));
    }
    return maps;
}

} // namespace phrasescope
