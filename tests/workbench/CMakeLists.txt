# Programs that link the window's code. Each check-NAME.c is a test that needs no display, and is
# workbench/NAME to ctest. Each bench-NAME.c is a benchmark.

file(GLOB sources CONFIGURE_DEPENDS check-*.c bench-*.c)
foreach(source ${sources})
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE test-support itinera-window)
  if(target MATCHES "^check-(.*)")
    add_test(NAME workbench/${CMAKE_MATCH_1} COMMAND ${target})
    set_tests_properties(workbench/${CMAKE_MATCH_1} PROPERTIES ENVIRONMENT
      "${test_environment};LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp")
  endif()
endforeach()
