/* An island and its surf, in OpenGL 3.3, through draw.h. The sky, the sun and the
 * camera are this program's own. Usage: opengl_world PATH/tarn_water.glsl [FRAMES] */
#define GL_GLEXT_PROTOTYPES /* on Windows, use a loader such as glad instead */
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>
#include <tarn/tarn.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 112, QUADS = 16, LAND_TILES = 12, SKY = 0, LAND, WATER, SPRAY, PASSES };

// clang-format off
static const char shared[] =
    "uniform mat4 to_clip; uniform vec3 eye;\n"
    "const vec3 TO_SUN = normalize(vec3(0.3, 0.55, 0.8)), SUN = vec3(1.5, 1.4, 1.25), SKYLIGHT = vec3(0.22, 0.32, 0.5);\n"
    "vec3 sky(vec3 way) { return mix(vec3(0.08, 0.2, 0.52), vec3(0.56, 0.68, 0.84), exp(-7.0 * abs(way.y))); }\n"
    "vec3 lit(vec3 albedo, vec3 normal) { return albedo * (SKYLIGHT + SUN * max(dot(normal, TO_SUN), 0.0)); }\n";

static const char vertex_source[] =
    "out vec3 point; out vec4 rest;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID % 17, gl_VertexID / 17);\n"
    "    vec3 right = normalize(transpose(to_clip)[0].xyz), up = normalize(transpose(to_clip)[1].xyz);\n"
    "    TarnVertex made = TarnVertex(eye + normalize(transpose(to_clip)[3].xyz) + right * (8.0 * corner.x - 4.0) + up * (2.0 * corner.y - 1.0), vec4(0.0));\n"
    "    if (PASS == 1) {\n"
    "        vec2 uv = (corner / 16.0 + vec2(gl_InstanceID % 12, gl_InstanceID / 12)) / 12.0;\n"
    "        vec2 place = (uv - tarn_parameters[TARN_CELLS].zw) / tarn_parameters[TARN_CELLS].xy;\n"
    "        made.position = vec3(place.x, tarn_ground(place).x, place.y);\n"
    "    }\n"
    "    if (PASS == 2) made = tarn_vertex(corner, gl_InstanceID);\n"
    "    if (PASS == 3) made = tarn_sprite(2.0 * corner - 1.0, gl_InstanceID, right, up);\n"
    "    point = made.position;\n"
    "    rest = made.rest;\n"
    "    gl_Position = to_clip * vec4(point, 1.0);\n"
    "}\n";

static const char fragment_source[] =
    "in vec3 point; in vec4 rest; out vec4 colour;\n"
    "void main() {\n"
    "    vec3 incident = normalize(point - eye);\n"
    "    colour = vec4(sky(incident), 1.0);\n"
    "    if (PASS == 1) {\n"
    "        vec3 ground = tarn_ground(point.xz);\n"
    "        colour.rgb = lit(tarn_ground_colour(point.xz, ground), normalize(vec3(-ground.y, 1.0, -ground.z)));\n"
    "    } else if (PASS == 2) {\n"
    "        TarnSurface water = tarn_surface(point, rest, dFdx(rest.xy), dFdy(rest.xy), eye);\n"
    "        if (water.opacity <= 0.0) discard;\n"
    "        // Schlick's Fresnel term, and the GGX distribution for the sun's glitter.\n"
    "        float cos_view = max(-dot(incident, water.normal), 0.05), alpha = max(water.roughness * water.roughness, 0.01);\n"
    "        float fresnel = (0.02 + 0.98 * pow(1.0 - min(cos_view, 1.0), 5.0)) * (1.0 - water.foam);\n"
    "        float cos_half = dot(water.normal, normalize(TO_SUN - incident));\n"
    "        float ggx = pow(alpha / (cos_half * cos_half * (alpha * alpha - 1.0) + 1.0), 2.0);\n"
    "        vec3 reflected = sky(reflect(incident, water.normal)) + SUN * ggx / (4.0 * cos_view);\n"
    "        colour = vec4(lit(water.albedo, water.normal) + fresnel * reflected, water.opacity);\n"
    "    } else if (PASS == 3) {\n"
    "        colour = vec4(lit(TARN_FOAM_ALBEDO, vec3(0.0, 1.0, 0.0)), tarn_sprite_opacity(rest));\n"
    "    }\n"
    "    colour.rgb = pow(mix(sky(incident), colour.rgb, exp(-distance(point, eye) / 9000.0)), vec3(1.0 / 2.2));\n"
    "}\n";
// clang-format on

static GLuint build_program(const char *water_source, int pass)
{
    char head[48], log[2048];
    snprintf(head, sizeof head, "#version 330 core\n#define PASS %d\n", pass);
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        const char *parts[] = {head, water_source, shared, i ? fragment_source : vertex_source};
        glShaderSource(shader, 4, parts, NULL);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fputs(log, stderr);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    return program;
}

/* Texture i stays bound to unit i. The indices are those of one tile. */
static void set_up(const tarn_draw_frame *frame)
{
    GLuint name;
    for (int i = 0; i < TARN_TEXTURE_KINDS; i++) {
        const tarn_texture *texture = &frame->textures[i];
        const GLint filter = texture->is_float ? GL_NEAREST : GL_LINEAR,
                    wrap = texture->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        glActiveTexture(GL_TEXTURE0 + (GLenum)i);
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D_ARRAY, name);
        glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, texture->is_float ? GL_RGBA32F : GL_RGBA16F,
                     texture->width, texture->height, texture->layers, 0, GL_RGBA, GL_FLOAT, NULL);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                        texture->wants_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : filter);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_S, wrap);
        glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_WRAP_T, wrap);
    }
    static const int corners[] = {0, QUADS + 1, 1, 1, QUADS + 1, QUADS + 2};
    GLushort indices[6 * QUADS * QUADS];
    for (int i = 0; i < 6 * QUADS * QUADS; i++)
        indices[i] = (GLushort)(i / 6 + i / 6 / QUADS + corners[i % 6]);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    glGenBuffers(1, &name);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, name);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
}

static void upload(const tarn_texture *texture)
{
    for (int layer = 0; layer < texture->layers; layer++)
        if (texture->changed_layers >> layer & 1)
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, texture->width, texture->height, 1,
                            GL_RGBA, texture->is_float ? GL_FLOAT : GL_HALF_FLOAT,
                            (const char *)texture->texels + (size_t)layer * texture->layer_bytes);
    if (texture->changed_layers && texture->wants_mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
}

static void draw(const GLuint *programs, const tarn_draw_frame *frame, const tarn_draw_view *view)
{
    for (int i = 0; i < TARN_TEXTURE_KINDS; i++) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i);
        upload(&frame->textures[i]);
    }
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT);
    const int counts[] = {1, LAND_TILES * LAND_TILES, frame->tile_count, frame->sprite_count};
    for (int pass = 0; pass < PASSES; pass++) {
        const GLuint program = programs[pass];
        const bool is_tiled = pass == LAND || pass == WATER;
        glUseProgram(program);
        for (int i = 0; i < TARN_TEXTURE_KINDS; i++)
            glUniform1i(glGetUniformLocation(program, frame->textures[i].name), i);
        glUniform4fv(glGetUniformLocation(program, "tarn_parameters"), TARN_DRAW_PARAMETERS,
                     frame->parameters[0]);
        glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, 0, view->view_projection);
        glUniform3fv(glGetUniformLocation(program, "eye"), 1, &view->eye.x);
        glDepthMask(is_tiled);
        glDrawElementsInstanced(GL_TRIANGLES, is_tiled ? 6 * QUADS * QUADS : 6, GL_UNSIGNED_SHORT,
                                NULL, counts[pass]);
    }
}

/* From 12 metres up, toward the island's middle, and a little down. */
static tarn_draw_view circling(float angle, float aspect)
{
    const float s = sinf(angle), c = cosf(angle), dip = 0.15f, level = sqrtf(1 - dip * dip);
    const float rows[4][3] = {{2 * c / aspect, 0, -2 * s / aspect},
                              {-2 * s * dip, 2 * level, -2 * c * dip},
                              {-s * level, -dip, -c * level},
                              {-s * level, -dip, -c * level}};
    tarn_draw_view view = tarn_draw_default_view();
    view.eye = (tarn_vec3){135 * s, 12, 135 * c};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 3; j++)
            view.view_projection[4 * j + i] = rows[i][j];
        view.view_projection[12 + i] = -rows[i][0] * view.eye.x - rows[i][1] * view.eye.y -
                                       rows[i][2] * view.eye.z - (i == 2 ? 1.0f : 0.0f);
    }
    return view;
}

static void require(bool is_true, const char *message)
{
    if (is_true)
        return;
    fprintf(stderr, "%s\n", message);
    exit(1);
}

int main(int argc, char **argv)
{
    static char water_source[1 << 16];
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    require(file && fread(water_source, 1, sizeof water_source - 1, file) && fclose(file) == 0,
            "give the path of tarn_water.glsl, which is installed beside the headers");

    static float land[SIDE][SIDE];
    for (int z = 0; z < SIDE; z++) {
        for (int x = 0; x < SIDE; x++) {
            const float east = 3.0f * (float)x - 1.5f * SIDE, south = 3.0f * (float)z - 1.5f * SIDE,
                        inland = 55 + 9 * sinf(3 * atan2f(east, south)) - hypotf(east, south);
            land[z][x] = fmaxf(inland * (0.06f + 0.004f * fmaxf(inland, -0.2f * inland)), -12);
        }
    }
    tarn_world_def def = tarn_world_default_def();
    def.land = (tarn_terrain){land[0], SIDE, SIDE, 3};
    def.weather.wind_direction = 180;
    const tarn_spray_def spray_def = tarn_spray_default_def();
    tarn_drawing_def drawing_def = tarn_drawing_default_def();
    tarn_spray *spray = NULL;
    tarn_drawing *drawing;
    require(!tarn_world_create(&def, &drawing_def.world) && !tarn_spray_create(&spray_def, &spray),
            "out of memory");
    tarn_world *world = drawing_def.world;
    drawing_def.spray = spray;
    require(!tarn_drawing_create(&drawing_def, &drawing), "out of memory");
    tarn_world_settle(world, 15);

    require(glfwInit(), "there is no display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(800, 500, "An island", NULL, NULL);
    require(window, "cannot open a window with OpenGL 3.3");
    glfwMakeContextCurrent(window);
    GLuint programs[PASSES];
    for (int pass = 0; pass < PASSES; pass++)
        programs[pass] = build_program(water_source, pass);
    set_up(tarn_drawing_frame(drawing));

    long frames = argc > 2 ? strtol(argv[2], NULL, 10) : -1;
    for (double stepped = glfwGetTime(); frames-- != 0 && !glfwWindowShouldClose(window);) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        glViewport(0, 0, width, height);
        const double now = glfwGetTime();
        tarn_draw_view view =
            circling(0.02f * (float)now, (float)(width + 1) / (float)(height + 1));
        stepped = fmax(stepped, now - 0.06);
        while (stepped < now) {
            stepped += def.step_seconds;
            tarn_world_step(world, 1);
            tarn_spray_churn(spray, tarn_world_water(world), (tarn_place){0, 0},
                             (tarn_place){100, 100}, 0.5f);
            tarn_spray_step(spray, tarn_world_water(world), 1);
        }
        view.blend = fmaxf(1 - (float)(stepped - now) / def.step_seconds, 0);
        tarn_drawing_update(drawing, &view);
        draw(programs, tarn_drawing_frame(drawing), &view);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    tarn_drawing_destroy(drawing);
    tarn_spray_destroy(spray);
    tarn_world_destroy(world);
    glfwTerminate();
    return 0;
}
