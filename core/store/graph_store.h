#pragma once

#include "core/analysis/graph.h"
#include "core/store/project.h"

#include <optional>

namespace phrasescope {

void saveGraph(Project& project, const std::string& key, const Graph& graph);

/// Nothing if no graph is stored under the key.
std::optional<Graph> loadGraph(const Project& project, const std::string& key, std::int64_t rows);

} // namespace phrasescope
