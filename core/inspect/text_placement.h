#pragma once

#include "core/inspect/map_layout.h"
#include "core/inspect/neighbours.h"

namespace phrasescope {

/// Where a new text falls in a space: its nearest rows and its map coordinates.
struct TextPlacement {
    std::vector<Neighbour> neighbours;
    /// The text's map coordinates. On a PCA map they are its exact projection. On UMAP and t-SNE maps they come from
    /// placeAmong.
    std::array<double, 2> place{};
};

/// Embeds a new text in a space, and finds its neighbours and its coordinates on this map. Throws Error as
/// embedNewTexts does.
TextPlacement locateNewText(Pipeline& pipeline, const Space& space, const MapLayout& layout, const std::string& text,
                            const Progress& progress = {});

} // namespace phrasescope
