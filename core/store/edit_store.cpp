#include "core/store/edit_store.h"

#include <algorithm>
#include <set>

namespace phrasescope {
namespace {

void moveToRevision(Project& project, const DatasetInfo& dataset, std::int64_t revision) {
    requireDataset(project, dataset);
    requireRevision(project, dataset, dataset.labelRevision);
    project.run("UPDATE datasets SET label_revision = ? WHERE id = ?", revision, dataset.id);
}

} // namespace

void saveEdit(Project& project, const DatasetInfo& dataset, const EditInfo& info, const Edit& edit) {
    saveEditInParts(project, dataset, info, {edit});
}

void saveEditInParts(Project& project, const DatasetInfo& dataset, const EditInfo& info,
                     const std::vector<Edit>& parts) {
    const Transaction transaction(project, Transaction::Mode::Write);
    insertEdit(project, dataset, info, parts);
    transaction.commit();
}

std::int64_t insertEdit(Project& project, const DatasetInfo& dataset, const EditInfo& info,
                        const std::vector<Edit>& parts) {
    const Edit& edit = parts.at(0);
    requireDataset(project, dataset);
    std::int64_t revision = 0;
    for (Statement added = project.query("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                                         dataset.id, dataset.labelRevision, info.title, int{info.changesRows},
                                         int{info.addsLabel} + info.furtherLabels, static_cast<int>(edit.kind),
                                         edit.label, edit.rows, static_cast<int>(info.verdict));
         added.next();) {
        revision = added.integer(0);
    }
    for (int part = 1; part < std::ssize(parts); ++part) {
        project.run("INSERT INTO edit_parts VALUES (?, ?, ?, ?)", revision, part, parts[part].label, parts[part].rows);
    }
    moveToRevision(project, dataset, revision);
    return revision;
}

void setRevision(Project& project, const DatasetInfo& dataset, std::int64_t revision) {
    const Transaction transaction(project, Transaction::Mode::Write);
    moveToRevision(project, dataset, revision);
    // The same rows may have been deleted and imported again, which gives the same dataset without its edits.
    if (revision != 0 &&
        !project.query("SELECT 1 FROM edits WHERE id = ? AND dataset = ?", revision, dataset.id).next()) {
        throw Error(project.path().string() + ": that edit has been deleted meanwhile, with its dataset");
    }
    transaction.commit();
}

std::vector<EditInfo> listEdits(const Project& project, std::int64_t dataset) {
    std::vector<EditInfo> edits;
    for (Statement found = project.query(
             "SELECT id, parent, title, changes_rows, adds_label, verdict FROM edits WHERE dataset = ? ORDER BY id",
             dataset);
         found.next();) {
        edits.push_back({found.integer(0), found.integer(1), found.text(2), found.integer(3) != 0,
                         found.integer(4) != 0,
                         static_cast<int>(std::clamp<std::int64_t>(found.integer(4), 1, 1 << 30) - 1),
                         static_cast<Verdict>(
                             std::clamp<std::int64_t>(found.integer(5), 0, static_cast<int>(Verdict::Withdrawn)))});
    }
    return edits;
}

void applyEdits(const Project& project, const DatasetInfo& info, Dataset& dataset) {
    applyEditsAndBatches(project, info, {}, dataset);
}

void applyEditsAndBatches(const Project& project, const DatasetInfo& info, std::vector<Row> added, Dataset& dataset) {
    std::set<std::int64_t> inHistory;
    for (const EditInfo& edit : info.history()) {
        inHistory.insert(edit.revision);
    }
    auto nextRow = std::make_move_iterator(added.begin());
    bool excludes = !dataset.excluded.empty();
    for (Statement found = project.query("SELECT id, kind, row_ids, label, 0 FROM edits WHERE dataset = ?1 UNION ALL "
                                         "SELECT edit, 0, row_ids, label, position FROM edit_parts "
                                         "WHERE edit IN (SELECT id FROM edits WHERE dataset = ?1) ORDER BY 1, 5",
                                         info.id);
         !info.edits.empty() && found.next() && found.integer(0) <= info.edits.back().revision;) {
        Edit edit{static_cast<Edit::Kind>(std::clamp<std::int64_t>(found.integer(1), 0, 2)), found.array<int>(2),
                  found.text(3)};
        // A batch comes in at its place among the edits, so that it leaves the ids of earlier labels alone.
        const auto batch = std::ranges::find(info.batches, found.integer(0), &BatchInfo::revision);
        if (batch == info.batches.end() || found.integer(4) > 0) {
            excludes = excludes || edit.kind != Edit::Kind::Relabel;
        } else if (batch->firstRow == std::ssize(dataset.rows) && added.end() - nextRow.base() >= batch->rows) {
            dataset.append({nextRow, nextRow + batch->rows});
            nextRow += batch->rows;
        }
        if (std::ranges::any_of(edit.rows, [&](int row) { return row < 0 || row >= std::ssize(dataset.rows); })) {
            throw project.damaged("an edit names a row that is not there");
        }
        if (!inHistory.contains(found.integer(0))) {
            edit.rows.clear(); // an undone edit still reserves its label's id, so ids agree across revisions
        }
        dataset.apply(edit);
    }
    if (nextRow.base() != added.end()) {
        throw project.damaged("a batch of '" + info.name + "' has no edit");
    }
    if (!excludes && std::ranges::count(dataset.excluded, true) == 0) {
        dataset.excluded.clear();
    }
    if (std::ssize(dataset.labels) < info.labelIds()) {
        throw project.damaged("labels of '" + info.name + "' are missing");
    }
}

void forEditedRows(const Project& project, const DatasetInfo& info,
                   const std::function<void(const EditInfo&, int row)>& visit) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement found(project, "SELECT row_ids FROM edits WHERE id = ?1 AND id NOT IN (SELECT edit FROM batches) "
                             "UNION ALL SELECT row_ids FROM edit_parts WHERE edit = ?1");
    for (const EditInfo& edit : info.history()) {
        for (found.with(edit.revision); found.next();) {
            for (const int row : found.array<int>(0)) {
                if (row < 0 || row >= info.rows) {
                    throw project.damaged("an edit names a row that is not there");
                }
                visit(edit, row);
            }
        }
    }
}

std::map<int, Verdict> loadVerdicts(const Project& project, const DatasetInfo& info) {
    std::map<int, Verdict> verdicts;
    forEditedRows(project, info, [&](const EditInfo& edit, int row) {
        if (edit.verdict == Verdict::Withdrawn) {
            verdicts.erase(row);
        } else if (edit.verdict != Verdict::None && edit.verdict != Verdict::Duplicate) {
            verdicts[row] = edit.verdict;
        }
    });
    return verdicts;
}

} // namespace phrasescope
