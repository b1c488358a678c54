#pragma once

#include "core/spaces/pipeline.h"
#include "core/spaces/space.h"
#include "ui/state/selection.h"

namespace phrasescope {

enum class RowList : std::uint8_t { Selected, All, Changed };

/// `spaces` are the space in focus and the one it is compared with. With no `selected` rows and no title for them,
/// RowList::Selected lists all rows. Throws Error if the list needs a space that is not given.
ListedRows listRows(RowList list, Pipeline& pipeline, const Dataset& dataset, const std::vector<Space>& spaces,
                    const ListedRows& selected, const Progress& progress);

} // namespace phrasescope
