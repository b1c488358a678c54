#pragma once

#include "core/analysis/projection/projection.h"
#include "core/store/dataset_store.h"

#include <map>
#include <optional>

// Stores a user's work on a dataset other than edits: named selections, view settings, and UMAP and t-SNE layouts.

namespace phrasescope {

/// Saved selections by name. Each is a list of row ids, ascending.
using NamedRows = std::map<std::string, std::vector<int>>;

/// A dataset's saved selections. Throws Error if one is damaged.
NamedRows loadNamedRows(const Project& project, const DatasetInfo& dataset);
/// Saves a selection of ascending row ids, replacing any with the same name. Empty `rows` deletes the selection.
void saveNamedRows(Project& project, const DatasetInfo& dataset, const std::string& name, const std::vector<int>& rows);

/// The saved state of the window's views for one dataset, as text values by name.
using ViewSettings = std::map<std::string, std::string, std::less<>>;

ViewSettings loadViewSettings(const Project& project, const DatasetInfo& dataset);
/// Replaces all of a dataset's view settings.
void saveViewSettings(Project& project, const DatasetInfo& dataset, const ViewSettings& settings);

/// Stores the 2-D coordinates of a UMAP or t-SNE layout under a name. `projection` is the space's projection key; the
/// layout is deleted with that projection, and is not stored if the projection is missing.
void saveLayout(Project& project, const std::string& projection, const std::string& name, const Projection& layout);
/// The names of the layouts that are stored under a projection key.
std::vector<std::string> listLayouts(const Project& project, const std::string& projection);
/// The layout stored under a projection key and a name, or nothing. Throws Error unless it has `rows` finite points.
std::optional<Projection> loadLayout(const Project& project, const std::string& projection, const std::string& name,
                                     std::int64_t rows);

} // namespace phrasescope
