cmake_minimum_required(VERSION 3.25)
project(Itinera VERSION 0.1.0 LANGUAGES C CXX)

option(ITINERA_WORKBENCH "Build the window" ON)
option(ITINERA_WERROR "Treat warnings as errors" OFF)
set(ITINERA_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/compiler.cmake)
include(cmake/core.cmake)

add_subdirectory(src/cli)
if(ITINERA_WORKBENCH)
  add_subdirectory(src/workbench)
endif()

enable_testing()
add_subdirectory(tests)
