#include "app/desktop/commands.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/formats/output/table_writer.h"
#include "core/store/topic_store.h"
#include "ui/figures/captions.h"
#include "ui/figures/map_settings.h"

namespace phrasescope {
namespace {

/// The space that the user last chose in the window; or else the first that got topics; or else the first shown.
std::optional<Space> lastChosenSpace(const std::vector<Space>& spaces, const std::string& focus,
                                     const std::vector<TopicStep>& steps) {
    std::vector<std::string> ids{focus};
    std::ranges::transform(steps, std::back_inserter(ids), &TopicStep::space);
    std::ranges::transform(defaultSpaces(spaces), std::back_inserter(ids), &Space::id);
    for (const std::string& id : ids) {
        if (const auto space = std::ranges::find(spaces, id, &Space::id); space != spaces.end() && space->usable()) {
            return *space;
        }
    }
    return std::nullopt;
}

/// The options of `figure map` that give these settings.
Json mapFlagsOf(const MapSettings& settings) {
    FigureDescription map{"map"};
    setMapOptions(map, settings.options);
    map.set("colour", colourChoiceOfSetting(settings.colour).text());
    std::erase_if(map.options.values, [](const auto& option) {
        return option.second.empty() || option.second == "false" || option.second == "0";
    });
    return map.options.values;
}

std::vector<int> selectedRowsOf(const std::string& setting, const DatasetInfo& dataset) {
    std::vector<int> rows;
    for (const std::string_view id : splitWords(setting)) {
        if (const int row = parseNumber<int>(id).value_or(-1); row >= 0 && row < dataset.rows) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// In the form that --rows takes.
std::string rowsWithCommas(const std::vector<int>& rows) {
    std::vector<std::string> numbers;
    std::ranges::transform(rows, std::back_inserter(numbers), [](int row) { return std::to_string(row); });
    return rows.empty() ? "none" : join(numbers, ",");
}

class ViewCommand : public Command {
public:
    explicit ViewCommand(CLI::App& program)
        : Command(program, "view", "Print what was last chosen in the window: the space, and the selected rows") {
        takeProject();
    }

private:
    void run() override {
        const DatasetInfo info = dataset();
        const Project& project = pipeline().project();
        ViewSettings settings = loadViewSettings(project, info);
        const std::vector<TopicStep> steps = listTopicSteps(project, info);
        const Json map = mapFlagsOf(MapSettings::read(settings, info, !steps.empty()));
        const std::optional<Space> space = lastChosenSpace(listSpaces(project, info), settings["focus"], steps);
        const std::vector<int> selected = selectedRowsOf(settings["selected"], info);
        const NamedRows named = loadNamedRows(project, info);
        std::string text =
            formatted("space: {}\nselected: {}\n", space ? space->name() : "none", rowsWithCommas(selected));
        for (const auto& [name, rows] : named) {
            text += formatted("'{}': {}\n", onOneLine(name), rowsWithCommas(rows));
        }
        print({{"dataset", info.name},
               {"shown_first", listDatasets(project).back().id == info.id},
               {"rows", info.rows},
               {"labelled_rows", info.labelledRows},
               {"space", space ? Json(space->name()) : Json()},
               {"map", map},
               {"selected", selected},
               {"selections", named}},
              text);
    }
};

} // namespace

std::unique_ptr<Command> viewCommand(CLI::App& program) {
    return std::make_unique<ViewCommand>(program);
}

} // namespace phrasescope
