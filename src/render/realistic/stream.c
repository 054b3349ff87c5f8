/* Land and the water on it, as square tiles that are finer near the eye, in the way of sea.c.
 *
 * There is one surface, the higher of the two, and each pixel finds for itself how deep it is. So
 * the water's edge owes nothing to the triangles. Dry tiles get a shader that knows no water. */
#include "render/realistic/passes.h"

#include <stdio.h>

static const int tile_quads[] = {10, 16, 48}; /* along a side, by quality */
static const int rough_quads = 8;             /* for shadows and reflections */
static const float split_within = 2.5f;       /* times a tile's side; stream.vert has the same */

struct walk {
    struct job job;
    const struct frame_stream *stream;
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

static bool holds_water(const struct frame_stream *stream, vec2s first, vec2s last)
{
    const struct extent cells = stream->cells;
    const int across = block_of((float)cells.width, cells.width) + 1;
    for (int z = block_of(first.y - 1, cells.height); z <= block_of(last.y + 1, cells.height); z++)
        for (int x = block_of(first.x - 1, cells.width); x <= block_of(last.x + 1, cells.width);
             x++)
            if (stream->wet_blocks[z * across + x])
                return true;
    return false;
}

static bool is_in_view(struct walk *walk, vec2s first, vec2s last)
{
    const struct frame_stream *stream = walk->stream;
    vec3s box[2] = {{{INFINITY, stream->low, INFINITY}}, {{-INFINITY, stream->high, -INFINITY}}};
    float beyond = 0;
    for (int i = 0; i < 4; i++) {
        const vec2s cell = {{i % 2 ? last.x : first.x, i / 2 ? last.y : first.y}},
                    place = frame_stream_place(stream, cell),
                    nearest = frame_stream_place(stream, clamp_to_grid(cell, stream->cells));
        beyond = fmaxf(beyond, glms_vec2_distance(place, nearest));
        box[0] = glms_vec3_minv(box[0], (vec3s){{place.x, stream->low, place.y}});
        box[1] = glms_vec3_maxv(box[1], (vec3s){{place.x, stream->high, place.y}});
    }
    /* A margin's hills are less steep than this. */
    box[0].y -= 0.1f * beyond;
    box[1].y += 0.6f * beyond;
    if (walk->layer == LAYER_REFLECTED) {
        const float level = glms_dot(stream->mirror, (vec3s){{box[0].x, 1, box[0].z}});
        box[0].y = 2 * level - box[1].y;
        box[1].y = stream->high;
    }
    return glms_aabb_frustum(box, walk->planes);
}

static void visit(struct walk *walk, vec2s first, int step) /* NOLINT(misc-no-recursion) */
{
    const struct frame_stream *stream = walk->stream;
    /* A block's sides hang from vertices that are up to three steps past its edge. */
    const float side = (float)(step * walk->quads),
                rim = (float)(stream->margin ? stream->margin : 3 * step);
    const vec2s last = glms_vec2_adds(first, side);
    if (first.x >= (float)stream->cells.width - 1 + rim || last.x <= -rim ||
        first.y >= (float)stream->cells.height - 1 + rim || last.y <= -rim ||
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
    } else if (walk->everywhere || holds_water(stream, first, last) == walk->wet) {
        uniform_vec4(walk->job.gpu, "tile", (vec4s){{first.x, first.y, (float)step, side}});
        grid_mesh_draw_band(walk->job.gpu, walk->mesh, 0);
    }
}

/* The inverse of frame_stream_place would do, but only the order of distances matters. */
static vec3s eye_in_cells(struct job job)
{
    const struct frame_stream *stream = &job.world->water.stream;
    const vec3s eye = job.frame->camera.eye;
    const vec2s cell =
        glms_vec2_divs(glms_vec2_sub((vec2s){{eye.x, eye.z}}, stream->origin), stream->cell_size);
    return (vec3s){{cell.x,
                    0.7f * fabsf(eye.y - job.world->environment.focus_height) / stream->cell_size,
                    cell.y}};
}

static const char *shader_of(struct job job, enum layer layer)
{
    if (layer == LAYER_SHADOW || layer == LAYER_LEVEL)
        return layer == LAYER_SHADOW ? "depth.frag" : "level.frag";
    return job.submerged ? "stream_below.frag" : "stream.frag";
}

static void draw_tiles(struct job job, enum layer layer, bool wet)
{
    const struct frame_stream *stream = &job.world->water.stream;
    struct gpu *gpu = job.gpu;
    const bool rough =
        layer != LAYER_DIRECT && layer != LAYER_LEVEL && job.world->quality != QUALITY_HIGH;
    struct walk walk = {job,
                        stream,
                        layer,
                        rough ? &job.state->far_ground : &job.state->surface,
                        rough ? rough_quads : tile_quads[job.world->quality],
                        wet,
                        eye_in_cells(job),
                        !wet && (layer != LAYER_DIRECT || job.submerged)};
    char defines[48];
    snprintf(defines, sizeof defines, "#define WET %d\n#define CUT %d\n", wet, stream->margin == 0);
    job_use(job, "stream.vert", shader_of(job, layer), layer, defines);
    uniform_vec4(
        gpu, "lattice",
        (vec4s){{stream->origin.x, stream->origin.y, stream->cell_size, (float)stream->margin}});
    uniform_vec2(gpu, "cells", (vec2s){{(float)stream->cells.width, (float)stream->cells.height}});
    uniform_vec3(gpu, "eye_cell", walk.eye);
    uniform_vec3(gpu, "mirror", stream->mirror);
    uniform_float(gpu, "bend", stream->bend);
    uniform_float(gpu, "base", stream->low);
    uniform_float(gpu, "sea_depth", stream->sea_depth);
    uniform_float(gpu, "grain", stream->grain);
    uniform_float(gpu, "depth_grain", stream->depth_grain);
    uniform_float(gpu, "top", stream->top);
    uniform_float(gpu, "cycles", stream->cycles);

    const mat4s to_clip = glms_scale_uni(glms_translate_make((vec3s){{-1, -1, -1}}), 2);
    glms_frustum_planes(layer == LAYER_SHADOW ? glms_mat4_mul(to_clip, job.state->block.to_shadow)
                                              : job.state->block.view_projection,
                        walk.planes);
    const struct extent vertices = {walk.quads + 1, walk.quads + 1};
    grid_mesh_bind(gpu, walk.mesh,
                   (struct grid_shape){vertices, vertices.width,
                                       layer == LAYER_DIRECT && job.frame->wireframe});
    int step = 1;
    while (step * walk.quads < stream->bed.size.width + stream->bed.size.height)
        step *= 2;
    const float side = (float)(step * walk.quads);
    for (int i = 3; i >= 0 && !gpu->failed; i--)
        visit(&walk, (vec2s){{i & 1 ? 0 : -side, i & 2 ? 0 : -side}}, step);
}

void stream_draw(struct job job, enum layer layer)
{
    const struct frame_stream *stream = &job.world->water.stream;
    if (!stream->shown)
        return;
    texture_bind_field(job.gpu, UNIT_BED, &stream->bed);
    texture_bind_field(job.gpu, UNIT_RELIEF, &stream->relief);
    texture_bind_field(job.gpu, UNIT_COVER, &stream->cover);
    texture_bind_field(job.gpu, UNIT_CURRENT, &stream->current);
    texture_bind_field(job.gpu, UNIT_SURFACE, &stream->surface);
    /* A grid's triangles are clockwise from above. As with objects, back faces cast the shadows. */
    glCullFace(layer == LAYER_DIRECT ? GL_FRONT : GL_BACK);
    if (layer != LAYER_LEVEL) {
        glEnable(GL_CULL_FACE);
        draw_tiles(job, layer, false);
    }
    if (job.submerged)
        glCullFace(GL_BACK);
    if (layer == LAYER_DIRECT || layer == LAYER_LEVEL)
        draw_tiles(job, layer, true);
    glDisable(GL_CULL_FACE);
}
