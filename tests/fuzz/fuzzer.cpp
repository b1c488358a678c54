#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

// libFuzzer's entry points: fuzzer --target=NAME CORPUS_FOLDER [libFuzzer's flags]. With no target, it lists them.

namespace {

const phrasescope::FuzzTarget* chosen = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    const std::vector<std::string> arguments(*argv, *argv + *argc);
    for (const phrasescope::FuzzTarget& target : phrasescope::fuzzTargets()) {
        if (arguments.size() < 3) {
            std::cout << target.name << '\n';
        } else if (arguments[1] == "--target=" + target.name) {
            chosen = &target;
        }
    }
    if (chosen == nullptr) {
        std::exit(arguments.size() < 3 ? 0 : 2);
    }
    for (int number = 0; const std::string& seed : chosen->seeds) {
        std::ofstream(std::filesystem::path(arguments[2]) / ("seed-" + std::to_string(number++)), std::ios::binary)
            << seed;
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({data, data + size});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
