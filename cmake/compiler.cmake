# Language standards, warnings and sanitizers, for every target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 17)

add_compile_definitions(
  _GNU_SOURCE
  G_LOG_DOMAIN="Itinera"
  GLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74
  GLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74
  ITN_VERSION="${PROJECT_VERSION}")

# No fused multiply-add behind our back: results must not depend on the processor.
add_compile_options(-ffp-contract=off -fno-semantic-interposition -fno-math-errno)
add_compile_options(-Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers)
add_link_options(LINKER:--as-needed)

set(ITINERA_STRICT_WARNINGS
  -Wconversion -Wno-sign-conversion -Wshadow -Wformat=2 -Wno-format-nonliteral -Wundef -Wvla
  -Wdouble-promotion -Wpointer-arith -Wwrite-strings
  $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition>)

if(ITINERA_WERROR)
  add_compile_options(-Werror)
endif()

if(ITINERA_SANITIZE)
  add_compile_options(-fsanitize=${ITINERA_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=${ITINERA_SANITIZE})
endif()

# A target in every build, so that the linter knows its flags; only one build compiles it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
add_library(glib-locks SHARED EXCLUDE_FROM_ALL tests/sanitizer/glib-locks.c)
target_link_libraries(glib-locks PRIVATE PkgConfig::GLIB)
if(ITINERA_SANITIZE STREQUAL "thread")
  # Linked first and always, so that its functions stand in front of GLib's.
  add_link_options(LINKER:--no-as-needed)
  link_libraries(glib-locks)
endif()
