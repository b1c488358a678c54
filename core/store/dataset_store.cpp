#include "core/store/dataset_store.h"

namespace phrasescope {

std::vector<DatasetInfo> listDatasets(const Project& project) {
    const Transaction transaction(project, Transaction::Mode::Read);
    std::vector<DatasetInfo> all;
    Statement found = project.query("SELECT id, name, origin, digest, row_count, labelled_rows, label_count, "
                                    "label_revision, words FROM datasets ORDER BY id");
    while (found.next()) {
        all.push_back({found.integer(0), found.text(1), found.text(2), found.text(3), found.integer(4),
                       found.integer(5), found.integer(6), found.integer(7), found.text(8)});
    }
    return all;
}

DatasetInfo saveDataset(Project& project, const std::string& name, const std::string& origin, const Dataset& dataset,
                        const Progress& progress) {
    DatasetInfo info{0,
                     name,
                     origin,
                     dataset.digest(),
                     std::ssize(dataset.rows),
                     dataset.labelledRows(),
                     std::ssize(dataset.labels)};
    const Transaction transaction(project, Transaction::Mode::Write);
    Statement added = project.query("INSERT INTO datasets (name, origin, digest, row_count, labelled_rows, "
                                    "label_count, words) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                                    name, origin, info.digest, info.rows, info.labelledRows, info.labels, info.words);
    while (added.next()) {
        info.id = added.integer(0);
    }
    Statement insert(project, "INSERT INTO dataset_rows VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (std::int64_t id = 0; id < info.rows; ++id) {
        const Row& row = dataset.rows[id];
        insert.with(info.id, id, row.text, row.head, row.tail, row.label, row.sourceText).next();
        if (id % 1024 == 0) {
            progress.advance(static_cast<double>(id) / static_cast<double>(info.rows));
        }
    }
    transaction.commit();
    return info;
}

Dataset loadDataset(const Project& project, const DatasetInfo& info, const Progress& progress) {
    const Transaction transaction(project, Transaction::Mode::Read);
    std::vector<Row> rows;
    Statement found = project.query(
        "SELECT text, head, tail, label, source_text FROM dataset_rows WHERE dataset = ? ORDER BY id", info.id);
    while (found.next()) {
        progress.check();
        rows.push_back({found.text(0), found.text(1), found.text(2), found.text(3), found.text(4)});
    }
    if (std::ssize(rows) != info.rows) {
        throw project.damaged("rows of '" + info.name + "' are missing");
    }
    return Dataset(std::move(rows));
}

void setDatasetWords(Project& project, std::int64_t dataset, std::string_view words) {
    const Transaction transaction(project, Transaction::Mode::Write);
    project.run("UPDATE datasets SET words = ? WHERE id = ?", words, dataset);
    transaction.commit();
}

} // namespace phrasescope
