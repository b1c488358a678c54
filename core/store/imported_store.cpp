#include "core/store/imported_store.h"

#include "core/base/format.h"
#include "core/base/share.h"
#include "core/base/text.h"

#include <algorithm>

namespace phrasescope {

namespace {

/// Adds values after those of the imported vectors with this id.
void insertChunks(Project& project, std::int64_t id, const Matrix& vectors, const Progress& progress) {
    constexpr Index kChunk = Index{1} << 20U; // values in a chunk; SQLite limits a blob to 1 GB
    const std::span values(vectors.data(), vectors.size());
    for (Index begin = 0; begin < std::ssize(values); begin += kChunk) {
        project.run(
            "INSERT INTO imported_chunks VALUES (?1, (SELECT count(*) FROM imported_chunks WHERE vectors = ?1), ?2)",
            id, values.subspan(begin, std::min(kChunk, std::ssize(values) - begin)));
        progress.advance(share(begin, std::ssize(values)));
    }
}

} // namespace

void saveImportedVectors(Project& project, const DatasetInfo& dataset, const ImportedInfo& info,
                         const ImportedVectors& imported, const Progress& progress) {
    const Transaction transaction(project, Transaction::Mode::Write);
    requireDataset(project, dataset);
    Statement found =
        project.query("SELECT key FROM imported_vectors WHERE dataset = ? AND name = ? AND extraction = ? "
                      "AND wording = ?",
                      dataset.id, info.name, info.extraction, info.wording);
    if (found.next()) {
        if (found.text(0) == info.key) {
            return;
        }
        throw Error(formatted("{}: other vectors are already called {}/{}; delete that space, or choose another name",
                              project.path().string(), info.name, info.extraction));
    }
    std::int64_t id = 0;
    for (found = project.query("INSERT INTO imported_vectors VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                               dataset.id, info.name, info.extraction, info.wording, info.key,
                               std::int64_t{imported.vectors.cols()}, imported.rows);
         found.next();) {
        id = found.integer(0);
    }
    insertChunks(project, id, imported.vectors, progress);
    transaction.commit();
}

void appendImportedVectors(Project& project, const DatasetInfo& dataset, const std::string& key,
                           const ImportedVectors& added) {
    Statement found = project.query(
        "SELECT id, row_ids, dimensions, name FROM imported_vectors WHERE dataset = ? AND key = ?", dataset.id, key);
    if (!found.next()) {
        throw Error(formatted("{}: the imported vectors have been deleted meanwhile", project.path().string()));
    }
    if (found.integer(2) != added.vectors.cols()) {
        throw Error(formatted("the new vectors have {}, and those of '{}' have {}",
                              counted(added.vectors.cols(), "dimension"), found.text(3), found.integer(2)));
    }
    const std::int64_t id = found.integer(0);
    std::vector<int> rows = found.array<int>(1);
    rows.insert(rows.end(), added.rows.begin(), added.rows.end());
    if (std::ranges::adjacent_find(rows, std::greater_equal()) != rows.end()) {
        throw Error(project.path().string() + ": vectors have been added to the dataset meanwhile; try again");
    }
    project.run("UPDATE imported_vectors SET row_ids = ? WHERE id = ?", rows, id);
    insertChunks(project, id, added.vectors, {});
}

ImportedVectors loadImportedVectors(const Project& project, const std::string& key, const Progress& progress) {
    return loadImportedVectorsOf(project, 0, key, progress);
}

ImportedVectors loadImportedVectorsOf(const Project& project, std::int64_t dataset, const std::string& key,
                                      const Progress& progress) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement head = project.query("SELECT id, row_ids, dimensions, (SELECT sum(length(data)) / 4 FROM imported_chunks "
                                   "WHERE vectors = id) FROM imported_vectors WHERE key = ? ORDER BY dataset <> ?",
                                   key, dataset);
    if (!head.next()) {
        throw Error(formatted("{}: the imported vectors have been deleted meanwhile", project.path().string()));
    }
    ImportedVectors imported{head.array<int>(1), {}};
    const std::int64_t rows = std::ssize(imported.rows);
    if (rows == 0 || head.integer(3) % rows != 0 || head.integer(3) / rows != head.integer(2)) {
        throw project.damaged("imported vectors are missing");
    }
    imported.vectors.resize(rows, head.integer(2));
    float* next = imported.vectors.data();
    for (Statement chunks =
             project.query("SELECT data FROM imported_chunks WHERE vectors = ? ORDER BY position", head.integer(0));
         chunks.next();) {
        next = std::ranges::copy(chunks.array<float>(0), next).out;
        progress.advance(share(next - imported.vectors.data(), imported.vectors.size()));
    }
    return imported;
}

} // namespace phrasescope
