#include "ui/views/rows/row_lists.h"

#include "core/inspect/neighbours.h"
#include "core/inspect/topics.h"
#include "ui/figures/captions.h"

#include <QObject>
#include <algorithm>
#include <numeric>

namespace phrasescope {
namespace {

constexpr std::size_t kListed = 500;

ListedRows outliersOf(Pipeline& pipeline, const Space& space, const Progress& progress) {
    const auto topics = topicsOf(pipeline, space, progress);
    const std::vector<float> scores = outlierScores(pipeline, space, *topics, progress.silent());
    std::vector<std::size_t> order(scores.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return scores[index]; });
    ListedRows listed;
    for (const std::size_t index : std::span(order).first(std::min(kListed, (order.size() + 19) / 20))) {
        listed.rows.push_back(topics->rows[index]);
        listed.notes[topics->rows[index]] = QObject::tr("%1 × the usual distance").arg(scores[index], 0, 'f', 1);
    }
    return listed;
}

/// Among rows that lost equally many neighbours, those whose neighbours' labels changed most come first.
ListedRows changedMost(const NeighbourTable& now, const NeighbourTable& before) {
    const RowValues change = now.changeTo(before);
    const RowValues agreesNow = now.agreement();
    const RowValues agreed = before.agreement();
    ListedRows listed;
    for (int row = 0; row < std::ssize(change); ++row) {
        if (change[row] > 0) {
            listed.rows.push_back(row);
        }
    }
    const auto swing = [&](int row) {
        return std::isnan(agreesNow[row] - agreed[row]) ? 0 : std::abs(agreesNow[row] - agreed[row]);
    };
    std::ranges::stable_sort(listed.rows, std::greater(), [&](int row) { return std::pair(change[row], swing(row)); });
    listed.rows.resize(std::min(listed.rows.size(), kListed));
    for (const int row : listed.rows) {
        listed.notes[row] = swing(row) > 0 ? QObject::tr("%1 new, agreeing %2 → %3")
                                                 .arg(formatPercent(change[row]), formatPercent(agreed[row]),
                                                      formatPercent(agreesNow[row]))
                                           : QObject::tr("%1 new").arg(formatPercent(change[row]));
    }
    return listed;
}

ListedRows editedRows(const Dataset& dataset, const LabelPalette& palette) {
    ListedRows listed;
    for (int row = 0; row < std::ssize(dataset.rows); ++row) {
        if (dataset.isExcluded(row) || dataset.importedLabel(row) != dataset.labelOfRow[row]) {
            listed.rows.push_back(row);
            listed.notes[row] = dataset.isExcluded(row)
                                    ? QObject::tr("excluded")
                                    : QObject::tr("was %1").arg(palette[dataset.importedLabel(row)].shortName);
        }
    }
    return listed;
}

} // namespace

ListedRows listRows(RowList list, Pipeline& pipeline, const Dataset& dataset, const LabelPalette& palette,
                    const std::vector<Space>& spaces, const ListedRows& selected, const Progress& progress) {
    ListedRows listed;
    if (list == RowList::Edited) {
        return editedRows(dataset, palette);
    }
    if (list == RowList::Selected && (!selected.rows.empty() || !selected.title.isEmpty())) {
        return selected;
    }
    if (list == RowList::Selected || list == RowList::All) {
        listed.rows.resize(dataset.rows.size());
        std::iota(listed.rows.begin(), listed.rows.end(), 0);
        return listed;
    }
    if (spaces.size() < (list == RowList::Changed ? 2U : 1U)) {
        throw Error(
            (list == RowList::Changed ? QObject::tr("This needs two shown spaces") : QObject::tr("This needs a space"))
                .toStdString());
    }
    if (list == RowList::Outliers) {
        return outliersOf(pipeline, spaces[0], progress);
    }
    const auto table = NeighbourTable::of(pipeline, spaces[0], progress.part(0, list == RowList::Changed ? 0.5 : 1));
    if (list == RowList::Changed) {
        return changedMost(*table, *NeighbourTable::of(pipeline, spaces[1], progress.part(0.5, 1)));
    }
    for (const NeighbourTable::Suspect& suspect : table->suspects()) {
        listed.rows.push_back(suspect.row);
        listed.notes[suspect.row] =
            QObject::tr("%1 neighbours are %2").arg(suspect.votes).arg(palette[suspect.label].shortName);
    }
    return listed;
}

} // namespace phrasescope
