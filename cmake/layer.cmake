# Includes run one way. A folder of src/ may include its own headers and those that it names, and
# the build of `target` fails on any other.
function(tarn_check_includes target folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.[ch]
    ${PROJECT_SOURCE_DIR}/src/${folder}/*.[ch]pp)
  string(MAKE_C_IDENTIFIER ${folder} name)
  set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${name}.includes)
  set(script ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake)
  add_custom_command(OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" "-DALLOWED=${folder};${ARGN}" -P ${script}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${files} ${script} COMMENT "Checking the includes of ${folder}" VERBATIM)
  target_sources(${target} PRIVATE ${stamp})
endfunction()

# Makes the library tarn_NAME from the folder NAME.
function(tarn_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "INCLUDES;LINKS;WITHOUT")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(JOIN layer_WITHOUT "|" without)
  list(FILTER sources EXCLUDE REGEX "/(${without})\\.c$")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "/io/os/posix/[^/]*$")
  else()
    list(FILTER sources EXCLUDE REGEX "/io/os/windows/[^/]*$")
  endif()
  add_library(tarn_${name} STATIC ${sources})
  target_include_directories(tarn_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(tarn_${name} PUBLIC ${layer_LINKS})
  tarn_strict(tarn_${name})
  tarn_check_includes(tarn_${name} ${name} ${layer_INCLUDES})
endfunction()
