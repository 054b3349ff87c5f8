# The program. Its parts link apart: batch needs no window system, and the desktop builds on batch.
set(below embed frame io kit render session viewer)
function(tarn_app_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;LINKS")
  add_library(tarn_${name} STATIC ${part_SOURCES})
  target_link_libraries(tarn_${name} PUBLIC ${part_LINKS})
  tarn_strict(tarn_${name})
endfunction()

tarn_app_part(command_line SOURCES launch.c options.c reference.c workers.c LINKS tarn_viewer $<TARGET_NAME_IF_EXISTS:tarn_pthreadpool>)
tarn_app_part(display SOURCES desktop/display.c LINKS tarn_io tarn_render glfw)
if(TARGET tarn_egl)
  tarn_app_part(offscreen SOURCES batch/offscreen_egl.c LINKS tarn_io tarn_render tarn_egl)
else()
  tarn_app_part(offscreen SOURCES desktop/offscreen_hidden.c LINKS tarn_display)
endif()

file(GLOB_RECURSE batch CONFIGURE_DEPENDS batch/*.c)
list(FILTER batch EXCLUDE REGEX /offscreen_egl.c$)
tarn_app_part(batch SOURCES ${batch} LINKS tarn_command_line tarn_offscreen)
tarn_check_includes(tarn_batch app/batch app/options.h app/workers.h ${below})

tarn_app_part(desktop SOURCES desktop/events.c desktop/save_files.c desktop/window.c LINKS tarn_batch tarn_display)
tarn_check_includes(tarn_desktop app/desktop app/batch ${below})
target_sources(tarn_desktop PRIVATE
  desktop/overlay_imgui.cpp desktop/widgets_imgui.cpp desktop/panel.c desktop/panel_params.c desktop/toolbar.c)
target_link_libraries(tarn_desktop PRIVATE tarn_imgui ${CMAKE_DL_LIBS})

add_executable(tarn_program main.c)
if(WIN32)
  enable_language(RC)
  add_library(tarn_manifest OBJECT ${PROJECT_SOURCE_DIR}/packaging/windows/tarn.rc)
  target_link_libraries(tarn_program PRIVATE tarn_manifest)
endif()
# ./dev build makes this alone, and leaves a tree that can be installed.
if(TARN_INSTALL)
  add_dependencies(tarn_program tarn tarn_shared)
endif()
target_link_libraries(tarn_program PRIVATE tarn_desktop)
set_target_properties(tarn_program PROPERTIES OUTPUT_NAME tarn RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
tarn_strict(tarn_program)

# For ./dev ports direct3d. Dear ImGui loads Windows's own OpenGL, so it can't draw through ANGLE.
if(WIN32)
  add_executable(tarn_no_panel EXCLUDE_FROM_ALL main.c ${PROJECT_SOURCE_DIR}/tests/ports/overlay_title.c)
  target_link_libraries(tarn_no_panel PRIVATE tarn_desktop tarn_manifest)
  set_target_properties(tarn_no_panel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  tarn_strict(tarn_no_panel)
endif()
