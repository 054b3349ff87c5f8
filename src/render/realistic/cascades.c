/* The ocean's cascades and wakes: their texture arrays, and their uniforms. */
#include "render/realistic/passes.h"

_Static_assert(FRAME_CASCADES == 4, "cascades.glsl has the same number");

/* Metres over which each of the sea's patterns repeats. foam.glsl has the first too. */
static const double foam_length = 9, gust_length = 1500, streak_length = 170, streak_width = 41;

/* The fourth cascade's slopes are the tile's. */
static void draw_slopes(struct render_context context)
{
    const struct frame_ocean *ocean = &context.world->water.ocean;
    struct gpu *gpu = context.gpu;
    const struct extent size = ocean->displacements.size;
    const int count = int_min(ocean->cascade_count, FRAME_CASCADES - 1);
    const struct target *map = context_target(
        context, MAP_SLOPES,
        (struct target_def){size, TARGET_VECTOR, .wrap = GL_REPEAT, .layers = count});
    program_use(gpu, "screen.vert", "cascade.frag", "");
    program_bind(gpu, "cascade_motions", context.state->targets[MAP_DISPLACEMENTS].colours);
    glClearColor(0, 0, 0, 1); /* the cascades' foam values are multiplied, so 1 is neutral */
    for (int i = 0; i < count; i++) {
        target_choose_layer(gpu, map, i);
        uniform_int(gpu, "cascade", i);
        uniform_float(gpu, "scale", (float)size.width / ocean->cascades[i].length);
        if (ocean->cascades[i].has_displacements)
            gpu_draw_fullscreen(gpu);
        else
            glClear(GL_COLOR_BUFFER_BIT);
    }
    context_make_mipmaps(context, MAP_SLOPES);
}

void cascades_draw_maps(struct render_context context)
{
    const struct frame_ocean *ocean = &context.world->water.ocean;
    struct target *targets = context.state->targets;
    if (ocean->cascade_count == 0)
        return;
    target_upload(context.gpu, &targets[MAP_DISPLACEMENTS], &ocean->displacements, GL_REPEAT);
    draw_slopes(context);
    if (ocean->wakes.texels && target_upload(context.gpu, &targets[MAP_WAKES], &ocean->wakes, 0))
        context_make_mipmaps(context, MAP_WAKES);
}

/* From a place in the frame to a coordinate of a pattern that repeats over the sea. The sea's
 * origin may be too far off for a float. */
static vec4s axis_of(const struct frame_ocean *ocean, double per_x, double per_z, double offset)
{
    const double start = ocean->origin_x * per_x + ocean->origin_z * per_z + offset;
    return (vec4s){{(float)per_x, (float)per_z, (float)(start - floor(start)), 0}};
}

void cascades_set_uniforms(struct render_context context)
{
    const struct frame_ocean *ocean = &context.world->water.ocean;
    struct gpu *gpu = context.gpu;
    uniform_float(gpu, "significant_height", ocean->significant_height);
    uniform_int(gpu, "carried_cascades", ocean->carried_count);
    if (ocean->cascade_count == 0)
        return;
    vec4s cascades[FRAME_CASCADES] = {0};
    for (int i = 0; i < ocean->cascade_count; i++) {
        const struct frame_cascade cascade = ocean->cascades[i];
        const double per_metre = 1.0 / cascade.length, half = 0.5 / ocean->displacements.size.width;
        cascades[i] =
            (vec4s){{axis_of(ocean, per_metre, 0, half).z, axis_of(ocean, 0, per_metre, half).z,
                     (float)per_metre, cascade.has_displacements ? 1.0f : 0.0f}};
    }
    const vec2s wind = ocean->downwind;
    const vec4s axes[] = {axis_of(ocean, 1 / foam_length, 0, 0),
                          axis_of(ocean, 0, 1 / foam_length, 0),
                          axis_of(ocean, 0.8 / gust_length, 0.6 / gust_length, 0),
                          axis_of(ocean, -0.6 / gust_length, 0.8 / gust_length, 0),
                          axis_of(ocean, wind.x / streak_length, wind.y / streak_length, 0),
                          axis_of(ocean, wind.y / streak_width, -wind.x / streak_width, 0)};
    uniform_vec4s(gpu, "cascades", cascades, FRAME_CASCADES);
    uniform_vec4s(gpu, "pattern_axes", axes, sizeof axes / sizeof *axes);
    /* Only slow warps read it, which need not be exact. They start again every 65 km. */
    uniform_vec2(gpu, "far_origin",
                 (vec2s){{(float)remainder(ocean->origin_x, 65536),
                          (float)remainder(ocean->origin_z, 65536)}});
    uniform_float(gpu, "whitecap_cover", ocean->whitecaps);
    uniform_float(gpu, "field_rim", fmaxf(ocean->rim, 1e-3f));
}
