/* The realistic look's programs and their uniforms. */
#include "render/realistic/realistic.h"

#include "render/lit_water.h"
#include "render/program.h"

#include <string.h>

static const float water_index = 1.333f;
static const float shadow_margin = 5.5f, tallest_caster = 4; /* metres */

static const char *const sources[SHADING_COUNT][2] = {
    [SHADE_OBJECT] = {"object.vert", "object.frag"},
    [SHADE_OBJECT_THROUGH] = {"object.vert", "object.frag"},
    [SHADE_OBJECT_MIRRORED] = {"object.vert", "object.frag"},
    [SHADE_OBJECT_SHADOW] = {"object.vert", "object_shadow.frag"},
    [SHADE_BLUR] = {"screen.vert", "blur.frag"},
    [SHADE_LINING] = {"scenery.vert", "lining.frag"},
    [SHADE_TERRACE] = {"scenery.vert", "terrace.frag"},
    [SHADE_SURFACE] = {"surface.vert", "surface.frag"},
    [SHADE_SKY] = {"screen.vert", "sky.frag"},
    [SHADE_SMOOTH_EDGES] = {"screen.vert", "smooth_edges.frag"},
};

static const char *const samplers[] = {[UNIT_IMAGE] = "image",
                                       [UNIT_SKY] = "sky_image",
                                       [UNIT_FACETS] = "facet_field",
                                       [UNIT_CAUSTICS] = "caustic_field",
                                       [UNIT_SHORE] = "shore_field",
                                       [UNIT_SHADOW] = "shadow_map",
                                       [UNIT_THROUGH] = "through_layer",
                                       [UNIT_MIRROR] = "mirror_layer",
                                       NULL};

/* From metres to texture coordinates about the middle, so that samples land on texels' centres. */
static vec2s scale_of(const struct frame_field *field)
{
    return (vec2s){{(1 - 1 / (float)field->size.width) / (2 * field->reach.x),
                    (1 - 1 / (float)field->size.height) / (2 * field->reach.y)}};
}

static void set_light(GLuint program, const struct frame *frame)
{
    const struct frame_world *world = &frame->world;
    const vec2s bent = {{world->sun.x / water_index, world->sun.z / water_index}};
    uniform_vec3(program, "sun", world->sun);
    uniform_vec3(program, "sun_below", (vec3s){{bent.x, sqrtf(1 - glms_vec2_norm2(bent)), bent.y}});
    uniform_vec3(program, "sunlight",
                 world->dusk ? (vec3s){{0.26f, 0.27f, 0.34f}} : (vec3s){{1.55f, 1.43f, 1.24f}});
    uniform_vec3(program, "skylight",
                 world->dusk ? (vec3s){{0.17f, 0.16f, 0.25f}} : (vec3s){{1.1f, 1.1f, 1.1f}});
    uniform_lights(program, frame);
}

static void set_uniforms(GLuint program, const struct frame *frame)
{
    const struct frame_world *world = &frame->world;
    const struct frame_basin *basin = &world->basin;
    for (int unit = 0; samplers[unit]; unit++)
        uniform_int(program, samplers[unit], unit);
    uniform_mat4(program, "view_projection", frame_view_projection(frame));
    uniform_vec3(program, "eye", frame->camera.eye);
    set_light(program, frame);

    uniform_vec2(program, "facet_scale", scale_of(&world->facets));
    uniform_vec2(program, "caustic_scale", scale_of(&world->caustics));
    uniform_vec2(program, "shore_scale", scale_of(&basin->shore));
    uniform_vec2(program, "shadow_scale",
                 (vec2s){{0.5f / (basin->half_size.x + shadow_margin),
                          0.5f / (basin->half_size.y + shadow_margin)}});
    const float lowest = fminf(basin->depth, 8) + 0.1f;
    uniform_vec2(program, "shadow_heights", (vec2s){{-lowest, 1 / (lowest + tallest_caster)}});
    uniform_float(program, "focus_depth", basin->depth);
    uniform_vec2(program, "basin_half", basin->half_size);
    uniform_float(program, "basin_depth", basin->depth);
    uniform_float(program, "basin_deck", basin->deck);
}

GLuint shadings_use(struct shadings *shadings, enum shading shading, const struct frame *frame,
                    struct render_error *error)
{
    const struct frame_world *world = &frame->world;
    char lasting[sizeof shadings->defines], defines[2 * sizeof lasting];
    snprintf(lasting, sizeof lasting, "#define QUALITY %d\n#define OUTLINE %d\n#define DUSK %d\n",
             world->quality, world->basin.outline, world->dusk);
    if (strcmp(lasting, shadings->defines) != 0) {
        shadings_destroy(shadings);
        memcpy(shadings->defines, lasting, sizeof lasting);
    }
    snprintf(defines, sizeof defines, "%s#define SUBMERGED %d\n#define LAYER %d\n", lasting,
             world->submerged, shading);
    GLuint *program = &shadings->programs[world->submerged][shading];
    if (!program_use(program, sources[shading][0], sources[shading][1], defines, error))
        return 0;
    set_uniforms(*program, frame);
    return *program;
}

void shadings_destroy(struct shadings *shadings)
{
    for (int i = 0; i < 2 * SHADING_COUNT; i++)
        glDeleteProgram(shadings->programs[i % 2][i / 2]);
    *shadings = (struct shadings){0};
}
