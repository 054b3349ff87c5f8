# Compiles files into a target as a table of embedded_file (src/embed/embedded.h).
if(TARN_HOST_BUILD) # a build for this machine, whose tools a cross build runs
  add_executable(tarn_embed IMPORTED GLOBAL)
  set_target_properties(tarn_embed PROPERTIES IMPORTED_LOCATION ${TARN_HOST_BUILD}/src/tarn_embed)
else()
  add_executable(tarn_embed ${PROJECT_SOURCE_DIR}/src/embed/embed.c)
  tarn_strict(tarn_embed)
endif()

function(tarn_embed target table)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${table}.c)
  add_custom_command(OUTPUT ${source} COMMAND tarn_embed ${source} ${table} ${ARGN}
    DEPENDS tarn_embed ${ARGN} COMMENT "Embedding ${table}" VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

# The shaders that some files name in quotes, and all that those include.
function(tarn_shaders_named_by result)
  set(found)
  set(files ${ARGN})
  while(files)
    list(POP_FRONT files file)
    file(READ ${file} text)
    string(REGEX MATCHALL "\"[a-z_]+\\.(vert|frag|glsl)\"" names "${text}")
    list(TRANSFORM names REPLACE "\"(.*)\"" "${PROJECT_SOURCE_DIR}/shaders/*/\\1")
    if(names)
      file(GLOB names ${names})
    endif()
    list(APPEND found ${names})
    list(APPEND files ${names})
  endwhile()
  list(REMOVE_DUPLICATES found)
  set(${result} ${found} PARENT_SCOPE)
endfunction()
