# The `itinera-workbench` program. All but main() is a library, so that tests can link it.

pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET gtk4>=4.8 libadwaita-1>=1.2 librsvg-2.0
                  gtksourceview-5)
pkg_get_variable(COMPILE_RESOURCES gio-2.0 glib_compile_resources)

# Every template, style sheet and icon in ui/ is built in.
set(ui ${PROJECT_SOURCE_DIR}/ui)
file(GLOB_RECURSE resources CONFIGURE_DEPENDS RELATIVE ${ui} ${ui}/*.ui ${ui}/*.css ${ui}/*.svg)
list(JOIN resources "</file>\n<file>" files)
file(CONFIGURE OUTPUT resources.xml CONTENT
  "<gresources><gresource prefix='/org/itinera/Itinera'>\n<file>${files}</file>\n</gresource></gresources>\n")
list(TRANSFORM resources PREPEND ${ui}/)
add_custom_command(OUTPUT resources.c
  COMMAND ${COMPILE_RESOURCES} --generate-source --sourcedir ${ui} --target resources.c resources.xml
  DEPENDS ${resources} ${CMAKE_CURRENT_BINARY_DIR}/resources.xml)

# What the program reads as it runs is in share/itinera, beside bin/.
set(share ${PROJECT_BINARY_DIR}/share/itinera)
file(MAKE_DIRECTORY ${share}/schemas)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/itineraries ${share}/itineraries SYMBOLIC)
pkg_get_variable(COMPILE_SCHEMAS gio-2.0 glib_compile_schemas)
add_custom_command(OUTPUT ${share}/schemas/gschemas.compiled
  COMMAND ${COMPILE_SCHEMAS} --strict --targetdir ${share}/schemas ${ui}
  DEPENDS ${ui}/org.itinera.Itinera.gschema.xml)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
set_source_files_properties(${sources} main.c PROPERTIES COMPILE_OPTIONS "${ITINERA_STRICT_WARNINGS}")

add_library(itinera-window OBJECT ${sources} ${CMAKE_CURRENT_BINARY_DIR}/resources.c
            ${share}/schemas/gschemas.compiled)
target_link_libraries(itinera-window PUBLIC itinera-core PkgConfig::WINDOW)
target_compile_definitions(itinera-window PUBLIC
  GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8
  ADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2 ADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2
  ITN_RESOURCES="/org/itinera/Itinera")

add_executable(itinera-workbench main.c)
target_link_libraries(itinera-workbench PRIVATE itinera-window)
