#include "core/analysis/graph/edge_tally.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace phrasescope {

EdgeTally::EdgeTally(std::span<const int> labels, std::span<const int> slotOfRow, Index slots)
    : m_rows(slots), m_labelledRows(slots), m_firstLabel(slots + 1), m_masks(slots / kTileSide), m_degrees(slots),
      m_components(slots) {
    std::vector<std::pair<int, int>> labelled;
    for (std::size_t row = 0; row < slotOfRow.size(); ++row) {
        ++m_rows[slotOfRow[row]];
        if (labels[row] >= 0) {
            ++m_labelledRows[slotOfRow[row]];
            labelled.emplace_back(slotOfRow[row], labels[row]);
        }
    }
    std::ranges::sort(labelled);
    for (std::size_t i = 0; i < labelled.size(); ++i) {
        if (i == 0 || labelled[i] != labelled[i - 1]) {
            m_labels.push_back({labelled[i].second, 0});
            ++m_firstLabel[labelled[i].first + 1];
        }
        ++m_labels.back().rows;
    }
    std::partial_sum(m_firstLabel.begin(), m_firstLabel.end(), m_firstLabel.begin());

    for (Index block = 0; block < std::ssize(m_masks); ++block) {
        std::map<std::pair<int, int>, EdgeTile::Row> masks;
        for (Index column = 0; column < kTileSide; ++column) {
            for (const auto& [label, rows] : labelsOf(block * kTileSide + column)) {
                for (auto rest = static_cast<unsigned>(rows); rest != 0; rest -= std::bit_floor(rest)) {
                    EdgeTile::set(masks[{label, std::bit_floor(rest)}], column);
                }
            }
        }
        for (const auto& [key, mask] : masks) {
            m_masks[block].push_back({key.first, key.second, mask});
        }
    }
}

std::int64_t EdgeTally::countSameLabel(Index slot, Index columnBlock, const EdgeTile::Row& edges) const {
    const std::vector<LabelMask>& masks = m_masks[columnBlock];
    std::int64_t count = 0;
    for (const auto& [label, rows] : labelsOf(slot)) {
        for (auto mask = std::ranges::lower_bound(masks, label, {}, &LabelMask::label);
             mask != masks.end() && mask->label == label; ++mask) {
            for (Index word = 0; word < EdgeTile::kWords; ++word) {
                if (const std::uint64_t both = edges[word] & mask->slots[word]; both != 0) {
                    count += std::int64_t{rows} * mask->rows * std::popcount(both);
                }
            }
        }
    }
    return count;
}

void EdgeTally::add(Index rowBlock, Index columnBlock, const EdgeTile& edges) {
    const Index firstColumn = columnBlock * kTileSide;
    std::array<int, kTileSide> columnDegrees{};
    std::array<int, kTileSide> columnRoots{};
    for (Index column = 0; column < kTileSide; ++column) {
        columnRoots[column] = root(static_cast<int>(firstColumn + column));
    }
    std::int64_t sameLabel = 0;
    std::int64_t labelled = 0;
    for (Index row = 0; row < kTileSide; ++row) {
        if (edges.rows[row] == EdgeTile::Row{}) {
            continue;
        }
        const auto slot = static_cast<int>(rowBlock * kTileSide + row);
        const int weight = m_rows[slot];
        int ownRoot = root(slot);
        int degree = 0;
        std::int64_t labelledDegree = 0;
        edges.forEachIn(row, [&](Index column) {
            degree += m_rows[firstColumn + column];
            labelledDegree += m_labelledRows[firstColumn + column];
            columnDegrees[column] += weight;
            if (columnRoots[column] != ownRoot) {
                ownRoot = columnRoots[column] = m_components.unite(ownRoot, columnRoots[column]);
            }
        });
        m_degrees[slot] += degree;
        labelled += labelledDegree * m_labelledRows[slot];
        sameLabel += countSameLabel(slot, columnBlock, edges.rows[row]);
    }
    for (Index column = 0; column < kTileSide; ++column) {
        if (columnDegrees[column] > 0) {
            m_degrees[firstColumn + column] += columnDegrees[column];
        }
    }
    m_sameLabelEdges += sameLabel;
    m_labelledEdges += labelled;
}

EdgeTally::Sums EdgeTally::sums() {
    Sums result{{m_degrees.begin(), m_degrees.end()}, {}, m_sameLabelEdges, m_labelledEdges};
    for (int slot = 0; slot < m_components.size(); ++slot) {
        result.roots.push_back(root(slot));
    }
    return result;
}

void EdgeTally::merge(const Sums& other) {
    for (int slot = 0; slot < m_components.size(); ++slot) {
        m_degrees[slot] += other.degrees.at(slot);
        m_components.unite(slot, other.roots.at(slot));
    }
    m_sameLabelEdges += other.sameLabelEdges;
    m_labelledEdges += other.labelledEdges;
}

void EdgeTally::addDuplicates() {
    for (std::size_t slot = 0; slot < m_rows.size(); ++slot) {
        m_degrees[slot] += std::max(0, m_rows[slot] - 1);
        m_labelledEdges += std::int64_t{m_labelledRows[slot]} * (m_labelledRows[slot] - 1) / 2;
    }
    for (const auto& [label, rows] : m_labels) {
        m_sameLabelEdges += std::int64_t{rows} * (rows - 1) / 2;
    }
}

} // namespace phrasescope
