/* Rain on a mesh, in OpenGL 3.3. Heights and normals go to the graphics card just as the library
 * keeps them. Usage: opengl_mesh [FRAMES] */
#define GL_GLEXT_PROTOTYPES /* on Windows, use a loader such as glad instead */
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <tarn/tarn.h>

#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 128, STEPS_PER_SECOND = 60 };

static const char *const sources[] = {
    "#version 330 core\n"
    "layout(location = 0) in float height;\n"
    "layout(location = 1) in vec2 level; // the normal's x and z\n"
    "uniform int stride;\n"
    "out vec3 normal;\n"
    "void main() {\n"
    "    vec2 place = vec2(gl_VertexID % stride, gl_VertexID / stride) / 64.0 - 1.0;\n"
    "    normal = vec3(level.x, sqrt(max(1.0 - dot(level, level), 0.0)), level.y);\n"
    "    gl_Position = vec4(place.x, height / 100.0 - 0.9 * place.y + 0.25, 0.0, 1.5 - 0.45 * "
    "place.y);\n"
    "}\n",
    "#version 330 core\n"
    "in vec3 normal;\n"
    "out vec4 colour;\n"
    "void main() {\n"
    "    float facing = max(dot(normalize(normal), vec3(-0.30, 0.87, -0.39)), 0.0);\n"
    "    colour = vec4(vec3(0.1, 0.45, 0.75) * facing * facing + 0.7 * pow(facing, 40.0), 1.0);\n"
    "}\n"};

/* Buffers 0 and 1 are for heights and normals, and 2 holds a strip of triangles between two rows.
 */
static void set_up(GLuint buffers[3], int stride)
{
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "stride"), stride);

    GLuint layout, strip[2 * SIDE];
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(3, buffers);
    for (GLuint i = 0; i < 2; i++) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers[i]);
        glVertexAttribPointer(i, i ? 2 : 1, i ? GL_SHORT : GL_FLOAT, i == 1, 0, NULL);
        glEnableVertexAttribArray(i);
    }
    for (int i = 0; i < 2 * SIDE; i++)
        strip[i] = (GLuint)(i / 2 + i % 2 * stride);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[2]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof strip, strip, GL_STATIC_DRAW);
}

static void draw(GLFWwindow *window, const GLuint buffers[3], tarn_vertices vertices)
{
    const GLsizeiptr bytes = vertices.heights.stride * SIDE * 4;
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, bytes, vertices.heights.cells, GL_STREAM_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, bytes, vertices.normals, GL_STREAM_DRAW);

    int width, height;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    for (int z = 0; z + 1 < SIDE; z++) /* from far to near */
        glDrawElementsBaseVertex(GL_TRIANGLE_STRIP, 2 * SIDE, GL_UNSIGNED_INT, NULL,
                                 z * (int)vertices.heights.stride);
    glfwSwapBuffers(window);
}

static GLFWwindow *open_window(void)
{
    if (!glfwInit())
        return NULL;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    return glfwCreateWindow(800, 500, "Rain", NULL, NULL);
}

static void rain(GLFWwindow *window, tarn_grid *water, tarn_surface *surface, long frames)
{
    glfwMakeContextCurrent(window);
    GLuint buffers[3];
    set_up(buffers, (int)tarn_grid_heights(water).stride);
    tarn_random random = tarn_random_seeded(1);
    for (long frame = 0; frame != frames && !glfwWindowShouldClose(window); frame++) {
        if (frame % 12 == 0) {
            const float x = tarn_random_between(&random, 0, SIDE);
            tarn_grid_drop(water, x, tarn_random_between(&random, 0, SIDE), 4, -8);
        }
        tarn_vertices vertices;
        tarn_surface_step(surface, 1, TARN_NORMALS_AVERAGED, &vertices);
        draw(window, buffers, vertices);
        glfwPollEvents();
        for (double left; (left = (double)frame / STEPS_PER_SECOND - glfwGetTime()) > 0;)
            glfwWaitEventsTimeout(left);
    }
}

int main(int argc, char **argv)
{
    tarn_grid_def def = tarn_grid_default_def();
    def.width = def.height = SIDE;
    def.damping = 0.98f;

    tarn_grid *water = NULL;
    tarn_surface *surface = NULL;
    GLFWwindow *window = open_window();
    const bool ready = window && tarn_grid_create(&def, &water) == TARN_OK &&
                       tarn_surface_create(water, &surface) == TARN_OK;
    if (ready)
        rain(window, water, surface, argc > 1 ? strtol(argv[1], NULL, 10) : -1);
    else
        fputs(window ? "out of memory\n" : "cannot open a window with OpenGL 3.3\n", stderr);
    tarn_surface_destroy(surface);
    tarn_grid_destroy(water);
    glfwTerminate();
    return !ready;
}
