#pragma once

#include "core/study/exploration.h"
#include "ui/figures/figure.h"

namespace phrasescope {

/// The paper's Figure 4, or whatever the user has made of it: each space's neighbourhood, side by side.
Figure hubsFigure(const std::vector<Exploration>& explorations, const LabelPalette& palette);

} // namespace phrasescope
