#include "render/program.h"

#include "embed/embedded.h"

enum { MOST_PIECES = 64 };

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

static bool attach(GLuint program, GLenum stage, const char *name, const char *defines,
                   struct render_error *error)
{
    static const char version[] = "#version 330 core\n";
    struct source source = {0};
    if (!add_piece(&source, version, strlen(version)) ||
        !add_piece(&source, defines, strlen(defines)) || !add_file(&source, name))
        return render_fail(error, "this build lacks the shader %s, or a file that it includes",
                           name);

    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, source.count, source.text, source.length);
    glCompileShader(shader);
    GLint compiled = 0;
    char log[768] = "";
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled || render_fail(error, "the graphics driver refused %s: %s", name, log);
}

static bool link(GLuint program, const char *name, struct render_error *error)
{
    glLinkProgram(program);
    GLint linked = 0;
    char log[768] = "";
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || render_fail(error, "the graphics driver could not link %s: %s", name, log);
}

bool program_use(GLuint *program, const char *vertex, const char *fragment, const char *defines,
                 struct render_error *error)
{
    if (!*program) {
        const GLuint made = glCreateProgram();
        if (!attach(made, GL_VERTEX_SHADER, vertex, defines, error) ||
            !attach(made, GL_FRAGMENT_SHADER, fragment, defines, error) ||
            !link(made, fragment, error)) {
            glDeleteProgram(made);
            return false;
        }
        *program = made;
    }
    glUseProgram(*program);
    return true;
}

void uniform_int(GLuint program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

void uniform_float(GLuint program, const char *name, float value)
{
    glUniform1f(glGetUniformLocation(program, name), value);
}

void uniform_vec2(GLuint program, const char *name, vec2s value)
{
    glUniform2fv(glGetUniformLocation(program, name), 1, value.raw);
}

void uniform_vec3(GLuint program, const char *name, vec3s value)
{
    glUniform3fv(glGetUniformLocation(program, name), 1, value.raw);
}

void uniform_vec4s(GLuint program, const char *name, const vec4s *values, int count)
{
    glUniform4fv(glGetUniformLocation(program, name), count, values->raw);
}

void uniform_mat4(GLuint program, const char *name, mat4s value)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.raw[0]);
}
