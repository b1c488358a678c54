#include "core/store/graph_store.h"

#include <algorithm>

namespace phrasescope {

void saveGraph(Project& project, const std::string& key, const Graph& graph) {
    const Transaction transaction(project, Transaction::Mode::Write);
    project.run("INSERT OR REPLACE INTO graphs VALUES (?, ?, ?, ?)", key, graph.threshold, graph.degrees,
                graph.componentOfRow);
    transaction.commit();
}

std::optional<Graph> loadGraph(const Project& project, const std::string& key, std::int64_t rows) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement found = project.query("SELECT threshold, degrees, components FROM graphs WHERE key = ?", key);
    if (!found.next()) {
        return std::nullopt;
    }
    Graph graph{found.real(0), found.array<int>(1), found.array<int>(2)};
    const auto fits = [&](const std::vector<int>& values, int least) {
        return std::ssize(values) == rows &&
               std::ranges::all_of(values, [&](int value) { return value >= least && value < rows; });
    };
    if (!fits(graph.degrees, 0) || !fits(graph.componentOfRow, Graph::kIsolated)) {
        throw project.damaged("a graph does not fit its space");
    }
    return graph;
}

} // namespace phrasescope
