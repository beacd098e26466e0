# What turns the plugin on: the specs file, the compiler wrappers, the CMake target and the loader.
list(JOIN SUPEROPT_DRIVERS " " drivers)
set(script "${CMAKE_CURRENT_BINARY_DIR}/WriteDrivers.cmake")
configure_file(WriteDrivers.cmake.in "${script}" @ONLY)
list(TRANSFORM SUPEROPT_DRIVERS PREPEND "${PROJECT_BINARY_DIR}/superopt-" OUTPUT_VARIABLE outputs)
list(APPEND outputs "${PROJECT_BINARY_DIR}/superopt.specs")
add_custom_command(OUTPUT ${outputs}
  COMMAND "${CMAKE_COMMAND}" "-DSUPEROPT_BUILD_FOLDER=${PROJECT_BINARY_DIR}" -P "${script}"
  COMMAND "${CMAKE_COMMAND}" -E touch ${outputs}
  DEPENDS superopt_plugin "${script}" superopt.specs.in wrapper.sh.in
  COMMENT "Writing the specs file and the wrappers" VERBATIM)
add_custom_target(superopt_drivers ALL DEPENDS ${outputs})

# For a project that adds this one with FetchContent.
include(superoptTarget.cmake)
superopt_add_plugin_target("${PROJECT_BINARY_DIR}" GLOBAL)
add_dependencies(superopt::plugin superopt_drivers)

add_library(superopt_loader MODULE loader.cc)
target_link_libraries(superopt_loader PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(superopt_loader PROPERTIES OUTPUT_NAME loader PREFIX "")
