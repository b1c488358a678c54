#include "ui/figures/project_figures.h"

#include "ui/figures/captions.h"
#include "ui/figures/hubs_figure.h"
#include "ui/figures/map_figure.h"
#include "ui/figures/score_figures.h"

#include <format>

namespace phrasescope {
namespace {

Figure scoreFigure(const std::vector<Space>& spaces, const FigureRequest& request) {
    const bool sweep = request.kind == "sweep";
    const std::string fallback = sweep ? "spatial_histogram" : "homogeneity";
    Figure figure =
        (sweep ? sweepFigure : barsFigure)(spaces, findScore(request.score.empty() ? fallback : request.score));
    if (const auto* message = std::get_if<Message>(&figure.panels[0].plot)) {
        throw Error(message->text.toStdString());
    }
    return figure;
}

} // namespace

std::vector<std::string> figureKinds() {
    return {"map", "sweep", "bars", "hubs"};
}

Figure makeFigure(Pipeline& pipeline, const DatasetInfo& dataset, const FigureRequest& request,
                  const Progress& progress) {
    const std::vector<Space> all = listSpaces(pipeline.project(), dataset);
    if (std::ranges::none_of(all, &Space::usable)) {
        throw Error(std::format("{}: '{}' has no scored space to draw; run a study first",
                                pipeline.project().path().string(), dataset.name));
    }
    std::vector<Space> spaces;
    spaces.reserve(request.spaces.size());
    for (const std::string& name : request.spaces) {
        spaces.push_back(findSpace(all, name));
    }
    if (request.kind == "sweep" || request.kind == "bars") {
        return scoreFigure(spaces.empty() ? all : spaces, request);
    }

    if (spaces.empty()) {
        spaces = defaultSpaces(all, request.kind == "hubs" ? "gem" : "");
    }
    const auto palette = std::make_shared<const LabelPalette>(*pipeline.dataset(dataset));
    if (request.kind == "map") {
        std::vector<Map> maps;
        maps.reserve(spaces.size());
        for (const Space& space : spaces) {
            maps.push_back(loadMap(pipeline.project(), space));
        }
        return mapFigure(maps, palette);
    }
    if (request.kind != "hubs") {
        throw UsageError(std::format("unknown figure '{}'", request.kind));
    }
    return hubsFigure(spaces, hubNetworks(pipeline, spaces, request.rule, progress), *palette);
}

} // namespace phrasescope
