#include "ui/views/rows/row_lists.h"

#include "core/inspect/neighbours.h"
#include "ui/figures/captions.h"

#include <QObject>
#include <algorithm>
#include <numeric>

namespace phrasescope {
namespace {

constexpr std::size_t kListed = 500;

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

} // namespace

ListedRows listRows(RowList list, Pipeline& pipeline, const Dataset& dataset, const std::vector<Space>& spaces,
                    const ListedRows& selected, const Progress& progress) {
    ListedRows listed;
    if (list == RowList::Selected && (!selected.rows.empty() || !selected.title.isEmpty())) {
        return selected;
    }
    if (list == RowList::Selected || list == RowList::All) {
        listed.rows.resize(dataset.rows.size());
        std::iota(listed.rows.begin(), listed.rows.end(), 0);
        return listed;
    }
    if (spaces.size() < 2) {
        throw Error(QObject::tr("This needs two shown spaces").toStdString());
    }
    const auto table = NeighbourTable::of(pipeline, spaces[0], progress.part(0, 0.5));
    return changedMost(*table, *NeighbourTable::of(pipeline, spaces[1], progress.part(0.5, 1)));
}

} // namespace phrasescope
