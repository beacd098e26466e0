# The libraries that the plugin and the tool link.
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(SQLite3 REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_path(HIREDIS_INCLUDE_DIR hiredis/hiredis.h REQUIRED)
find_library(HIREDIS_LIBRARY hiredis REQUIRED)

# Debian's CVC5 ships no CMake package file.
find_path(CVC5_INCLUDE_DIR cvc5/cvc5.h REQUIRED)
find_library(CVC5_LIBRARY cvc5 REQUIRED)
add_library(cvc5::cvc5 UNKNOWN IMPORTED)
set_target_properties(cvc5::cvc5 PROPERTIES
  IMPORTED_LOCATION "${CVC5_LIBRARY}"
  INTERFACE_INCLUDE_DIRECTORIES "${CVC5_INCLUDE_DIR}")
