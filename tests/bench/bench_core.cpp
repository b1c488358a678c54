#include "core/analysis/clustering/kmeans.h"
#include "core/analysis/projection/pca.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/exchange/import.h"
#include "core/review/space_labels.h"
#include "core/scoring/network.h"
#include "core/spaces/encoder.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"

#include <chrono>
#include <iostream>
#include <thread>

// Times one stage of one space in a project, and prints JSON: bench_core PROJECT SPACE embed|kmeans|graph|review|cancel
// THREADS
namespace phrasescope {
namespace {

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::string timeGraph(const Points& points, const std::vector<int>& labels) {
    Graph graph;
    const double whole = secondsOf(
        [&] { graph = buildGraph(points, labels, {samplePairs(points, labels, 0).quantile(kPaperSpanQuantile)}); });
    const double bare =
        secondsOf([&] { graph = buildGraph(points, labels, {.threshold = graph.threshold, .walk = false}); });
    return formatted(R"("seconds": {}, "whole_seconds": {}, "threshold": {}, "edges": {}, "points": {})", bare, whole,
                     graph.threshold, graph.size().edges, points.size());
}

/// Cancels the work ever later, until it ends first. Returns the longest time that it then took to stop.
double slowestStop(const std::function<void(const Progress&)>& work) {
    double slowest = 0;
    for (std::chrono::duration<double> wait(0.05);; wait *= 1.6) {
        std::stop_source stop;
        bool finished = false;
        std::thread worker([&] {
            try {
                work(Progress({}, stop.get_token()));
                finished = true;
            } catch (const Cancelled&) {
                finished = false;
            }
        });
        std::this_thread::sleep_for(wait);
        stop.request_stop();
        slowest = std::max(slowest, secondsOf([&] { worker.join(); }));
        if (finished) {
            return slowest;
        }
    }
}

std::string timeCancelling(Pipeline& pipeline, const Recipe& recipe) {
    const auto vectors = pipeline.vectors(recipe);
    const Points& points = vectors->points;
    const RowSet rowSet = pipeline.texts(recipe)->rowSet;
    const double embedding =
        slowestStop([&](const Progress& progress) { Pipeline(pipeline.project().path()).vectors(recipe, progress); });
    const double scoring = slowestStop([&](const Progress& progress) {
        project(points, progress);
        kMeans(points, {.clusters = rowSet.labelCount()}, progress);
    });
    const double graph = slowestStop([&](const Progress& progress) {
        const double threshold = samplePairs(points, rowSet.labels, 0, progress).quantile(kPaperSpanQuantile);
        buildGraph(points, rowSet.labels, {threshold}, progress);
    });
    return formatted(R"("embedding": {:.2f}, "scoring": {:.2f}, "graph": {:.2f})", embedding, scoring, graph);
}

std::string timeStage(Pipeline& pipeline, const Recipe& recipe, const std::string& stage) {
    if (stage == "cancel") {
        return timeCancelling(pipeline, recipe);
    }
    const auto texts = pipeline.texts(recipe);
    if (stage == "embed") {
        Encoder encoder = pipeline.encoder(recipe);
        encoder.fit = nullptr; // fitting is part of the work
        std::vector<int> vectorOfRow = texts->textOfRow;
        return formatted(R"("seconds": {})",
                         secondsOf([&] { encoder.embed(texts->texts, texts->weights, vectorOfRow, {}); }));
    }
    const auto vectors = pipeline.vectors(recipe);
    if (stage == "review") {
        const auto rank = [&] {
            const SpaceLabels labels = predictSpaceLabels(pipeline, recipe);
            proposeLabels(labels.rows, *labels.predictions, false);
            shareOfWrongLabels(labels.rows, *labels.predictions);
        };
        return formatted(R"("seconds": {})", secondsOf(rank));
    }
    if (stage == "graph") {
        return timeGraph(vectors->points, texts->rowSet.labels);
    }
    Clustering clustering;
    const double seconds =
        secondsOf([&] { clustering = kMeans(vectors->points, {.clusters = texts->rowSet.labelCount()}); });
    return formatted(R"("seconds": {}, "inertia": {}, "iterations": {})", seconds, clustering.inertia,
                     clustering.iterations);
}

} // namespace
} // namespace phrasescope

int main(int argc, char** argv) try {
    using namespace phrasescope;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    setThreadCount(std::stoi(arguments.at(3)));
    Pipeline pipeline(arguments[0]);
    const Space space = findSpace(listSpaces(pipeline.project(), findDataset(pipeline.project(), "")), arguments[1]);
    const std::string fields = timeStage(pipeline, space.recipe, arguments[2]);
    std::cout << '{' << fields << "}\n";
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
