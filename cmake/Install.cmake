# Installing, in three components:
#   tool      what all compilers share
#   plugin    the build for one GCC, under names of its own, so that several can stand side by side
#   default   the wrappers' short names; Debian's alternatives make these for a package
include(CMakePackageConfigHelpers)

set(plugin_folder "lib/superopt/${SUPEROPT_GCC_TARGET}/${SUPEROPT_GCC_VERSION}")
string(REGEX MATCH "^[^-]+" gcc_architecture "${SUPEROPT_GCC_TARGET}")
set(cross_prefix "")
if(NOT gcc_architecture STREQUAL CMAKE_SYSTEM_PROCESSOR)
  set(cross_prefix "${SUPEROPT_GCC_TARGET}-")
endif()

# The C library's folder is one that dlopen always searches.
execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libc.so
  OUTPUT_VARIABLE libc OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(loader_folder "${libc}" DIRECTORY)
get_filename_component(loader_folder "${loader_folder}" REALPATH)
get_filename_component(gcc_plugin_folder "${SUPEROPT_GCC_PLUGIN_DIR}" REALPATH)

install(SCRIPT cmake/InstallLinks.cmake ALL_COMPONENTS)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tool)
install(TARGETS superopt_tool RUNTIME DESTINATION bin)
set_target_properties(superopt_tool PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/superopt")
install(TARGETS superopt_solver LIBRARY DESTINATION lib/superopt)
install(TARGETS superopt_loader LIBRARY DESTINATION lib/superopt)
install(CODE "superopt_system_link(lib/superopt/loader.so \"${loader_folder}/superopt.so\")")
write_basic_package_version_file(superoptConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES driver/superoptConfig.cmake driver/superoptTarget.cmake
  "${PROJECT_BINARY_DIR}/superoptConfigVersion.cmake" DESTINATION lib/cmake/superopt)
install(FILES "${PROJECT_BINARY_DIR}/superopt.1" docs/superopt-gcc.1 DESTINATION share/man/man1)
install(FILES driver/superopt.h DESTINATION include)
install(FILES driver/completion.bash DESTINATION share/bash-completion/completions RENAME superopt)
foreach(name IN ITEMS g++ gfortran)
  install(CODE
    "superopt_link(superopt-gcc.1 \"\${superopt_prefix}/share/man/man1/superopt-${name}.1\")")
endforeach()
install(FILES LICENSE DESTINATION share/doc/superopt RENAME copyright)
install(DIRECTORY docs/ DESTINATION share/doc/superopt FILES_MATCHING PATTERN "*.md")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME plugin)
install(TARGETS superopt_plugin superopt_solver LIBRARY DESTINATION "${plugin_folder}")
install(CODE "
  include(\"${PROJECT_BINARY_DIR}/driver/WriteDrivers.cmake\")
  set(folder \"\${superopt_prefix}/${plugin_folder}\")
  superopt_write_drivers(\"\$ENV{DESTDIR}\" \"\${folder}\")
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${folder}/superopt.specs\")
  superopt_system_link(${plugin_folder}/superopt.so \"${gcc_plugin_folder}/superopt.so\")")
foreach(name IN LISTS SUPEROPT_DRIVERS)
  set(wrapper "${plugin_folder}/superopt-${name}")
  set(link "\${superopt_prefix}/bin/${cross_prefix}superopt-${name}")
  install(CODE "
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES \"\${superopt_prefix}/${wrapper}\")
    superopt_link(../${wrapper} \"${link}-${SUPEROPT_GCC_MAJOR}\")")
  install(CODE "superopt_link(../${wrapper} \"${link}\")" COMPONENT default)
endforeach()

include(cmake/Package.cmake)
