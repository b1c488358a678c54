#pragma once

#include <span>

namespace phrasescope {

/// Script i takes a project from format i to format i + 1; a new project runs them all.
/// A released script never changes: add one, and a project that it wrote to tests/projects.
std::span<const char* const> migrations();

} // namespace phrasescope
