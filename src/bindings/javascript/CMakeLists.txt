# libtarn alone as WebAssembly, and the modules round it, in TARN_HOST_BUILD/web/sim.
set(generate /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/../generate/generate.py)
file(GLOB modules CONFIGURE_DEPENDS *.js)
set(generated ${CMAKE_CURRENT_SOURCE_DIR}/api.js ${CMAKE_CURRENT_SOURCE_DIR}/shader.js)
list(REMOVE_ITEM modules ${generated})
file(GLOB inputs ../generate/*.py ${PROJECT_SOURCE_DIR}/src/sim/include/tarn/*.h ${PROJECT_SOURCE_DIR}/shaders/water/*.glsl)
add_custom_command(OUTPUT layouts.c exports.json ${generated}
  COMMAND ${generate} wasm-layouts layouts.c
  COMMAND ${generate} wasm-exports exports.json
  COMMAND ${generate} javascript ${CMAKE_CURRENT_SOURCE_DIR}/api.js
  COMMAND ${generate} javascript-shader ${CMAKE_CURRENT_SOURCE_DIR}/shader.js
  DEPENDS ${inputs} ${modules} VERBATIM)

add_executable(tarn_sim layouts.c)
target_link_libraries(tarn_sim PRIVATE tarn::static)
set_target_properties(tarn_sim PROPERTIES OUTPUT_NAME tarn-sim SUFFIX .wasm)
target_link_options(tarn_sim PRIVATE -Oz -flto --no-entry -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB -sMALLOC=emmalloc
  -sEXPORTED_FUNCTIONS=@${CMAKE_CURRENT_BINARY_DIR}/exports.json)

set(npm ${PROJECT_SOURCE_DIR}/src/bindings/node_modules)
set(site ${TARN_HOST_BUILD}/web)
set(game ${PROJECT_SOURCE_DIR}/examples/regatta)
add_custom_target(modules ALL
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}/sim ${site}/regatta
  COMMAND ${CMAKE_COMMAND} -E copy tarn-sim.wasm ${modules} ${generated} ${site}/sim
  COMMAND ${npm}/.bin/tsc --project ${CMAKE_CURRENT_SOURCE_DIR} --noEmit false --declaration --emitDeclarationOnly --noCheck --outDir ${site}/sim
  COMMAND ${CMAKE_COMMAND} -E copy ${game}/index.html tarn-sim.wasm ${site}/regatta
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${npm} ${PROJECT_SOURCE_DIR}/src/app/web/node_modules/.bin/esbuild ${game}/game.js --bundle --minify --format=esm
    --log-level=warning --alias:tarn-water=${CMAKE_CURRENT_SOURCE_DIR} --outdir=${site}/regatta
  COMMAND ${CMAKE_COMMAND} -E cat ${npm}/three/LICENSE ${npm}/cannon-es/LICENSE > ${site}/regatta/NOTICES.txt
  DEPENDS tarn_sim site COMMENT "Gathering the modules")
