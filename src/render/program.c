#include "render/program.h"

#include "render/shader_source.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_LIMIT = 384, NAME_LIMIT = 32 };
enum { COMPLETION_STATUS = 0x91B1 }; /* of KHR_parallel_shader_compile */

struct program {
    char key[KEY_LIMIT]; /* its files, and the switches that they read */
    GLuint name;
    bool linked;
    struct sampler {
        char name[NAME_LIMIT];
        GLenum kind;
    } samplers[MAX_SAMPLERS]; /* by unit */
    int sampler_count;
};

/* Requests that differ only in switches that the shaders ignore share a program. */
struct program_request {
    char key[KEY_LIMIT];
    size_t program;
};

static const char desktop_version[] = "#version 330 core\n";
static const char es_version[] = "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                 "precision highp sampler2D;\nprecision highp sampler2DShadow;\n"
                                 "precision highp sampler2DArray;\n";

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
        if (shader_source_has_identifier(sources[0], name, length) ||
            shader_source_has_identifier(sources[1], name, length))
            strncat(key, line, strcspn(line, "\n") + 1);
    }
}

/* Finds the program, or submits it to the driver. Any query would block on the compiler, so none is
 * made. */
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
        gpu_fail(gpu, "can't load the shaders %s and %s", vertex, fragment);
    }
    free(sources[0]);
    free(sources[1]);
    return loaded ? &programs[request.program] : NULL;
}

static void report_link_failure(struct gpu *gpu, const struct program *program)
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

/* Gives each sampler that the program really reads a unit. */
static void assign_units(struct gpu *gpu, struct program *program)
{
    GLint uniforms = 0;
    glUseProgram(program->name);
    glGetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &uniforms);
    for (GLuint i = 0; i < (GLuint)uniforms; i++) {
        struct sampler sampler;
        GLint size;
        GLenum type;
        glGetActiveUniform(program->name, i, NAME_LIMIT, NULL, &size, &type, sampler.name);
        if (type != GL_SAMPLER_2D && type != GL_SAMPLER_2D_SHADOW && type != GL_SAMPLER_2D_ARRAY)
            continue;
        if (program->sampler_count == MAX_SAMPLERS) {
            gpu_fail(gpu, "the shaders %s read over %d textures", program->key, MAX_SAMPLERS);
            return;
        }
        sampler.kind = type == GL_SAMPLER_2D_ARRAY ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
        glUniform1i(glGetUniformLocation(program->name, sampler.name), program->sampler_count);
        program->samplers[program->sampler_count++] = sampler;
    }
}

/* Waits for the driver, if that has not finished. */
static void finish(struct gpu *gpu, struct program *program)
{
    GLint linked = 0;
    glGetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (!linked) {
        report_link_failure(gpu, program);
        return;
    }
    /* The frame's uniform block needs no setup: it uses binding 0, which is the default. */
    program->sampler_count = 0;
    assign_units(gpu, program);
    program->linked = !gpu->failed;
}

void program_use(struct gpu *gpu, const char *vertex, const char *fragment, const char *defines)
{
    struct program *program = gpu->failed ? NULL : find(gpu, vertex, fragment, defines);
    if (program && !program->linked && (gpu->may_postpone || gpu->postponed))
        gpu->postponed = true;
    else if (program && !program->linked)
        finish(gpu, program);
    gpu->program = gpu_can_draw(gpu) ? program : NULL;
    glUseProgram(gpu->program ? gpu->program->name : 0);
}

static int unit_of(const struct gpu *gpu, const char *sampler)
{
    for (int unit = 0; gpu->program && unit < gpu->program->sampler_count; unit++)
        if (strcmp(gpu->program->samplers[unit].name, sampler) == 0)
            return unit;
    return -1;
}

void program_bind(const struct gpu *gpu, const char *sampler, GLuint texture)
{
    const int unit = unit_of(gpu, sampler);
    if (unit < 0)
        return;
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(gpu->program->samplers[unit].kind, texture);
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
    gpu->program = gpu->programs = NULL;
    gpu->requests = NULL;
    gpu->request_count = 0;
}

static GLint location(const struct gpu *gpu, const char *name)
{
    return glGetUniformLocation(gpu->program->name, name);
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
