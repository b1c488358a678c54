find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(phrasescope ${sources})
set_target_properties(phrasescope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(phrasescope PRIVATE phrasescope_window CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(phrasescope PRIVATE <CLI/CLI.hpp> <nlohmann/json.hpp> <format>)
# Nothing here is hot, but never -O0: the linker gives the core this program's copies of the standard templates.
target_compile_options(phrasescope PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)
# Other symbol names than the core's JSON parser has, so that the core keeps its own, fully optimised one.
target_compile_definitions(phrasescope PRIVATE NLOHMANN_JSON_NAMESPACE_NO_VERSION=1)
