find_package(Qt6 REQUIRED COMPONENTS Network Test)

set(CMAKE_UNITY_BUILD OFF) # each test is one file
# The tests' own code is not hot, and compiles in a fraction of the time this way.
add_compile_options($<$<CXX_COMPILER_ID:GNU,Clang>:-O0> $<$<CXX_COMPILER_ID:GNU,Clang>:-U_FORTIFY_SOURCE>)

add_library(test_support STATIC support/fixtures.cpp support/toy_tasks.cpp support/toy_transformer.cpp)
target_link_libraries(test_support PUBLIC Phrasescope::base Qt6::Network Qt6::Test)
target_compile_definitions(test_support PUBLIC QT_NO_KEYWORDS SHARED_DATA="${PROJECT_SOURCE_DIR}/../shared/data"
                                               PROJECTS="${CMAKE_CURRENT_SOURCE_DIR}/projects"
                                               MODELS="${CMAKE_CURRENT_SOURCE_DIR}/models")
target_precompile_headers(test_support PRIVATE <QTest> <Eigen/Core> <filesystem> <format> <random>)

add_subdirectory(fuzz)

add_custom_target(moc_files) # all that clang-tidy needs built

# A program for each *_test.cpp in a folder, linked against that layer alone.
function(add_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    add_dependencies(moc_files ${name}_autogen)
    target_link_libraries(${name} PRIVATE ${library} test_support)
    if(library MATCHES "^Phrasescope::" AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS) # with Qt's GUI, <QTest> is another header
      target_precompile_headers(${name} REUSE_FROM test_support)
    elseif(library STREQUAL phrasescope_window AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
      target_precompile_headers(${name} REUSE_FROM window_test_headers)
    endif()
    # `./run dev` names the test functions to run in TEST_FUNCTIONS.
    add_test(NAME ${name} COMMAND ${ARGN} sh -c [[exec "$0" $TEST_FUNCTIONS]] $<TARGET_FILE:${name}>)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;PHRASESCOPE_MODELS=/nonexistent")
  endforeach()
endfunction()

foreach(layer base corpus formats analysis neural hub embed evaluate store)
  add_tests(core/${layer} Phrasescope::${layer})
endforeach()
foreach(folder studies inspect review benchmarks tables exchange)
  add_tests(core/${folder} Phrasescope::core)
endforeach()
add_tests(fuzz Phrasescope::core)
target_link_libraries(mutations_test PRIVATE fuzz_targets)
foreach(test assets_test datasets_test exchange_test sentence_vectors_test spreadsheets_test vectors_test)
  target_link_libraries(${test} PRIVATE samples LibArchive::LibArchive ZLIB::ZLIB)
endforeach()
set(tables TABLES="${CMAKE_CURRENT_SOURCE_DIR}/tables")
target_compile_definitions(spreadsheets_test PRIVATE ${tables})
target_compile_definitions(tables_test PRIVATE ${tables})
set_tests_properties(real_data_test real_imports_test PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +:")
add_test(NAME old_processor_test COMMAND token_encoder_test) # for which oneDNN has no fast product
set_tests_properties(old_processor_test PROPERTIES ENVIRONMENT ONEDNN_MAX_CPU_ISA=SSE41)
add_test(NAME includes_test COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/includes_test.py)

add_tests(ui/state phrasescope_state)

if(NOT PHRASESCOPE_APP)
  return()
endif()

add_tests(ui/paint $<LINK_LIBRARY:WHOLE_ARCHIVE,phrasescope_paint>)
add_tests(ui/figures phrasescope_figures)
target_compile_definitions(print_test PRIVATE BASELINES="${CMAKE_CURRENT_SOURCE_DIR}/baselines")
add_dependencies(figure_edits_test phrasescope)
target_compile_definitions(figure_edits_test PRIVATE PROGRAM="$<TARGET_FILE:phrasescope>")
# An empty library, which only owns the precompiled header of the window's tests.
file(CONFIGURE OUTPUT window_test_headers.cpp CONTENT "")
add_library(window_test_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/window_test_headers.cpp)
target_link_libraries(window_test_headers PRIVATE phrasescope_window test_support)
target_precompile_headers(window_test_headers PRIVATE <QtWidgets> <QTest> <Eigen/Core> <filesystem> <format> <random>)
# VTK gets no OpenGL context on Qt's offscreen platform.
set(screen "-screen 0 1700x1000x24")
add_tests(ui/window phrasescope_window xvfb-run -a -s ${screen} env QT_QPA_PLATFORM=xcb)
add_executable(make_pictures EXCLUDE_FROM_ALL ui/window/make_pictures.cpp)
target_link_libraries(make_pictures PRIVATE phrasescope_window test_support)
target_compile_definitions(make_pictures PRIVATE SAMPLE_ROWS="${PROJECT_SOURCE_DIR}/resources/sample.jsonl")
foreach(program lesson_steps_test named_map_test places_test make_pictures)
  target_compile_definitions(${program} PRIVATE DEFAULT_MODELS="${PROJECT_BINARY_DIR}/share/phrasescope/models")
endforeach()
target_compile_definitions(import_dialog_test PRIVATE ${tables})
add_tests(ui/no_opengl phrasescope_window xvfb-run -a -s "${screen} -extension GLX" env QT_QPA_PLATFORM=xcb __EGL_VENDOR_LIBRARY_FILENAMES=/dev/null)

add_subdirectory(promises)
add_tests(app Phrasescope::base)
foreach(test explore_test outputs_test remote_test results_test)
  add_dependencies(${test} phrasescope)
  target_compile_definitions(${test} PRIVATE PROGRAM="$<TARGET_FILE:phrasescope>")
endforeach()
target_link_libraries(explore_test PRIVATE Phrasescope::core)
add_dependencies(command_line_test phrasescope)
target_compile_definitions(command_line_test PRIVATE PROGRAM="$<TARGET_FILE:phrasescope>" ${tables})
if(PHRASESCOPE_MPI)
  add_tests(app/mpi Phrasescope::base)
  add_dependencies(ranks_test phrasescope phrasescope-mpi)
  target_compile_definitions(ranks_test PRIVATE PROGRAM="$<TARGET_FILE:phrasescope>")
endif()
add_test(NAME manual_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/app/manual_test.sh $<TARGET_FILE_DIR:phrasescope>)
if(LINUX AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize") # a sanitizer reserves terabytes of address space
  add_library(many_cores MODULE app/many_cores.cpp)
  add_test(NAME start_test COMMAND xvfb-run -a bash ${CMAKE_CURRENT_SOURCE_DIR}/app/start_test.sh
                                   $<TARGET_FILE_DIR:phrasescope> $<TARGET_FILE:many_cores> ${PROJECT_VERSION})
  set_tests_properties(start_test PROPERTIES TIMEOUT 600)
endif()
add_test(NAME install_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/app/install_test.sh ${PROJECT_BINARY_DIR}
                                   ${CMAKE_CXX_COMPILER} "${CMAKE_CXX_FLAGS}")
add_test(NAME python_test COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/python/run.sh)
set_tests_properties(python_test PROPERTIES ENVIRONMENT PHRASESCOPE_PROGRAM=$<TARGET_FILE:phrasescope> SKIP_RETURN_CODE 77)
add_executable(score_sample EXCLUDE_FROM_ALL ../examples/score_sample/main.cpp) # for clang-tidy
target_link_libraries(score_sample PRIVATE Phrasescope::core)

add_executable(print_tokens verify/print_tokens.cpp)
target_link_libraries(print_tokens PRIVATE Phrasescope::neural)

add_test(NAME generator_test COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/bench/test_generator.py)

# The product's side of `./run bench`.
find_package(VTK REQUIRED COMPONENTS ChartsCore ViewsContext2D RenderingContextOpenGL2)
add_executable(bench_core EXCLUDE_FROM_ALL bench/bench_core.cpp)
target_link_libraries(bench_core PRIVATE Phrasescope::core)
add_executable(bench_map EXCLUDE_FROM_ALL bench/bench_map.cpp)
target_link_libraries(bench_map PRIVATE phrasescope_window ${VTK_LIBRARIES})
target_compile_definitions(bench_map PRIVATE QT_NO_KEYWORDS)
foreach(bench bench_core bench_map) # as the program is
  target_compile_options(${bench} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:${PHRASESCOPE_SHELL_OPTIMIZATION}>)
endforeach()
vtk_module_autoinit(TARGETS bench_map MODULES ${VTK_LIBRARIES})
