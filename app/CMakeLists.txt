find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(phrasescope ${sources})
set_target_properties(phrasescope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(phrasescope PRIVATE phrasescope_window CLI11::CLI11 nlohmann_json::nlohmann_json)
target_precompile_headers(phrasescope PRIVATE <CLI/CLI.hpp> <nlohmann/json.hpp> <format>)
# Nothing here is hot, and the argument parser's templates take several times as long to compile when optimised.
target_compile_options(phrasescope PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0 -U_FORTIFY_SOURCE>)
# Other symbol names than the core's JSON parser has, or the linker would give the core this unoptimised one.
target_compile_definitions(phrasescope PRIVATE NLOHMANN_JSON_NAMESPACE_NO_VERSION=1)
