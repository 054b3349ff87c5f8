# The Godot add-on's library, in TARN_GODOT/addons/tarn. That folder has the header that Godot dumps. See ./dev package godot.
file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB inputs ../generate/*.py ${PROJECT_SOURCE_DIR}/src/sim/include/tarn/*.h)
add_custom_command(OUTPUT tables.c COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/../generate/generate.py godot tables.c DEPENDS ${inputs} VERBATIM)
add_library(tarn_godot MODULE ${sources} tables.c)
target_include_directories(tarn_godot PRIVATE .)
target_include_directories(tarn_godot SYSTEM PRIVATE ${TARN_GODOT})
target_link_libraries(tarn_godot PRIVATE tarn::static)
target_link_options(tarn_godot PRIVATE -s $<IF:$<BOOL:${WIN32}>,-static,LINKER:--exclude-libs=ALL>)
tarn_strict(tarn_godot)
# Godot's interface takes as void * what it only reads, and gives every function as one type.
target_compile_options(tarn_godot PRIVATE -Wno-cast-qual -Wno-cast-function-type)
set_target_properties(tarn_godot PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${TARN_GODOT}/addons/tarn)
