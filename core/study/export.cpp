#include "core/study/export.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/formats/csv.h"
#include "core/formats/npy.h"
#include "core/study/space_vectors.h"

#include <ostream>

namespace phrasescope {
namespace {

void writeCsv(std::ostream& out, const Dataset& dataset, const TextSet& texts, const Points& points,
              const Progress& progress) {
    out << "row,label,text";
    for (Index column = 0; column < points.dimensions(); ++column) {
        out << formatted(",x{}", column + 1);
    }
    out << '\n';
    for (Index i = 0; i < points.rows(); ++i) {
        std::string line =
            formatted("{},{},{}", texts.rowSet.rows[i], csvField(dataset.labelName(texts.rowSet.labels[i])),
                      csvField(texts.texts[texts.textOfRow[i]]));
        for (const float value : std::span(points.row(i), points.dimensions())) {
            line += formatted(",{}", value);
        }
        out << line << '\n';
        progress.advance(static_cast<double>(i) / static_cast<double>(points.rows()));
    }
}

} // namespace

void exportVectors(Pipeline& pipeline, const Space& space, const std::filesystem::path& path,
                   const Progress& progress) {
    requireExtension(path, {".npy", ".csv"});
    requireUsable(space);
    progress.begin("Embedding " + space.name());
    const auto vectors = pipeline.vectors(space.recipe, progress.part(0, 0.5));
    const Points& points = vectors->points;
    progress.begin("Writing " + path.filename().string());
    writeFile(path, [&](std::ostream& out) {
        if (extensionOf(path) == ".npy") {
            writeNpy(out, points.rows(), points.dimensions(), [&](Index row) { return points.row(row); });
        } else {
            writeCsv(out, *pipeline.dataset(space.recipe.dataset), *pipeline.texts(space.recipe), points,
                     progress.part(0.5, 1));
        }
    });
}

} // namespace phrasescope
