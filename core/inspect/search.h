#pragma once

#include "core/spaces/space.h"

namespace phrasescope {

class Pipeline;

/// A condition on one column of a dataset.
struct Search {
    /// How a cell is compared with the search's `value`.
    enum class Test : std::uint8_t {
        /// In the text column, a full-text query as TextIndex takes it. In other columns, a case-insensitive
        /// substring.
        Words,
        Pattern, ///< the regular expression matches somewhere in the cell
        Equals,  ///< the cell is exactly the value
        AtLeast, ///< the cell is a number no less than the value
        AtMost,  ///< the cell is a number no greater than the value
    };

    std::size_t column = 0; ///< an index into searchColumns()
    Test test = Test::Words;
    std::string value{};
};

/// The names of the columns that can be searched: Text, Label, Head, Tail, and then the dataset's other columns.
std::vector<std::string> searchColumns(const Dataset& dataset);

/// Reads a search as people type it: `/a pattern/` or words for the text, and for any column `NAME: part`,
/// `NAME: /a pattern/`, `NAME = value`, `NAME >= 3`, `NAME <= 3`, `NAME > 3` or `NAME < 3`. The case of NAME does not
/// matter.
Search parseSearch(std::string_view typed, const Dataset& dataset);

/// The ids of the rows that match a search, ascending. Throws Error for a malformed pattern, or if a numeric test's
/// value is not a number.
std::vector<int> findRows(Pipeline& pipeline, const DatasetInfo& dataset, const Search& search,
                          const Progress& progress = {});

/// A row that a search by meaning has found.
struct SimilarRow {
    int row = 0;
    double similarity = 0; ///< the cosine of its vector and the text's
};

/// The `count` rows whose vectors have the highest cosine with that of a text, the highest first. Throws Error as
/// embedNewTexts does, and if the text's vector is zero.
std::vector<SimilarRow> findByMeaning(Pipeline& pipeline, const Space& space, const std::string& text,
                                      std::int64_t count, const Progress& progress = {});

} // namespace phrasescope
