#include "app/command.h"
#include "app/console.h"
#include "core/study/network.h"

#include <format>

namespace phrasescope {
namespace {

class GraphCommand : public Command {
public:
    explicit GraphCommand(CLI::App& program)
        : Command(program, "graph", "Describe the graph that joins a space's close rows") {
        takeProject();
        parser().add_option("--space", m_space, "Such as gem/span")->required();
        takeThreshold(m_rule);
        parser().footer("With neither option, the threshold is the mean distance of rows that share a label; under the "
                        "paper profile it is the paper's quantile.");
    }

private:
    void run() override {
        const Space space = findSpace(listSpaces(pipeline().project(), dataset()), m_space);
        const Network network =
            hubNetworks(pipeline(), {space}, m_rule.value_or(defaultThresholdRule(space.recipe)), progress())[0];
        const Graph& graph = network.graph;
        const GraphSize size = graph.size();
        const std::vector<GraphSize> components = graph.components();
        Json json{{"threshold", graph.threshold},
                  {"vertices", size.vertices},
                  {"edges", size.edges},
                  {"density", size.density()},
                  {"components", components.size()},
                  {"largest_component_vertices", components.empty() ? 0 : components[0].vertices},
                  {"max_degree", graph.maxDegree()},
                  {"isolated", space.result.rows - size.vertices},
                  {"neighbourhood_density", network.neighbourhood.size().density()}};
        std::vector<std::vector<std::string>> table;
        for (const auto& [name, value] : json.items()) {
            table.push_back({name, value.dump()});
        }
        json["space"] = space.name();
        print(json, formatTable(table));
    }

    std::string m_space;
    std::optional<ThresholdRule> m_rule;
};

} // namespace

std::unique_ptr<Command> graphCommand(CLI::App& program) {
    return std::make_unique<GraphCommand>(program);
}

} // namespace phrasescope
