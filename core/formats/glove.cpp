#include "core/formats/glove.h"

#include "core/base/format.h"

#include <algorithm>
#include <cmath>

namespace phrasescope {
namespace {

constexpr Index kMaxDimensions = 8192;
constexpr double kMaxValue = 1e9; // keeps squared distances inside a float

bool isGap(char c) {
    return c == ' ' || c == '\t';
}

/// Removes the last field from `line` and returns it.
std::string_view takeLastField(std::string_view& line) {
    while (!line.empty() && isGap(line.back())) {
        line.remove_suffix(1);
    }
    std::size_t begin = line.size();
    while (begin > 0 && !isGap(line[begin - 1])) {
        --begin;
    }
    const std::string_view field = line.substr(begin);
    line.remove_suffix(field.size());
    return field;
}

/// Reads from the right, because a few words of GloVe 840B contain spaces. Returns the word.
std::string_view parseLine(std::string_view line, std::span<float> vector) {
    for (Index i = std::ssize(vector) - 1; i >= 0; --i) {
        const std::string_view field = takeLastField(line);
        if (line.empty()) {
            throw Error(formatted("expected a word and {} numbers, as on the first line, but the line has {}",
                                  vector.size(), counted(std::ssize(vector) - i - (field.empty() ? 1 : 0), "field")));
        }
        const auto value = parseNumber<double>(field);
        if (!value) {
            throw Error(formatted("'{:.40}' is not a number; decimals are written with a point", toAscii(field)));
        }
        if (std::isnan(*value) || std::abs(*value) > kMaxValue) {
            throw Error(formatted("'{:.40}' is not a number between -1e9 and 1e9", field));
        }
        vector[i] = static_cast<float>(*value);
    }
    const std::string_view word = line.substr(0, line.find_last_not_of(" \t") + 1);
    const std::string_view lastPart = takeLastField(line);
    if (!line.empty() && parseNumber<double>(lastPart)) {
        throw Error(
            formatted("expected a word and {} numbers, as on the first line, but the line has more", vector.size()));
    }
    return word;
}

struct Header {
    Index dimensions = 0;
    std::optional<std::int64_t> words; ///< if the first line is `count d`
};

Header readHeader(std::string_view line, const LineReader& lines) {
    std::vector<std::string_view> fields;
    for (auto field = takeLastField(line); !field.empty(); field = takeLastField(line)) {
        fields.push_back(field);
    }
    Header header{std::ssize(fields) - 1, std::nullopt};
    if (fields.size() == 2) {
        const auto dimensions = parseNumber<Index>(fields[0]);
        const auto words = parseNumber<std::int64_t>(fields[1]);
        if (dimensions && words) {
            header = {*dimensions, words};
        }
    }
    if (header.dimensions < 1) {
        throw lines.error("expected a word and its numbers, separated by spaces");
    }
    if (header.dimensions > kMaxDimensions) {
        throw lines.error(
            formatted("the vectors have {} dimensions, and the limit is {}", header.dimensions, kMaxDimensions));
    }
    return header;
}

struct Line {
    std::int64_t number = 0;
    std::string text;
    std::string_view word{};
    std::string fault{};
};

} // namespace

WordTable readGloVe(LineReader& lines, const Vocabulary& wanted, Index commonest) {
    auto next = lines.next();
    if (!next) {
        throw Error(formatted("{}: the file is empty", lines.name()));
    }
    const Header header = readHeader(*next, lines);
    if (header.words) {
        next = lines.next();
    }

    const Index size = header.dimensions;
    const Index batchSize = (Index{1} << 20U) / size;
    WordTable table(size);
    std::vector<double> sum(size);
    std::vector<float> values(batchSize * size);
    const auto vectorAt = [&](Index i) { return std::span(values).subspan(i * size, size); };
    std::int64_t words = 0;
    while (next) {
        std::vector<Line> batch;
        for (; next && std::ssize(batch) < batchSize; next = lines.next()) {
            batch.push_back({lines.lineNumber(), std::string(*next)});
        }
        parallelFor(std::ssize(batch), 128, {}, [&](Index begin, Index end) {
            for (Index i = begin; i < end; ++i) {
                try {
                    batch[i].word = parseLine(batch[i].text, vectorAt(i));
                } catch (const Error& fault) {
                    batch[i].fault = fault.what(); // the first in the file is reported, not the first met
                    return;
                }
            }
        });
        for (Index i = 0; i < std::ssize(batch); ++i, ++words) {
            if (!batch[i].fault.empty()) {
                throw lines.error(batch[i].number, batch[i].fault);
            }
            std::ranges::transform(sum, vectorAt(i), sum.begin(), std::plus());
            if (words < commonest || wanted.contains(batch[i].word)) {
                table.add(batch[i].word, vectorAt(i));
            }
        }
    }
    if (words == 0) {
        throw Error(formatted("{}: the file has no word vectors", lines.name()));
    }
    if (header.words && *header.words != words) {
        throw Error(formatted("{}: the first line announces {}, but the file has {}", lines.name(),
                              counted(*header.words, "word"), withCommas(words)));
    }
    std::vector<float> mean(size);
    std::ranges::transform(sum, mean.begin(),
                           [&](double total) { return static_cast<float>(total / static_cast<double>(words)); });
    table.setMean(std::move(mean));
    return table;
}

} // namespace phrasescope
