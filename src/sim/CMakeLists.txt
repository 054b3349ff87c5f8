file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(tarn ${sources})
add_library(tarn::tarn ALIAS tarn)

target_include_directories(tarn PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(tarn PUBLIC c_std_11)
set_target_properties(tarn PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
if(BUILD_SHARED_LIBS)
  target_compile_definitions(tarn PRIVATE TARN_BUILDING_SHARED)
endif()
if(UNIX)
  target_link_libraries(tarn PUBLIC m)
endif()
tarn_strict(tarn)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  # A fused multiply-add would make heights depend on the processor.
  target_compile_options(tarn PRIVATE -ffp-contract=off -fno-math-errno)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    set_source_files_properties(wide/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma")
    # GCC leaves a loop's long chains in order unless asked, and the processor then waits on them.
    set_property(SOURCE wide/avx2.c wide/sse2.c APPEND PROPERTY COMPILE_OPTIONS
      $<$<C_COMPILER_ID:GNU>:-fschedule-insns> $<$<C_COMPILER_ID:GNU>:-fsched-pressure>)
  endif()
endif()
