#include "ui/figures/colouring.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"

#include <algorithm>
#include <set>

namespace phrasescope {

Colouring colouringBy(const Dataset& dataset, const std::string& column) {
    constexpr std::size_t kMostValues = 100;
    constexpr std::size_t kValuesOfMany = 23;
    const auto place = static_cast<std::size_t>(std::ranges::find(dataset.columns, column) - dataset.columns.begin());
    if (place == dataset.columns.size()) {
        throw Error(formatted("there is no column {}; besides the label there are: {}", quotedBriefly(column),
                              dataset.columns.empty() ? "none" : join(dataset.columns, ", ")));
    }
    std::unordered_map<std::string_view, int> counts;
    for (const Row& row : dataset.rows) {
        ++counts[row.cell(place)];
    }
    counts.erase("");
    std::set<std::pair<int, std::string_view>> ranked;
    for (const auto& [value, count] : counts) {
        ranked.emplace(-count, value);
    }
    const bool many = ranked.size() > kMostValues;
    std::vector<std::string> values;
    std::unordered_map<std::string_view, int> ids{{{}, kUnlabelled}};
    for (auto entry = ranked.begin(); entry != ranked.end() && (!many || values.size() < kValuesOfMany); ++entry) {
        ids[entry->second] = static_cast<int>(values.size());
        values.emplace_back(entry->second);
    }
    Colouring colouring{{}, column};
    for (const Row& row : dataset.rows) {
        const auto found = ids.find(row.cell(place));
        colouring.valueOfRow.push_back(found == ids.end() ? kUnlabelled : found->second);
    }
    colouring.palette =
        std::make_shared<const LabelPalette>(values, colouring.valueOfRow, many ? "other values" : "no value");
    return colouring;
}

} // namespace phrasescope
