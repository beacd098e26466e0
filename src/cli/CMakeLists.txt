file(GLOB cli_sources CONFIGURE_DEPENDS *.cc)
add_executable(superopt_tool ${cli_sources})
target_link_libraries(superopt_tool PRIVATE superopt_core superopt_view superopt_tuner CLI11::CLI11)
superopt_compile_by_folder(superopt_tool)
set_target_properties(superopt_tool PROPERTIES
  OUTPUT_NAME superopt RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/superopt.1"
  COMMAND superopt_tool manual > "${PROJECT_BINARY_DIR}/superopt.1" DEPENDS superopt_tool VERBATIM)
add_custom_target(superopt_manual ALL DEPENDS "${PROJECT_BINARY_DIR}/superopt.1")
add_dependencies(superopt_tool superopt_solver)
