#pragma once

#include "core/study/network.h"
#include "ui/figures/figure.h"

namespace phrasescope {

/// The paper's Figure 4: each space's neighbourhood, side by side. `networks` has one for each of `spaces`.
Figure hubsFigure(const std::vector<Space>& spaces, const std::vector<Network>& networks, const LabelPalette& palette);

} // namespace phrasescope
