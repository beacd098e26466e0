# The core includes no GCC header. Every folder but cli/ and report/view/ is linked into the plugin.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cc)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli|report/view)/[^/]*$")
add_library(superopt_core OBJECT ${core_sources})
target_include_directories(superopt_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(superopt_core PRIVATE "${XXHASH_INCLUDE_DIR}" "${HIREDIS_INCLUDE_DIR}")
target_compile_definitions(superopt_core PUBLIC SUPEROPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(superopt_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE cvc5::cvc5 SQLite::SQLite3 "${HIREDIS_LIBRARY}")

add_subdirectory(report/view)
add_subdirectory(cli)

# Cached answers are keyed by the code that gave them.
file(GLOB answering_code CONFIGURE_DEPENDS ir/* sim/* smt/* prove/* synth/* support/*)
set(fingerprint "${CMAKE_CURRENT_BINARY_DIR}/fingerprint.h")
add_custom_command(OUTPUT "${fingerprint}"
  COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${answering_code};${CVC5_LIBRARY}" "-DOUTPUT=${fingerprint}"
          -P "${PROJECT_SOURCE_DIR}/cmake/Fingerprint.cmake"
  DEPENDS ${answering_code} "${CVC5_LIBRARY}" VERBATIM)
target_sources(superopt_core PRIVATE "${fingerprint}")
target_include_directories(superopt_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
