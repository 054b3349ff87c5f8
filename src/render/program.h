/* Shader programs, built from the files compiled into the binary. */
#ifndef TARN_RENDER_PROGRAM_H
#define TARN_RENDER_PROGRAM_H

#include "render/gpu.h"

/* Makes a program current, building it the first time, so that a look costs nothing until it is
 * used. `defines` is whole lines of `#define`, which go before both sources. If the frame may be
 * postponed, a new program is only submitted. */
void program_use(struct gpu *gpu, const char *vertex, const char *fragment, const char *defines);

/* Finishes the submitted programs that are ready, and returns how many are not. If the driver can't
 * report completion, this blocks, but on only one program in each call. */
size_t programs_poll(struct gpu *gpu);
void programs_destroy(struct gpu *gpu);

/* Gives a texture to one of the current program's samplers, if it has that one. It lasts until
 * another program is used. */
void program_bind(const struct gpu *gpu, const char *sampler, GLuint texture);

/* These set a uniform of the current program. */
void uniform_int(const struct gpu *gpu, const char *name, int value);
void uniform_float(const struct gpu *gpu, const char *name, float value);
void uniform_vec2(const struct gpu *gpu, const char *name, vec2s value);
void uniform_vec3(const struct gpu *gpu, const char *name, vec3s value);
void uniform_vec4(const struct gpu *gpu, const char *name, vec4s value);
void uniform_vec4s(const struct gpu *gpu, const char *name, const vec4s *values, int count);
void uniform_mat4(const struct gpu *gpu, const char *name, mat4s value);

#endif
