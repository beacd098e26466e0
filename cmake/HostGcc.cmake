# Finds the GCC that will load the plugin, and checks that it can. Sets:
#   SUPEROPT_GCC, SUPEROPT_GXX, SUPEROPT_GFORTRAN   its drivers (the last two may not exist)
#   SUPEROPT_GCC_VERSION, SUPEROPT_GCC_MAJOR, SUPEROPT_GCC_TARGET, SUPEROPT_GCC_PLUGIN_DIR
#   SUPEROPT_DRIVERS   those of gcc, g++ and gfortran that get a wrapper
if(PROJECT_IS_TOP_LEVEL)
  set(default_gcc gcc)
else()
  set(default_gcc "${CMAKE_C_COMPILER}")
endif()
set(SUPEROPT_GCC "${default_gcc}" CACHE STRING "The GCC that will load the plugin")
find_program(gcc_path NAMES "${SUPEROPT_GCC}" NO_CACHE)
if(NOT gcc_path)
  message(FATAL_ERROR "SUPEROPT_GCC: no program named '${SUPEROPT_GCC}'")
endif()
if(NOT gcc_path MATCHES "gcc[^/]*$")
  # The other drivers' names derive from this one, which "cc" does not allow.
  file(REAL_PATH "${gcc_path}" gcc_path)
endif()
set(SUPEROPT_GCC "${gcc_path}")

function(ask_gcc option result)
  execute_process(COMMAND "${SUPEROPT_GCC}" ${option}
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()
ask_gcc(-dumpfullversion SUPEROPT_GCC_VERSION)
ask_gcc(-dumpmachine SUPEROPT_GCC_TARGET)
ask_gcc(-print-file-name=plugin SUPEROPT_GCC_PLUGIN_DIR)
string(REGEX MATCH "^[0-9]+" SUPEROPT_GCC_MAJOR "${SUPEROPT_GCC_VERSION}")

if(NOT SUPEROPT_GCC_MAJOR OR SUPEROPT_GCC_MAJOR LESS 12 OR SUPEROPT_GCC_MAJOR GREATER 16)
  message(FATAL_ERROR "superopt needs GCC 12 to 16, and ${SUPEROPT_GCC} reports version "
    "'${SUPEROPT_GCC_VERSION}'. Choose another with -DSUPEROPT_GCC=/path/to/gcc.")
endif()
if(NOT EXISTS "${SUPEROPT_GCC_PLUGIN_DIR}/include/gcc-plugin.h")
  message(FATAL_ERROR "${SUPEROPT_GCC} has no plugin headers. Install "
    "gcc-${SUPEROPT_GCC_MAJOR}-plugin-dev (Debian, Ubuntu) or gcc-plugin-devel (Fedora).")
endif()

# Headers alone do not show that the compiler was built to load plugins.
set(probe "${PROJECT_BINARY_DIR}/probe.so")
if(CMAKE_SYSROOT)
  set(probe_sysroot "--sysroot=${CMAKE_SYSROOT}")
endif()
execute_process(
  COMMAND "${CMAKE_CXX_COMPILER}" ${probe_sysroot} -shared -fPIC
          -isystem "${SUPEROPT_GCC_PLUGIN_DIR}/include"
          "${CMAKE_CURRENT_LIST_DIR}/probe.cc" -o "${probe}"
  RESULT_VARIABLE probe_failed ERROR_VARIABLE probe_error)
if(NOT probe_failed)
  execute_process(COMMAND "${SUPEROPT_GCC}" "-fplugin=${probe}" -fsyntax-only -x c /dev/null
    RESULT_VARIABLE probe_failed ERROR_VARIABLE probe_error)
endif()
file(REMOVE "${probe}")
if(probe_failed)
  message(FATAL_ERROR "${SUPEROPT_GCC} cannot load a plugin built by ${CMAKE_CXX_COMPILER}:\n"
    "${probe_error}")
endif()

# A system upgrade points plain "gcc" at another version, which could not load this build.
file(REAL_PATH "${SUPEROPT_GCC}" real_gcc)
file(REAL_PATH "${SUPEROPT_GCC}-${SUPEROPT_GCC_MAJOR}" real_versioned_gcc)
if(real_gcc STREQUAL real_versioned_gcc)
  string(APPEND SUPEROPT_GCC "-${SUPEROPT_GCC_MAJOR}")
endif()
string(REGEX REPLACE "gcc([^/]*)$" "g++\\1" SUPEROPT_GXX "${SUPEROPT_GCC}")
string(REGEX REPLACE "gcc([^/]*)$" "gfortran\\1" SUPEROPT_GFORTRAN "${SUPEROPT_GCC}")
set(SUPEROPT_DRIVERS gcc g++)
if(EXISTS "${SUPEROPT_GFORTRAN}")
  list(APPEND SUPEROPT_DRIVERS gfortran)
endif()
message(STATUS "superopt is built for ${SUPEROPT_GCC} "
  "(${SUPEROPT_GCC_VERSION}, ${SUPEROPT_GCC_TARGET})")
