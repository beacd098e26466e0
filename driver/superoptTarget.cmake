# Defines superopt::plugin for the plugin in `folder`. Linking to it turns the plugin on.
function(superopt_add_plugin_target folder)
  add_library(superopt::plugin INTERFACE IMPORTED ${ARGN})
  # Unlike a bare -fplugin, the specs file accepts the plugin's arguments before it, which is where
  # CMake puts a target's own options.
  set(specs "-specs=${folder}/superopt.specs")
  set_target_properties(superopt::plugin PROPERTIES
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:C,CXX,Fortran>:${specs}>"
    INTERFACE_LINK_OPTIONS "$<HOST_LINK:${specs}>")
endfunction()
