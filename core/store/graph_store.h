#pragma once

#include "core/analysis/graph.h"
#include "core/store/project.h"

#include <optional>

namespace phrasescope {

/// Only the latest graphs are kept, since every threshold that the user tries makes another.
void saveGraph(Project& project, const std::string& key, const Graph& graph);

/// Nothing if no graph is stored under the key.
std::optional<Graph> loadGraph(const Project& project, const std::string& key, std::int64_t rows);

} // namespace phrasescope
