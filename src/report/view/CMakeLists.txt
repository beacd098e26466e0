# What `superopt report` makes of a build's reports. The plugin needs none of it.
foreach(kind IN ITEMS html css js)
  file(READ page.${kind} page_${kind})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.${kind})
endforeach()
string(CONFIGURE "${page_html}" page @ONLY)
file(CONFIGURE OUTPUT page.inc CONTENT "R\"page(@page@)page\"" @ONLY)

file(GLOB view_sources CONFIGURE_DEPENDS *.cc)
add_library(superopt_view OBJECT ${view_sources})
superopt_compile_by_folder(superopt_view)
target_include_directories(superopt_view PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(superopt_view PRIVATE superopt_core)
