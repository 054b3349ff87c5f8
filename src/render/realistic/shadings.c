/* The realistic look's programs and their uniforms. */
#include "render/realistic/realistic.h"

#include "render/lit_water.h"
#include "render/program.h"

#include <string.h>

static const float water_index = 1.333f;
static const float shadow_margin = 5.5f, coast_shadows = 36, tallest_caster = 4; /* metres */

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
    [SHADE_LAND] = {"land.vert", "land.frag"},
    [SHADE_LAND_MIRRORED] = {"land.vert", "land.frag"},
    [SHADE_SEA] = {"sea.vert", "sea.frag"},
    [SHADE_FOAM] = {"foam.vert", "foam.frag"},
    [SHADE_PLANTS] = {"scenery.vert", "plant.frag"},
    [SHADE_EFFECTS] = {"effect.vert", "effect.frag"},
};

static const char *const samplers[] = {
    [UNIT_IMAGE] = "image",           [UNIT_SKY] = "sky_image",
    [UNIT_FACETS] = "facet_field",    [UNIT_CAUSTICS] = "caustic_field",
    [UNIT_SHORE] = "shore_field",     [UNIT_SHADOW] = "shadow_map",
    [UNIT_THROUGH] = "through_layer", [UNIT_MIRROR] = "mirror_layer",
    [UNIT_RIPPLES] = "ripple_field",  [UNIT_LACE] = "lace_image",
    [UNIT_PLANTS] = "plant_image",    NULL};

/* From metres to texture coordinates about the middle, so that samples land on texels' centres. */
static vec2s scale_of(const struct frame_field *field)
{
    if (field->repeats)
        return (vec2s){{0.5f / field->reach.x, 0.5f / field->reach.y}};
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

/* Shadows and caustics reach so far each way, and so deep. */
static void set_reach(GLuint program, vec2s centre, vec2s half, float depth)
{
    const float lowest = fminf(depth, 8) + 0.1f;
    uniform_vec2(program, "shadow_centre", centre);
    uniform_vec2(program, "shadow_scale", (vec2s){{0.5f / half.x, 0.5f / half.y}});
    uniform_vec2(program, "shadow_heights", (vec2s){{-lowest, 1 / (lowest + tallest_caster)}});
    uniform_float(program, "focus_depth", depth);
}

static void set_basin(GLuint program, const struct frame_basin *basin)
{
    set_reach(program, glms_vec2_zero(), glms_vec2_adds(basin->half_size, shadow_margin),
              basin->depth);
    uniform_vec2(program, "shore_scale", scale_of(&basin->shore));
    uniform_vec2(program, "basin_half", basin->half_size);
    uniform_float(program, "basin_depth", basin->depth);
    uniform_float(program, "basin_deck", basin->deck);
}

static void set_coast(GLuint program, const struct frame_coast *coast)
{
    set_reach(program, coast->focus, (vec2s){{coast_shadows, coast_shadows}}, coast->caustic_depth);
    uniform_vec2(program, "shore_scale", scale_of(&coast->bed));
    uniform_vec2(program, "ripple_scale", scale_of(&coast->ripples));
    uniform_vec2(program, "lattice_centre", coast->focus);
    uniform_vec4s(program, "flash", &coast->flash, 1);
    uniform_float(program, "sharpness", coast->sharpness);
    uniform_float(program, "foam_time", coast->foam_time);
}

static void set_uniforms(GLuint program, const struct frame *frame)
{
    const struct frame_world *world = &frame->world;
    for (int unit = 0; samplers[unit]; unit++)
        uniform_int(program, samplers[unit], unit);
    uniform_mat4(program, "view_projection", frame_view_projection(frame));
    uniform_vec3(program, "eye", frame->camera.eye);
    set_light(program, frame);
    uniform_vec2(program, "facet_scale", scale_of(&world->facets));
    uniform_vec2(program, "caustic_scale", scale_of(&world->caustics));
    if (world->is_coast)
        set_coast(program, &world->coast);
    else
        set_basin(program, &world->basin);
}

GLuint shadings_use(struct shadings *shadings, enum shading shading, const struct frame *frame,
                    struct render_error *error)
{
    const struct frame_world *world = &frame->world;
    char lasting[sizeof shadings->defines], defines[2 * sizeof lasting];
    snprintf(lasting, sizeof lasting,
             "#define QUALITY %d\n#define OUTLINE %d\n#define DUSK %d\n#define COAST %s\n",
             world->quality, world->basin.outline, world->dusk, world->is_coast ? "true" : "false");
    if (strcmp(lasting, shadings->defines) != 0) {
        shadings_destroy(shadings);
        memcpy(shadings->defines, lasting, sizeof lasting);
    }
    snprintf(defines, sizeof defines,
             "%s#define SUBMERGED %d\n#define LAYER %d\n#define MIRRORED %d\n", lasting,
             world->submerged, shading, shading == SHADE_LAND_MIRRORED);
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
