file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

# tarn::tarn is static unless BUILD_SHARED_LIBS is on. tarn::static and tarn::shared say which.
if(BUILD_SHARED_LIBS)
  set(kinds shared static)
else()
  set(kinds static shared)
endif()
list(GET kinds 0 usual)
list(GET kinds 1 other)

function(tarn_objects target)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${target} PRIVATE include)
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  tarn_strict(${target})
  # A fused multiply-add would make heights depend on the processor. A project that chose no build type still gets fast water.
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off -fno-math-errno $<$<CONFIG:>:-O3>>)
  else()
    target_compile_options(${target} PRIVATE /FI${CMAKE_CURRENT_SOURCE_DIR}/unfused.h)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
endfunction()

# Both libraries have the same objects, but on Windows, where a DLL's mark what they export.
tarn_objects(tarn_objects)
function(tarn_library target kind)
  string(TOUPPER ${kind} type)
  set(objects tarn_objects)
  if(kind STREQUAL shared AND WIN32)
    set(objects tarn_dll_objects)
    tarn_objects(${objects})
    target_compile_definitions(${objects} PRIVATE TARN_BUILDING_SHARED)
  endif()
  add_library(${target} ${type} ${ARGN} $<TARGET_OBJECTS:${objects}>)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_compile_features(${target} PUBLIC c_std_11)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME tarn LINKER_LANGUAGE C)
  if(kind STREQUAL shared)
    set_target_properties(${target} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
    if(WIN32) # the names that Windows' own tools look for
      set_target_properties(${target} PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
    endif()
  elseif(WIN32) # the DLL's import library has the plain name
    set_target_properties(${target} PROPERTIES OUTPUT_NAME tarn_static)
  endif()
  if(UNIX)
    target_link_libraries(${target} PUBLIC m)
  endif()
endfunction()

tarn_library(tarn ${usual})
get_property(has_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared)
  tarn_library(tarn_${other} ${other} EXCLUDE_FROM_ALL)
else() # as under Emscripten
  add_library(tarn_${other} INTERFACE)
  target_link_libraries(tarn_${other} INTERFACE tarn)
endif()
add_library(tarn_${usual} INTERFACE)
target_link_libraries(tarn_${usual} INTERFACE tarn)
add_library(tarn::tarn ALIAS tarn)
foreach(kind ${kinds})
  add_library(tarn::${kind} ALIAS tarn_${kind})
  set_target_properties(tarn_${kind} PROPERTIES EXPORT_NAME ${kind})
endforeach()
if(TARN_INSTALL)
  set_target_properties(tarn_${other} PROPERTIES EXCLUDE_FROM_ALL OFF)
endif()

# The shader source that goes with draw.h, as one file.
set(halves ${PROJECT_SOURCE_DIR}/shaders/water/model.glsl ${PROJECT_SOURCE_DIR}/shaders/water/drawing.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${halves})
execute_process(COMMAND ${CMAKE_COMMAND} -E cat ${halves} OUTPUT_FILE ${PROJECT_BINARY_DIR}/tarn_water.glsl)

# Clang 14's SLP vectoriser gives wrong results in WebAssembly for dampers.c, which widens floats to doubles. The files near it widen them too.
if(EMSCRIPTEN)
  file(GLOB widening hulls/*.c water/*.c ocean/depths.c)
  set_source_files_properties(${widening} PROPERTIES COMPILE_OPTIONS -fno-slp-vectorize)
endif()

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64" OR CMAKE_C_COMPILER_ARCHITECTURE_ID MATCHES "ARM|X86")
  return()
elseif(MSVC)
  set_source_files_properties(wide/avx2.c PROPERTIES COMPILE_OPTIONS /arch:AVX2)
  set_source_files_properties(wide/avx512.c PROPERTIES COMPILE_OPTIONS /arch:AVX512)
elseif(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(wide/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-mf16c")
  set_source_files_properties(wide/avx512.c PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512bw")
  # GCC leaves a loop's long chains in order unless asked, and the processor then waits on them.
  set_property(SOURCE wide/avx512.c wide/avx2.c wide/sse2.c APPEND PROPERTY COMPILE_OPTIONS
    $<$<C_COMPILER_ID:GNU>:-fschedule-insns> $<$<C_COMPILER_ID:GNU>:-fsched-pressure>)
  # GCC for Windows doesn't align the stack for the wide values that it spills there.
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    set_property(SOURCE wide/avx512.c wide/avx2.c APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
  endif()
endif()
