#pragma once

#include "core/analysis/projection/pca.h"
#include "core/spaces/space.h"

namespace phrasescope {

class Pipeline;
struct Nearest;
struct Points;

/// How a space is projected to a two-dimensional map.
struct MapLayout {
    enum class Kind : std::uint8_t { Pca, Umap, Tsne };
    /// The number of leading principal components from which a map's axes can be chosen.
    static constexpr int kMostComponents = 50;

    Kind kind = Kind::Pca;
    std::array<int, 2> components{1, 2}; ///< for PCA, the components on the x and y axes, counted from 1
    int neighbours = 15;                 ///< UMAP's n_neighbors, which counts the point itself
    double leastDistance = 0.1;          ///< UMAP's min_dist
    int perplexity = 30;                 ///< of t-SNE
    std::optional<std::uint32_t> seed{}; ///< of UMAP and t-SNE; if unset, the space's

    static constexpr int kMostNeighbours = 200;
    static constexpr int kMostPerplexity = 100;

    /// Parses `pca`, `pca:3,4`, `umap`, `tsne`, `umap:neighbours=30:least-distance=0.5:seed=1` or `tsne:perplexity=50`.
    /// Throws UsageError for anything else.
    static MapLayout parse(std::string_view text);
    /// The layout in the form that parse() reads.
    std::string name() const;
    /// For a caption of a UMAP or t-SNE map of this space, such as "UMAP, 30 neighbours, seed 0".
    std::string describe(const Space& space) const;
    /// The name of axis 0 (x) or 1 (y), such as `pc1` or `umap2`.
    std::string axisName(std::size_t axis) const;
    /// Whether this is the map that a study stores and scores: the first two principal components.
    bool isStored() const { return *this == MapLayout(); }

    bool operator==(const MapLayout&) const = default;
};

/// A space's leading principal components, up to MapLayout::kMostComponents.
std::shared_ptr<const Components> componentsOf(Pipeline& pipeline, const Space& space, const Progress& progress = {});

/// The x and y of each distinct point, from a map that has them for each row.
Matrix positionsOfPoints(const Points& points, const Projection& map);

/// The neighbours from which UMAP lays out a space's distinct vectors. Past 30,000 vectors they are approximate.
std::shared_ptr<const Nearest> umapNeighbours(Pipeline& pipeline, const Space& space, Index count,
                                              const Progress& progress = {});

/// The map coordinates of a space's rows, by row index. UMAP and t-SNE maps are stored in the project; while one is
/// computed, `onIteration` gets the current coordinates a few times a second. Throws Error if the space is not usable
/// or lacks a requested principal component.
Projection layOutSpace(Pipeline& pipeline, const Space& space, const MapLayout& layout, const Progress& progress = {},
                       const std::function<void(const Projection&)>& onIteration = {});

/// The usable spaces with the same method as `like`, from the widest context to the narrowest: sentence, spanBA by
/// descending width, then span. Surroundings and the parts of a sentence are left out.
std::vector<Space> shrinkingContexts(const std::vector<Space>& spaces, const Space& like);

/// One space's map in a sequence from alignMaps.
struct AlignedMap {
    Space space;
    RowSet rowSet;
    Projection places; ///< the map coordinates, by row index
};
/// Lays out each space, normalises the maps to the same scale, and aligns each with the previous one on their common
/// rows (Procrustes). Throws Error as layOutSpace does.
std::vector<AlignedMap> alignMaps(Pipeline& pipeline, const std::vector<Space>& spaces, const MapLayout& layout,
                                  const Progress& progress = {});

/// For each dataset row that is in both row sets, its index in `a` and its index in `b`.
std::vector<std::pair<int, int>> commonRows(const RowSet& a, const RowSet& b);

} // namespace phrasescope
