/* The land, in each layer. */
#include "render/realistic/passes.h"
#include "render/realistic/tiles.h"

/* In metres. Ground within the first of the still level may be wet or dry. */
static const float min_wave_reach = 1.2f, max_visible_depth = 40;

void flow_draw_map(struct render_context context)
{
    const struct frame_flow *flow = &context.world->water.flow;
    struct gpu *gpu = context.gpu;
    if (!has_surf(&context.world->water))
        return;
    const struct target *map = context_target(
        context, MAP_FLOW,
        (struct target_def){flow->fields.size, TARGET_VECTOR, .layers = flow->fields.layers});
    program_use(gpu, "screen.vert", "flow_map.frag", "");
    texture_bind_field(gpu, "previous_fields", &flow->previous_fields);
    texture_bind_field(gpu, "fields", &flow->fields);
    uniform_float(gpu, "blend", flow->blend);
    uniform_float(gpu, "max_drift", flow->max_drift);
    for (int layer = 0; layer < flow->fields.layers; layer++) {
        target_choose_layer(gpu, map, layer);
        uniform_int(gpu, "field", layer);
        gpu_draw_fullscreen(gpu);
    }
}

void land_set_uniforms(struct render_context context)
{
    const struct frame_bed *bed = &context.world->water.bed;
    const struct frame_flow *flow = &context.world->water.flow;
    struct gpu *gpu = context.gpu;
    if (!bed->heights.values)
        return;
    texture_bind_field(gpu, "bed_map", &bed->heights);
    texture_bind_field(gpu, "ground_map", &bed->ground);
    uniform_vec2(gpu, "bed_range", (vec2s){{bed->base, bed->top}});
    const struct frame_lattice *lattice = &bed->lattice;
    uniform_vec4(gpu, "to_bed_cell",
                 (vec4s){{1 / lattice->cell_size, 1 / lattice->cell_size,
                          (float)lattice->margin - lattice->origin.x / lattice->cell_size,
                          (float)lattice->margin - lattice->origin.y / lattice->cell_size}});
    uniform_float(gpu, "farmland", bed->farmland);
    if (!flow->fields.values)
        return;
    if (has_surf(&context.world->water))
        program_bind(gpu, "flow_map", context.state->targets[MAP_FLOW].colours);
    else
        texture_bind_field(gpu, "flow_map", &flow->fields);
    uniform_float(gpu, "flow_floor", flow->floor);
    uniform_float(gpu, "visible_depth", flow->visible_depth);
    uniform_float(gpu, "sea_depth", flow->sea_depth);
    uniform_float(gpu, "depth_scale", flow->depth_scale);
    uniform_float(gpu, "flow_cycles", flow->cycles);
}

/* Keeps the tiles that are on this layer's side of the surface. */
static bool is_in_layer(struct render_context context, enum layer layer, struct tile tile,
                        vec2s *heights)
{
    const struct frame_water *water = &context.world->water;
    *heights = tile_bed_range(water, tile);
    if (has_surf(water) && !context.submerged &&
        heights->y <
            water->flow.reflection_height - min_wave_reach - water->ocean.significant_height &&
        layer != LAYER_DIRECT)
        return false; /* it neither shows in a reflection nor casts a shadow */
    if (has_flow(water))
        return layer != LAYER_DIRECT || context.submerged || !tile_is_wet(water, tile);
    if (layer == LAYER_DIRECT && context.frame->wireframe)
        return true;
    const float reach = fmaxf(min_wave_reach, water->ocean.significant_height);
    const bool shows_below =
        layer != LAYER_SHADOW && (layer == LAYER_REFRACTED) != context.submerged;
    return shows_below ? heights->x < reach && heights->y > -max_visible_depth
                       : heights->y > -reach;
}

static void draw(struct render_context context, enum layer layer, const char *fragment)
{
    const struct frame_water *water = &context.world->water;
    if (!water->bed.heights.values || (layer == LAYER_REFRACTED && has_flow(water)))
        return;
    context_use(context, "land.vert", fragment, layer,
                is_cut(water) ? "#define CUT 1\n" : "#define CUT 0\n");
    land_set_uniforms(context);
    /* A grid's triangles are clockwise from above. As with objects, back faces cast the shadows. */
    glCullFace(layer == LAYER_DIRECT || layer == LAYER_REFRACTED ? GL_FRONT : GL_BACK);
    glEnable(GL_CULL_FACE);
    const struct tiling tiling = tiling_of_bed(context, layer, is_in_layer);
    tiles_draw(context, layer, &tiling);
    glDisable(GL_CULL_FACE);
}

void land_draw(struct render_context context, enum layer layer)
{
    draw(context, layer, layer == LAYER_SHADOW ? "depth.frag" : "land.frag");
}

void land_draw_depth(struct render_context context)
{
    if (has_flow(&context.world->water))
        return;
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 4);
    draw(context, LAYER_DIRECT, "depth.frag");
    glDisable(GL_POLYGON_OFFSET_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

void land_draw_seabed(struct render_context context)
{
    /* Sites along a side, by quality, and the vertices at each. seabed.vert has the latter too. */
    static const int weed_sides[] = {0, 48, 200}, rock_sides[] = {0, 12, 36}, weed_vertices = 24,
                     rock_vertices = 240;
    const struct frame_water *water = &context.world->water;
    if (!context.submerged || !water->bed.heights.values || is_cut(water))
        return;
    for (int rocks = 0; rocks < 2 && context.world->quality > QUALITY_LOW; rocks++) {
        const int side = (rocks ? rock_sides : weed_sides)[context.world->quality];
        context_use(context, "seabed.vert", "seabed.frag", LAYER_DIRECT,
                    rocks ? "#define ROCKS 1\n" : "#define ROCKS 0\n");
        land_set_uniforms(context);
        uniform_int(context.gpu, "sites", side);
        uniform_float(context.gpu, "margin", (float)water->bed.lattice.margin);
        uniform_vec2(context.gpu, "lattice_cells",
                     (vec2s){{(float)water->bed.lattice.cells.width,
                              (float)water->bed.lattice.cells.height}});
        gpu_draw_unbuffered(context.gpu, GL_TRIANGLES,
                            side * side * (rocks ? rock_vertices : weed_vertices));
    }
}
