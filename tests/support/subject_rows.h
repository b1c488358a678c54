#pragma once

#include "core/base/format.h"
#include "core/base/random.h"

#include <map>

namespace phrasescope {

/// Makes CSV files of messages on a few subjects, with vectors that tell the subjects apart.
struct SubjectRows {
    static constexpr std::array kPhrases{"Oslo harbour", "bread oven", "night train", "solar panel"};
    static constexpr std::array kLabels{"sea", "food", "rail", "power"};

    int count = 180;
    int subjects = 3;                    ///< row i has the subject i modulo this
    int first = 0;                       ///< the number in the first row's text, which also seeds its vector
    std::map<int, std::string> labels{}; ///< by row, where it is not the subject's
    std::map<int, int> copies{};         ///< by row, an earlier one whose vector it nearly has
    std::map<int, double> spreads{};     ///< by row, where the noise of its vector is not 1

    /// The columns are text, label, split and embedding. Every fifth row is in the split "test".
    std::string csv() const {
        std::string rows = "text,label,split,embedding\n";
        for (int row = 0; row < count; ++row) {
            const int like = copies.contains(row) ? copies.at(row) : row;
            const int subject = like % subjects;
            Random random(first + like + 1);
            rows +=
                formatted("to the {} {},{},{},[", kPhrases.at(subject), first + row,
                          labels.contains(row) ? labels.at(row) : kLabels.at(subject), row % 5 == 0 ? "test" : "train");
            for (int axis = 0; axis < 32; ++axis) {
                const double noise = random.normal() * (spreads.contains(row) ? spreads.at(row) : 1);
                rows += formatted("{:.3f} ", noise + (axis == subject ? 10 : 0) + (like == row ? 0 : 0.01));
            }
            rows += "]\n";
        }
        return rows;
    }
};

} // namespace phrasescope
