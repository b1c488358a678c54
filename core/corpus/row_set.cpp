#include "core/corpus/row_set.h"

#include "core/base/error.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/corpus/dataset.h"

#include <algorithm>
#include <set>

namespace phrasescope {

std::vector<std::string> RowSet::Dropped::explanations() const {
    std::vector<std::string> lines;
    const auto explain = [&](std::int64_t count, const char* cause) {
        if (count > 0) {
            lines.push_back(counted(count, "row") + " dropped: " + cause);
        }
    };
    explain(mentionMissing, "a mention is not in the text");
    explain(spanTooShort, "the span is too short for these surroundings under the paper profile");
    explain(repeated, "an earlier row has the same text");
    explain(notSampled, "not in the sample");
    return lines;
}

int RowSet::indexOf(int row) const {
    const auto found = std::ranges::lower_bound(rows, row);
    return found != rows.end() && *found == row ? static_cast<int>(found - rows.begin()) : -1;
}

int RowSet::labelCount() const {
    std::set<int> distinct(labels.begin(), labels.end());
    distinct.erase(kUnlabelled);
    return static_cast<int>(distinct.size());
}

std::set<int> parseRows(const std::string& list, std::int64_t count) {
    std::set<int> rows;
    for (const std::string_view item : split(list, ',')) {
        const std::size_t dots = item.find("..");
        const int first = parseNumber<int>(trim(item.substr(0, dots))).value_or(-1);
        const int last =
            dots == std::string_view::npos ? first : parseNumber<int>(trim(item.substr(dots + 2))).value_or(-1);
        if (first < 0 || last < first || last >= count) {
            throw UsageError(
                formatted("{} is no row, nor a range of rows such as 0..{}", quotedBriefly(item), count - 1));
        }
        for (int row = first; row <= last; ++row) {
            rows.insert(row);
        }
    }
    return rows;
}

} // namespace phrasescope
