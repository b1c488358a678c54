#include "app/desktop/commands.h"
#include "app/desktop/window.h"
#include "app/program.h"

int main(int argc, char** argv) {
    using namespace phrasescope;
    const auto run = [](CLI::App& program) { return runCommand(program, writeStudyReport); };
    return Program{"phrasescope",
                   "Phrasescope shows how sentence embeddings cluster. With no command, it opens the window.",
                   {demoCommand,
                    exploreCommand,
                    topicsCommand,
                    importCommand,
                    infoCommand,
                    viewCommand,
                    extractCommand,
                    run,
                    resultsCommand,
                    embedCommand,
                    evaluateCommand,
                    getCommand,
                    graphCommand,
                    auditCommand,
                    resultCommand("review"),
                    resultCommand("labels"),
                    resultCommand("words"),
                    resultCommand("outliers"),
                    resultCommand("duplicates"),
                    resultCommand("drift"),
                    resultCommand("search"),
                    editCommand,
                    exportCommand,
                    tableCommand,
                    figureCommand,
                    figuresCommand,
                    namesCommand,
                    reportCommand,
                    saveAsCommand,
                    compactCommand,
                    deleteCommand,
                    completionCommand},
                   runWindow}
        .run(argc, argv);
}
