# The `itinera` program. It never links GTK, so it starts quickly and runs on servers.

pkg_check_modules(JSON REQUIRED IMPORTED_TARGET json-glib-1.0)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(itinera ${sources})
target_compile_options(itinera PRIVATE ${ITINERA_STRICT_WARNINGS})
target_link_libraries(itinera PRIVATE itinera-core PkgConfig::JSON)
