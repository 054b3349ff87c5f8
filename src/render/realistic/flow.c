/* Land and the water on it, as square tiles that are finer near the eye, in the way of ocean.c.
 *
 * There is one surface, the higher of the two, and each pixel finds for itself how deep it is. So
 * the water's edge owes nothing to the triangles. Dry tiles get a shader that knows no water. */
#include "render/realistic/passes.h"

#include <stdio.h>

static const int tile_quads[] = {10, 16, 48}; /* along a side, by quality */
static const int rough_quads = 8;             /* for shadows and reflections */
static const float split_within = 2.5f;       /* times a tile's side; flow.vert has the same */

struct walk {
    struct render_context context;
    const struct frame_flow *flow;
    enum layer layer;
    struct grid_mesh *mesh;
    int quads;
    bool wet;        /* which tiles to draw */
    vec3s eye;       /* in cells, with y over the ground */
    bool everywhere; /* it draws the bed, wet or dry */
    vec4s planes[6];
};

static int block_of(float cell, int cells)
{
    return (int)glm_clamp(cell, 0, (float)cells - 1) / FRAME_WET_BLOCK;
}

static bool holds_water(const struct frame_flow *flow, vec2s first, vec2s last)
{
    const struct extent cells = flow->cells;
    const int across = block_of((float)cells.width, cells.width) + 1;
    for (int z = block_of(first.y - 1, cells.height); z <= block_of(last.y + 1, cells.height); z++)
        for (int x = block_of(first.x - 1, cells.width); x <= block_of(last.x + 1, cells.width);
             x++)
            if (flow->wet_blocks[z * across + x])
                return true;
    return false;
}

static bool is_in_view(struct walk *walk, vec2s first, vec2s last)
{
    const struct frame_flow *flow = walk->flow;
    vec3s box[2] = {{{INFINITY, flow->low, INFINITY}}, {{-INFINITY, flow->high, -INFINITY}}};
    float beyond = 0;
    for (int i = 0; i < 4; i++) {
        const vec2s cell = {{i % 2 ? last.x : first.x, i / 2 ? last.y : first.y}},
                    place = frame_flow_place(flow, cell),
                    nearest = frame_flow_place(flow, clamp_to_grid(cell, flow->cells));
        beyond = fmaxf(beyond, glms_vec2_distance(place, nearest));
        box[0] = glms_vec3_minv(box[0], (vec3s){{place.x, flow->low, place.y}});
        box[1] = glms_vec3_maxv(box[1], (vec3s){{place.x, flow->high, place.y}});
    }
    /* A margin's hills are less steep than this. */
    box[0].y -= 0.1f * beyond;
    box[1].y += 0.6f * beyond;
    if (walk->layer == LAYER_REFLECTED) {
        const float level = glms_dot(flow->mirror, (vec3s){{box[0].x, 1, box[0].z}});
        box[0].y = 2 * level - box[1].y;
        box[1].y = flow->high;
    }
    return glms_aabb_frustum(box, walk->planes);
}

static void visit(struct walk *walk, vec2s first, int step) /* NOLINT(misc-no-recursion) */
{
    const struct frame_flow *flow = walk->flow;
    /* A block's sides hang from vertices that are up to three steps past its edge. */
    const float side = (float)(step * walk->quads),
                rim = (float)(flow->margin ? flow->margin : 3 * step);
    const vec2s last = glms_vec2_adds(first, side);
    if (first.x >= (float)flow->cells.width - 1 + rim || last.x <= -rim ||
        first.y >= (float)flow->cells.height - 1 + rim || last.y <= -rim ||
        !is_in_view(walk, first, last))
        return;
    const vec3s nearest = {
        {glm_clamp(walk->eye.x, first.x, last.x), 0, glm_clamp(walk->eye.z, first.y, last.y)}};
    if (step > 1 && glms_vec3_distance(walk->eye, nearest) < split_within * side) {
        const int flip =
            (walk->eye.x > first.x + side / 2) + 2 * (walk->eye.z > first.y + side / 2);
        for (int i = 0; i < 4; i++) /* the nearest first */
            visit(walk,
                  glms_vec2_muladds((vec2s){{(float)((i ^ flip) & 1), (float)((i ^ flip) >> 1)}},
                                    side / 2, first),
                  step / 2);
    } else if (walk->everywhere || holds_water(flow, first, last) == walk->wet) {
        uniform_vec4(walk->context.gpu, "tile", (vec4s){{first.x, first.y, (float)step, side}});
        grid_mesh_draw_band(walk->context.gpu, walk->mesh, 0);
    }
}

/* The inverse of frame_flow_place would do, but only the order of distances matters. */
static vec3s eye_in_cells(struct render_context context)
{
    const struct frame_flow *flow = &context.world->water.flow;
    const vec3s eye = context.frame->camera.eye;
    const vec2s cell =
        glms_vec2_divs(glms_vec2_sub((vec2s){{eye.x, eye.z}}, flow->origin), flow->cell_size);
    return (vec3s){{cell.x,
                    0.7f * fabsf(eye.y - context.world->environment.focus_height) / flow->cell_size,
                    cell.y}};
}

static const char *shader_of(struct render_context context, enum layer layer)
{
    if (layer == LAYER_SHADOW || layer == LAYER_LEVEL)
        return layer == LAYER_SHADOW ? "depth.frag" : "level.frag";
    return context.submerged ? "flow_below.frag" : "flow.frag";
}

static void draw_tiles(struct render_context context, enum layer layer, bool wet)
{
    const struct frame_flow *flow = &context.world->water.flow;
    struct gpu *gpu = context.gpu;
    const bool rough =
        layer != LAYER_DIRECT && layer != LAYER_LEVEL && context.world->quality != QUALITY_HIGH;
    struct walk walk = {context,
                        flow,
                        layer,
                        rough ? &context.state->far_ground : &context.state->surface,
                        rough ? rough_quads : tile_quads[context.world->quality],
                        wet,
                        eye_in_cells(context),
                        !wet && (layer != LAYER_DIRECT || context.submerged)};
    char defines[48];
    snprintf(defines, sizeof defines, "#define WET %d\n#define CUT %d\n", wet, flow->margin == 0);
    context_use(context, "flow.vert", shader_of(context, layer), layer, defines);
    uniform_vec4(gpu, "lattice",
                 (vec4s){{flow->origin.x, flow->origin.y, flow->cell_size, (float)flow->margin}});
    uniform_vec2(gpu, "cells", (vec2s){{(float)flow->cells.width, (float)flow->cells.height}});
    uniform_vec3(gpu, "eye_cell", walk.eye);
    uniform_vec3(gpu, "mirror", flow->mirror);
    uniform_float(gpu, "bend", flow->bend);
    uniform_float(gpu, "base", flow->low);
    uniform_float(gpu, "sea_depth", flow->sea_depth);
    uniform_float(gpu, "grain", flow->grain);
    uniform_float(gpu, "depth_grain", flow->depth_grain);
    uniform_float(gpu, "top", flow->top);
    uniform_float(gpu, "cycles", flow->cycles);

    const mat4s to_clip = glms_scale_uni(glms_translate_make((vec3s){{-1, -1, -1}}), 2);
    glms_frustum_planes(layer == LAYER_SHADOW
                            ? glms_mat4_mul(to_clip, context.state->block.to_shadow)
                            : context.state->block.view_projection,
                        walk.planes);
    const struct extent vertices = {walk.quads + 1, walk.quads + 1};
    grid_mesh_bind(gpu, walk.mesh,
                   (struct grid_shape){vertices, vertices.width,
                                       layer == LAYER_DIRECT && context.frame->wireframe});
    int step = 1;
    while (step * walk.quads < flow->bed.size.width + flow->bed.size.height)
        step *= 2;
    const float side = (float)(step * walk.quads);
    for (int i = 3; i >= 0 && !gpu->failed; i--)
        visit(&walk, (vec2s){{i & 1 ? 0 : -side, i & 2 ? 0 : -side}}, step);
}

void flow_draw(struct render_context context, enum layer layer)
{
    const struct frame_flow *flow = &context.world->water.flow;
    if (!flow->shown)
        return;
    texture_bind_field(context.gpu, UNIT_BED, &flow->bed);
    texture_bind_field(context.gpu, UNIT_RELIEF, &flow->relief);
    texture_bind_field(context.gpu, UNIT_COVER, &flow->cover);
    texture_bind_field(context.gpu, UNIT_CURRENT, &flow->current);
    texture_bind_field(context.gpu, UNIT_SURFACE, &flow->surface);
    /* A grid's triangles are clockwise from above. As with objects, back faces cast the shadows. */
    glCullFace(layer == LAYER_DIRECT ? GL_FRONT : GL_BACK);
    if (layer != LAYER_LEVEL) {
        glEnable(GL_CULL_FACE);
        draw_tiles(context, layer, false);
    }
    if (context.submerged)
        glCullFace(GL_BACK);
    if (layer == LAYER_DIRECT || layer == LAYER_LEVEL)
        draw_tiles(context, layer, true);
    glDisable(GL_CULL_FACE);
}
