# find_package(superopt) defines superopt::plugin, from the installed build that fits the project's
# compiler.
include("${CMAKE_CURRENT_LIST_DIR}/superoptTarget.cmake")

function(_superopt_find)
  get_filename_component(builds "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../superopt" REALPATH)
  file(GLOB installed RELATIVE "${builds}" "${builds}/*/*")
  list(JOIN installed ", " installed)
  set(problem "Enable C, C++ or Fortran before looking for superopt.")
  foreach(language IN ITEMS C CXX Fortran)
    if(NOT CMAKE_${language}_COMPILER_LOADED)
      continue()
    endif()
    set(compiler "${CMAKE_${language}_COMPILER}")
    separate_arguments(arguments UNIX_COMMAND "${CMAKE_${language}_COMPILER_ARG1}")
    execute_process(COMMAND "${compiler}" ${arguments} -dumpmachine
      OUTPUT_VARIABLE target OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    set(folder "${builds}/${target}/${CMAKE_${language}_COMPILER_VERSION}")
    if(NOT CMAKE_${language}_COMPILER_ID STREQUAL "GNU" OR NOT EXISTS "${folder}/superopt.specs")
      string(CONCAT problem "superopt is installed for GCC ${installed}, but ${compiler} is "
        "${CMAKE_${language}_COMPILER_ID} ${target}/${CMAKE_${language}_COMPILER_VERSION}. "
        "Build superopt with -DSUPEROPT_GCC=/path/to/gcc and install that too.")
      break()
    endif()
    set(problem "")
  endforeach()

  if(problem)
    set(superopt_FOUND FALSE PARENT_SCOPE)
    set(superopt_NOT_FOUND_MESSAGE "${problem}" PARENT_SCOPE)
  elseif(NOT TARGET superopt::plugin)
    superopt_add_plugin_target("${folder}")
  endif()
endfunction()
_superopt_find()
