# Runs at install time, when the prefix is known.

get_filename_component(superopt_prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)

# Makes `link` point to `target`, and lists it in the manifest.
macro(superopt_link target link)
  get_filename_component(superopt_link_folder "$ENV{DESTDIR}${link}" DIRECTORY)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E make_directory "${superopt_link_folder}")
  file(CREATE_LINK "${target}" "$ENV{DESTDIR}${link}" SYMBOLIC RESULT superopt_link_failure)
  if(superopt_link_failure)
    message(WARNING "${link} was not made: ${superopt_link_failure}")
  else()
    message(STATUS "Linking: $ENV{DESTDIR}${link}")
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${link}")
  endif()
endmacro()

# GCC and the dynamic loader look in fixed folders. Only an install for the whole system writes
# there, outside its prefix.
macro(superopt_system_link target link)
  if(superopt_prefix MATCHES "^/usr(/local)?$")
    superopt_link("${superopt_prefix}/${target}" "${link}")
  endif()
endmacro()
