#pragma once

#include "ui/figures/print/figure_export.h"
#include "ui/report/report.h"

// One figure with its caption: as a LaTeX float, or as a web page, on which a map can be explored.

namespace phrasescope {

/// Throws UsageError unless the extension is `.html`, `.tex` or one of figureExtensions().
void requireFigureOrPageFormat(const std::filesystem::path& path);

/// Makes a figure's file for `.html` or one of figureExtensions().
using MakeFigureFile = std::function<FigureFile(const std::string& extension)>;

/// Writes and returns the file that the path's extension names. A `.tex` file gets the PDF beside it.
FigureFile writeFigure(const std::filesystem::path& path, const FigureStyle& style, const MakeFigureFile& make);

/// `figure` is what `description` has drawn. Without a description it is only a picture.
QByteArray figureAsHtml(Pipeline& pipeline, const DatasetInfo& dataset,
                        const std::optional<FigureDescription>& description, Figure figure, const FigureStyle& style);

/// A file of a pinned figure: one that is stored with it or, for `.html`, a page with its picture.
QByteArray pinnedFigureFile(const Project& project, const std::string& name, const std::string& extension);

/// A pinned figure's stored files, as a part of a report.
Report::PinnedFigure loadPinnedFigure(const Project& project, const std::string& name);

} // namespace phrasescope
