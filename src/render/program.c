#include "render/program.h"

#include "embed/embedded.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_PIECES = 64 };

struct program {
    char key[320];
    GLuint name;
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

struct source {
    GLsizei count;
    const GLchar *text[MOST_PIECES];
    GLint length[MOST_PIECES];
};

static bool add_piece(struct source *source, const char *text, size_t length)
{
    if (source->count == MOST_PIECES)
        return false;
    source->text[source->count] = text;
    source->length[source->count++] = (GLint)length;
    return true;
}

/* Running out of pieces also ends a circle of includes. NOLINTNEXTLINE(misc-no-recursion) */
static bool add_file(struct source *source, const char *name)
{
    static const char directive[] = "#include \"";
    const struct embedded_file *file = embedded_find(embedded_shaders, name);
    if (!file)
        return false;
    const char *text = (const char *)file->data;
    for (const char *at = strstr(text, directive); at; at = strstr(text, directive)) {
        const char *start = at + strlen(directive);
        const size_t length = strcspn(start, "\"");
        char included[64];
        snprintf(included, sizeof included, "%.*s", (int)length, start);
        if (!add_piece(source, text, (size_t)(at - text)) || !add_file(source, included))
            return false;
        text = start + length + 1;
    }
    return add_piece(source, text, strlen(text));
}

static void attach(struct gpu *gpu, GLuint program, GLenum stage, const char *name,
                   const char *defines)
{
    const char *version = gpu->is_es ? es_version : desktop_version;
    struct source source = {0};
    if (!add_piece(&source, version, strlen(version)) ||
        !add_piece(&source, defines, strlen(defines)) || !add_file(&source, name)) {
        gpu_fail(gpu, "this build lacks the shader %s, or a file that it includes", name);
        return;
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, source.count, source.text, source.length);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[768] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        gpu_fail(gpu, "the graphics driver refused %s: %s", name, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/* Returns 0 on failure. */
static GLuint build(struct gpu *gpu, const char *vertex, const char *fragment, const char *defines)
{
    const GLuint program = glCreateProgram();
    attach(gpu, program, GL_VERTEX_SHADER, vertex, defines);
    attach(gpu, program, GL_FRAGMENT_SHADER, fragment, defines);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[768] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        gpu_fail(gpu, "the graphics driver could not link %s: %s", fragment, log);
    }
    if (gpu->failed) {
        glDeleteProgram(program);
        return 0;
    }
    /* The frame's block needs no such step: blocks start at binding 0, which is its own. */
    glUseProgram(program);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program, sampler_names[unit]), unit);
    return program;
}

void program_use(struct gpu *gpu, const char *vertex, const char *fragment, const char *defines)
{
    struct program wanted = {0};
    snprintf(wanted.key, sizeof wanted.key, "%s %s %s", vertex, fragment, defines);
    assert(strlen(wanted.key) + 1 < sizeof wanted.key);
    for (size_t i = 0; i < gpu->program_count && !wanted.name; i++)
        if (strcmp(gpu->programs[i].key, wanted.key) == 0)
            wanted.name = gpu->programs[i].name;
    if (!wanted.name && !gpu->failed) {
        struct program *grown = realloc(gpu->programs, (gpu->program_count + 1) * sizeof *grown);
        if (grown) {
            gpu->programs = grown;
            wanted.name = build(gpu, vertex, fragment, defines);
        } else {
            gpu_fail(gpu, "out of memory");
        }
        if (wanted.name)
            gpu->programs[gpu->program_count++] = wanted;
    }
    gpu->program = wanted.name;
    glUseProgram(wanted.name);
}

void programs_destroy(struct gpu *gpu)
{
    glUseProgram(0);
    while (gpu->program_count > 0)
        glDeleteProgram(gpu->programs[--gpu->program_count].name);
    free(gpu->programs);
    gpu->programs = NULL;
}

static GLint location(const struct gpu *gpu, const char *name)
{
    return gpu->program ? glGetUniformLocation(gpu->program, name) : -1;
}

void uniform_int(const struct gpu *gpu, const char *name, int value)
{
    glUniform1i(location(gpu, name), value);
}

void uniform_float(const struct gpu *gpu, const char *name, float value)
{
    glUniform1f(location(gpu, name), value);
}

void uniform_vec2(const struct gpu *gpu, const char *name, vec2s value)
{
    glUniform2fv(location(gpu, name), 1, value.raw);
}

void uniform_vec3(const struct gpu *gpu, const char *name, vec3s value)
{
    glUniform3fv(location(gpu, name), 1, value.raw);
}

void uniform_vec4(const struct gpu *gpu, const char *name, vec4s value)
{
    uniform_vec4s(gpu, name, &value, 1);
}

void uniform_vec4s(const struct gpu *gpu, const char *name, const vec4s *values, int count)
{
    if (count > 0)
        glUniform4fv(location(gpu, name), count, values->raw);
}

void uniform_mat4(const struct gpu *gpu, const char *name, mat4s value)
{
    glUniformMatrix4fv(location(gpu, name), 1, GL_FALSE, value.raw[0]);
}
