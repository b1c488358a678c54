#include "app/command.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/study/export.h"

namespace phrasescope {
namespace {

class ExportCommand : public Command {
public:
    explicit ExportCommand(CLI::App& program)
        : Command(program, "export", "Write a space's vectors, a line for each row that it kept") {
        takeProject();
        parser().add_option("--space", m_space, "Such as gem/span")->required();
        parser().add_option("--out", m_out, "A .npy or .csv file")->required();
    }

private:
    void run() override {
        const Space space = findSpace(listSpaces(pipeline().project(), dataset()), m_space);
        exportVectors(pipeline(), space, m_out, progress());
        const SpaceResult& result = space.result;
        print({{"space", space.name()}, {"out", m_out}, {"rows", result.rows}, {"dimensions", result.dimensions}},
              formatted("{}: {} of {}\n", m_out, counted(result.rows, "row"), counted(result.dimensions, "dimension")));
    }

    std::string m_space;
    std::string m_out;
};

} // namespace

std::unique_ptr<Command> exportCommand(CLI::App& program) {
    return std::make_unique<ExportCommand>(program);
}

} // namespace phrasescope
