#include "ui/figures/map_settings.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace phrasescope {
namespace {

constexpr std::array kOverlaySettings{std::pair("names", &MapOptions::names),
                                      std::pair("contours", &MapOptions::contours),
                                      std::pair("grid", &MapOptions::grid),
                                      std::pair("topics", &MapOptions::topics),
                                      std::pair("colour names", &MapOptions::colourNames),
                                      std::pair("multiples", &MapOptions::multiples)};

} // namespace

MapSettings MapSettings::namedMap(const DatasetInfo& dataset) {
    constexpr int kFewLabels = 6;
    return {{.layout = {MapLayout::Kind::Umap}, .topics = dataset.labels <= kFewLabels, .colourNames = true},
            std::string(dataset.labels > 0 ? "" : kTopicMeasure)};
}

MapSettings MapSettings::read(const ViewSettings& settings, const DatasetInfo& dataset, bool hasTopics) {
    if (hasTopics && !settings.contains("layout") && !settings.contains("colour")) {
        return namedMap(dataset);
    }
    const auto valueOf = [&](const char* name) { return settings.contains(name) ? settings.at(name) : ""; };
    MapSettings stored{{}, valueOf("colour")};
    try {
        stored.options.layout = MapLayout::parse(valueOf("layout"));
    } catch (const UsageError&) {
        stored.options.layout = {}; // there is none, or it is one of a later release
    }
    for (const auto& [name, member] : kOverlaySettings) {
        stored.options.*member = valueOf(name) == "on";
    }
    stored.options.topicLevel = std::clamp(parseNumber<int>(valueOf("topic level")).value_or(0), 0, kMostTopicLevels);
    return stored;
}

ViewSettings settingsOf(const MapOptions& options) {
    ViewSettings settings{{"layout", options.layout.name()},
                          {"topic level", options.topicLevel == 0 ? "" : std::to_string(options.topicLevel)}};
    for (const auto& [name, member] : kOverlaySettings) {
        settings[name] = options.*member ? "on" : "";
    }
    return settings;
}

ColourChoice colourChoiceOfSetting(const std::string& colour) {
    if (colour.empty()) {
        return {};
    }
    if (colour.starts_with(MapSettings::kColumn)) {
        return {ColourChoice::Kind::Column, colour.substr(MapSettings::kColumn.size())};
    }
    return {ColourChoice::Kind::Measure, colour};
}

} // namespace phrasescope
