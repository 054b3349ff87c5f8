# The viewer as WebAssembly, and the site round it, in TARN_HOST_BUILD/web.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(tarn_core ${sources})
target_link_libraries(tarn_core PRIVATE tarn_viewer)
target_compile_definitions(tarn_core PRIVATE _POSIX_C_SOURCE=200809L)
tarn_strict(tarn_core)
tarn_check_includes(tarn_core app/web frame io kit render session viewer)
set_target_properties(tarn_core PROPERTIES OUTPUT_NAME tarn-core)
set(module --no-entry -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sALLOW_MEMORY_GROWTH -sDYNAMIC_EXECUTION=0)
target_link_options(tarn_core PRIVATE -Oz -flto --profiling-funcs ${module} -sINITIAL_MEMORY=8MB -sTOTAL_STACK=2MB
  -sMALLOC=emmalloc -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,GL,UTF8ToString,stringToUTF8)

add_library(tarn_web_tiff STATIC ${PROJECT_SOURCE_DIR}/src/io/elevation/elevation_tiff.c ${PROJECT_SOURCE_DIR}/src/io/image/tiff_source.c)
target_include_directories(tarn_web_tiff PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/sim/include)
target_link_libraries(tarn_web_tiff PRIVATE tarn_built_tiff)
target_compile_options(tarn_web_tiff PRIVATE -Oz -ffp-contract=off)
tarn_strict(tarn_web_tiff)
add_executable(tarn_codecs codecs/module.c)
target_link_libraries(tarn_codecs PRIVATE tarn_web_tiff tarn_io)
target_compile_definitions(tarn_codecs PRIVATE _POSIX_C_SOURCE=200809L)
tarn_strict(tarn_codecs)
set_target_properties(tarn_codecs PROPERTIES OUTPUT_NAME tarn-codecs)
target_link_options(tarn_codecs PRIVATE -Oz -flto ${module} -sINITIAL_MEMORY=2MB -sTOTAL_STACK=256KB -sFILESYSTEM=0
  -sEXPORTED_FUNCTIONS=_malloc,_free)

# The reader of models. See io/model/mesh_relay.c.
enable_language(CXX)
include(${PROJECT_SOURCE_DIR}/third_party/assimp_from_source.cmake)
set(reader failure model/gltf_outline model/gltf_textures model/mesh_count model/mesh_file model/mesh_import model/mesh_load model/mesh_relay
  model/mesh_source os/posix/path os/posix/stream text/text)
list(TRANSFORM reader REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/io/\\1.c")
add_executable(tarn_models ${reader})
target_include_directories(tarn_models PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/sim/include)
target_link_libraries(tarn_models PRIVATE tarn_small_assimp)
tarn_strict(tarn_models)
set_target_properties(tarn_models PROPERTIES OUTPUT_NAME tarn-models)
target_link_options(tarn_models PRIVATE -O1 ${module} -sINITIAL_MEMORY=8MB -sTOTAL_STACK=2MB -lproxyfs.js
  -sEXPORTED_RUNTIME_METHODS=FS,PROXYFS,ccall)

target_compile_options(tarn_objects PRIVATE -O3)
# Outside the simulation, size matters more than speed.
foreach(target tarn_core tarn_io tarn_kit tarn_render tarn_scenes tarn_session tarn_stb tarn_viewer)
  target_compile_options(${target} PRIVATE -Oz -flto)
endforeach()
# But the tiles are walked anew in every pass.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/render/realistic/tiles.c TARGET_DIRECTORY tarn_render PROPERTIES COMPILE_OPTIONS "-O2;-fno-lto")
# Size matters too for the parts of the simulation that only set things up. A page with no SIMD does not start at all.
target_compile_definitions(tarn_objects PRIVATE TARN_HAS_SCALAR=0)
set(seldom_run definitions ripples/land coast/foam coast/terrain grid/medium ocean/modes ocean/ocean ocean/spectrum ocean/weather pool/walls ripples/ripples
  shapes/ballast shapes/collider shapes/fit shapes/lattice shapes/repair shapes/primitives shapes/shape shapes/solid
  shapes/wrap shore flow/flow flow/edges flow/sources flow/tiles caustics craft/fleet craft/flight craft/shells
  bodies/placing grid/brushes grid/energy grid/grid grid/queries grid/ray grid/scale grid/scroll pool/drop pool/pool
  coast/sea spray/bodies spray/churning spray/emission spray/splashes spray/spray)
list(TRANSFORM seldom_run REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/sim/\\1.c")
set_source_files_properties(${seldom_run} TARGET_DIRECTORY tarn_objects PROPERTIES COMPILE_OPTIONS "-Oz;-flto")

set(site ${TARN_HOST_BUILD}/web)
file(GLOB minified CONFIGURE_DEPENDS site/*.js site/*.css)
list(FILTER minified EXCLUDE REGEX "/muxer.js$")
set(files ${CMAKE_CURRENT_SOURCE_DIR}/site/index.html ${CMAKE_CURRENT_SOURCE_DIR}/site/types.d.ts)
set(npm ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
set(esbuild ${npm}/.bin/esbuild --minify --format=esm --charset=utf8 --log-level=warning --outdir=${site})
file(GLOB thumbnails CONFIGURE_DEPENDS ${assets}/thumbnails/*)
list(TRANSFORM paintings REPLACE water.png water.jpg)
list(TRANSFORM paintings PREPEND ${TARN_HOST_BUILD}/src/)
# The project's own is for npm to install from git. This is the same, seen from the site.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/package.json)
file(READ ${PROJECT_SOURCE_DIR}/package.json package)
string(REPLACE build/web/ "" package "${package}")
# string(JSON REMOVE) would sort the keys, and the order of an export's conditions matters.
string(REGEX REPLACE ",[ \n]*\"scripts\": {[^}]*}" "" package "${package}")
string(JSON version GET "${package}" version)
if(NOT version STREQUAL PROJECT_VERSION)
  message(FATAL_ERROR "package.json has the version ${version}, and CMakeLists.txt ${PROJECT_VERSION}")
endif()
file(CONFIGURE OUTPUT package.json CONTENT "${package}")
set(notices /usr/share/doc/libcglm-dev/copyright /usr/share/doc/libstb-dev/copyright /usr/share/doc/emscripten/copyright
  ${TARN_SOURCES}/zlib/README ${TARN_SOURCES}/libpng1.6/LICENSE
  ${TARN_SOURCES}/libjpeg-turbo/LICENSE.md ${TARN_SOURCES}/libjpeg-turbo/README.ijg
  ${TARN_SOURCES}/tiff/LICENSE.md ${TARN_SOURCES}/assimp/LICENSE ${TARN_SOURCES}/cjson/LICENSE /usr/share/doc/rapidjson-dev/copyright
  /usr/share/doc/libutfcpp-dev/copyright ${npm}/mediabunny/LICENSE)
foreach(target tarn_core tarn_io tarn_kit tarn_objects tarn_render tarn_scenes tarn_session tarn_stb tarn_viewer)
  list(APPEND objects $<TARGET_OBJECTS:${target}>)
endforeach()
add_custom_target(site ALL COMMAND_EXPAND_LISTS
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}/art ${site}/thumbnails
  COMMAND ${CMAKE_COMMAND} -E copy ${files} tarn-codecs.wasm tarn-models.wasm package.json
    ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/packaging/tarn.svg ${site}
  COMMAND /usr/bin/python3 ${CMAKE_CURRENT_SOURCE_DIR}/split.py tarn-core.wasm ${site}/tarn-core.wasm ${site}/tarn-scenes.wasm ${objects}
  COMMAND tarn_embed ${site}/art/shaders.bin - ${fetched_shaders}
  COMMAND ${esbuild} ${minified}
  COMMAND ${esbuild} tarn-core.js tarn-codecs.js tarn-models.js
  COMMAND ${esbuild} --bundle ${CMAKE_CURRENT_SOURCE_DIR}/site/muxer.js
  COMMAND ${CMAKE_COMMAND} -E copy ${paintings} ${site}/art
  COMMAND ${CMAKE_COMMAND} -E copy ${thumbnails} ${site}/thumbnails
  COMMAND ${CMAKE_COMMAND} -E cat ${notices} > ${site}/NOTICES.txt
  DEPENDS tarn_core tarn_codecs tarn_models COMMENT "Gathering the site")
