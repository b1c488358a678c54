# The painters draw a Figure on the screen or into a file. They link nothing that knows of projects or spaces, and their
# test links all of this library alone, so a painter that calls into those layers fails to link.
file(GLOB paint_sources CONFIGURE_DEPENDS figures/paint/*.cpp figures/print/*.cpp)
add_library(phrasescope_paint STATIC ${paint_sources})
target_link_libraries(phrasescope_paint PUBLIC Phrasescope::corpus Qt6::Gui PRIVATE Phrasescope::formats Qt6::Svg GIF::GIF)
target_compile_definitions(phrasescope_paint PUBLIC QT_NO_KEYWORDS PHRASESCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(phrasescope_paint PRIVATE <QPainter> <QPainterPath> <filesystem> <format>)

# Figures need no widgets and no VTK, so the command line draws them without a display.
file(GLOB_RECURSE figure_sources CONFIGURE_DEPENDS figures/*.cpp report/*.cpp)
list(REMOVE_ITEM figure_sources ${paint_sources})
add_library(phrasescope_figures STATIC ${figure_sources})
target_link_libraries(phrasescope_figures PUBLIC phrasescope_paint Phrasescope::core PRIVATE nlohmann_json::nlohmann_json)
set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/lessons/* ${resources}/report/*)
qt_add_resources(phrasescope_figures resources PREFIX / BASE ${resources} FILES ${files})
target_precompile_headers(phrasescope_figures PRIVATE <Eigen/Core> <QPainter> <QPainterPath> <filesystem> <format> <random>)

# The state that the views share needs no widgets and no VTK either, so it can be tested under the thread sanitizer.
file(GLOB state_sources CONFIGURE_DEPENDS state/*)
add_library(phrasescope_state STATIC ${state_sources})
set_target_properties(phrasescope_state PROPERTIES AUTOMOC ON)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/phrasescope_state_autogen/mocs_compilation.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # so that clang-tidy does not read it
target_link_libraries(phrasescope_state PUBLIC phrasescope_figures)
target_precompile_headers(phrasescope_state PRIVATE <QColor> <QTimer> <Eigen/Core> <filesystem> <random>)
target_compile_options(phrasescope_state PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:${PHRASESCOPE_SHELL_OPTIMIZATION}>)

if(NOT PHRASESCOPE_APP)
  return()
endif()

file(GLOB window_sources CONFIGURE_DEPENDS *.cpp *.h frame/* widgets/* views/*/* dialogs/*.* dialogs/*/* lessons/*)
add_library(phrasescope_window STATIC ${window_sources})
set_target_properties(phrasescope_window PROPERTIES AUTOMOC ON)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/phrasescope_window_autogen/mocs_compilation.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # so that clang-tidy does not read it
target_link_libraries(phrasescope_window PUBLIC phrasescope_state Qt6::Widgets Qt6::OpenGLWidgets ${VTK_LIBRARIES})
target_precompile_headers(phrasescope_window PRIVATE <QtWidgets> <filesystem> <format> <random>)
target_compile_options(phrasescope_window PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:${PHRASESCOPE_SHELL_OPTIMIZATION}>)
vtk_module_autoinit(TARGETS phrasescope_window MODULES ${VTK_LIBRARIES})
