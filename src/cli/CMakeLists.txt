# The `itinera` program. It never links GTK, so it starts quickly and runs on servers.

pkg_check_modules(JSON REQUIRED IMPORTED_TARGET json-glib-1.0)

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
add_library(itinera-commands STATIC ${sources})
target_compile_options(itinera-commands PRIVATE ${ITINERA_STRICT_WARNINGS})
target_link_libraries(itinera-commands PUBLIC itinera-core PkgConfig::JSON)

add_executable(itinera main.c)
target_compile_options(itinera PRIVATE ${ITINERA_STRICT_WARNINGS})
target_link_libraries(itinera PRIVATE itinera-commands)

# Its tests start the program and read its JSON. One calls the commands with a module of its own.
file(GLOB tests CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/cli/test-*.c)
list(TRANSFORM tests REPLACE ".*/test-(.*)\\.c$" "test-cli-\\1")
foreach(test ${tests})
  cmake_language(EVAL CODE "
    cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]]
                   CALL target_link_libraries ${test} PRIVATE itinera-commands)
    cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL add_dependencies ${test} itinera)")
endforeach()
