#include "core/formats/tables/column_roles.h"

#include "core/base/format.h"
#include "core/formats/datasets/column_names.h"
#include "core/formats/tables/own_export.h"

#include <algorithm>
#include <set>

namespace phrasescope {

namespace {

/// Assigns columns to roles, each column to at most one.
class Mapper {
public:
    using Column = ColumnRoles::Column;
    using enum ColumnProfile::Content;

    Mapper(const Table& table, const std::vector<ColumnProfile>& profiles, RowCollector& rows)
        : m_table(table), m_profiles(profiles), m_rows(rows) {}

    Column take(Column column) {
        if (column) {
            m_taken.insert(*column);
        }
        return column;
    }

    /// Takes the column that the user named, or throws MappingError. "none" means no column, unless one has that name.
    Column require(const std::optional<std::string>& name) {
        if (!name || name->empty()) {
            return std::nullopt;
        }
        const Column column = findColumn(m_table.columns, *name);
        if (!column && normalisedColumnName(*name) != "none") {
            throw mappingError(m_table, formatted("there is no column {}", quotedBriefly(*name)), m_rows);
        }
        return take(column);
    }

    /// The free column that had this role in an earlier file, or else the one with the most conventional name.
    Column byName(Role role, const std::optional<std::string>& earlier) const {
        if (isOwnExport(m_table.columns)) {
            return ifFree(ownExportColumn(m_table.columns, role));
        }
        if (const Column same = earlier && !earlier->empty() ? ifFree(find(*earlier)) : std::nullopt) {
            return same;
        }
        return firstOf(freeColumns([&](std::size_t column) { return hasName(column, role) && suits(column, role); },
                                   [&](std::size_t column) {
                                       return static_cast<double>(
                                           conventionalNameRank(m_table.columns[column], role).value_or(0));
                                   }));
    }

    /// Warns of each free column that has a conventional name for the role, and values that cannot have it.
    void warnOfUnsuited(Role role, const char* word) {
        for (const std::size_t column :
             freeColumns([&](std::size_t c) { return hasName(c, role) && !suits(c, role); })) {
            m_rows.warn(formatted("{}, so it is not taken for the {}; --{} chooses a column, or a path into JSON",
                                  describe(column), word, word));
        }
    }

    /// Warns if a column that is still free has much longer texts than the one with a conventional name.
    void warnOfLongerRival(std::size_t column) {
        const Column longest = firstOf(textCandidates());
        if (longest && normalisedColumnName(m_table.columns[column]) != "text" && !isOwnExport(m_table.columns) &&
            m_profiles[*longest].meanBytes > 2 * m_profiles[column].meanBytes) {
            warnOfGuess({column, *longest}, "text");
        }
    }

    /// Takes the free column with the most text. Throws MappingError if none holds words.
    Column guessText() {
        const std::vector<std::size_t> candidates = textCandidates();
        if (candidates.empty()) {
            const std::string found = describe(freeColumns([](std::size_t) { return true; }));
            throw mappingError(m_table,
                               formatted("no column seems to hold the text{}, so name one with --text",
                                         found.empty() ? "" : " (" + found + ')'),
                               m_rows);
        }
        if (m_table.columns.size() > 1) {
            warnOfGuess({candidates[0]}, "text");
        }
        return take(candidates[0]);
    }

    /// Takes the free column that looks most like labels: short values that recur, and as few distinct ones as
    /// possible.
    Column guessLabel() {
        const auto fit = [&](std::size_t column) {
            const ColumnProfile::Content content = m_profiles[column].content;
            // Many different fractions are measurements, such as prices, and no classes.
            constexpr double kMostGrades = 20;
            const bool measured = m_profiles[column].fractional && m_profiles[column].distinct > kMostGrades &&
                                  !nameSuggestsLabel(m_table.columns[column]);
            return content == Words || (content == Numbers && !measured) || content == NumberLists;
        };
        const std::vector<std::size_t> candidates =
            freeColumns([&](std::size_t column) { return recurs(column) && fit(column); },
                        [&](std::size_t column) {
                            return m_profiles[column].distinct - (nameSuggestsLabel(m_table.columns[column]) ? 1e4 : 0);
                        });
        if (!candidates.empty()) {
            warnOfGuess(candidates, "label");
        } else if (const auto unfit = freeColumns([&](std::size_t column) { return recurs(column); }); !unfit.empty()) {
            m_rows.warn(formatted("no column is taken for the label ({}); --label chooses one", describe(unfit)));
        }
        return take(firstOf(candidates));
    }

    /// Takes the columns with a mention's offsets: NAME_start and NAME_end, or a start alone, such as NAME_offset.
    /// In JSON they may also be beside the name, as head.start is beside head.text.
    ColumnRoles::Mention withOffsets(Column mention) {
        if (!mention) {
            return {};
        }
        const std::string& name = m_table.columns[*mention];
        for (const std::string& stem : {name + '_', name.substr(0, name.rfind('.')) + '.'}) {
            for (const char* start : {"start", "begin", "offset"}) {
                if (const Column column = ifFree(find(stem + start))) {
                    return {mention, take(column), take(ifFree(find(stem + "end")))};
                }
            }
        }
        return {mention};
    }

    /// The free columns, apart from those of sentence vectors.
    std::vector<std::size_t> extraColumns() {
        for (const std::size_t column : freeColumns([&](std::size_t c) { return m_profiles[c].embeddings; })) {
            m_rows.warn(vectorsWarning(m_table.columns[column]));
        }
        return freeColumns([&](std::size_t column) { return !m_profiles[column].embeddings; });
    }

    Column ifFree(Column column) const { return column && !m_taken.contains(*column) ? column : std::nullopt; }
    Column find(const std::string& name) const { return columnNamed(m_table.columns, name); }

private:
    static Column firstOf(const std::vector<std::size_t>& columns) {
        return columns.empty() ? std::nullopt : Column(columns[0]);
    }

    /// The free columns that pass a test: in the table's order, or with a `cost` the cheapest first.
    std::vector<std::size_t> freeColumns(const std::function<bool(std::size_t)>& passes,
                                         const std::function<double(std::size_t)>& cost = {}) const {
        std::vector<std::size_t> found;
        for (std::size_t column = 0; column < m_table.columns.size(); ++column) {
            if (!m_taken.contains(column) && passes(column)) {
                found.push_back(column);
            }
        }
        if (cost) {
            std::ranges::stable_sort(found, {}, cost);
        }
        return found;
    }

    bool hasName(std::size_t column, Role role) const {
        return conventionalNameRank(m_table.columns[column], role).has_value();
    }

    /// Whether a column's values allow the role that its name suggests.
    bool suits(std::size_t column, Role role) const {
        const ColumnProfile& values = m_profiles[column];
        switch (values.content) {
        case Json:
        case Vectors:
            return false;
        case Numbers:
        case NumberLists:
            return role != Role::Text || values.filled == 0;
        case SplitNames: // a class may be called "train"
            return values.distinct < 2 || normalisedColumnName(m_table.columns[column]) == "label";
        default:
            return true;
        }
    }

    std::vector<std::size_t> textCandidates() const {
        return freeColumns(
            [&](std::size_t column) { return m_profiles[column].content == Words; },
            [&](std::size_t column) { return -m_profiles[column].meanBytes * m_profiles[column].filled; });
    }

    /// Whether a column has short values that recur. The test is milder if the table has only the text besides.
    bool recurs(std::size_t column) const {
        const ColumnProfile& values = m_profiles[column];
        const bool alone = m_table.columns.size() == 2;
        const bool often = values.distinct <= values.filled / 2 || (alone && values.distinct < values.filled);
        return often && values.distinct >= (alone ? 1 : 2) && values.distinct <= 1000 && values.meanBytes <= 60;
    }

    std::string describe(std::size_t column) const {
        return formatted("{} {}", quotedBriefly(m_table.columns[column]), m_profiles[column].describe());
    }

    std::string describe(const std::vector<std::size_t>& columns) const {
        std::vector<std::string> parts;
        std::ranges::transform(columns, std::back_inserter(parts), [&](std::size_t c) { return describe(c); });
        return joinSome(parts, 5);
    }

    /// Says that the first of the candidates is taken, and names the others.
    void warnOfGuess(const std::vector<std::size_t>& candidates, const char* role) {
        std::vector<std::string> others;
        for (std::size_t i = 1; i < candidates.size(); ++i) {
            others.push_back(quotedBriefly(m_table.columns[candidates[i]]));
        }
        m_rows.warn(formatted("{} is taken for the {}; --{} chooses another{}{}",
                              quotedBriefly(m_table.columns[candidates[0]]), role, role,
                              others.empty() ? "" : ", such as ", joinSome(others, 3)));
    }

    const Table& m_table;
    const std::vector<ColumnProfile>& m_profiles;
    RowCollector& m_rows;
    std::set<std::size_t> m_taken;
};

} // namespace

ColumnRoles chooseRoles(const Table& table, const std::vector<ColumnProfile>& profiles, const ColumnMapping& given,
                        const ColumnMapping& earlier, RowCollector& rows) {
    Mapper mapper(table, profiles, rows);
    ColumnRoles roles{mapper.require(given.text),
                      mapper.require(given.label),
                      {mapper.require(given.head)},
                      {mapper.require(given.tail)}};
    const auto head = given.head ? roles.head.name : mapper.byName(Role::Head, earlier.head);
    const auto tail = given.tail ? roles.tail.name : mapper.byName(Role::Tail, earlier.tail);
    if (head && tail) {
        roles.head = mapper.withOffsets(mapper.take(head));
        roles.tail = mapper.withOffsets(mapper.take(tail));
    } else if (roles.head.name || roles.tail.name) {
        throw mappingError(table, "mentions need both a --head and a --tail column", rows);
    }
    if (!given.text) {
        roles.text = mapper.take(mapper.byName(Role::Text, earlier.text));
    }
    if (!given.label) {
        roles.label = mapper.take(mapper.byName(Role::Label, earlier.label));
    }
    if (!roles.text) {
        roles.text = mapper.guessText();
        mapper.warnOfUnsuited(Role::Text, "text");
    } else if (!given.text) {
        mapper.warnOfLongerRival(*roles.text);
    }
    if (isOwnExport(table.columns)) {
        roles.excluded = mapper.take(mapper.ifFree(mapper.find(std::string(kExcludedColumn))));
    }
    if (!roles.label && !given.label) {
        mapper.warnOfUnsuited(Role::Label, "label");
        roles.label = mapper.guessLabel();
    }
    roles.extra = mapper.extraColumns();
    return roles;
}

MappingError mappingError(const Table& table, const std::string& cause, const RowCollector& rows) {
    std::vector<std::string> names;
    std::ranges::transform(table.columns, std::back_inserter(names), quotedBriefly);
    return {rows.error(formatted("{}; the columns are {}", cause, joinSome(names, 30))), table.columns};
}

} // namespace phrasescope
