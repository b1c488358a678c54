#include "core/inspect/search.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/formats/io/pattern.h"
#include "core/store/text_index.h"

#include "core/base/parallel.h"
#include "core/inspect/new_texts.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"
#include <algorithm>

namespace phrasescope {
namespace {

using enum Search::Test;
/// The memory that a text index is charged in the cache. It is kept in a temporary file, so only SQLite's page cache
/// and tables count.
constexpr std::size_t kBytesOfTextIndex = std::size_t{8} << 20U;
constexpr std::array kFields{&Row::text, &Row::label, &Row::head, &Row::tail};

std::function<bool(std::string_view)> testOf(const Search& search) {
    const std::string value = toComposed(search.test == Pattern ? search.value : trim(search.value));
    if (search.test == Pattern) {
        return [pattern = phrasescope::Pattern(value)](std::string_view cell) { return pattern.occursIn(cell); };
    }
    if (search.test == Equals) {
        return [value](std::string_view cell) { return cell == value; };
    }
    if (search.test == Words) {
        const bool inQuotes = value.size() > 2 && value.starts_with('"') && value.ends_with('"');
        return [part = toLower(inQuotes ? value.substr(1, value.size() - 2) : value)](std::string_view cell) {
            return toLower(cell).find(part) != std::string::npos;
        };
    }
    const auto bound = parseNumber<double>(value);
    if (!bound) {
        throw Error(formatted("{} is no number", quotedBriefly(value)));
    }
    return [limit = *bound, least = search.test == AtLeast](std::string_view cell) {
        const auto number = parseNumber<double>(trim(cell));
        return number && (least ? *number >= limit : *number <= limit);
    };
}

Search wordsOrPattern(std::size_t column, std::string_view value) {
    if (value.size() > 2 && value.starts_with('/') && value.ends_with('/')) {
        return {column, Pattern, std::string(value.substr(1, value.size() - 2))};
    }
    return {column, Words, std::string(value)};
}

} // namespace

Search parseSearch(std::string_view typed, const Dataset& dataset) {
    typed = trim(typed);
    const std::vector<std::string> names = searchColumns(dataset);
    for (std::size_t at = typed.find_first_of(":=<>"); at != std::string_view::npos;
         at = typed.find_first_of(":=<>", at + 1)) {
        // From the end, so that a column of the user's that is called "text" is found.
        const auto named = std::ranges::find(names.rbegin(), names.rend(), toLower(trim(typed.substr(0, at))),
                                             [](const std::string& name) { return toLower(name); });
        if (named == names.rend()) {
            continue;
        }
        const auto column = static_cast<std::size_t>(names.rend() - named - 1);
        const char sign = typed[at];
        const bool orEqual = sign != ':' && typed.substr(at + 1).starts_with('=');
        std::string value(trim(typed.substr(at + (orEqual ? 2 : 1))));
        if (sign == ':') {
            return wordsOrPattern(column, value);
        }
        if (sign == '=') {
            return {column, Equals, value};
        }
        if (const auto number = parseNumber<double>(value); number && !orEqual) {
            value = formatted("{}", std::nextafter(*number, sign == '>' ? HUGE_VAL : -HUGE_VAL));
        }
        return {column, sign == '>' ? AtLeast : AtMost, value};
    }
    return wordsOrPattern(0, typed);
}

std::vector<std::string> searchColumns(const Dataset& dataset) {
    std::vector<std::string> names{"Text", "Label", "Head", "Tail"};
    names.insert(names.end(), dataset.columns.begin(), dataset.columns.end());
    return names;
}

std::vector<int> findRows(Pipeline& pipeline, const DatasetInfo& dataset, const Search& search,
                          const Progress& progress) {
    const auto loaded = pipeline.dataset(dataset, progress);
    if (search.column == 0 && search.test == Words) {
        const auto index = pipeline.cache().get<TextIndex>(
            dataset.rowsKey(), progress, [&] { return TextIndex(*loaded, progress); },
            [](const TextIndex&) { return kBytesOfTextIndex; });
        return index->find(search.value);
    }
    const auto passes = testOf(search);
    std::vector<char> found(loaded->rows.size());
    parallelFor(std::ssize(found), 1024, progress, [&](Index begin, Index end) {
        for (Index i = begin; i < end; ++i) {
            progress.check();
            const Row& row = loaded->rows[i];
            const std::string_view cell = search.column < kFields.size()
                                              ? std::string_view(row.*kFields.at(search.column))
                                              : row.cell(search.column - kFields.size());
            if (passes(cell)) {
                found[i] = 1;
            }
        }
    });
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(found); ++row) {
        if (found[row] != 0) {
            rows.push_back(row);
        }
    }
    return rows;
}

std::vector<SimilarRow> findByMeaning(Pipeline& pipeline, const Space& space, const std::string& text,
                                      std::int64_t count, const Progress& progress) {
    const Matrix wanted = embedNewTexts(pipeline, space, {text}, progress.part(0, 0.5));
    if (wanted.isZero(0)) {
        throw Error(formatted("{} knows no word of {}", space.name(), quotedBriefly(text)));
    }
    const auto vectors = pipeline.vectors(space.recipe, progress.part(0.5, 1));
    const auto texts = pipeline.texts(space.recipe, progress.silent());
    const Points& points = vectors->points;
    std::vector<SimilarRow> found(points.rows());
    parallelFor(points.rows(), 2048, progress.silent(), [&](Index begin, Index end) {
        for (Index index = begin; index < end; ++index) {
            found[index] = {texts->rowSet.rows[index], cosineOf(points.row(index), wanted.data(), points.dimensions())};
        }
    });
    std::ranges::stable_sort(found, std::greater(), &SimilarRow::similarity);
    found.resize(std::min(std::ssize(found), count));
    return found;
}

} // namespace phrasescope
