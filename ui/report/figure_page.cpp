#include "ui/report/figure_page.h"

#include "core/base/files.h"
#include "core/formats/output/result_writers.h"
#include "core/store/figure_store.h"
#include "ui/figures/print/figure_export.h"

namespace phrasescope {

void requireFigureOrPageFormat(const std::filesystem::path& path) {
    std::vector<std::string> extensions = figureExtensions();
    extensions.insert(extensions.end(), {".html", ".tex"});
    requireExtension(path, extensions);
}

FigureFile writeFigure(const std::filesystem::path& path, const FigureStyle& style, const MakeFigureFile& make) {
    constexpr double kWidestColumn = 100; // in millimetres
    requireFigureOrPageFormat(path);
    const bool forLatex = extensionOf(path) == ".tex";
    FigureFile file = make(forLatex ? ".pdf" : extensionOf(path));
    if (forLatex) {
        const std::string latex = latexFigure(path.stem().string(), make(".txt").bytes.trimmed().toStdString(),
                                              style.width == 0 || style.width > kWidestColumn);
        writeBytes(std::filesystem::path(path).replace_extension(".pdf"), file.bytes);
        file.bytes = QByteArray::fromStdString(latex);
    }
    writeBytes(path, file.bytes);
    return file;
}

QByteArray figureAsHtml(Pipeline& pipeline, const DatasetInfo& dataset,
                        const std::optional<FigureDescription>& description, Figure figure, const FigureStyle& style) {
    const std::optional<MapRows> rows = description ? mapRowsOf(pipeline, dataset, *description) : std::nullopt;
    Report page{figure.note, rows ? rows->dataset : nullptr};
    page.blocks.emplace_back(Report::NumberedFigure{.figure = std::move(figure), .style = style, .rows = rows});
    return reportAsHtml(page, PageLook::FigureAlone);
}

QByteArray pinnedFigureFile(const Project& project, const std::string& name, const std::string& extension) {
    if (extension != ".html") {
        return QByteArray::fromStdString(loadFigureFile(project, name, extension));
    }
    return reportAsHtml({QString::fromStdString(name), nullptr, {loadPinnedFigure(project, name)}},
                        PageLook::FigureAlone);
}

Report::PinnedFigure loadPinnedFigure(const Project& project, const std::string& name) {
    const auto stored = [&](const char* extension) {
        return QByteArray::fromStdString(loadFigureFile(project, name, extension));
    };
    return {.svg = stored(".svg"), .png = stored(".png"), .caption = QString::fromUtf8(stored(".txt")).trimmed()};
}

} // namespace phrasescope
