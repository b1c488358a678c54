#include "core/store/inputs.h"

namespace phrasescope {

void writeInputs(const Project& project, const DatasetInfo& dataset, bool withImported,
                 const std::filesystem::path& target) {
    const Project inputs(target, Project::Open::OrCreate);
    inputs.run("ATTACH ? AS whole", std::filesystem::absolute(project.path()).string());
    const Transaction transaction(inputs, Transaction::Mode::Write);
    for (const char* sql : {
             "INSERT INTO main.datasets SELECT * FROM whole.datasets WHERE id = ?",
             "INSERT INTO main.dataset_rows SELECT * FROM whole.dataset_rows WHERE dataset = ?",
             "INSERT INTO main.edits SELECT * FROM whole.edits WHERE dataset = ?",
             R"sql(INSERT INTO main.edit_parts SELECT * FROM whole.edit_parts
                   WHERE edit IN (SELECT id FROM main.edits WHERE dataset = ?))sql",
             "INSERT INTO main.batches SELECT * FROM whole.batches WHERE dataset = ?",
         }) {
        inputs.run(sql, dataset.id);
    }
    requireDataset(inputs, dataset);
    inputs.execute(R"sql(
        INSERT INTO main.word_tables SELECT * FROM whole.word_tables;
        INSERT INTO main.word_coverage SELECT * FROM whole.word_coverage WHERE dataset IN (SELECT id FROM main.datasets);
        INSERT INTO main.words SELECT * FROM whole.words WHERE word_table IN (
            SELECT word_table FROM main.word_coverage UNION SELECT id FROM main.word_tables WHERE path = '');
    )sql");
    if (withImported) {
        inputs.execute(R"sql(
            INSERT INTO main.imported_vectors
                SELECT * FROM whole.imported_vectors WHERE dataset IN (SELECT id FROM main.datasets);
            INSERT INTO main.imported_chunks
                SELECT * FROM whole.imported_chunks WHERE vectors IN (SELECT id FROM main.imported_vectors);
        )sql");
    }
    transaction.commit();
}

} // namespace phrasescope
