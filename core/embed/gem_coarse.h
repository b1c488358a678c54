#pragma once

#include "core/embed/word_lookup.h"

namespace phrasescope {

/// GEM's coarse vector of a text: the sum of σ^power u over the singular pairs of its word matrix, each signed so that
/// its coefficients over the words have a positive sum. Zeros for an empty text.
Eigen::RowVectorXd coarseVector(const WordSequences& texts, Index text, double power);

} // namespace phrasescope
