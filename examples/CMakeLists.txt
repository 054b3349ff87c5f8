# Builds the examples against an installed Tarn:
#   cmake -S examples -B examples/build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build examples/build
cmake_minimum_required(VERSION 3.20)
project(tarn_examples C)

if(NOT TARGET tarn::tarn)
  find_package(tarn 0.1 REQUIRED)
endif()

foreach(name terminal floating_box open_sea dam_break wake yacht up_the_river)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE tarn::tarn)
endforeach()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(ODE QUIET IMPORTED_TARGET ode)
endif()
if(ODE_FOUND)
  add_executable(ode_crates ode_crates.c)
  target_link_libraries(ode_crates PRIVATE tarn::tarn PkgConfig::ODE)
endif()

set(OpenGL_GL_PREFERENCE GLVND)
find_package(OpenGL QUIET)
find_package(glfw3 QUIET)
if(TARGET OpenGL::GL AND glfw3_FOUND)
  foreach(name opengl_mesh opengl_world)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE tarn::tarn glfw OpenGL::GL)
  endforeach()
endif()
