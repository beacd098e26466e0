file(GLOB cli_sources CONFIGURE_DEPENDS *.cc)
add_executable(superopt_tool ${cli_sources})
target_link_libraries(superopt_tool PRIVATE superopt_core CLI11::CLI11)
# Every file would compile its own copy of CLI11, which takes far longer than the file's own code.
set_target_properties(superopt_tool PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
  OUTPUT_NAME superopt RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
