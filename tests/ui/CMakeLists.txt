# Each test_NAME.py drives the real window on a display of its own, and is ui/NAME to ctest.

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script ${scripts})
  string(REGEX REPLACE "test_(.*)\\.py" "ui/\\1" name ${script})
  # Debian's own Python is the one that has pyatspi.
  add_test(NAME ${name} COMMAND /usr/bin/python3 -B -m unittest -v ${script}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ui
                       ENVIRONMENT ITINERA_BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

add_subdirectory(../workbench ${PROJECT_BINARY_DIR}/tests/workbench)
