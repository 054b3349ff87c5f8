# The language level, warnings and sanitizers for the project's own code.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 11)

# With the tests, objects are cached by their content, so another branch or a clean folder costs little.
if(TARN_TESTS AND NOT CMAKE_C_COMPILER_LAUNCHER)
  find_program(TARN_CCACHE ccache)
  if(TARN_CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${TARN_CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${TARN_CCACHE})
  endif()
endif()

if(TARN_SANITIZE)
  add_compile_options(-fsanitize=${TARN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${TARN_SANITIZE})
endif()

function(tarn_strict target)
  if(NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    return()
  endif()
  # Tables leave out the fields that don't apply to a row, and messages are cut short on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla
    -Wno-missing-field-initializers
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings>
    $<$<C_COMPILER_ID:GNU>:-Wno-format-truncation>
    $<$<BOOL:${MINGW}>:-Wno-float-conversion> # its isnan and the like set that off
    $<$<BOOL:${TARN_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()
