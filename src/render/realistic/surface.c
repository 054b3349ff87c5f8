/* The water's surface, whatever its layers, and the swash along its shore. */
#include "render/mesh.h"
#include "render/realistic/passes.h"
#include "render/realistic/tiles.h"

#include <stdio.h>

/* By quality. Triangles give only silhouettes and the waterline, since slopes are looked up for
 * each pixel. Small triangles shade many pixels twice, so the mesh is as coarse as the silhouettes
 * allow. */
static const int tile_quads[] = {6, 10, 48};
static const float basin_vertices[] = {36, 50, 240}; /* along the longer side, from far off */

static const float max_wake_height = 1.5f;

/* No water moves further than this from where it rests. */
static float max_displacement(const struct frame_water *water)
{
    return 2.5f * water->ocean.significant_height + (has_heights(water) ? max_wake_height : 0.01f);
}

static bool is_wet(struct render_context context, enum layer layer, struct tile tile,
                   vec2s *heights)
{
    (void)layer;
    const struct frame_water *water = &context.world->water;
    *heights = tile_bed_range(water, tile);
    heights->y += water->flow.max_depth;
    if (has_surf(water))
        *heights = (vec2s){
            {glm_min(glm_max(heights->x, water->flow.reflection_height - water->flow.max_depth),
                     water->flow.reflection_height) -
                 max_displacement(water),
             glm_max(heights->y, water->flow.reflection_height) + max_displacement(water)}};
    return tile_is_wet(water, tile);
}

/* Where the bed has faded out, a cheaper program gives the same picture. */
static bool shows_bed(const struct frame_water *water, struct tile tile)
{
    return !has_surf(water) || (tile_is_on_lattice(&water->bed.lattice, tile) &&
                                tile_bed_range(water, tile).y > -water->flow.visible_depth);
}

static bool is_wet_over_bed(struct render_context context, enum layer layer, struct tile tile,
                            vec2s *heights)
{
    return shows_bed(&context.world->water, tile) && is_wet(context, layer, tile, heights);
}

static bool is_deep(struct render_context context, enum layer layer, struct tile tile,
                    vec2s *heights)
{
    return !shows_bed(&context.world->water, tile) && is_wet(context, layer, tile, heights);
}

static struct tiling tiling_of_flow(struct render_context context, enum layer layer, bool has_bed)
{
    const struct frame_water *water = &context.world->water;
    struct tiling tiling = tiling_of_bed(context, layer, has_bed ? is_wet_over_bed : is_deep);
    tiling.max_sideways_shift = max_displacement(water);
    tiling.heights.y = glm_max(tiling.heights.y + water->flow.max_depth,
                               has_surf(water) ? water->flow.reflection_height : 0) +
                       tiling.max_sideways_shift;
    return tiling;
}

static float finest_spacing(const struct frame_water *water)
{
    const struct frame_ocean *ocean = &water->ocean;
    float finest = water->heights.values ? water->heights.spacing
                   : ocean->wakes.texels ? ocean->wake_spacing
                                         : 1;
    for (int i = 0; i < ocean->cascade_count; i++)
        if (ocean->cascades[i].has_displacements)
            finest =
                glm_min(finest, ocean->cascades[i].length / (float)ocean->displacements.size.width);
    return finest;
}

static struct tiling tiling_of_still_level(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    const struct frame_field *heights = &water->heights;
    const int quads = tile_quads[context.world->quality];
    const float reach = max_displacement(water), eye = fabsf(context.frame->camera.eye.y);
    struct tiling tiling = {.mesh = &context.state->water_tile,
                            .quads = quads,
                            .eye_height = glm_max(eye - water->ocean.significant_height, 0),
                            .heights = {{-reach, reach}},
                            .max_sideways_shift = water->endless ? reach : 0};
    if (water->endless) {
        /* Tiles' sides are powers of two in metres, so they stay put when the frame's origin jumps.
         */
        tiling.lattice = (struct frame_lattice){{1, 1}, .cell_size = 16 / (float)quads};
        tiling.is_endless = true;
        tiling.min_step = glm_max(0.6f * finest_spacing(water), 0.01f) / tiling.lattice.cell_size;
        return tiling;
    }
    /* A finer field gets more vertices, up to three times as many. */
    const float cells = glm_max((float)heights->size.width, (float)heights->size.height),
                vertices = glm_min(
                    basin_vertices[context.world->quality] * glm_clamp(cells / 104, 1, 3), 300);
    tiling.lattice = (struct frame_lattice){heights->size, heights->origin, heights->spacing};
    tiling.max_step = exp2f(roundf(log2f(cells / vertices)));
    tiling.min_step = tiling.max_step / 8;
    tiling.heights = (vec2s){{-reach - water->caustic_depth, reach + water->caustic_depth}};
    return tiling;
}

/* Of the layer that may carry cascades: the flow, or else the height field. */
static vec4s field_bounds(const struct frame_water *water)
{
    const struct frame_lattice field =
        has_flow(water) ? water->bed.lattice
                        : (struct frame_lattice){water->heights.size, water->heights.origin,
                                                 water->heights.spacing};
    const vec2s half =
                    glms_vec2_scale((vec2s){{(float)field.cells.width, (float)field.cells.height}},
                                    field.cell_size / 2),
                centre = glms_vec2_subs(glms_vec2_add(field.origin, half), field.cell_size / 2);
    return (vec4s){{centre.x, centre.y, half.x, half.y}};
}

static void set_uniforms(struct render_context context)
{
    const struct frame_water *water = &context.world->water;
    struct gpu *gpu = context.gpu;
    const float steepness = water->heights.values ? water->steepness : 1;
    uniform_float(gpu, "steepness", steepness);
    uniform_float(gpu, "sharpness", water->sharpness / steepness);
    uniform_float(gpu, "ripple_variance", water->tile.slope_variance);
    uniform_vec4(gpu, "field_bounds", field_bounds(water));
    const bool has_banks = !is_cut(water) && !water->endless && water->flow.sea_depth == 0;
    uniform_float(gpu, "bank_coverage", has_banks ? 0.85f : 0);
    land_set_uniforms(context);
    cascades_set_uniforms(context);
}

static void draw_tiles(struct render_context context, enum layer layer, bool has_bed)
{
    const struct frame_water *water = &context.world->water;
    char defines[96];
    snprintf(defines, sizeof defines,
             "#define ENDLESS %d\n#define FOAMY %d\n#define BED %d\n#define CUT %d\n",
             water->endless,
             water->foam.values || has_flow(water) || water->ocean.cascade_count > 0, has_bed,
             is_cut(water));
    context_use(context, "surface.vert",
                layer == LAYER_LEVEL    ? "level.frag"
                : layer == LAYER_MOTION ? "motion.frag"
                                        : "surface.frag",
                layer, defines);
    set_uniforms(context);
    if (layer == LAYER_MOTION)
        temporal_set_water_uniforms(context);
    if (has_flow(water) && layer == LAYER_DIRECT) {
        glCullFace(context.submerged ? GL_BACK : GL_FRONT);
        glEnable(GL_CULL_FACE);
    }
    const struct tiling tiling =
        has_flow(water) ? tiling_of_flow(context, layer, has_bed) : tiling_of_still_level(context);
    tiles_draw(context, layer, &tiling);
    glDisable(GL_CULL_FACE);
}

void surface_draw(struct render_context context, enum layer layer)
{
    draw_tiles(context, layer, context.world->water.bed.heights.values != NULL);
    if (has_surf(&context.world->water))
        draw_tiles(context, layer, false);
}

void shoreline_draw(struct render_context context)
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
