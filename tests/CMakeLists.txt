# Each FOLDER/test-NAME.c is a GLib test program, which ctest knows as FOLDER/NAME.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support_sources})
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC itinera-core)
target_compile_definitions(test-support PUBLIC
  ITN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ITN_BIN_DIR="${PROJECT_BINARY_DIR}/bin")

# GLib's own allocator would hide leaks from one sanitizer and show false races to the other.
set(test_environment G_SLICE=always-malloc G_DEBUG=gc-friendly GIO_USE_VFS=local)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test-*.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "test-([^/]*)\\.c$" "\\1" name ${source})
  string(REPLACE "/" "-" target test-${name})
  # A folder named after the test holds its other files.
  file(GLOB parts CONFIGURE_DEPENDS ${name}/*.c)
  add_executable(${target} ${source} ${parts})
  target_link_libraries(${target} PRIVATE test-support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${test_environment}")
endforeach()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/bench-*.c)
foreach(source ${bench_sources})
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE test-support)
endforeach()

find_package(TBB QUIET)
if(TBB_FOUND)
  target_sources(bench-firing PRIVATE bench/firing/peer.cpp)
  target_compile_definitions(bench-firing PRIVATE HAVE_TBB)
  target_link_libraries(bench-firing PRIVATE TBB::tbb)
endif()

if(ITINERA_WORKBENCH)
  add_subdirectory(ui)
endif()
