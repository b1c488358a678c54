#pragma once

#include "core/exchange/append.h"
#include "core/review/results/result_kind.h"
#include "core/spaces/pipeline.h"
#include "core/studies/edits.h"
#include "tests/support/fixtures.h"
#include "tests/support/subject_rows.h"

namespace phrasescope {

/// A project of SubjectRows, with the space of their own vectors.
struct SubjectProject {
    explicit SubjectProject(const std::string& csv) {
        const std::vector files{scratch.write("first.csv", csv)};
        const Import rows = readImport(files);
        importVectorColumns(pipeline, addImport(pipeline.project(), rows), readImportExtras(rows, files));
    }

    DatasetInfo dataset() { return findDataset(pipeline.project(), ""); }
    Space space() { return listSpaces(pipeline.project(), dataset()).at(0); }
    Result result(std::string_view request) {
        return computeResult(pipeline, dataset(), ResultRequest::parse(request));
    }

    BatchInfo append(const std::string& name, const std::string& csv, const ReadOptions& options = {}) {
        const std::vector files{scratch.write(name, csv)};
        const Import rows =
            readImport(files, batchReadOptions(loadViewSettings(pipeline.project(), dataset()), options));
        const BatchInfo batch = appendImport(pipeline, dataset(), rows, readImportExtras(rows, files));
        updateSpaces(pipeline, dataset());
        return batch;
    }

    Scratch scratch;
    Pipeline pipeline{scratch / "p.phrasescope", Project::Open::OrCreate};
};

/// A column of a table, as it is printed.
inline QStringList columnIn(const ResultTable& table, std::string_view name) {
    QStringList cells;
    for (std::size_t line = 0; line < table.lines.size(); ++line) {
        cells << QString::fromStdString(table.printed(line, table.columnOf(name)));
    }
    return cells;
}

} // namespace phrasescope
