/* Shader programs, built from the files compiled into the binary. */
#ifndef TARN_RENDER_PROGRAM_H
#define TARN_RENDER_PROGRAM_H

#include "render/gl.h"

/* Makes the program current, building it first if *program is 0, so that a look costs nothing
 * until it is used. `defines` goes before both sources, and a line `#include "name"` brings in
 * another file. */
bool program_use(GLuint *program, const char *vertex, const char *fragment, const char *defines,
                 struct render_error *error);

/* These set a uniform of the current program. */
void uniform_int(GLuint program, const char *name, int value);
void uniform_float(GLuint program, const char *name, float value);
void uniform_vec2(GLuint program, const char *name, vec2s value);
void uniform_vec3(GLuint program, const char *name, vec3s value);
void uniform_vec4s(GLuint program, const char *name, const vec4s *values, int count);
void uniform_mat4(GLuint program, const char *name, mat4s value);

#endif
