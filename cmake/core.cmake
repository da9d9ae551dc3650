# libitinera: every layer below the two programs, and the built-in modules.

find_package(PkgConfig REQUIRED)
pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-2.0>=2.74 gio-unix-2.0)
pkg_check_modules(XML REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

set(patterns)
foreach(layer base table expression formats mining module itinerary engine)
  list(APPEND patterns src/${layer}/*.c src/${layer}/*.cpp)
endforeach()
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS ${patterns})

# A file in modules/ is a module: read-csv.c defines itn_read_csv_module.
file(GLOB module_sources CONFIGURE_DEPENDS modules/*/*.c)
set(module_list "")
foreach(source ${module_sources})
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE "-" "_" name ${name})
  string(APPEND module_list "BUILT_IN (itn_${name}_module)\n")
endforeach()
file(CONFIGURE OUTPUT generated/built-in-modules.inc CONTENT "${module_list}")

add_library(itinera-core SHARED ${core_sources} ${module_sources})
set_target_properties(itinera-core PROPERTIES OUTPUT_NAME itinera SOVERSION 0)
target_include_directories(itinera-core PUBLIC include src PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_options(itinera-core PRIVATE ${ITINERA_STRICT_WARNINGS})
target_link_libraries(itinera-core PUBLIC PkgConfig::GIO m PRIVATE PkgConfig::XML PkgConfig::XXHASH)
target_link_options(itinera-core PRIVATE LINKER:-Bsymbolic-functions)

# Threads free each other's batches and values all the time, which glibc's allocator does slowly.
# It must be among a program's own libraries to take effect. The sanitizers bring their own.
if(NOT ITINERA_SANITIZE)
  find_library(MIMALLOC mimalloc REQUIRED)
  target_link_libraries(itinera-core INTERFACE "-Wl,--push-state,--no-as-needed,${MIMALLOC},--pop-state")
endif()
