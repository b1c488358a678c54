#include "core/formats/cotype.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

namespace phrasescope {
namespace {

using Json = nlohmann::json;

Json parseRecord(std::string_view line, const LineReader& lines) {
    constexpr int kMaxDepth = 100;
    try {
        return Json::parse(line, [&](int depth, Json::parse_event_t, const Json&) {
            if (depth > kMaxDepth) {
                throw lines.error(formatted("the JSON is nested deeper than the limit of {} levels", kMaxDepth));
            }
            return true;
        });
    } catch (const Json::exception& failure) {
        // The library's message reads "[id] parse error at line 1, column N: cause; last read: 'raw bytes'".
        std::string_view cause = failure.what();
        cause.remove_prefix(
            std::min(cause.find("column"), cause.find("] ") + 2 + (failure.id == 101 ? cause.size() : 0)));
        throw lines.error(
            formatted("not valid JSON: {}", cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200))));
    }
}

const Json& member(const Json& object, const char* key, std::string_view owner, const LineReader& lines) {
    const auto found = object.find(key);
    if (found == object.end()) {
        throw lines.error(formatted("{} has no \"{}\", which CoType JSON lines must have", owner, key));
    }
    return *found;
}

const std::string& textOf(const Json& value, const char* key, const LineReader& lines) {
    if (!value.is_string()) {
        throw lines.error(formatted("\"{}\" must be a string, not {}", key, value.type_name()));
    }
    const auto& text = value.get_ref<const std::string&>();
    if (text.size() > kMaxTextBytes) {
        throw lines.error(formatted("\"{}\" is longer than the limit of {} bytes", key, withCommas(kMaxTextBytes)));
    }
    return text;
}

/// The NYT files end each sentence in CR LF and wrap most in quotes.
std::string_view unwrap(std::string_view text) {
    text = trim(text);
    return text.size() >= 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

Row readRelation(const Json& relation, std::string_view owner, const LineReader& lines) {
    const auto mention = [&](const char* key) { return trim(textOf(member(relation, key, owner, lines), key, lines)); };
    Row row;
    row.head = mention("em1Text");
    row.tail = mention("em2Text");
    const Json& label = member(relation, "label", owner, lines);
    if (label.is_number_integer()) {
        row.label = label.dump();
    } else if (!label.is_null()) {
        row.label = trim(textOf(label, "label", lines));
    }
    return row;
}

} // namespace

std::vector<Row> readCoType(LineReader& lines) {
    std::vector<Row> rows;
    while (const auto line = lines.next()) {
        const Json record = parseRecord(*line, lines);
        if (!record.is_object()) {
            throw lines.error(formatted("expected one JSON object on each line, not {}", record.type_name()));
        }
        const std::string& source = textOf(member(record, "sentText", "the record", lines), "sentText", lines);
        const std::string_view text = unwrap(source);
        const Json& relations = member(record, "relationMentions", "the record", lines);
        if (!relations.is_array()) {
            throw lines.error(formatted("\"relationMentions\" must be an array, not {}", relations.type_name()));
        }
        for (std::size_t i = 0; i < relations.size(); ++i) {
            Row& row =
                rows.emplace_back(readRelation(relations[i], "relation mention " + std::to_string(i + 1), lines));
            row.text = text;
            if (text != source) {
                row.sourceText = source;
            }
        }
    }
    return rows;
}

} // namespace phrasescope
