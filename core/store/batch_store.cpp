#include "core/store/batch_store.h"

#include "core/store/edit_store.h"

namespace phrasescope {

std::vector<BatchInfo> listBatches(const Project& project, const DatasetInfo& dataset) {
    std::vector<BatchInfo> batches;
    std::int64_t end = dataset.rows;
    for (Statement found = project.query(
             "SELECT edit, name, first_row, row_count, labelled_rows FROM batches WHERE dataset = ? ORDER BY edit DESC",
             dataset.id);
         found.next();) {
        const BatchInfo batch{found.integer(0), found.text(1), found.integer(2), found.integer(3), found.integer(4)};
        if (batch.firstRow <= 0 || batch.firstRow >= end || batch.rows != end - batch.firstRow) {
            throw project.damaged("a batch does not fit its dataset");
        }
        end = batch.firstRow;
        batches.insert(batches.begin(), batch);
    }
    return batches;
}

void saveBatch(Project& project, const DatasetInfo& dataset, const NewBatch& batch, const Progress& progress) {
    const std::int64_t count = std::ssize(batch.rows.rows);
    Edit restore{Edit::Kind::Restore};
    for (int row = 0; row < count; ++row) {
        if (!batch.rows.isExcluded(row)) {
            restore.rows.push_back(static_cast<int>(dataset.rows) + row);
        }
    }
    std::vector parts{restore};
    for (Edit relabelling : batch.relabellings) {
        for (int& row : relabelling.rows) {
            row += static_cast<int>(dataset.rows);
        }
        parts.push_back(std::move(relabelling));
    }
    // DatasetInfo::labels stays 0 for a dataset that was imported without labels, so there the edit counts them.
    const std::int64_t labelsOfEdit = dataset.labels == 0 ? batch.newLabels : 0;
    const EditInfo edit{.title = batch.title,
                        .changesRows = true,
                        .addsLabel = labelsOfEdit > 0,
                        .furtherLabels = static_cast<int>(std::max<std::int64_t>(labelsOfEdit - 1, 0))};

    const Transaction transaction(project, Transaction::Mode::Write);
    const std::int64_t revision = insertEdit(project, dataset, edit, parts);
    if (!project.query("SELECT 1 FROM datasets WHERE id = ? AND row_count = ?", dataset.id, dataset.rows).next()) {
        throw Error(project.path().string() + ": rows have been added to the dataset meanwhile; try again");
    }
    insertRows(project, dataset.id, dataset.rows, batch.rows.rows, progress);
    project.run("INSERT INTO batches VALUES (?, ?, ?, ?, ?, ?)", revision, dataset.id, batch.name, dataset.rows, count,
                batch.rows.labelledRows());
    project.run("UPDATE datasets SET row_count = row_count + ?, labelled_rows = labelled_rows + ?, "
                "label_count = label_count + ?, rows_with_mentions = rows_with_mentions + ? WHERE id = ?",
                count, batch.rows.labelledRows(), batch.newLabels - labelsOfEdit, batch.rows.rowsWithMentions(),
                dataset.id);
    for (const auto& [key, vectors] : batch.vectors) {
        appendImportedVectors(project, dataset, key, vectors);
    }
    transaction.commit();
}

} // namespace phrasescope
