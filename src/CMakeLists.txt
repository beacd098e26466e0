# The core includes no GCC header. Every folder but cli/, report/view/, smt/cvc5/ and tune/tool/ is
# linked into the plugin.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cc)
list(FILTER core_sources EXCLUDE REGEX "/src/(cli|report/view|smt/cvc5|tune/tool)/[^/]*$")
add_library(superopt_core OBJECT ${core_sources})
superopt_compile_by_folder(superopt_core)
# These set macros for their libraries.
set_source_files_properties(sim/kernel.cc support/hash.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(superopt_core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(superopt_core PRIVATE "${XXHASH_INCLUDE_DIR}" "${HIREDIS_INCLUDE_DIR}")
target_compile_definitions(superopt_core PUBLIC SUPEROPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(superopt_core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE ${CMAKE_DL_LIBS} SQLite::SQLite3 "${HIREDIS_LIBRARY}")

add_subdirectory(report/view)
add_subdirectory(tune/tool)
add_subdirectory(cli)

# Cached answers are keyed by the code that gave them.
file(GLOB answering_code CONFIGURE_DEPENDS ir/* sim/* smt/*.* smt/cvc5/* prove/* synth/* support/*)
set(fingerprint "${CMAKE_CURRENT_BINARY_DIR}/fingerprint.h")
add_custom_command(OUTPUT "${fingerprint}"
  COMMAND "${CMAKE_COMMAND}" "-DINPUTS=${answering_code};${CVC5_LIBRARY}" "-DOUTPUT=${fingerprint}"
          -P "${PROJECT_SOURCE_DIR}/cmake/Fingerprint.cmake"
  DEPENDS ${answering_code} "${CVC5_LIBRARY}" VERBATIM)
target_sources(superopt_core PRIVATE "${fingerprint}")
target_include_directories(superopt_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

# CVC5 sits in a library of its own, which is loaded when it is first needed.
add_library(superopt_solver MODULE smt/cvc5/encoder.cc smt/cvc5/library.cc ir/graph.cc)
add_dependencies(superopt_solver superopt_core)
target_include_directories(superopt_solver PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(superopt_solver PRIVATE cvc5::cvc5 fmt::fmt)
set_target_properties(superopt_solver PROPERTIES OUTPUT_NAME superopt-solver PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_compile_definitions(superopt_core PRIVATE SUPEROPT_SOLVER_LIBRARY="superopt-solver.so")
