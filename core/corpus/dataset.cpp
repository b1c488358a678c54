#include "core/corpus/dataset.h"

#include "core/base/checksum.h"
#include "core/base/text.h"

#include <algorithm>

namespace phrasescope {

bool meansUnlabelled(std::string_view label) {
    label = trim(label);
    return label.empty() || label == "None" || label == "NA" || label == "no_relation";
}

Dataset::Dataset(std::vector<Row> allRows, std::vector<std::string> otherColumns)
    : rows(std::move(allRows)), columns(std::move(otherColumns)) {
    StringMap<int> ids;
    for (const Row& row : rows) {
        const auto [entry, added] = ids.try_emplace(row.label, kUnlabelled);
        if (added && !meansUnlabelled(row.label)) {
            entry->second = static_cast<int>(labels.size());
            labels.push_back(row.label);
        }
        labelOfRow.push_back(entry->second);
    }
    m_importedWithLabels = !labels.empty();
}

int Dataset::idOfLabel(const std::string& label) {
    const int id =
        meansUnlabelled(label) ? kUnlabelled : static_cast<int>(std::ranges::find(labels, label) - labels.begin());
    if (id == std::ssize(labels)) {
        labels.push_back(label);
    }
    return id;
}

void Dataset::append(std::vector<Row> batch) {
    Dataset added(std::move(batch));
    std::vector<int> ids;
    std::ranges::transform(added.labels, std::back_inserter(ids),
                           [this](const std::string& label) { return idOfLabel(label); });
    const std::size_t total = rows.size() + added.rows.size();
    m_addedRows += added.rows.size();
    excluded.resize(rows.size());
    excluded.resize(total, true);
    m_inUnlabelledBatch.resize(rows.size());
    m_inUnlabelledBatch.resize(total, ids.empty());
    for (const int label : added.labelOfRow) {
        labelOfRow.push_back(label == kUnlabelled ? kUnlabelled : ids[label]);
        if (!importedLabelOfRow.empty()) {
            importedLabelOfRow.push_back(labelOfRow.back());
        }
    }
    std::ranges::move(added.rows, std::back_inserter(rows));
}

void Dataset::apply(const Edit& edit) {
    if (edit.kind != Edit::Kind::Relabel) {
        excluded.resize(rows.size());
        for (const int row : edit.rows) {
            excluded[row] = edit.kind == Edit::Kind::Exclude;
        }
        return;
    }
    if (importedLabelOfRow.empty()) {
        importedLabelOfRow = labelOfRow;
    }
    const int id = idOfLabel(edit.label);
    for (const int row : edit.rows) {
        rows[row].label = edit.label;
        labelOfRow[row] = id;
    }
}

std::vector<int> Dataset::rowsLabelled(std::string_view label) const {
    std::vector<int> found;
    for (int row = 0; row < std::ssize(rows); ++row) {
        if (rows[row].label == label || labelName(labelOfRow[row]) == label) {
            found.push_back(row);
        }
    }
    return found;
}

std::int64_t Dataset::labelledRows() const {
    return std::ssize(rows) - std::ranges::count(labelOfRow, kUnlabelled);
}

std::int64_t Dataset::rowsWithMentions() const {
    return std::ranges::count_if(rows, &Row::hasMentions);
}

const std::string& Dataset::labelName(int label) const {
    static const std::string none = "None";
    return label == kUnlabelled ? none : labels.at(label);
}

std::string Dataset::digest() const {
    std::string bytes;
    const auto add = [&](const std::string& field, const char* tag) {
        bytes.append(std::to_string(field.size())).append(tag).append(field);
    };
    for (const std::string& column : columns) {
        add(column, "=");
    }
    for (const Row& row : rows) {
        for (const std::string* field : {&row.text, &row.head, &row.tail, &row.label, &row.sourceText}) {
            add(*field, ":");
        }
        for (const auto& [ranges, tag] : {std::pair(&row.headAt, "h"), {&row.tailAt, "t"}}) {
            for (const Range range : *ranges) {
                add(std::to_string(range.begin) + '-' + std::to_string(range.end), tag);
            }
        }
        for (const std::string& cell : row.cells) {
            add(cell, "=");
        }
    }
    for (std::size_t row = 0; row < excluded.size(); ++row) {
        if (excluded[row]) {
            add(std::to_string(row), "x");
        }
    }
    return checksum(bytes);
}

std::vector<std::string> shortLabels(const std::vector<std::string>& labels) {
    const auto endings = [](std::string_view label) {
        std::vector<std::string_view> all;
        // Only a path is shortened: "and/or" is one name.
        for (std::size_t at = label.size(); label.starts_with('/') && at > 1; --at) {
            if (label[at - 2] == '/') {
                all.push_back(label.substr(at - 1));
            }
        }
        all.push_back(label);
        return all;
    };
    std::unordered_map<std::string_view, int> uses;
    for (const std::string& label : labels) {
        for (const std::string_view ending : endings(label)) {
            ++uses[ending];
        }
    }
    std::vector<std::string> names;
    for (const std::string& label : labels) {
        const auto all = endings(label);
        const auto unique = std::ranges::find_if(all, [&](std::string_view ending) { return uses[ending] == 1; });
        names.emplace_back(unique == all.end() ? all.back() : *unique);
    }
    return names;
}

} // namespace phrasescope
