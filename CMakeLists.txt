cmake_minimum_required(VERSION 3.25)
project(superopt VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  else()
    add_compile_options(-O2 -DNDEBUG)
  endif()
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# GCC loads plugins with RTLD_GLOBAL, so only the entry points may be visible.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

option(SUPEROPT_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    $<$<BOOL:${SUPEROPT_WERROR}>:-Werror>)

include(cmake/Dependencies.cmake)
include(cmake/HostGcc.cmake)
include(cmake/Unity.cmake)

add_subdirectory(src)
add_subdirectory(plugin)
add_subdirectory(driver)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
  # Where the solver's library is found by a program that it does not lie beside.
  set(CMAKE_BUILD_RPATH "${PROJECT_BINARY_DIR}")
  include(CTest)
  if(BUILD_TESTING)
    add_subdirectory(testsuite)
  endif()
endif()
