#include "ui/figures/label_palette.h"

#include <algorithm>
#include <numeric>

namespace phrasescope {

LabelPalette::LabelPalette(const std::vector<std::string>& labels, const std::vector<int>& labelOfRow,
                           const QString& none)
    : m_entries(labels.size() + 1), m_order(labels.size()) {
    std::vector<int> counts(m_entries.size());
    for (const int label : labelOfRow) {
        ++counts[label + 1];
    }
    std::iota(m_order.begin(), m_order.end(), 0);
    std::ranges::stable_sort(m_order, std::greater(), [&](int label) { return counts[label + 1]; });
    const std::vector<std::string> names = shortLabels(labels);
    for (int rank = 0; const int label : m_order) {
        m_entries[label + 1] = {QString::fromStdString(labels[label]), QString::fromStdString(names[label]),
                                nthStyle(rank++)};
    }
    m_entries[0] = {none, none, {QColor(0xB4B9C0), 0}};
    m_order.push_back(kUnlabelled);
}

} // namespace phrasescope
