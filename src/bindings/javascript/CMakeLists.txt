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

# It has objects of its own, since size matters in all but the loops over cells and samples.
set(sim ${PROJECT_SOURCE_DIR}/src/sim)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${sim}/*.c)
set(hot wide/wasm draw/sea flow/dispersion flow/multigrid flow/surface ocean/sampling ocean/waves ocean/whitecaps pool/step
  ripples/propagate world/relaxation world/states)
list(TRANSFORM hot REPLACE "(.+)" "${sim}/\\1.c")
add_executable(tarn_sim layouts.c ${sources})
target_include_directories(tarn_sim PRIVATE ${sim}/include)
target_compile_definitions(tarn_sim PRIVATE TARN_HAS_SCALAR=0 HAS_VIEWER_KERNELS=0)
# The C library's formatting of numbers would take 4 KB of the download, and JavaScript has its own.
set_source_files_properties(${sim}/definitions.c PROPERTIES COMPILE_DEFINITIONS snprintf=format_in_host)
target_compile_options(tarn_sim PRIVATE -finline-functions -ffp-contract=off -fno-math-errno -fvisibility=hidden)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "-Oz;-flto")
set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS "-Os")
set_target_properties(tarn_sim PROPERTIES OUTPUT_NAME tarn-sim SUFFIX .wasm)
target_link_options(tarn_sim PRIVATE -Oz -flto --no-entry -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=4MB -sTOTAL_STACK=1MB -sMALLOC=emmalloc
  -sBINARYEN_EXTRA_PASSES=--flatten,--rereloop,-Oz,-Oz,--dae-optimizing,--inlining-optimizing,-Oz,--converge -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
  -sEXPORTED_FUNCTIONS=@${CMAKE_CURRENT_BINARY_DIR}/exports.json)

set(npm ${PROJECT_SOURCE_DIR}/src/bindings/node_modules)
set(esbuild ${PROJECT_SOURCE_DIR}/src/app/web/node_modules/.bin/esbuild --bundle --minify --format=esm --log-level=warning)
set(site ${TARN_HOST_BUILD}/web)
set(game ${PROJECT_SOURCE_DIR}/examples/regatta)
add_custom_target(modules ALL
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${site}/sim
  COMMAND ${CMAKE_COMMAND} -E make_directory ${site}/sim ${site}/regatta
  COMMAND ${CMAKE_COMMAND} -E copy tarn-sim.wasm ${site}/sim
  COMMAND ${esbuild} ${CMAKE_CURRENT_SOURCE_DIR}/sim.js ${CMAKE_CURRENT_SOURCE_DIR}/three.js --splitting --chunk-names=shared --keep-names --external:three --outdir=${site}/sim
  COMMAND ${npm}/.bin/tsc ${modules} --allowJs --target es2022 --moduleResolution bundler --declaration --emitDeclarationOnly --noCheck --outDir ${site}/sim
  COMMAND ${CMAKE_COMMAND} -E copy ${game}/index.html tarn-sim.wasm ${site}/regatta
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${npm} ${esbuild} ${game}/game.js --alias:tarn-water=${CMAKE_CURRENT_SOURCE_DIR} --outdir=${site}/regatta
  COMMAND ${CMAKE_COMMAND} -E cat ${npm}/three/LICENSE ${npm}/cannon-es/LICENSE > ${site}/regatta/NOTICES.txt
  DEPENDS tarn_sim site COMMENT "Gathering the modules")
