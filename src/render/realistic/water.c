/* The water: maps of its shape and of the light that it focuses, and its surface. */
#include "render/mesh.h"
#include "render/realistic/passes.h"

#include <assert.h>
#include <stdio.h>

_Static_assert(FRAME_RIPPLES == 24, "wave_map.frag has the same number");

static const float water_index = 1.333f;

/* What each quality spends, in texels or vertices along a side. */
static const struct detail {
    int wave_map, tile_map;
    int wave_rays, tile_rays, window_rays; /* a window is the part of endless water in focus */
    int lattice, endless_lattice;
} details[] = {{200, 128, 110, 56, 0, 32, 52},
               {290, 256, 184, 100, 100, 44, 72},
               {1024, 512, 560, 280, 300, 240, 300}};

enum { MAX_WAVE_TEXELS = 2048, TEXELS_PER_RAY = 3 };
static const float fine_reach = 30;     /* metres round the focus, before the lattice spreads */
static const float ray_overlap = 1.14f; /* light also comes in from beyond a map's edge */

static const struct detail *detail_of(struct render_context context)
{
    return &details[context.world->quality];
}

/* So many along the longer side of a span, and as closely along the other. */
static struct extent fitted(vec2s span, int count)
{
    const float each = (float)(count - 1) / glms_vec2_max(span);
    return (struct extent){(int)fmaxf(roundf(span.x * each) + 1, 4),
                           (int)fmaxf(roundf(span.y * each) + 1, 4)};
}

static int longer_side(struct extent size)
{
    return size.width > size.height ? size.width : size.height;
}

static struct extent wave_map_size(struct render_context context)
{
    const struct frame_field *heights = &context.world->water.heights;
    const int cells = longer_side(heights->size), wanted = detail_of(context)->wave_map;
    if (cells >= wanted && cells <= MAX_WAVE_TEXELS)
        return heights->size;
    return fitted(frame_field_span(heights), cells < wanted ? wanted : MAX_WAVE_TEXELS);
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
    const int rays = context.world->water.ocean.shown ? 0 : detail_of(context)->window_rays;
    const float side = step * fmaxf((float)rays - 1, 1e-3f) / ray_overlap;
    return (struct window){{{roundf(focus.x / step) * step, roundf(focus.y / step) * step}},
                           {{side, side}}};
}

void water_prepare(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    struct frame_block *block = &context.state->block;
    assert(water->caustic_depth > 0);

    /* Snell's law. */
    const vec2s refracted = {{block->sun.x / water_index, block->sun.z / water_index}};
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
    if (water->flow.shown)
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
    const struct frame_ripples *ripples = &context.world->water.ripples;
    assert(ripples->count >= 0 && ripples->count <= FRAME_RIPPLES);
    vec4s packed[FRAME_RIPPLES];
    for (int i = 0; i < ripples->count; i++) {
        const struct frame_ripple *ripple = &ripples->items[i];
        packed[i] = (vec4s){
            {ripple->wave_number.x, ripple->wave_number.y, ripple->amplitude, ripple->phase}};
    }
    char defines[48];
    snprintf(defines, sizeof defines, "#define FINER %d\n#define WAKES %d\n", finer,
             context.world->water.wakes.heights.values != NULL);
    program_use(context.gpu, "screen.vert", "wave_map.frag", defines);
    uniform_vec4s(context.gpu, "ripples", packed, ripples->count);
    uniform_int(context.gpu, "ripple_count", ripples->count);
}

static void draw_wave_map(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    struct gpu *gpu = context.gpu;
    const struct extent size = wave_map_size(context);
    const struct target *map =
        context_target(context, MAP_WAVES, (struct target_def){size, TARGET_VECTOR});
    use_map_program(context, longer_side(size) > longer_side(water->heights.size));
    texture_bind_field(gpu, UNIT_IMAGE, &water->heights);
    texture_bind_field(gpu, UNIT_SECOND_IMAGE, water->foam.values ? &water->foam : &water->heights);
    uniform_int(gpu, "has_foam", water->foam.values != NULL);
    const struct frame_field *wakes = &water->wakes.heights;
    texture_bind_field(gpu, UNIT_WAKES, wakes->values ? wakes : &water->heights);
    uniform_vec3(gpu, "wakes", (vec3s){{wakes->origin.x, wakes->origin.y, wakes->spacing}});
    uniform_vec2(gpu, "wakes_corner", water->wakes.corner);
    uniform_int(gpu, "fades_out", water->endless);
    uniform_vec2(gpu, "field_origin", water->heights.origin);
    uniform_float(gpu, "steepness", water->steepness);
    gpu_draw_screen(gpu);
    gl_bind_texture(UNIT_WAVES, map->colours);
}

/* Sends a grid of the sun's rays through a map of slopes, and adds up where they land. */
static GLuint cast_caustics(struct render_context context, bool of_tile, struct window window,
                            int count)
{
    struct realistic *state = context.state;
    struct gpu *gpu = context.gpu;
    const struct extent rays = fitted(window.span, count);
    const struct extent size = {TEXELS_PER_RAY * rays.width, TEXELS_PER_RAY * rays.height};
    const struct target *map =
        context_target(context, of_tile ? MAP_TILE_CAUSTICS : MAP_WAVE_CAUSTICS,
                       (struct target_def){size, TARGET_SCALAR, .wrap = of_tile ? GL_REPEAT : 0});
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);

    const float scale = state->block.tile_scale;
    const vec2s covered = glms_vec2_scale(window.span, ray_overlap);
    program_use(gpu, "caustics.vert", "caustics.frag", "");
    gl_bind_texture(UNIT_IMAGE, state->targets[of_tile ? MAP_TILE : MAP_WAVES].colours);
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
    return map->colours;
}

void water_draw_maps(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    const struct detail *detail = detail_of(context);
    for (enum target_name pattern = MAP_FROTH; pattern <= MAP_SPECKS; pattern++)
        pattern_bind(context, pattern);
    if (!water->flow.shown)
        draw_wave_map(context);
    const int rays = water->ocean.shown || water->flow.shown ? 0
                     : water->endless                        ? detail->window_rays
                                                             : detail->wave_rays;
    if (rays > 0)
        gl_bind_texture(UNIT_WAVE_CAUSTICS,
                        cast_caustics(context, false, caustic_window(context), rays));
    else /* the window is empty, but WebGL wants every sampler to have something */
        texture_bind_image(context.gpu, UNIT_WAVE_CAUSTICS, &(struct frame_image){0}, IMAGE_PIXELS);
    const float side = water->tile.length;
    if (side == 0)
        return;
    spectrum_draw_map(context, detail->tile_map);
    if (water->ocean.shown)
        return;
    const struct window tile = {{{side / 2, side / 2}}, {{side, side}}};
    gl_bind_texture(UNIT_TILE_CAUSTICS, cast_caustics(context, true, tile, detail->tile_rays));
    glGenerateMipmap(GL_TEXTURE_2D);
    gl_set_sampling(GL_LINEAR_MIPMAP_NEAREST, GL_REPEAT);
}

/* The lattice gives only outlines and the waterline, since slopes are looked up for each pixel.
 * Small triangles shade many pixels twice, so it is as coarse as that allows. */
void water_draw_surface(struct render_context context, enum layer layer)
{
    const struct frame_water *water = &context.world->water;
    struct gpu *gpu = context.gpu;
    char defines[48];
    snprintf(defines, sizeof defines, "#define ENDLESS %d\n#define FOAMY %d\n", water->endless,
             water->foam.values != NULL);
    context_use(context, "water.vert", layer == LAYER_LEVEL ? "level.frag" : "water.frag", layer,
                defines);

    struct window window = caustic_window(context);
    const float coarseness = glm_clamp((float)longer_side(water->heights.size) / 104, 1, 3);
    struct extent vertices =
        fitted(window.span, (int)fminf((float)detail_of(context)->lattice * coarseness, 300));
    if (water->endless) {
        /* It moves by whole cells, so that the water doesn't swim as the camera does. */
        const int tiles = detail_of(context)->endless_lattice;
        const float cell = 2 * fine_reach / (float)tiles;
        const vec2s focus = context.world->environment.focus;
        window = (struct window){{{roundf(focus.x / cell) * cell, roundf(focus.y / cell) * cell}},
                                 {{2 * fine_reach, 2 * fine_reach}}};
        vertices = (struct extent){tiles + 1, tiles + 1};
    }
    /* An eye that is near the surface draws the vertices to itself, to see a curved waterline. */
    const float gathering = glm_smoothstep(
        0.12f, 0.04f, fabsf(water->eye_height) / fminf(glms_vec2_max(window.span), 12));
    if (gathering > 0 && context.world->quality != QUALITY_HIGH)
        vertices = (struct extent){vertices.width * 3 / 2, vertices.height * 3 / 2};
    uniform_float(gpu, "gathering", gathering);
    uniform_vec4(gpu, "window",
                 (vec4s){{window.centre.x, window.centre.y, window.span.x, window.span.y}});
    uniform_vec2(gpu, "tiles", (vec2s){{(float)vertices.width - 1, (float)vertices.height - 1}});
    const struct frame_spectrum *tile = &water->tile;
    const struct frame_far_waves *far = &water->far_waves;
    uniform_vec3(
        gpu, "far_waves",
        (vec3s){{far->slope * water->steepness / sqrtf(tile->slope_variance + 1e-9f),
                 far->height * tile->length / (100 * sqrtf(tile->height_variance + 1e-12f)),
                 fmaxf(far->overlap, 1e-3f)}});
    uniform_float(gpu, "swell_height", far->height);
    uniform_float(gpu, "sharpness", water->sharpness / water->steepness);
    grid_mesh_draw(gpu, &context.state->surface, vertices,
                   context.frame->wireframe && layer == LAYER_DIRECT);
}

void water_draw_shoreline(struct render_context context)
{
    static const struct vertex_format format = {
        sizeof(struct frame_shoreline_vertex),
        {{3, GL_FLOAT, offsetof(struct frame_shoreline_vertex, position)},
         {2, GL_FLOAT, offsetof(struct frame_shoreline_vertex, seaward)},
         {1, GL_FLOAT, offsetof(struct frame_shoreline_vertex, dry)},
         {1, GL_FLOAT, offsetof(struct frame_shoreline_vertex, phase)}}};
    const struct frame_water *water = &context.world->water;
    const struct frame_shoreline *shore = &water->shoreline;
    if (shore->index_count == 0 || context.submerged)
        return;
    context_use(context, "shoreline.vert", "shoreline.frag", LAYER_DIRECT, "");
    uniform_float(context.gpu, "shore_phase", shore->phase);
    geometry_draw(context.gpu,
                  &(struct geometry){&format, shore->vertices, shore->vertex_count, shore->indices,
                                     shore->index_count, shore->revision});
}
