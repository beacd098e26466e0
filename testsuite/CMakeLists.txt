find_package(Catch2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB llvm_folders /usr/lib/llvm-*)
find_program(SUPEROPT_FILECHECK FileCheck HINTS ${llvm_folders} PATH_SUFFIXES bin REQUIRED)
find_file(SUPEROPT_LIT NAMES lit.py lit HINTS ${llvm_folders} PATH_SUFFIXES build/utils/lit bin
          REQUIRED)
set(SUPEROPT_OTHER_GCC "" CACHE FILEPATH "A GCC of another version, to test the mismatch message")

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cc)
add_executable(unit_tests EXCLUDE_FROM_ALL ${unit_sources})
target_link_libraries(unit_tests PRIVATE superopt_core superopt_view superopt_tuner
  Catch2::Catch2WithMain)
# Tests are not worth optimizing: the code that they test is.
target_compile_options(unit_tests PRIVATE -O0)
target_precompile_headers(unit_tests PRIVATE <catch2/catch.hpp> <fmt/format.h>)
add_test(NAME unit COMMAND unit_tests)

configure_file(compile/lit.site.cfg.py.in compile/lit.site.cfg.py @ONLY)
add_test(NAME compile COMMAND Python3::Interpreter "${SUPEROPT_LIT}" --verbose --succinct
  --no-progress-bar --show-unsupported "${CMAKE_CURRENT_BINARY_DIR}/compile")

add_custom_target(check COMMAND "${CMAKE_CTEST_COMMAND}" --verbose
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" USES_TERMINAL)
add_dependencies(check unit_tests superopt_drivers superopt_loader superopt_manual)
