# The specs file and the compiler wrappers.
set(plugin "${PROJECT_BINARY_DIR}/superopt.so")
set(specs "${PROJECT_BINARY_DIR}/superopt.specs")

string(REGEX REPLACE "([ \t%{}|;:\\\\])" "\\\\\\1" plugin_in_specs "${plugin}")
configure_file(superopt.specs.in "${specs}" @ONLY)

function(write_wrapper name compiler)
  foreach(path IN ITEMS compiler plugin specs)
    string(REPLACE "'" "'\\''" ${path} "${${path}}")
  endforeach()
  configure_file(wrapper.sh.in "${PROJECT_BINARY_DIR}/${name}" @ONLY
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
                     WORLD_READ WORLD_EXECUTE)
endfunction()
write_wrapper(superopt-gcc "${SUPEROPT_GCC}")
write_wrapper(superopt-g++ "${SUPEROPT_GXX}")
