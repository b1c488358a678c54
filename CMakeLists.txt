cmake_minimum_required(VERSION 3.28)
project(Phrasescope VERSION 0.2.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

option(PHRASESCOPE_APP "Build the window, the command line and the tests; otherwise the core library alone"
       ${PROJECT_IS_TOP_LEVEL})
option(PHRASESCOPE_MPI "Build phrasescope-mpi, which needs Open MPI but neither Qt nor VTK" OFF)
option(PHRASESCOPE_CORE_TESTS "Build the tests of the core and of ui/state even without the window" OFF)
option(PHRASESCOPE_FUZZ "With the core library alone, build the fuzzer too" OFF)
# Not -O0 in a build for use: the linker may give the core these targets' copies of the standard templates.
set(PHRASESCOPE_SHELL_OPTIMIZATION -O1 CACHE STRING "How the window and the commands, where nothing is hot, are optimised")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Fused multiply-adds appear only where a kernel asks for them, so exact distances are the same on every processor.
  add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off)
endif()

include(GNUInstallDirs)
set(THREADS_PREFER_PTHREAD_FLAG ON) # as later packages would, whose answer is cached: a second configuring would change every flag
include(cmake/Dependencies.cmake)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_subdirectory(core)

if(PHRASESCOPE_APP)
  find_package(Qt6 REQUIRED COMPONENTS Widgets Svg OpenGLWidgets)
  find_package(VTK REQUIRED COMPONENTS GUISupportQt RenderingContext2D RenderingContextOpenGL2 RenderingOpenGL2
                                       RenderingFreeType InteractionStyle)
endif()
if(PHRASESCOPE_APP OR PHRASESCOPE_CORE_TESTS)
  find_package(Qt6 REQUIRED COMPONENTS Gui Svg)
  find_package(GIF REQUIRED)
  add_subdirectory(ui)
endif()
if(PHRASESCOPE_APP OR PHRASESCOPE_MPI)
  add_subdirectory(app)
endif()
if(PHRASESCOPE_APP AND LINUX)
  add_subdirectory(packaging)
endif()

if(PHRASESCOPE_APP OR PHRASESCOPE_CORE_TESTS)
  enable_testing()
  add_subdirectory(tests)
elseif(PHRASESCOPE_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
