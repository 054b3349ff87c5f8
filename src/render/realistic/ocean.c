/* Waves out to the horizon: maps of their cascades, and their surface.
 *
 * That is a quadtree of square tiles, which are split as they near the eye. Toward the distance at
 * which a tile gives way to a larger one, its vertices slide onto that one's, so there is no seam
 * and nothing pops (Strugar, "Continuous Distance-Dependent Level of Detail", 2009). */
#include "render/realistic/passes.h"

#include <assert.h>

_Static_assert(FRAME_CASCADES == 4, "ocean.vert and ocean.frag have the same number");

enum { LEVELS = 22 };

static const int tile_cells[] = {6, 10, 48}; /* along a side, by quality */
static const float largest_tile = 262144;    /* metres */
static const float split_within = 2.5f;      /* times a tile's side; ocean.vert has the same */

/* No water moves further than this. */
static float reach_of(const struct frame_ocean *ocean)
{
    return 2.5f * ocean->significant_height + 0.01f;
}

static void draw_cascade(struct render_context context, int index, bool slopes)
{
    const struct frame_ocean *ocean = &context.world->water.ocean;
    const struct frame_cascade *cascade = &ocean->cascades[index];
    const enum texture_unit unit =
        (enum texture_unit)((slopes ? UNIT_SLOPES : UNIT_MOTIONS) + index);
    const struct target *map =
        context_target(context, (enum target_name)((slopes ? MAP_SLOPES : MAP_MOTIONS) + index),
                       (struct target_def){cascade->cells.size, TARGET_VECTOR, .wrap = GL_REPEAT});
    if (cascade->cells.values) {
        program_use(context.gpu, "screen.vert", "cascade.frag",
                    slopes ? "#define SLOPES 1\n" : "#define SLOPES 0\n");
        texture_bind_field(context.gpu, UNIT_SECOND_IMAGE,
                           ocean->blend < 1 ? &cascade->previous_cells : &cascade->cells);
        texture_bind_field(context.gpu, UNIT_IMAGE, &cascade->cells);
        uniform_float(context.gpu, "blend", ocean->blend);
        uniform_float(context.gpu, "scale", 1 / cascade->cells.spacing);
        gpu_draw_screen(context.gpu);
    } else {
        glClearColor(0, 0, 0, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    gl_bind_texture(unit, map->colours);
    if (slopes)
        context_make_mipmaps(context, GL_REPEAT);
}

void ocean_draw_maps(struct render_context context)
{
    if (!context.world->water.ocean.shown)
        return;
    gl_bind_texture(UNIT_WAVES, context.state->targets[MAP_WAVES].colours);
    context_make_mipmaps(context, GL_CLAMP_TO_EDGE);
    for (int i = 0; i < FRAME_CASCADES; i++) {
        draw_cascade(context, i, false);
        if (i < FRAME_CASCADES - 1)
            draw_cascade(context, i, true);
    }
}

/* From a place in the frame to a coordinate of a pattern that repeats over the sea. The sea's
 * origin may be too far off for a float. */
static vec4s axis_of(const struct frame_ocean *ocean, double per_x, double per_z, double offset)
{
    const double start = ocean->origin_x * per_x + ocean->origin_z * per_z + offset;
    return (vec4s){{(float)per_x, (float)per_z, (float)(start - floor(start)), 0}};
}

/* Returns the finest cell that is worth a vertex. */
static float set_uniforms(struct render_context context)
{
    const struct frame_ocean *ocean = &context.world->water.ocean;
    float finest = context.world->water.heights.spacing;
    vec4s cascades[FRAME_CASCADES];
    for (int i = 0; i < FRAME_CASCADES; i++) {
        const struct frame_field *cells = &ocean->cascades[i].cells;
        const double per_metre = 1 / ((double)cells->spacing * cells->size.width),
                     half = 0.5 / cells->size.width;
        cascades[i] =
            (vec4s){{axis_of(ocean, per_metre, 0, half).z, axis_of(ocean, 0, per_metre, half).z,
                     (float)per_metre, cells->values ? 1.0f : 0.0f}};
        finest = cells->values ? fminf(finest, cells->spacing) : finest;
    }
    const double froth = 1 / 9.0, gusts = 1 / 1500.0, along = 1 / 170.0, across = 1 / 41.0;
    const vec2s wind = ocean->downwind;
    const vec4s patterns[] = {axis_of(ocean, froth, 0, 0),
                              axis_of(ocean, 0, froth, 0),
                              axis_of(ocean, gusts * 0.8, gusts * 0.6, 0),
                              axis_of(ocean, gusts * -0.6, gusts * 0.8, 0),
                              axis_of(ocean, along * wind.x, along * wind.y, 0),
                              axis_of(ocean, across * wind.y, across * -wind.x, 0)};
    uniform_vec4s(context.gpu, "cascades", cascades, FRAME_CASCADES);
    uniform_vec4s(context.gpu, "patterns", patterns, sizeof patterns / sizeof *patterns);
    /* Only slow bends read it, which need not be exact. They start again every 65 km. */
    uniform_vec2(context.gpu, "far_origin",
                 (vec2s){{(float)remainder(ocean->origin_x, 65536),
                          (float)remainder(ocean->origin_z, 65536)}});
    uniform_float(context.gpu, "significant_height", ocean->significant_height);
    uniform_float(context.gpu, "whitecaps", ocean->whitecaps);
    uniform_float(context.gpu, "ripples_variance", context.world->water.tile.slope_variance);
    return finest;
}

struct tile {
    vec2s corner;
    float side;
};

static float distance_to(struct tile tile, vec3s eye)
{
    const float x = fmaxf(fabsf(eye.x - tile.corner.x - tile.side / 2) - tile.side / 2, 0),
                z = fmaxf(fabsf(eye.z - tile.corner.y - tile.side / 2) - tile.side / 2, 0);
    return sqrtf(x * x + eye.y * eye.y + z * z);
}

static bool is_in_view(struct tile tile, float margin, const vec4s sides[4])
{
    for (int i = 0; i < 4; i++) {
        const float half = tile.side / 2;
        const vec4s side = sides[i], middle = {{tile.corner.x + half, 0, tile.corner.y + half, 1}};
        if (glms_vec4_dot(side, middle) + (fabsf(side.x) + fabsf(side.z)) * (half + margin) +
                fabsf(side.y) * margin <
            0)
            return false;
    }
    return true;
}

void ocean_draw_surface(struct render_context context, enum layer layer)
{
    const struct frame_ocean *ocean = &context.world->water.ocean;
    const int cells = tile_cells[context.world->quality];
    const float highest_wake = 1.5f;
    context_use(context, "ocean.vert", layer == LAYER_LEVEL ? "level.frag" : "ocean.frag", layer,
                "");
    const float min_side = 0.6f * set_uniforms(context) * (float)cells;
    vec3s eye = context.frame->camera.eye;
    eye.y = fmaxf(fabsf(eye.y) - ocean->significant_height, 0); /* over the crests */
    uniform_float(context.gpu, "eye_height", eye.y);
    uniform_float(context.gpu, "cells", (float)cells);
    vec4s planes[6];
    glms_frustum_planes(context.state->block.view_projection, planes);

    /* Depth first and nearest first, so that crests hide what is behind them before it is shaded.
     */
    struct tile waiting[3 * LEVELS + 4] = {
        {{{-largest_tile / 2, -largest_tile / 2}}, largest_tile}};
    for (int count = 1; count > 0;) {
        const struct tile tile = waiting[--count];
        if (!is_in_view(tile, reach_of(ocean) + highest_wake, planes))
            continue;
        const float half = tile.side / 2;
        if (half < fmaxf(min_side, ldexpf(largest_tile, -LEVELS)) ||
            distance_to(tile, eye) >= split_within * tile.side) {
            uniform_vec3(context.gpu, "tile", (vec3s){{tile.corner.x, tile.corner.y, tile.side}});
            grid_mesh_draw(context.gpu, &context.state->surface,
                           (struct extent){cells + 1, cells + 1},
                           context.frame->wireframe && layer == LAYER_DIRECT);
            continue;
        }
        assert(count + 4 <= (int)(sizeof waiting / sizeof *waiting));
        const int nearest = (eye.x > tile.corner.x + half) + 2 * (eye.z > tile.corner.y + half);
        for (int i = 3; i >= 0; i--)
            waiting[count++] = (struct tile){{{tile.corner.x + ((i ^ nearest) & 1 ? half : 0),
                                               tile.corner.y + ((i ^ nearest) & 2 ? half : 0)}},
                                             half};
    }
}
