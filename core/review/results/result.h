#pragma once

#include "core/formats/output/table_writer.h"
#include "core/spaces/space.h"

// The answer to one of an analyst's questions: a few sentences and some tables. The command line, the window and the
// report all show the same Result.

namespace phrasescope {

struct ResultTable {
    using Cell = OutputTable::Cell;
    struct Column {
        /// What the cells hold, which decides their type and how they are printed.
        enum class Kind : std::uint8_t {
            Name,
            Passage, ///< a text that may be long
            Id,      ///< a whole number that is printed without separators
            Count,
            Number,
            Score,      ///< a number from 0 to 1, which a view may shade
            Gain,       ///< of one score over another, printed with its sign
            Share,      ///< printed as a percentage
            Difference, ///< of two shares, printed with its sign
            Chance      ///< a p-value
        };

        std::string name; ///< in files and JSON
        Kind kind = Kind::Name;
        std::string help{};
        std::string title{}; ///< for people, if it is not made from the name
        bool aside = false;  ///< such as a column of the dataset: it comes last, and a narrow table leaves it out

        std::string heading() const;
        bool isText() const { return kind == Kind::Name || kind == Kind::Passage; }
    };

    std::string name;  ///< in JSON and in the name of its file
    std::string title; ///< for people
    std::vector<Column> columns;
    std::vector<std::vector<Cell>> lines{};
    std::vector<std::vector<int>> rowsOfLine{}; ///< the ids of the rows that each line is about

    void add(std::vector<Cell> cells, std::vector<int> rows = {});
    /// For a table with a line for each of some rows: adds their texts, their mentions and the dataset's own columns.
    /// One of those that the table has already is not repeated.
    void addRowColumns(const Dataset& dataset, std::string_view present = {});
    /// Adds a column with a cell for each line. A name that is taken gets `own_` before it.
    void addColumn(Column column, const std::function<Cell(std::size_t line)>& cellOf);
    /// The position of the column with this name. Throws std::out_of_range if there is none.
    std::size_t columnOf(std::string_view columnName) const;

    /// A copy with only these lines, in this order.
    ResultTable withLines(const std::vector<std::size_t>& chosen) const;

    /// A cell as people read it, on one line.
    std::string printed(std::size_t line, std::size_t column) const;
    /// For writeTable, with numbers rounded to five decimals. It refers to this table.
    OutputTable output() const;
};

struct Result {
    std::string title{};
    std::string summary{};
    std::vector<ResultTable> tables{};
    Scores figures{};             ///< the numbers of the summary, by name
    std::optional<Space> space{}; ///< the space that it is about, if it is about one
};

/// A label's cell: its name, or nothing for no label.
ResultTable::Cell labelCellOf(const Dataset& dataset, int label);
/// A share as a percentage with no needless decimals, such as "35%" or "0.4%".
std::string percentOf(double share);

/// The extensions that writeResult takes.
const std::vector<std::string>& resultExtensions();
/// Writes the first table to `path`, and each other one beside it, as NAME.TABLE.csv. Returns the paths. Throws
/// UsageError for another extension, and Error if a file may not be written, in which case none is.
std::vector<std::filesystem::path> writeResult(const Result& result, const std::filesystem::path& path,
                                               const Progress& progress = {});

} // namespace phrasescope
