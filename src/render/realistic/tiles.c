/* Culls the library's quadtree of tiles for one pass, and draws its leaves. */
#include "render/realistic/tiles.h"

#include <assert.h>
#include <tarn/draw.h>

enum { SKIRT_STEPS = 3 };

static const float split_within = 2.5f; /* times a tile's side; model.glsl has the same */
static const float horizon = 131072;    /* metres */
static const float finest_spacing[] = {0.5f, 0.5f, 0.125f}; /* of waves on a flow, by quality */
static const float shelf_slope = 0.25f;                     /* bed.glsl has the same */

struct traversal {
    struct render_context context;
    enum layer layer;
    const struct tiling *tiling;
    float reach; /* cells past the lattice's edge */
    vec3s eye;   /* in cells */
    float max_distance;
    vec4s planes[6];
};

static bool is_in_view(struct traversal *traversal, struct tile tile, vec2s heights)
{
    const struct tiling *tiling = traversal->tiling;
    if (traversal->layer == LAYER_REFLECTED) {
        const float level = traversal->context.state->block.reflection_height;
        heights = (vec2s){{2 * level - heights.y, 2 * level - heights.x}};
    } else if (traversal->layer == LAYER_REFRACTED) {
        /* The bed is drawn nearer to the surface, and what is seen from below further from it. */
        heights = (vec2s){{glm_min(heights.x, 0),
                           traversal->context.submerged ? horizon : glm_max(heights.y, 0)}};
    }
    vec3s box[2] = {{{INFINITY, heights.x, INFINITY}}, {{-INFINITY, heights.y, -INFINITY}}};
    for (int i = 0; i < 4; i++) {
        const vec2s cell = {{i % 2 ? tile.last.x : tile.first.x,
                             i / 2 ? tile.last.y : tile.first.y}},
                    position = frame_lattice_position(&tiling->lattice, cell);
        box[0] = glms_vec3_minv(box[0], (vec3s){{position.x - tiling->max_sideways_shift, heights.x,
                                                 position.y - tiling->max_sideways_shift}});
        box[1] = glms_vec3_maxv(box[1], (vec3s){{position.x + tiling->max_sideways_shift, heights.y,
                                                 position.y + tiling->max_sideways_shift}});
    }
    return glms_aabb_frustum(box, traversal->planes);
}

static bool is_on_lattice(const struct traversal *traversal, struct tile tile, float step)
{
    const struct extent cells = traversal->tiling->lattice.cells;
    const float reach = traversal->tiling->has_skirt ? SKIRT_STEPS * step : traversal->reach;
    return tile.first.x < (float)cells.width - 1 + reach && tile.last.x > -reach &&
           tile.first.y < (float)cells.height - 1 + reach && tile.last.y > -reach;
}

static bool visit(tarn_tile square, bool is_leaf, void *context)
{
    struct traversal *traversal = context;
    const struct tiling *tiling = traversal->tiling;
    const struct tile tile = {{{square.x, square.z}},
                              {{square.x + square.side, square.z + square.side}}};
    vec2s heights = tiling->heights;
    if (!is_leaf)
        return !traversal->context.gpu->failed && is_on_lattice(traversal, tile, square.step) &&
               is_in_view(traversal, tile, heights);
    if (!tiling->filter || (tiling->filter(traversal->context, traversal->layer, tile, &heights) &&
                            is_in_view(traversal, tile, heights))) {
        uniform_vec4(traversal->context.gpu, "tile",
                     (vec4s){{square.x, square.z, square.step, square.side}});
        grid_mesh_draw_band(traversal->context.gpu, tiling->mesh, 0);
    }
    return true;
}

static void set_uniforms(const struct traversal *traversal)
{
    const struct frame_lattice *lattice = &traversal->tiling->lattice;
    struct gpu *gpu = traversal->context.gpu;
    uniform_vec2(gpu, "lattice_origin", lattice->origin);
    uniform_vec2(gpu, "lattice_cells",
                 (vec2s){{(float)lattice->cells.width, (float)lattice->cells.height}});
    uniform_float(gpu, "cell_size", lattice->cell_size);
    uniform_float(gpu, "margin", (float)lattice->margin);
    uniform_float(gpu, "margin_bend", lattice->bend);
    uniform_float(gpu, "lattice_reach", traversal->reach);
    uniform_vec4(gpu, "tile_eye", glms_vec4(traversal->eye, traversal->max_distance));
    uniform_float(gpu, "tile_quads", (float)traversal->tiling->quads);
}

void tiles_draw(struct render_context context, enum layer layer, const struct tiling *tiling)
{
    const struct frame_lattice *lattice = &tiling->lattice;
    const struct frame_block *block = &context.state->block;
    assert(tiling->min_step > 0 && tiling->quads % 2 == 0);
    /* In a margin this is not the eye's true cell, but it preserves the order of distances. */
    const vec3s eye = {
        {block->eye.x - lattice->origin.x, tiling->eye_height, block->eye.z - lattice->origin.y}};
    struct traversal traversal = {
        context,
        layer,
        tiling,
        tiling->is_endless && lattice->margin == 0 ? ceilf(horizon / lattice->cell_size)
                                                   : (float)lattice->margin,
        glms_vec3_divs(eye, lattice->cell_size),
        tiling->max_step > 0 ? split_within * tiling->max_step * (float)tiling->quads : 1e30f};
    const mat4s to_clip = glms_scale_uni(glms_translate_make((vec3s){{-1, -1, -1}}), 2);
    glms_frustum_planes(layer == LAYER_SHADOW ? glms_mat4_mul(to_clip, block->to_shadow)
                                              : block->view_projection,
                        traversal.planes);
    set_uniforms(&traversal);
    const struct extent vertices = {tiling->quads + 1, tiling->quads + 1};
    grid_mesh_bind(context.gpu, tiling->mesh,
                   (struct grid_shape){vertices, vertices.width,
                                       layer == LAYER_DIRECT && context.frame->wireframe});
    const float span = (float)(lattice->cells.width + lattice->cells.height) + traversal.reach;
    tarn_walk_tiles(&(tarn_tiling){{traversal.eye.x, traversal.eye.y, traversal.eye.z},
                                   span,
                                   tiling->quads,
                                   tiling->min_step,
                                   traversal.max_distance},
                    visit, &traversal);
}

struct tiling tiling_of_bed(struct render_context context, enum layer layer, tile_filter *filter)
{
    static const int inland_quads[] = {10, 14, 48}, surf_quads[] = {6, 8, 48}; /* by quality */
    const int *quads = has_surf(&context.world->water) ? surf_quads : inland_quads;
    const int coarse_quads = 8; /* for shadows, reflections and refractions */
    const float height_weight =
        0.7f; /* the eye's height counts for less, since hills come up to it */
    const struct frame_world *world = context.world;
    const struct frame_bed *bed = &world->water.bed;
    const bool is_coarse = layer != LAYER_DIRECT && layer != LAYER_LEVEL && layer != LAYER_MOTION &&
                           world->quality != QUALITY_HIGH;
    return (struct tiling){
        .lattice = bed->lattice,
        .is_endless = world->water.endless,
        .has_skirt = is_cut(&world->water),
        .mesh = is_coarse ? &context.state->coarse_land_tile : &context.state->land_tile,
        .quads = is_coarse ? int_min(coarse_quads, quads[world->quality]) : quads[world->quality],
        .min_step =
            has_surf(&world->water) && !is_coarse
                ? exp2f(-ceilf(log2f(bed->lattice.cell_size / finest_spacing[world->quality])))
                : 1,
        .eye_height =
            height_weight * fabsf(context.frame->camera.eye.y - world->environment.focus_height),
        .heights = {{bed->lattice.margin == 0 && world->water.endless
                         ? -horizon
                         : glm_min(bed->range.x, bed->base),
                     bed->range.y}},
        .filter = filter};
}

struct block_span {
    int west, north, east, south; /* inclusive */
    int across;                   /* blocks in a row */
};

static int block_of(float cell, int cells)
{
    return (int)glm_clamp(cell, 0, (float)cells - 1) / FRAME_BLOCK_CELLS;
}

/* The blocks that a tile touches, in a field whose cell (0, 0) is `margin` cells in. */
static struct block_span blocks_under(struct tile tile, struct extent size, float margin)
{
    return (struct block_span){block_of(tile.first.x + margin - 1, size.width),
                               block_of(tile.first.y + margin - 1, size.height),
                               block_of(tile.last.x + margin + 1, size.width),
                               block_of(tile.last.y + margin + 1, size.height),
                               frame_blocks_along(size.width)};
}

/* How far a tile's farthest corner is past the lattice's edge, in metres. It is negative inside. */
static float metres_outside(const struct frame_lattice *lattice, struct tile tile)
{
    const float x = glm_max(-tile.first.x, tile.last.x + 1 - (float)lattice->cells.width),
                z = glm_max(-tile.first.y, tile.last.y + 1 - (float)lattice->cells.height);
    return lattice->cell_size * (x > 0 && z > 0 ? sqrtf(x * x + z * z) : glm_max(x, z));
}

bool tile_is_on_lattice(const struct frame_lattice *lattice, struct tile tile)
{
    return tile.last.x > 0 && tile.last.y > 0 && tile.first.x < (float)lattice->cells.width &&
           tile.first.y < (float)lattice->cells.height;
}

vec2s tile_bed_range(const struct frame_water *water, struct tile tile)
{
    const struct frame_bed *bed = &water->bed;
    const struct block_span span =
        blocks_under(tile, bed->heights.size, (float)bed->lattice.margin);
    vec2s range = {{INFINITY, -INFINITY}};
    for (int z = span.north; z <= span.south; z++) {
        for (int x = span.west; x <= span.east; x++) {
            range.x = glm_min(range.x, bed->block_ranges[z * span.across + x].x);
            range.y = glm_max(range.y, bed->block_ranges[z * span.across + x].y);
        }
    }
    if (is_cut(water))
        range.x = bed->base;
    else if (bed->lattice.margin == 0)
        range.x -= shelf_slope * glm_max(metres_outside(&bed->lattice, tile), 0);
    return range;
}

bool tile_is_wet(const struct frame_water *water, struct tile tile)
{
    const struct frame_lattice *lattice = &water->bed.lattice;
    if (water->ocean.cascade_count > 0 && metres_outside(lattice, tile) > -water->ocean.rim)
        return true;
    const struct block_span span = blocks_under(tile, lattice->cells, 0);
    for (int z = span.north; z <= span.south; z++)
        for (int x = span.west; x <= span.east; x++)
            if (water->flow.wet_blocks[z * span.across + x])
                return true;
    return false;
}
