#include "core/store/dataset_store.h"

#include "core/base/format.h"
#include "core/base/share.h"
#include "core/base/text.h"
#include "core/store/batch_store.h"
#include "core/store/edit_store.h"

#include <algorithm>
#include <ranges>

namespace phrasescope {

namespace {

std::vector<int> packed(const std::vector<Range>& ranges) {
    std::vector<int> offsets;
    for (const Range range : ranges) {
        offsets.insert(offsets.end(), {static_cast<int>(range.begin), static_cast<int>(range.end)});
    }
    return offsets;
}

std::vector<Range> unpacked(const std::vector<int>& offsets, const Row& row, const Project& project) {
    std::vector<Range> ranges;
    for (std::size_t i = 0; i + 1 < offsets.size(); i += 2) {
        if (offsets[i] < 0 || offsets[i] >= offsets[i + 1] || offsets[i + 1] > std::ssize(row.text)) {
            throw project.damaged("a mention lies outside its text");
        }
        ranges.push_back({static_cast<std::size_t>(offsets[i]), static_cast<std::size_t>(offsets[i + 1])});
    }
    return ranges;
}

} // namespace

std::vector<std::string> DatasetInfo::importedNames() const {
    std::vector<std::string> names;
    for (const ImportedInfo& vectors : imported) {
        if (std::ranges::count(names, vectors.name) == 0) {
            names.push_back(vectors.name);
        }
    }
    return names;
}

std::vector<EditInfo> DatasetInfo::history() const {
    std::vector<EditInfo> made;
    for (std::int64_t revision = labelRevision; const EditInfo& edit : std::views::reverse(edits)) {
        if (edit.revision == revision) {
            made.push_back(edit);
            revision = edit.parent;
        }
    }
    std::ranges::reverse(made);
    return made;
}

const EditInfo* DatasetInfo::undone() const {
    const auto found = std::ranges::find(edits.rbegin(), edits.rend(), labelRevision, &EditInfo::parent);
    return found == edits.rend() ? nullptr : &*found;
}

std::int64_t DatasetInfo::labelIds() const {
    std::int64_t count = labels;
    for (const EditInfo& edit : edits) {
        count += (edit.addsLabel ? 1 : 0) + edit.furtherLabels;
    }
    return count;
}

bool BatchInfo::isLeftOutOf(const Dataset& dataset) const {
    return revision != 0 && std::ranges::all_of(std::views::iota(firstRow, firstRow + rows),
                                                [&](std::int64_t row) { return dataset.isExcluded(row); });
}

BatchInfo DatasetInfo::firstImport() const {
    BatchInfo first{0, origin, 0, rows, labelledRows};
    for (const BatchInfo& batch : batches) {
        first.rows -= batch.rows;
        first.labelledRows -= batch.labelledRows;
    }
    return first;
}

std::string DatasetInfo::rowsKey() const {
    return batches.empty() ? digest : formatted("{} {}", digest, batches.back().revision);
}

std::vector<DatasetInfo> listDatasets(const Project& project) {
    const Transaction transaction(project, Transaction::Mode::Read);
    std::vector<DatasetInfo> all;
    Statement found = project.query("SELECT id, name, origin, digest, row_count, labelled_rows, label_count, "
                                    "rows_with_mentions, label_revision, words FROM datasets ORDER BY id");
    Statement imported(project,
                       "SELECT name, extraction, wording, key FROM imported_vectors WHERE dataset = ? ORDER BY id");
    while (found.next()) {
        all.push_back({found.integer(0), found.text(1), found.text(2), found.text(3), found.integer(4),
                       found.integer(5), found.integer(6), found.integer(7), found.integer(8), found.text(9)});
        all.back().edits = listEdits(project, all.back().id);
        all.back().batches = listBatches(project, all.back());
        for (imported.with(all.back().id); imported.next();) {
            all.back().imported.push_back({imported.text(0), imported.text(1), imported.text(2), imported.text(3)});
        }
    }
    return all;
}

DatasetInfo findDataset(const Project& project, std::string_view name) {
    const std::vector<DatasetInfo> datasets = listDatasets(project);
    std::vector<std::string> names;
    for (const DatasetInfo& dataset : datasets) {
        if (dataset.name == name || (name.empty() && datasets.size() == 1)) {
            return dataset;
        }
        names.push_back(dataset.name);
    }
    const std::string path = project.path().string();
    if (datasets.empty()) {
        throw Error(formatted("{}: the project has no dataset; import one", path));
    }
    if (name.empty()) {
        throw Error(formatted("{}: choose a dataset with --dataset: {}", path, join(names, ", ")));
    }
    throw Error(formatted("{}: there is no dataset '{}'; it has {}", path, name, join(names, ", ")));
}

void insertRows(Project& project, std::int64_t dataset, std::int64_t firstRow, const std::vector<Row>& rows,
                const Progress& progress) {
    progress.check();
    Statement insertRow(project, "INSERT INTO dataset_rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
    Statement insertCell(project, "INSERT INTO dataset_cells VALUES (?, ?, ?, ?)");
    for (std::int64_t id = firstRow; const Row& row : rows) {
        insertRow
            .with(dataset, id, row.text, row.head, row.tail, row.label, row.sourceText, packed(row.headAt),
                  packed(row.tailAt))
            .next();
        for (int position = 0; position < std::ssize(row.cells); ++position) {
            if (!row.cells[position].empty()) {
                insertCell.with(dataset, id, position, row.cells[position]).next();
            }
        }
        if (++id % 1024 == 0) {
            progress.advance(share(id - firstRow, std::ssize(rows)));
        }
    }
}

DatasetInfo saveDataset(Project& project, const std::string& name, const std::string& origin, const Dataset& dataset,
                        const Progress& progress) {
    DatasetInfo info{0,
                     name,
                     origin,
                     dataset.digest(),
                     std::ssize(dataset.rows),
                     dataset.labelledRows(),
                     std::ssize(dataset.labels),
                     dataset.rowsWithMentions()};
    const Transaction transaction(project, Transaction::Mode::Write);
    Statement added = project.query(
        "INSERT INTO datasets (name, origin, digest, row_count, labelled_rows, label_count, "
        "rows_with_mentions, words) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        name, origin, info.digest, info.rows, info.labelledRows, info.labels, info.rowsWithMentions, info.words);
    while (added.next()) {
        info.id = added.integer(0);
    }
    for (int position = 0; position < std::ssize(dataset.columns); ++position) {
        project.run("INSERT INTO dataset_columns VALUES (?, ?, ?)", info.id, position, dataset.columns[position]);
    }
    insertRows(project, info.id, 0, dataset.rows, progress);
    transaction.commit();
    return info;
}

Dataset loadDataset(const Project& project, const DatasetInfo& info, const Progress& progress) {
    const Transaction transaction(project, Transaction::Mode::Read);
    requireDataset(project, info);
    std::vector<Row> rows;
    Statement found = project.query("SELECT text, head, tail, label, source_text, head_at, tail_at FROM dataset_rows "
                                    "WHERE dataset = ? AND id < ? ORDER BY id",
                                    info.id, info.rows);
    while (found.next()) {
        progress.check();
        Row& row = rows.emplace_back(found.text(0), found.text(1), found.text(2), found.text(3), found.text(4));
        row.headAt = unpacked(found.array<int>(5), row, project);
        row.tailAt = unpacked(found.array<int>(6), row, project);
    }
    if (std::ssize(rows) != info.rows) {
        throw project.damaged("rows of '" + info.name + "' are missing");
    }
    std::vector<std::string> columns;
    for (found = project.query("SELECT name FROM dataset_columns WHERE dataset = ? ORDER BY position", info.id);
         found.next();) {
        columns.push_back(found.text(0));
    }
    for (found = project.query("SELECT row_id, position, value FROM dataset_cells WHERE dataset = ?1 AND (row_id < ?2 "
                               "OR row_id >= (SELECT row_count FROM datasets WHERE id = ?1))",
                               info.id, info.rows);
         found.next();) {
        progress.check();
        const auto row = static_cast<std::size_t>(found.integer(0));
        const auto position = static_cast<std::size_t>(found.integer(1));
        if (row >= rows.size() || position >= columns.size()) {
            throw project.damaged("a value has no row or no column");
        }
        rows[row].cells.resize(std::max(rows[row].cells.size(), position + 1));
        rows[row].cells[position] = found.text(2);
    }
    const auto firstAdded = rows.begin() + info.firstImport().rows;
    std::vector<Row> added(std::make_move_iterator(firstAdded), std::make_move_iterator(rows.end()));
    rows.erase(firstAdded, rows.end());
    Dataset dataset(std::move(rows), std::move(columns));
    applyEditsAndBatches(project, info, std::move(added), dataset);
    return dataset;
}

void setDatasetWords(Project& project, const DatasetInfo& dataset, std::string_view words) {
    const Transaction transaction(project, Transaction::Mode::Write);
    requireDataset(project, dataset);
    project.run("UPDATE datasets SET words = ? WHERE id = ?", words, dataset.id);
    transaction.commit();
}

void requireDataset(const Project& project, const DatasetInfo& dataset) {
    if (!project.query("SELECT 1 FROM datasets WHERE id = ? AND digest = ?", dataset.id, dataset.digest).next()) {
        throw Error(
            formatted("{}: the dataset '{}' has been deleted meanwhile", project.path().string(), dataset.name));
    }
}

void requireRevision(const Project& project, const DatasetInfo& dataset, std::int64_t revision) {
    if (!project.query("SELECT 1 FROM datasets WHERE id = ? AND label_revision = ?", dataset.id, revision).next()) {
        throw Error(project.path().string() + ": the dataset has been edited meanwhile; try again");
    }
}

} // namespace phrasescope
