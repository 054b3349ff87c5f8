if(NOT TARGET tarn_cmocka)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
  add_library(tarn_cmocka ALIAS PkgConfig::CMOCKA)
endif()

# Each file in a folder is a cmocka program.
function(tarn_unit_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*_test.c)
  if(NOT CMAKE_USE_PTHREADS_INIT AND NOT MINGW)
    list(FILTER sources EXCLUDE REGEX /threads_test.c$)
  endif()
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_include_directories(${name} PRIVATE unit)
    target_link_libraries(${name} PRIVATE ${library} tarn_cmocka)
    target_compile_options(${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-ffp-contract=off>)
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64) # GCC 12 crashes on vectorising one of their sums
      target_compile_options(${name} PRIVATE -fno-tree-vectorize)
    endif()
    tarn_strict(${name})
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

find_package(Threads REQUIRED)
tarn_unit_tests(sim "tarn::tarn;Threads::Threads")
target_compile_definitions(snapshot_test PRIVATE TARN_TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(bits_test floating_test forces_test hull_test ocean_test open_sea_test pool_water_test rest_test restored_test
  ripples_test water_test PROPERTIES LABELS long)
set_tests_properties(world_test world_stress_test world_waves_test PROPERTIES LABELS "long;soak")
set_tests_properties(snapshot_test PROPERTIES LABELS soak)
add_subdirectory(compatibility)
if(NOT TARN_VIEWER OR WIN32) # ports/windows.py tries the program there
  return()
endif()
tarn_unit_tests(viewer tarn_batch)

# The tests replay each fuzz target's corpus. ./dev fuzz builds them with libFuzzer, and explores.
foreach(name script options bmp mesh model snapshot elevation series)
  add_executable(${name}_fuzz fuzz/${name}_fuzz.c)
  target_link_libraries(${name}_fuzz PRIVATE tarn_batch)
  tarn_strict(${name}_fuzz)
  if(TARN_SANITIZE MATCHES fuzzer)
    target_link_options(${name}_fuzz PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(${name}_fuzz PRIVATE fuzz/replay.c)
  endif()
  file(GLOB corpus CONFIGURE_DEPENDS fuzz/corpus/${name}/* compatibility/*/*.${name})
  add_test(NAME ${name}_fuzz COMMAND ${name}_fuzz ${corpus})
endforeach()

# This only holds the examples to our warnings. package_test.py builds and runs them as a user would.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
add_library(examples OBJECT ${examples})
pkg_check_modules(ODE REQUIRED IMPORTED_TARGET ode)
target_link_libraries(examples PRIVATE tarn::tarn PkgConfig::ODE)
tarn_strict(examples)

add_executable(reference bindings/reference.c)
target_link_libraries(reference PRIVATE tarn::static)
tarn_strict(reference)

# FFTW is under the GPL, so nothing else links it.
pkg_check_modules(FFTW REQUIRED IMPORTED_TARGET fftw3f)
add_executable(fft_bench bench/fft_bench.c)
target_link_libraries(fft_bench PRIVATE tarn::static PkgConfig::FFTW)
tarn_strict(fft_bench)

# The end-to-end tests run the program as users do, and check it with NumPy and Pillow.
function(tarn_has_modules result python)
  execute_process(COMMAND ${python} -c "import numpy, PIL" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(TARN_PYTHON python3 HINTS /usr/bin VALIDATOR tarn_has_modules REQUIRED)

find_package(glfw3 REQUIRED)
add_library(odd_display MODULE e2e/odd_display.c)
target_link_libraries(odd_display PRIVATE glfw ${CMAKE_DL_LIBS})
tarn_strict(odd_display)

file(GLOB scripts CONFIGURE_DEPENDS e2e/*_test.py)
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME e2e_${name} COMMAND ${TARN_PYTHON} -B -m unittest -v ${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(e2e_${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
    "TARN=$<TARGET_FILE:tarn_program>;TARN_ODD_DISPLAY=$<TARGET_FILE:odd_display>;TARN_SANITIZE=${TARN_SANITIZE};TARN_BUILD=${PROJECT_BINARY_DIR}")
endforeach()

# Under the sanitizers go the quicker unit tests, the fuzz corpora and a short run of each scene. ./dev ports runs the rest there.
foreach(script ${scripts})
  get_filename_component(name ${script} NAME_WE)
  if(NOT name STREQUAL every_scene_test)
    set_property(TEST e2e_${name} APPEND PROPERTY LABELS long)
  endif()
  file(STRINGS ${script} soaks REGEX "@soak")
  if(soaks)
    set_property(TEST e2e_${name} APPEND PROPERTY LABELS soak)
  endif()
endforeach()
set_tests_properties(renderer_test view_test PROPERTIES LABELS long)

# What the tests that aren't long need built.
add_custom_target(short_tests DEPENDS tarn_program odd_display ${compatibility_programs})
get_property(tests DIRECTORY PROPERTY TESTS)
foreach(test ${tests})
  get_property(labels TEST ${test} PROPERTY LABELS)
  if(TARGET ${test} AND NOT long IN_LIST labels)
    add_dependencies(short_tests ${test})
  endif()
endforeach()
