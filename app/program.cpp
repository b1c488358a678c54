#include "app/program.h"

#include "app/console.h"
#include "core/base/format.h"
#include "core/base/interruption.h"
#include "core/base/parallel.h"

#include <clocale>
#include <csignal>
#include <iostream>

#ifdef __linux__
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace phrasescope {
namespace {

#ifdef __linux__
// As it loads, OpenBLAS starts a thread for each core that the process may use, with 139 MB of address space for each.
// We never use them, and on many cores they exceed a usual `ulimit -v`. OPENBLAS_NUM_THREADS cannot be set from here in
// time, since the C library resets the environment after .preinit_array. So the libraries load on one core.
constinit cpu_set_t allowedCores{};

void narrowToOneCore() {
    unsigned current = 0; // not from sched_getcpu, which crashes this early in glibc 2.28
    if (syscall(SYS_getcpu, &current, nullptr, nullptr) == 0 &&
        sched_getaffinity(0, sizeof allowedCores, &allowedCores) == 0) {
        cpu_set_t one{};
        CPU_SET(current, &one);
        sched_setaffinity(0, sizeof one, &one);
    }
}

/// Runs before the constructor of any library.
[[gnu::section(".preinit_array"), gnu::used]] constexpr auto kBeforeLibraries = &narrowToOneCore;

/// Runs after the libraries' constructors, and before the program's own.
[[gnu::constructor(101)]] void widenToAllowedCores() {
    if (CPU_COUNT(&allowedCores) > 0) {
        sched_setaffinity(0, sizeof allowedCores, &allowedCores);
    }
}
#endif

int parseAndRun(const Program& program, int argc, char** argv) {
    CLI::App parser(program.description, program.name);
    parser.set_version_flag("--version", PHRASESCOPE_VERSION);
    parser.require_subcommand(program.openWindow ? 0 : 1, 1);
    std::string project;
    if (program.openWindow) {
        parser.add_option("PROJECT", project,
                          "The project to open, or a data file to map; with none, the built-in sample");
    }
    std::vector<std::unique_ptr<Command>> commands;
    std::ranges::transform(program.commands, std::back_inserter(commands),
                           [&](const auto& make) { return make(parser); });
    // An option that may be repeated takes one value each time. Otherwise CLI11 reads "[a, b]" as a list of two.
    for (CLI::App* command : parser.get_subcommands({})) {
        for (CLI::Option* option : command->get_options()) {
            if (option->nonpositional() && option->get_expected_max() > 1) {
                option->expected(1)->take_all();
            }
        }
    }
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : 2;
    }

    if (const auto command = std::ranges::find_if(commands, &Command::chosen); command != commands.end()) {
        if (!project.empty()) {
            throw UsageError(formatted("'{}' must come after the command", project));
        }
        (*command)->execute(program.executor);
        return 0;
    }
    if (!project.empty() && project.find_first_of("./") == std::string::npos && !std::filesystem::exists(project)) {
        throw UsageError(formatted("'{}' is neither a command nor a project; see --help", project));
    }
    return program.openWindow(project);
}

} // namespace

int Program::run(int argc, char** argv) const {
    std::setlocale(LC_CTYPE, "C.UTF-8"); // NOLINT(concurrency-mt-unsafe): libarchive spells names by it
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // a limit on the size of files is then a full disk, and no crash
#endif
    handleInterruptions();
    setThreadCount(0); // the window has no --threads, and must also keep within `ulimit -v`
    const auto fail = [this](const char* message, int status) {
        waitIfInterrupted();
        clearProgressLine();
        std::cerr << name << ": " << message << '\n';
        return status;
    };
    try {
        return parseAndRun(*this, argc, argv);
    } catch (const UsageError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("there is not enough memory", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

} // namespace phrasescope
