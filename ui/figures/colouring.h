#pragma once

#include "ui/figures/label_palette.h"

#include <memory>

namespace phrasescope {

/// What decides the colours of a map: the labels, or another column, whose values then stand in their place.
struct Colouring {
    std::shared_ptr<const LabelPalette> palette;
    std::string column{};          ///< empty for the labels
    std::vector<int> valueOfRow{}; ///< of a column: for each row of the dataset, a key of the palette
};

/// The commonest values get a style each, and the rest share one. Throws Error if there is no such column.
Colouring colouringBy(const Dataset& dataset, const std::string& column);

} // namespace phrasescope
