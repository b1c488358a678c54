#pragma once

#include "ui/figures/figure.h"

#include <filesystem>

namespace phrasescope {

/// Throws UsageError unless the extension is `.pdf`, `.svg` or `.png`.
void requireFigureFormat(const std::filesystem::path& path);

/// Writes the figure, on white, in the format of the extension. Runs on any thread once a QGuiApplication exists.
/// With no `size`, it takes one that suits its panels. Throws Error, and leaves the file as it was, if it cannot be
/// written.
void exportFigure(const Figure& figure, const std::filesystem::path& path, QSize size = {});

} // namespace phrasescope
