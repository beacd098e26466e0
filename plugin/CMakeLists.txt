file(GLOB_RECURSE plugin_sources CONFIGURE_DEPENDS *.cc)
add_library(superopt_passes OBJECT ${plugin_sources})
superopt_compile_by_folder(superopt_passes)
target_include_directories(superopt_passes PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(superopt_passes SYSTEM PRIVATE "${SUPEROPT_GCC_PLUGIN_DIR}/include")
# GCC is built without RTTI, so classes derived from its own must be too.
target_compile_options(superopt_passes PRIVATE -fno-rtti)
target_compile_definitions(superopt_passes PRIVATE
  SUPEROPT_HOST_GCC="GCC ${SUPEROPT_GCC_VERSION} ${SUPEROPT_GCC_TARGET}")
target_link_libraries(superopt_passes PRIVATE superopt_core)
target_precompile_headers(superopt_passes PRIVATE <plugin/gcc/gcc.h>)

# GCC binds every symbol as it loads a plugin, so another version would stop at the first missing
# one. With weak references the load succeeds, and the version check can say what is wrong.
# Our own symbols stay strong, so that a missing one is still a link error.
set(weak_passes "${CMAKE_CURRENT_BINARY_DIR}/passes.o")
add_custom_command(OUTPUT "${weak_passes}"
  COMMAND "${CMAKE_LINKER}" -r -o "${weak_passes}"
          "$<FILTER:$<TARGET_OBJECTS:superopt_passes>,INCLUDE,[.]o$>"
  COMMAND "${CMAKE_OBJCOPY}" --wildcard "--weaken-symbol=!_ZN*8superopt*" "--weaken-symbol=*"
          "${weak_passes}"
  DEPENDS superopt_passes $<TARGET_OBJECTS:superopt_passes>
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(superopt_plugin MODULE "${weak_passes}")
target_link_libraries(superopt_plugin PRIVATE superopt_core)
target_link_options(superopt_plugin PRIVATE "LINKER:--no-as-needed"
  "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(superopt_plugin PROPERTIES
  OUTPUT_NAME superopt PREFIX "" LINKER_LANGUAGE CXX
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
add_dependencies(superopt_plugin superopt_solver)
