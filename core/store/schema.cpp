#include "core/store/schema.h"

#include <array>

namespace phrasescope {

namespace {

constexpr const char* kFormat1 = R"sql(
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

constexpr const char* kFormat2 = R"sql(
ALTER TABLE datasets ADD COLUMN rows_with_mentions INTEGER NOT NULL DEFAULT 0;
UPDATE datasets SET rows_with_mentions =
    (SELECT count(*) FROM dataset_rows WHERE dataset = datasets.id AND head <> '' AND tail <> '');
ALTER TABLE dataset_rows ADD COLUMN head_at BLOB NOT NULL DEFAULT x'';
ALTER TABLE dataset_rows ADD COLUMN tail_at BLOB NOT NULL DEFAULT x'';
CREATE TABLE dataset_columns (
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, position INTEGER NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (dataset, position));
CREATE TABLE dataset_cells (
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, row_id INTEGER NOT NULL, position INTEGER NOT NULL,
    value TEXT NOT NULL, PRIMARY KEY (dataset, row_id, position)) WITHOUT ROWID;

CREATE TABLE imported_vectors (
    id INTEGER PRIMARY KEY, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, name TEXT NOT NULL,
    extraction TEXT NOT NULL, wording TEXT NOT NULL, key TEXT NOT NULL, dimensions INTEGER NOT NULL,
    row_ids BLOB NOT NULL, UNIQUE (dataset, name, extraction, wording));
CREATE TABLE imported_chunks (
    vectors INTEGER NOT NULL REFERENCES imported_vectors ON DELETE CASCADE, position INTEGER NOT NULL,
    data BLOB NOT NULL, PRIMARY KEY (vectors, position));

-- Format 1 left a dataset without labels unstudied.
DELETE FROM spaces WHERE row_count = 0 AND dataset IN (SELECT id FROM datasets WHERE label_count = 0);
DELETE FROM row_sets WHERE key NOT IN (SELECT row_set FROM spaces);

ALTER TABLE word_tables ADD COLUMN encoding TEXT NOT NULL DEFAULT '';
ALTER TABLE graphs ADD COLUMN projection TEXT NOT NULL DEFAULT '';
)sql";

constexpr const char* kFormat3 = R"sql(
ALTER TABLE word_tables ADD COLUMN kind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE word_tables ADD COLUMN stamp TEXT NOT NULL DEFAULT '';

CREATE TABLE fits (key TEXT PRIMARY KEY, words TEXT NOT NULL);
CREATE TABLE fit_arrays (
    fit TEXT NOT NULL REFERENCES fits ON DELETE CASCADE, name TEXT NOT NULL, column_count INTEGER NOT NULL,
    data BLOB NOT NULL, PRIMARY KEY (fit, name));

CREATE TABLE cached_vectors (
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, key TEXT NOT NULL, texts BLOB NOT NULL,
    data BLOB NOT NULL);

CREATE TABLE benchmarks (
    key TEXT PRIMARY KEY, task TEXT NOT NULL, task_title TEXT NOT NULL, task_digest TEXT NOT NULL, measure TEXT NOT NULL,
    embedder TEXT NOT NULL, variants TEXT NOT NULL, words TEXT NOT NULL, words_name TEXT NOT NULL,
    dimensions INTEGER NOT NULL, examples INTEGER NOT NULL, notes TEXT NOT NULL, predictions BLOB NOT NULL);
CREATE TABLE benchmark_figures (
    benchmark TEXT NOT NULL REFERENCES benchmarks ON DELETE CASCADE, name TEXT NOT NULL, value REAL NOT NULL,
    PRIMARY KEY (benchmark, name)) WITHOUT ROWID;
CREATE TABLE benchmark_pairs (
    task_digest TEXT NOT NULL, position INTEGER NOT NULL, subset TEXT NOT NULL, first_text TEXT NOT NULL,
    second_text TEXT NOT NULL, gold REAL NOT NULL, PRIMARY KEY (task_digest, position)) WITHOUT ROWID;
)sql";

constexpr const char* kFormat4 = R"sql(
CREATE TABLE edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    parent INTEGER NOT NULL, title TEXT NOT NULL, changes_rows INTEGER NOT NULL, adds_label INTEGER NOT NULL,
    kind INTEGER NOT NULL, label TEXT NOT NULL, row_ids BLOB NOT NULL);
CREATE TABLE named_rows (
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, name TEXT NOT NULL, row_ids BLOB NOT NULL,
    PRIMARY KEY (dataset, name));
CREATE TABLE view_settings (
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, name TEXT NOT NULL, value TEXT NOT NULL,
    PRIMARY KEY (dataset, name));
CREATE TABLE layouts (
    projection TEXT NOT NULL REFERENCES projections ON DELETE CASCADE, name TEXT NOT NULL, x BLOB NOT NULL,
    y BLOB NOT NULL, PRIMARY KEY (projection, name));
)sql";

constexpr const char* kFormat5 = R"sql(
CREATE TABLE figures (
    name TEXT PRIMARY KEY, dataset INTEGER REFERENCES datasets ON DELETE SET NULL, request TEXT NOT NULL,
    style TEXT NOT NULL, pin TEXT NOT NULL);
CREATE TABLE figure_files (
    figure TEXT NOT NULL REFERENCES figures ON DELETE CASCADE, extension TEXT NOT NULL, data BLOB NOT NULL,
    PRIMARY KEY (figure, extension));
)sql";

constexpr const char* kFormat6 = R"sql(
ALTER TABLE spaces ADD COLUMN network_memory INTEGER NOT NULL DEFAULT 0;
-- Format 5 marked such a space by a score, and always scored it again with the default budget.
UPDATE spaces SET network_memory = 1536
    WHERE id IN (SELECT space FROM scores WHERE name IN ('graph_density', 'wants_network'));
DELETE FROM scores WHERE name = 'wants_network';

CREATE INDEX spaces_by_revision ON spaces (dataset, label_revision);
CREATE INDEX spaces_by_row_set ON spaces (row_set);
CREATE INDEX spaces_by_projection ON spaces (projection);
CREATE INDEX spaces_by_clustering ON spaces (clustering);

CREATE TABLE edit_parts (
    edit INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE, position INTEGER NOT NULL, label TEXT NOT NULL,
    row_ids BLOB NOT NULL, PRIMARY KEY (edit, position));
CREATE TABLE topic_steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
    space TEXT NOT NULL, label_revision INTEGER NOT NULL, title TEXT NOT NULL, undone INTEGER NOT NULL,
    row_ids BLOB NOT NULL, topics BLOB NOT NULL);
CREATE TABLE topics (
    step INTEGER NOT NULL REFERENCES topic_steps ON DELETE CASCADE, level INTEGER NOT NULL, position INTEGER NOT NULL,
    name TEXT NOT NULL, parent INTEGER NOT NULL, PRIMARY KEY (step, level, position)) WITHOUT ROWID;

-- Format 5 could not cut text without spaces into words. Its spaces of such text stay, with a note. What it cached
-- would give new spaces the wrong words, so that goes. The ranges are Thai and Lao, Burmese, Khmer, kana, and Chinese.
CREATE TEMP TABLE unspaced AS SELECT dataset AS id FROM dataset_rows GROUP BY dataset HAVING count(*) <= 20 * sum(
    text GLOB '*[' || char(0xE01, 45, 0xEDF, 0x1000, 45, 0x109F, 0x1780, 45, 0x17DC, 0x3041, 45, 0x30FF, 0x3400, 45,
                           0x9FFF) || ']*'
    AND 8 * (length(text) - length(replace(text, ' ', ''))) < length(text));
INSERT INTO space_notes SELECT id, (SELECT count(*) FROM space_notes WHERE space = spaces.id),
    'an earlier release computed this without cutting the text into words; delete the space and run it again'
    FROM spaces WHERE dataset IN unspaced AND words <> 'imported'
    AND (words <> 'none' OR extraction NOT IN ('sentence', 'span'));
DELETE FROM cached_vectors WHERE dataset IN (SELECT id FROM datasets WHERE id IN unspaced AND rows_with_mentions > 0);
DELETE FROM word_tables WHERE path = ''
    AND EXISTS (SELECT 1 FROM datasets WHERE id IN unspaced AND instr(key, digest) > 0);
DELETE FROM word_coverage WHERE dataset IN unspaced AND word_table IN (SELECT id FROM word_tables WHERE kind <> 2);
DROP TABLE unspaced;
)sql";

constexpr const char* kFormat7 = R"sql(
ALTER TABLE edits ADD COLUMN verdict INTEGER NOT NULL DEFAULT 0;
CREATE TABLE batches (
    edit INTEGER PRIMARY KEY REFERENCES edits ON DELETE CASCADE,
    dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE, name TEXT NOT NULL, first_row INTEGER NOT NULL,
    row_count INTEGER NOT NULL, labelled_rows INTEGER NOT NULL);

ALTER TABLE cached_vectors ADD COLUMN method TEXT NOT NULL DEFAULT '';
ALTER TABLE cached_vectors ADD COLUMN digests BLOB NOT NULL DEFAULT x'';
-- It has all that a search for texts reads, so the search does not go through the vectors.
CREATE INDEX cached_vectors_by_method ON cached_vectors (method, key, digests);
)sql";

} // namespace

std::span<const char* const> migrations() {
    static constexpr std::array kAll{kFormat1, kFormat2, kFormat3, kFormat4, kFormat5, kFormat6, kFormat7};
    return kAll;
}

} // namespace phrasescope
