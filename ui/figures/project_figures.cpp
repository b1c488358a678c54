#include "ui/figures/project_figures.h"

#include "core/base/format.h"
#include "ui/figures/captions.h"
#include "ui/figures/distance_figure.h"
#include "ui/figures/hubs_figure.h"
#include "ui/figures/map_figure.h"
#include "ui/figures/network_figures.h"
#include "ui/figures/score_figures.h"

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

Figure networkFigure(Pipeline& pipeline, const Networks& networks, const std::string& kind,
                     const LabelPalette& palette) {
    if (kind == "hubs") {
        return hubsFigure(exploreHubs(pipeline, networks), palette);
    }
    if (kind == "degrees") {
        return degreesFigure(networks);
    }
    if (kind == "components") {
        return componentsFigure(networks, palette);
    }
    if (kind == "paths") {
        return pathsFigure(networks);
    }
    if (kind != "distances") {
        throw UsageError(formatted("unknown figure '{}'", kind));
    }
    std::vector<Distances> distances;
    for (const auto& network : networks) {
        distances.push_back({network->space, network->pairs, network->graph.threshold, network->graph.size().edges});
    }
    return distanceFigure(distances);
}

} // namespace

std::vector<std::string> figureKinds() {
    return {"map", "sweep", "bars", "hubs", "distances", "degrees", "components", "paths"};
}

Figure makeFigure(Pipeline& pipeline, const DatasetInfo& dataset, const FigureRequest& request,
                  const Progress& progress) {
    const std::vector<Space> all = listSpaces(pipeline.project(), dataset);
    if (std::ranges::none_of(all, &Space::usable)) {
        throw Error(formatted("{}: '{}' has no scored space to draw; run a study first",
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
        spaces = defaultSpaces(all, request.kind == "map" ? "" : "gem");
    }
    const auto palette = std::make_shared<const LabelPalette>(*pipeline.dataset(dataset));
    if (request.kind == "map") {
        const Colouring colouring =
            request.colour.empty() ? Colouring{palette} : colouringBy(*pipeline.dataset(dataset), request.colour);
        std::vector<Map> maps;
        maps.reserve(spaces.size());
        for (const Space& space : spaces) {
            maps.push_back(loadMap(pipeline.project(), space, colouring));
        }
        return mapFigure(maps, colouring);
    }
    return networkFigure(pipeline, analyseNetworks(pipeline, spaces, request.network, progress), request.kind,
                         *palette);
}

} // namespace phrasescope
