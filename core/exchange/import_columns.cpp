#include "core/exchange/import_columns.h"

namespace phrasescope {
namespace {

constexpr const char* kHeaderSetting = "import/header";
constexpr std::array kColumnSettings{
    std::pair("import/text", &ColumnMapping::text), std::pair("import/label", &ColumnMapping::label),
    std::pair("import/head", &ColumnMapping::head), std::pair("import/tail", &ColumnMapping::tail)};

} // namespace

void rememberColumns(ViewSettings& settings, const Reading& reading) {
    if (reading.columns.empty()) {
        return;
    }
    for (const auto& [name, column] : kColumnSettings) {
        if (const std::string value = (reading.options.mapping.*column).value_or(""); !value.empty()) {
            settings[name] = value;
        }
    }
    if (reading.options.header) {
        settings[kHeaderSetting] = *reading.options.header ? "true" : "false";
    }
}

ReadOptions batchReadOptions(const ViewSettings& settings, ReadOptions given) {
    if (!settings.contains(kColumnSettings[0].first)) {
        return given;
    }
    for (const auto& [name, column] : kColumnSettings) {
        if (!(given.mapping.*column)) {
            given.mapping.*column = settings.contains(name) ? settings.at(name) : "";
        }
    }
    if (!given.header && settings.contains(kHeaderSetting)) {
        given.header = settings.at(kHeaderSetting) == "true";
    }
    return given;
}

} // namespace phrasescope
