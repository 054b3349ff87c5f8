#include "render/program.h"

#include "render/shader_source.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_LIMIT = 320 };
enum { COMPLETION_STATUS = 0x91B1 }; /* of KHR_parallel_shader_compile */

struct program {
    char key[KEY_LIMIT]; /* its files, and the switches that they read */
    GLuint name;
    bool linked;
};

/* Requests that differ only in switches that the shaders ignore share a program. */
struct program_request {
    char key[KEY_LIMIT];
    size_t program;
};

static const char *const sampler_names[UNIT_COUNT] = {
    [UNIT_IMAGE] = "image",
    [UNIT_SECOND_IMAGE] = "second_image",
    [UNIT_SKY] = "sky_map",
    [UNIT_WAVES] = "wave_map",
    [UNIT_TILE] = "tile_map",
    [UNIT_WAVE_CAUSTICS] = "wave_caustics",
    [UNIT_TILE_CAUSTICS] = "tile_caustics",
    [UNIT_SHADOW] = "shadow_map",
    [UNIT_REFRACTION] = "refraction_layer",
    [UNIT_REFLECTION] = "reflection_layer",
    [UNIT_DEPTH] = "depth_map",
    [UNIT_EDGES] = "edge_field",
    [UNIT_FOAM] = "foam_pattern",
    [UNIT_BED] = "bed_map",
    [UNIT_RELIEF] = "relief_map",
    [UNIT_COVER] = "cover_map",
    [UNIT_CURRENT] = "current_map",
    [UNIT_SURFACE] = "surface_map",
    [UNIT_PEBBLES] = "pebbles_map",
    [UNIT_SPECKS] = "specks_map",
    [UNIT_WAKES] = "wake_field",
    [UNIT_RAIN] = "rain_map",
    [UNIT_MOTIONS] = "motion_0",
    "motion_1",
    "motion_2",
    "motion_3",
    [UNIT_SLOPES] = "slopes_0",
    "slopes_1",
    "slopes_2",
};

static const char desktop_version[] = "#version 330 core\n";
static const char es_version[] = "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                 "precision highp sampler2D;\nprecision highp sampler2DShadow;\n";

static void attach(const struct gpu *gpu, GLuint program, GLenum stage, const char *switches,
                   const char *source)
{
    const GLchar *const pieces[] = {gpu->is_es ? es_version : desktop_version,
                                    stage == GL_VERTEX_SHADER ? "#define VERTEX_STAGE 1\n"
                                                              : "#define VERTEX_STAGE 0\n",
                                    switches, source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 4, pieces, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* Appends those lines of `defines` whose names either source has. */
static void append_switches(char *key, const char *defines, char *const sources[2])
{
    for (const char *line = defines; *line; line += strcspn(line, "\n") + 1) {
        const char *name = line + strlen("#define ");
        const size_t length = strcspn(name, " \n");
        if (shader_source_names(sources[0], name, length) ||
            shader_source_names(sources[1], name, length))
            strncat(key, line, strcspn(line, "\n") + 1);
    }
}

/* Finds the program, or gives it to the driver. Any question about it would wait for the compiler,
 * so none is asked. */
static size_t submit(struct gpu *gpu, const char *vertex, const char *fragment, const char *defines,
                     char *const sources[2])
{
    struct program *added = &gpu->programs[gpu->program_count];
    *added = (struct program){0};
    const int names = snprintf(added->key, KEY_LIMIT, "%s %s\n", vertex, fragment);
    append_switches(added->key, defines, sources);
    for (size_t i = 0; i < gpu->program_count; i++)
        if (strcmp(gpu->programs[i].key, added->key) == 0)
            return i;
    added->name = glCreateProgram();
    attach(gpu, added->name, GL_VERTEX_SHADER, added->key + names, sources[0]);
    attach(gpu, added->name, GL_FRAGMENT_SHADER, added->key + names, sources[1]);
    glLinkProgram(added->name);
    return gpu->program_count++;
}

/* Null on failure. */
static struct program *find(struct gpu *gpu, const char *vertex, const char *fragment,
                            const char *defines)
{
    struct program_request request;
    snprintf(request.key, KEY_LIMIT, "%s %s\n%s", vertex, fragment, defines);
    assert(strlen(request.key) + 1 < KEY_LIMIT);
    for (size_t i = 0; i < gpu->request_count; i++)
        if (strcmp(gpu->requests[i].key, request.key) == 0)
            return &gpu->programs[gpu->requests[i].program];

    struct program *programs = realloc(gpu->programs, (gpu->program_count + 1) * sizeof *programs);
    gpu->programs = programs ? programs : gpu->programs;
    struct program_request *requests =
        realloc(gpu->requests, (gpu->request_count + 1) * sizeof *requests);
    gpu->requests = requests ? requests : gpu->requests;
    char *const sources[2] = {shader_source_load(vertex), shader_source_load(fragment)};
    const bool loaded = programs && requests && sources[0] && sources[1];
    if (loaded) {
        request.program = submit(gpu, vertex, fragment, defines, sources);
        requests[gpu->request_count++] = request;
    } else {
        gpu_fail(gpu, "out of memory for the shaders %s and %s", vertex, fragment);
    }
    free(sources[0]);
    free(sources[1]);
    return loaded ? &programs[request.program] : NULL;
}

static void report_refusal(struct gpu *gpu, const struct program *program)
{
    char log[768] = "";
    GLuint shaders[2];
    GLsizei count = 0;
    glGetAttachedShaders(program->name, 2, &count, shaders);
    for (GLsizei i = 0; i < count && !log[0]; i++)
        glGetShaderInfoLog(shaders[i], sizeof log, NULL, log);
    if (!log[0])
        glGetProgramInfoLog(program->name, sizeof log, NULL, log);
    gpu_fail(gpu, "the graphics driver refused the shaders %.*s: %s",
             (int)strcspn(program->key, "\n"), program->key, log);
}

/* Waits for the driver, if that has not finished. */
static void finish(struct gpu *gpu, struct program *program)
{
    GLint linked = 0;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        report_refusal(gpu, program);
        return;
    }
    program->linked = true;
    /* The frame's block needs no such step: blocks start at binding 0, which is its own. */
    glUseProgram(program->name);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program->name, sampler_names[unit]), unit);
}

void program_use(struct gpu *gpu, const char *vertex, const char *fragment, const char *defines)
{
    struct program *program = gpu->failed ? NULL : find(gpu, vertex, fragment, defines);
    if (program && !program->linked && (gpu->may_postpone || gpu->postponed))
        gpu->postponed = true;
    else if (program && !program->linked)
        finish(gpu, program);
    gpu->program = program && gpu_draws(gpu) ? program->name : 0;
    glUseProgram(gpu->program);
}

size_t programs_poll(struct gpu *gpu)
{
    size_t unfinished = 0;
    bool has_waited = false;
    for (size_t i = 0; i < gpu->program_count && !gpu->failed; i++) {
        struct program *program = &gpu->programs[i];
        if (program->linked)
            continue;
        GLint complete = !has_waited;
        if (gpu->compiles_in_parallel)
            glGetProgramiv(program->name, COMPLETION_STATUS, &complete);
        if (complete)
            finish(gpu, program);
        has_waited = true;
        unfinished += !complete;
    }
    return unfinished;
}

void programs_destroy(struct gpu *gpu)
{
    glUseProgram(0);
    while (gpu->program_count > 0)
        glDeleteProgram(gpu->programs[--gpu->program_count].name);
    free(gpu->programs);
    free(gpu->requests);
    gpu->programs = NULL;
    gpu->requests = NULL;
    gpu->request_count = 0;
}

static GLint location(const struct gpu *gpu, const char *name)
{
    return glGetUniformLocation(gpu->program, name);
}

void uniform_int(const struct gpu *gpu, const char *name, int value)
{
    if (gpu->program)
        glUniform1i(location(gpu, name), value);
}

void uniform_float(const struct gpu *gpu, const char *name, float value)
{
    if (gpu->program)
        glUniform1f(location(gpu, name), value);
}

void uniform_vec2(const struct gpu *gpu, const char *name, vec2s value)
{
    if (gpu->program)
        glUniform2fv(location(gpu, name), 1, value.raw);
}

void uniform_vec3(const struct gpu *gpu, const char *name, vec3s value)
{
    if (gpu->program)
        glUniform3fv(location(gpu, name), 1, value.raw);
}

void uniform_vec4(const struct gpu *gpu, const char *name, vec4s value)
{
    if (gpu->program)
        glUniform4fv(location(gpu, name), 1, value.raw);
}

void uniform_vec4s(const struct gpu *gpu, const char *name, const vec4s *values, int count)
{
    if (gpu->program && count > 0)
        glUniform4fv(location(gpu, name), count, values->raw);
}

void uniform_mat4(const struct gpu *gpu, const char *name, mat4s value)
{
    if (gpu->program)
        glUniformMatrix4fv(location(gpu, name), 1, GL_FALSE, value.raw[0]);
}
