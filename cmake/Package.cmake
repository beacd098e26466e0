# `cpack` makes two Debian packages: superopt, and the plugin for one GCC, such as superopt-gcc-12.
string(REPLACE "_" "-" plugin_package "${cross_prefix}superopt-gcc-${SUPEROPT_GCC_MAJOR}")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL tool plugin)
set(CPACK_PACKAGE_CONTACT "The superopt maintainers" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "GCC plugin that makes proved optimizations")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_TOOL_PACKAGE_NAME superopt)
set(CPACK_DEBIAN_TOOL_DESCRIPTION "The superopt tool, the manual and the CMake package.")
set(CPACK_DEBIAN_PLUGIN_PACKAGE_NAME "${plugin_package}")
set(CPACK_DEBIAN_PLUGIN_DESCRIPTION
  "The plugin and the compiler wrappers for GCC ${SUPEROPT_GCC_VERSION} (${SUPEROPT_GCC_TARGET}).")
set(CPACK_DEBIAN_PLUGIN_PACKAGE_DEPENDS "superopt (= ${PROJECT_VERSION})")

# The plugin loads only into the release of GCC that it was built for.
execute_process(COMMAND dpkg-query --search "${real_gcc}" OUTPUT_VARIABLE owner ERROR_QUIET)
if(owner MATCHES "^(gcc[^:,]*)")
  string(APPEND CPACK_DEBIAN_PLUGIN_PACKAGE_DEPENDS ", ${CMAKE_MATCH_1} (>= ${SUPEROPT_GCC_VERSION})"
    ", ${CMAKE_MATCH_1} (<< ${SUPEROPT_GCC_VERSION}.1)")
endif()

set(short_name "${cross_prefix}superopt")
set(followers "")
foreach(name IN LISTS SUPEROPT_DRIVERS)
  if(NOT name STREQUAL "gcc")
    string(APPEND followers " --slave /usr/bin/${short_name}-${name} ${short_name}-${name}"
      " /usr/${plugin_folder}/superopt-${name}")
  endif()
endforeach()
foreach(script IN ITEMS postinst prerm)
  configure_file("cmake/${script}.in" "debian/${script}" @ONLY)
  list(APPEND CPACK_DEBIAN_PLUGIN_PACKAGE_CONTROL_EXTRA "${PROJECT_BINARY_DIR}/debian/${script}")
endforeach()
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

include(CPack)
