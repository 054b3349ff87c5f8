/* Maps of the water's height field and its tile of ripples, and of the light that they focus. */
#include "render/realistic/passes.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static const float water_ior = 1.333f;

/* Each quality's resolutions, in texels or vertices along a side. */
static const struct detail {
    int wave_map, tile_map;
    int wave_rays, tile_rays, window_rays; /* a window is the part of endless water in focus */
} details[] = {{200, 128, 110, 56, 0}, {290, 256, 148, 84, 100}, {1024, 512, 560, 280, 300}};

enum { MAX_WAVE_TEXELS = 2048, TEXELS_PER_RAY = 3 };
static const float ray_overlap = 1.14f; /* light also comes in from beyond a map's edge */

static const struct detail *detail_of(struct render_context context)
{
    return &details[context.world->quality];
}

/* A grid with `count` samples along the span's longer side, and the same spacing along the other.
 */
static struct extent fit_grid(vec2s span, int count)
{
    const float per_metre = (float)(count - 1) / glms_vec2_max(span);
    return (struct extent){(int)fmaxf(roundf(span.x * per_metre) + 1, 4),
                           (int)fmaxf(roundf(span.y * per_metre) + 1, 4)};
}

static int longer_side(struct extent size)
{
    return size.width > size.height ? size.width : size.height;
}

static struct extent wave_map_size(struct render_context context)
{
    const struct frame_field *heights = &context.world->water.heights;
    const int cells = longer_side(heights->size), wanted = detail_of(context)->wave_map;
    /* Shallow water also has its bed to draw, so its map is smaller. */
    if (context.world->quality == QUALITY_LOW && is_shallow(&context.world->water) &&
        cells >= 2 * wanted)
        return fit_grid(frame_field_span(heights), int_min(cells / 2, MAX_WAVE_TEXELS));
    if (cells >= wanted && cells <= MAX_WAVE_TEXELS)
        return heights->size;
    return fit_grid(frame_field_span(heights), cells < wanted ? wanted : MAX_WAVE_TEXELS);
}

/* A rectangle of level water. */
struct window {
    vec2s centre, span;
};

static struct window caustic_window(struct render_context context)
{
    const struct frame_field *heights = &context.world->water.heights;
    const vec2s span = frame_field_span(heights), focus = context.world->environment.focus;
    if (!context.world->water.endless)
        return (struct window){glms_vec2_muladds(span, 0.5f, heights->origin), span};
    /* It moves by whole rays, so that its pattern stays put. */
    const float step = heights->spacing / (context.world->quality == QUALITY_HIGH ? 2.0f : 1.0f);
    const int rays = detail_of(context)->window_rays;
    const float side = step * fmaxf((float)rays - 1, 1e-3f) / ray_overlap;
    return (struct window){{{roundf(focus.x / step) * step, roundf(focus.y / step) * step}},
                           {{side, side}}};
}

void wave_maps_prepare(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    struct frame_block *block = &context.state->block;

    /* Snell's law. */
    const vec2s refracted = {{block->sun.x / water_ior, block->sun.z / water_ior}};
    block->sun_below = (vec3s){{refracted.x, sqrtf(1 - glms_vec2_norm2(refracted)), refracted.y}};

    /* Of the light that endless water scatters once, half goes up. */
    block->extinction = glms_vec3_add(water->absorption, water->scattering);
    block->water_albedo =
        glms_vec3_div(glms_vec3_scale(water->scattering, 0.5f), block->extinction);
    block->eye_depth = fmaxf(-water->eye_height, 0);
    block->water_roughness = water->roughness;
    block->caustic_depth = water->caustic_depth;
    block->reflection_distance = water->reflection_distance;

    block->tile_scale = water->tile.length > 0 ? 1 / water->tile.length : 0;
    block->reflection_height = water->flow.reflection_height;
    block->ground_scale = water->bed.heights.values ? water->bed.ground_scale : 1;
    block->plankton = water->plankton;
    block->wave_spacing = water->ocean.wake_spacing;
    block->window_count = water->ocean.wakes.layers;
    memcpy(block->to_wake_maps, water->ocean.windows, sizeof block->to_wake_maps);
    if (!water->heights.values)
        return;

    assert(water->heights.channels == 1);
    block->wave_spacing = water->heights.spacing;
    block->to_wave_map = texture_mapping(wave_map_size(context), water->heights.origin,
                                         frame_field_span(&water->heights));
    const struct window window = caustic_window(context);
    block->to_wave_caustics =
        (vec4s){{1 / window.span.x, 1 / window.span.y, 0.5f - window.centre.x / window.span.x,
                 0.5f - window.centre.y / window.span.y}};
}

static void use_map_program(struct render_context context, bool finer)
{
    const struct frame_water *water = &context.world->water;
    char defines[64];
    snprintf(defines, sizeof defines, "#define FINER %d\n#define WAKES %d\n#define TILED %d\n",
             finer, water->wakes.heights.values != NULL, water->tile_in_heights > 0);
    program_use(context.gpu, "screen.vert", "wave_map.frag", defines);
    program_bind(context.gpu, "tile_map", context.state->targets[MAP_TILE].colours);
    uniform_float(context.gpu, "tile_gain", water->tile_in_heights);
}

static void draw_wave_map(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    struct gpu *gpu = context.gpu;
    const struct extent size = wave_map_size(context);
    context_target(context, MAP_WAVES, (struct target_def){size, TARGET_VECTOR});
    use_map_program(context, longer_side(size) > longer_side(water->heights.size));
    texture_bind_field(gpu, "height_field", &water->heights);
    texture_bind_field(gpu, "foam_field", water->foam.values ? &water->foam : &water->heights);
    uniform_int(gpu, "has_foam", water->foam.values != NULL);
    const struct frame_field *wakes = &water->wakes.heights;
    texture_bind_field(gpu, "wake_field", wakes->values ? wakes : &water->heights);
    uniform_vec3(gpu, "wakes", (vec3s){{wakes->origin.x, wakes->origin.y, wakes->spacing}});
    uniform_vec2(gpu, "wakes_corner", water->wakes.corner);
    uniform_int(gpu, "fades_out", water->endless);
    uniform_vec2(gpu, "field_origin", water->heights.origin);
    uniform_float(gpu, "steepness", water->steepness);
    gpu_draw_fullscreen(gpu);
    if (water->endless)
        context_make_mipmaps(context, MAP_WAVES);
}

/* Sends a grid of the sun's rays through a map of slopes, and adds up where they land. */
static void cast_caustics(struct render_context context, bool of_tile, struct window window,
                          int count)
{
    struct realistic *state = context.state;
    struct gpu *gpu = context.gpu;
    const struct extent rays = fit_grid(window.span, count);
    const struct extent size = {TEXELS_PER_RAY * rays.width, TEXELS_PER_RAY * rays.height};
    context_target(context, of_tile ? MAP_TILE_CAUSTICS : MAP_WAVE_CAUSTICS,
                   (struct target_def){size, TARGET_SCALAR, .wrap = of_tile ? GL_REPEAT : 0});
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);

    const float scale = state->block.tile_scale;
    const vec2s covered = glms_vec2_scale(window.span, ray_overlap);
    program_use(gpu, "caustics.vert", "caustics.frag", "");
    program_bind(context.gpu, "image", state->targets[of_tile ? MAP_TILE : MAP_WAVES].colours);
    uniform_vec4(gpu, "to_map", of_tile ? (vec4s){{scale, scale, 0, 0}} : state->block.to_wave_map);
    uniform_vec4(gpu, "window",
                 (vec4s){{window.centre.x, window.centre.y, window.span.x, window.span.y}});
    uniform_vec2(gpu, "first_ray", glms_vec2_muladds(covered, -0.5f, window.centre));
    uniform_vec2(
        gpu, "ray_spacing",
        (vec2s){{covered.x / (float)(rays.width - 1), covered.y / (float)(rays.height - 1)}});
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    grid_mesh_draw(gpu, of_tile ? &state->tile_rays : &state->wave_rays, rays, false);
    glDisable(GL_BLEND);
}

void wave_maps_draw(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    const struct detail *detail = detail_of(context);
    const float side = water->tile.length;
    if (side > 0)
        spectrum_draw_map(
            context,
            detail->tile_map /
                (water->tile_in_heights > 0 && context.world->quality != QUALITY_HIGH ? 2 : 1));
    if (water->heights.values)
        draw_wave_map(context);
    const int rays = !water->heights.values ? 0
                     : water->endless       ? detail->window_rays
                                            : detail->wave_rays;
    if (is_shallow(water) && rays > 0)
        cast_caustics(context, false, caustic_window(context), rays);
    else if (is_shallow(water)) /* no window, but WebGL needs every sampler bound */
        context_target(context, MAP_WAVE_CAUSTICS, (struct target_def){{1, 1}, TARGET_SCALAR});
    if (is_tiled(water) || (has_surf(water) && context.world->quality != QUALITY_LOW)) {
        cast_caustics(context, true, (struct window){{{side / 2, side / 2}}, {{side, side}}},
                      detail->tile_rays);
        context_make_mipmaps(context, MAP_TILE_CAUSTICS);
    }
}
