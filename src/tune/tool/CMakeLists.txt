# The searches of `superopt tune`. The plugin needs none of it.
file(READ moves.txt moves)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS moves.txt)
file(CONFIGURE OUTPUT moves.inc CONTENT "R\"moves(@moves@)moves\"" @ONLY)

file(GLOB tuner_sources CONFIGURE_DEPENDS *.cc)
add_library(superopt_tuner OBJECT ${tuner_sources})
superopt_compile_by_folder(superopt_tuner)
target_include_directories(superopt_tuner PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(superopt_tuner PRIVATE superopt_core)
