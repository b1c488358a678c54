#include "app/reports.h"
#include "core/study/import.h"

namespace phrasescope {
namespace {

class ImportCommand : public Command {
public:
    explicit ImportCommand(CLI::App& program)
        : Command(program, "import", "Add rows to a project, which is made if need be") {
        takeProject("The new dataset's name (default: the first file's)");
        parser()
            .add_option("PATH", m_paths, "CoType JSON lines, plain or gzipped; several make one dataset")
            ->required();
        parser().add_option("--format", "The files' format")->check(CLI::IsMember({"cotype"}));
    }

private:
    void run() override {
        // The files are read before the project is opened, so that a bad one leaves no project behind.
        const Import import = readImport({m_paths.begin(), m_paths.end()}, progress().part(0, 0.7));
        Project project(projectPath(), Project::Open::OrCreate);
        const Progress storing = progress().part(0.7, 1);
        const DatasetInfo info = datasetName().empty() ? addImport(project, import, storing)
                                                       : addImportAs(project, import, datasetName(), storing);
        Json json = datasetJson(info);
        json["warnings"] = import.warnings;
        print(json, datasetText(info));
    }

    std::vector<std::string> m_paths;
};

} // namespace

std::unique_ptr<Command> importCommand(CLI::App& program) {
    return std::make_unique<ImportCommand>(program);
}

} // namespace phrasescope
