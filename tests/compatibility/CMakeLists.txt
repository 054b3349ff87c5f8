# Each folder is frozen at a release. Later ones must pass it unchanged.
file(GLOB programs CONFIGURE_DEPENDS */*.c)
foreach(source ${programs})
  string(REGEX REPLACE ".*/([^/]+)/([a-z]+)\\.c" "compatibility_\\1_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE tarn::tarn)
  tarn_strict(${name})
  add_test(NAME ${name} COMMAND ${name})
endforeach()
