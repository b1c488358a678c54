#include "core/store/graph_store.h"

#include <algorithm>

namespace phrasescope {

void saveGraph(Project& project, const std::string& key, const std::string& projection, const Graph& graph) {
    const Transaction transaction(project, Transaction::Mode::Write);
    project.run("INSERT OR REPLACE INTO graphs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", key, graph.threshold,
                graph.degrees, graph.componentOfRow, graph.sameLabelEdges, graph.labelledEdges, graph.paths.sources,
                graph.paths.hops, graph.pageRank, projection);
    project.execute("DELETE FROM graphs WHERE rowid NOT IN (SELECT rowid FROM graphs ORDER BY rowid DESC LIMIT 16)");
    transaction.commit();
}

std::optional<Graph> loadGraph(const Project& project, const std::string& key, std::int64_t rows) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement found = project.query("SELECT threshold, degrees, components, same_label_edges, labelled_edges, "
                                    "path_sources, path_hops, page_rank FROM graphs WHERE key = ?",
                                    key);
    if (!found.next()) {
        return std::nullopt;
    }
    Graph graph{found.real(0),         found.array<int>(1), found.array<int>(2),
                found.integer(3),      found.integer(4),    {found.array<int>(5), found.array<std::int64_t>(6)},
                found.array<double>(7)};
    const auto within = [&](const std::vector<int>& values, int least) {
        return std::ranges::all_of(values, [&](int value) { return value >= least && value < rows; });
    };
    if (std::ssize(graph.degrees) != rows || std::ssize(graph.componentOfRow) != rows ||
        (graph.walked() && std::ssize(graph.pageRank) != rows) || !within(graph.degrees, 0) ||
        !within(graph.componentOfRow, Graph::kIsolated) || !within(graph.paths.sources, 0)) {
        throw project.damaged("a graph does not fit its space");
    }
    return graph;
}

} // namespace phrasescope
