#pragma once

#include "core/corpus/dataset.h"
#include "ui/figures/style.h"

#include <QString>

namespace phrasescope {

/// The name and style of each label of a dataset, the same in every view. Commoner labels get the clearer styles.
class LabelPalette {
public:
    struct Entry {
        QString name;
        QString shortName;
        Style style;
    };

    explicit LabelPalette(const Dataset& dataset) : LabelPalette(dataset.labels, dataset.labelOfRow, "no label") {}
    /// `none` names kUnlabelled.
    LabelPalette(const std::vector<std::string>& labels, const std::vector<int>& labelOfRow, const QString& none);

    /// Takes kUnlabelled too.
    const Entry& operator[](int label) const { return m_entries[label + 1]; }
    /// Every label, commonest first, and kUnlabelled last.
    const std::vector<int>& order() const { return m_order; }

private:
    std::vector<Entry> m_entries;
    std::vector<int> m_order;
};

} // namespace phrasescope
