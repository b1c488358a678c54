#include "core/store/project.h"

#include "core/base/files.h"
#include "core/base/format.h"

namespace phrasescope {
namespace {

constexpr std::int64_t kApplicationId = 0x50485253; // "PHRS"

constexpr const char* kSchema = R"sql(
CREATE TABLE datasets (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, digest TEXT NOT NULL,
    row_count INTEGER NOT NULL, labelled_rows INTEGER NOT NULL, label_count INTEGER NOT NULL,
    label_revision INTEGER NOT NULL DEFAULT 0, words TEXT NOT NULL);
CREATE TABLE dataset_rows (
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, id INTEGER NOT NULL,
    text TEXT NOT NULL, head TEXT NOT NULL, tail TEXT NOT NULL, label TEXT NOT NULL, source_text TEXT NOT NULL,
    PRIMARY KEY (dataset, id));

CREATE TABLE word_tables (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, name TEXT NOT NULL, path TEXT NOT NULL,
    dimensions INTEGER NOT NULL, mean BLOB NOT NULL);
CREATE TABLE words (
    word_table INTEGER NOT NULL REFERENCES word_tables ON DELETE CASCADE, word TEXT NOT NULL, vector BLOB NOT NULL,
    PRIMARY KEY (word_table, word));
CREATE TABLE word_coverage (
    word_table INTEGER NOT NULL REFERENCES word_tables ON DELETE CASCADE,
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, PRIMARY KEY (word_table, dataset));

CREATE TABLE row_sets (key TEXT PRIMARY KEY, row_ids BLOB NOT NULL, labels BLOB NOT NULL);
CREATE TABLE projections (
    key TEXT PRIMARY KEY, x BLOB NOT NULL, y BLOB NOT NULL, explained_x REAL NOT NULL, explained_y REAL NOT NULL);
CREATE TABLE clusterings (
    key TEXT PRIMARY KEY, clusters BLOB NOT NULL, cluster_count INTEGER NOT NULL, inertia REAL NOT NULL,
    iterations INTEGER NOT NULL);

CREATE TABLE spaces (
    id INTEGER PRIMARY KEY, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, key TEXT NOT NULL,
    embedder TEXT NOT NULL, extraction TEXT NOT NULL, words TEXT NOT NULL, label_revision INTEGER NOT NULL,
    row_set TEXT NOT NULL, projection TEXT NOT NULL, clustering TEXT NOT NULL,
    row_count INTEGER NOT NULL, dimensions INTEGER NOT NULL,
    mention_missing INTEGER NOT NULL, span_too_short INTEGER NOT NULL, repeated INTEGER NOT NULL,
    not_sampled INTEGER NOT NULL, problem TEXT NOT NULL, UNIQUE (dataset, key));
CREATE TABLE space_options (
    space INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE, name TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (space, name));
CREATE TABLE space_notes (
    space INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE, position INTEGER NOT NULL, note TEXT NOT NULL,
    PRIMARY KEY (space, position));
CREATE TABLE scores (
    space INTEGER NOT NULL REFERENCES spaces ON DELETE CASCADE, name TEXT NOT NULL, value REAL NOT NULL,
    PRIMARY KEY (space, name));

CREATE TABLE graphs (
    key TEXT PRIMARY KEY, threshold REAL NOT NULL, degrees BLOB NOT NULL, components BLOB NOT NULL,
    same_label_edges INTEGER NOT NULL, labelled_edges INTEGER NOT NULL,
    path_sources BLOB NOT NULL, path_hops BLOB NOT NULL, page_rank BLOB NOT NULL);
)sql";

std::filesystem::path checked(const std::filesystem::path& path, Project::Open how) {
    std::error_code unknown;
    if (how == Project::Open::Existing || std::filesystem::exists(path, unknown)) {
        requireFile(path);
    }
    return path;
}

} // namespace

Project::Project(const std::filesystem::path& path, Open how) : Database(checked(path, how), how == Open::OrCreate) {
    const auto number = [&](const char* sql) {
        Statement statement = query(sql);
        statement.next();
        return statement.integer(0);
    };
    const Transaction transaction(*this, how == Open::OrCreate ? Transaction::Mode::Write : Transaction::Mode::Read);
    // SQLite takes a file of one byte for an empty database, so its own count of pages will not do.
    if (how == Open::OrCreate && std::filesystem::file_size(path) == 0) {
        execute(kSchema);
        execute(
            formatted("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, kFormatVersion).c_str());
        transaction.commit();
    } else if (number("PRAGMA application_id") != kApplicationId) {
        throw Error(formatted("{}: this is not a Phrasescope project", path.string()));
    } else if (const auto version = number("PRAGMA user_version"); version > kFormatVersion) {
        throw Error(formatted("{}: this project has format {}, and this release reads up to {}; update Phrasescope",
                              path.string(), version, kFormatVersion));
    }
}

} // namespace phrasescope
