#include "scenes/land/land_view.h"

#include <stb_perlin.h>
#include <stdlib.h>

enum { MARGIN = 96, OCCLUSION_RADIUS = 3 };

static const float max_slope = 9;

static vec2s position_of(const struct land_view *view, int x, int z)
{
    return frame_lattice_position(&view->bed.lattice, xy((float)x, (float)z));
}

static vec2s edge_cell(const struct land_view *view, int x, int z)
{
    return clamp_to_grid(xy((float)x, (float)z), view->bed.lattice.cells);
}

/* Computes a cell's ground cover on the original terrain. In the margin, the edge's cover blends
 * into forest. */
static void compute_cover(const struct land *land, struct land_view *view, int x, int z)
{
    const struct landscape *landscape = land->landscape;
    const ptrdiff_t i = land_view_index(view, x, z);
    const vec2s cell = edge_cell(view, x, z),
                edge = frame_lattice_position(&view->bed.lattice, cell),
                past = land_view_past_edge(land, view, xy((float)x, (float)z)),
                position = glms_vec2_add(glms_vec2_divs(edge, land->scale), past);
    const struct terrain_sample sample =
        landscape->cover
            ? landscape->cover(position.x, position.y,
                               land->ground[(int)cell.y * land->grid.width + (int)cell.x])
            : land_sample(land, edge);
    const float edge_distance = glms_vec2_norm(past),
                rise = edge_distance > 0 && landscape->beyond
                           ? landscape->beyond(position.x, position.y, past)
                           : 0,
                woodland = stb_perlin_noise3(position.x / 47, position.y / 47, 3.3f, 0, 0, 0) +
                           (landscape->farmland > 0 ? -0.6f : edge_distance / 900),
                inland = glm_smoothstep(1, landscape->farmland > 0 ? 1.5f : 4,
                                        rise + sample.ground - fmaxf(sample.level, 0));
    float *cover = view->cover + 4 * i;
    view->fall[i] = -landscape->fall * past.x * land->scale;
    view->relief[4 * i + RELIEF_RISE] = rise * land->scale * view->exaggeration;
    cover[COVER_GRAVEL] = sample.gravel * glm_smoothstep(2.5f, 0.8f, rise);
    cover[COVER_SAND] =
        sample.sand *
        glm_smoothstep(3, 1.5f, edge_distance > 0 && rise > 0 ? rise + sample.ground : rise);
    cover[COVER_EARTH] = sample.earth;
    cover[COVER_FOREST] = glm_lerp(sample.forest, glm_smoothstep(-0.25f, 0.05f, woodland) * inland,
                                   glm_smoothstep(0, 14, edge_distance));
}

/* Ground that has been dug or heaped is bare. */
static void update_height(const struct land *land, struct land_state now, struct land_view *view,
                          int x, int z)
{
    const ptrdiff_t i = land_view_index(view, x, z);
    const vec2s cell = edge_cell(view, x, z);
    const float height = now.heights[(int)cell.y * now.stride + (int)cell.x],
                moved = fabsf(height - land->ground[(int)cell.y * land->grid.width + (int)cell.x]);
    view->heights[i] =
        (height + view->fall[i]) * view->exaggeration + view->relief[4 * i + RELIEF_RISE];
    if (now.heights != land->ground)
        view->cover[4 * i + COVER_EARTH] = glm_smoothstep(0, 0.2f * land->scale, moved);
    view->low = glm_min(view->low, height);
    view->high = glm_max(view->high, height);
}

static float height_of(const struct land_view *view, int x, int z)
{
    return view->heights[land_view_index(view, x, z)];
}

/* Slopes by central differences, and ambient occlusion: hollows and a wood's floor see less sky. */
static void shade_cell(struct land_view *view, int x, int z)
{
    const ptrdiff_t i = land_view_index(view, x, z);
    const vec2s across = glms_vec2_sub(position_of(view, x + 1, z), position_of(view, x - 1, z)),
                down = glms_vec2_sub(position_of(view, x, z + 1), position_of(view, x, z - 1));
    const float here = view->heights[i],
                slope_z = (height_of(view, x, z + 1) - height_of(view, x, z - 1)) / down.y,
                slope_x =
                    (height_of(view, x + 1, z) - height_of(view, x - 1, z) - slope_z * across.y) /
                    across.x,
                concavity = (height_of(view, x + OCCLUSION_RADIUS, z) +
                             height_of(view, x - OCCLUSION_RADIUS, z) - 2 * here) /
                                across.x +
                            (height_of(view, x, z + OCCLUSION_RADIUS) +
                             height_of(view, x, z - OCCLUSION_RADIUS) - 2 * here) /
                                down.y;
    float *relief = view->relief + 4 * i;
    relief[RELIEF_SLOPE_X] = glm_clamp(slope_x, -max_slope, max_slope);
    relief[RELIEF_SLOPE_Z] = glm_clamp(slope_z, -max_slope, max_slope);
    relief[RELIEF_SKY] = glm_clamp(1 - 0.15f * concavity, 0.55f, 1.1f) *
                         (1 - 0.3f * view->cover[4 * i + COVER_FOREST]);

    /* A range only ever widens, which is safe for culling. */
    const ptrdiff_t width = view->bed.heights.size.width;
    vec2s *range =
        &view->block_ranges[i / width / FRAME_BLOCK_CELLS * frame_blocks_along((int)width) +
                            i % width / FRAME_BLOCK_CELLS];
    *range = xy(glm_min(range->x, here), glm_max(range->y, here));
    view->bed.range = xy(glm_min(view->bed.range.x, here), glm_max(view->bed.range.y, here));
}

static bool allocate(const struct land *land, float exaggeration, struct land_view *view,
                     struct failure *failure)
{
    const struct landscape *landscape = land->landscape;
    const int margin = landscape && !landscape->is_island ? MARGIN : 0;
    const struct extent size = {land->grid.width + 2 * margin, land->grid.height + 2 * margin};
    const size_t count = (size_t)size.width * (size_t)size.height,
                 blocks = (size_t)frame_blocks_along(size.width) *
                          (size_t)frame_blocks_along(size.height);
    *view = (struct land_view){.heights = calloc(count, sizeof(float)),
                               .relief = calloc(2 * count, 4 * sizeof(float)),
                               .fall = calloc(count, sizeof(float)),
                               .block_ranges = calloc(blocks, sizeof(vec2s)),
                               .exaggeration = exaggeration,
                               .low = land->low,
                               .high = land->high,
                               .plant_sprites = view->plant_sprites};
    if (!view->heights || !view->relief || !view->fall || !view->block_ranges) {
        land_view_invalidate(view);
        return fail_memory(failure);
    }
    view->cover = view->relief + 4 * count;
    view->bed = (struct frame_bed){
        {land->grid, land_position(land, 0, 0), land->cell_size, margin,
         landscape ? landscape->bend : 0},
        {view->heights, 1, size.width, size},
        {view->relief, 4, size.width, size, .layers = 2},
        view->block_ranges,
        {{INFINITY, -INFINITY}},
        .ground_scale = landscape ? land->scale : land->scale / 2,
        .farmland = landscape ? landscape->farmland * 2 * land_half(land).x / SHORE_WIDTH : 0};
    for (size_t i = 0; i < blocks; i++)
        view->block_ranges[i] = view->bed.range;
    for (int z = -margin; landscape && z < land->grid.height + margin; z++)
        for (int x = -margin; x < land->grid.width + margin; x++)
            compute_cover(land, view, x, z);
    return true;
}

/* Recomputes the changed area, and any margin next to it. */
static void update_changed_area(const struct land *land, struct land_state now,
                                struct land_view *view)
{
    const tarn_flow_area area = now.changed;
    const int margin = view->bed.lattice.margin,
              west = area.x <= OCCLUSION_RADIUS ? -margin : area.x - OCCLUSION_RADIUS,
              north = area.z <= OCCLUSION_RADIUS ? -margin : area.z - OCCLUSION_RADIUS,
              end_x = area.x + area.width + OCCLUSION_RADIUS,
              end_z = area.z + area.height + OCCLUSION_RADIUS,
              east = end_x >= land->grid.width ? land->grid.width + margin : end_x,
              south = end_z >= land->grid.height ? land->grid.height + margin : end_z;
    for (int z = north; z < south; z++)
        for (int x = west; x < east; x++)
            update_height(land, now, view, x, z);
    for (int z = north; z < south; z++)
        for (int x = west; x < east; x++)
            shade_cell(view, x, z);
    view->bed.base = view->low * view->exaggeration - 3 * land->scale;
    view->bed.top = fmaxf(land->high * view->exaggeration, view->bed.base + 9 * land->scale);
}

bool land_describe(struct scene *scene, const struct land *land, struct land_state now,
                   struct land_view *view, struct frame_world *world, struct failure *failure)
{
    scene_image_refresh(scene, &view->plant_sprites);
    if (land->landscape && !view->plant_sprites.revision &&
        !scene_image_load(scene, &view->plant_sprites, NULL, "plants.png", failure))
        return false;
    const bool is_new = !view->heights;
    if (is_new && !allocate(land, now.exaggeration, view, failure))
        return false;
    if (is_new)
        now.changed = (tarn_flow_area){0, 0, land->grid.width, land->grid.height};
    if (now.changed.width > 0) {
        update_changed_area(land, now, view);
        if (is_new && land->landscape && !plants_scatter(land, view, failure)) {
            land_view_invalidate(view);
            return false;
        }
        plants_place(view);
        view->bed.heights.revision = view->bed.ground.revision = scene_new_revision(scene);
    }
    world->water.bed = view->bed;
    world->foliage.plants = view->plants;
    world->foliage.count = view->plant_count;
    world->foliage.revision = view->bed.heights.revision;
    world->foliage.atlas = scene_image_describe(&view->plant_sprites);
    return true;
}

void land_view_invalidate(struct land_view *view)
{
    void *const arrays[] = {view->heights, view->relief, view->fall, view->block_ranges,
                            view->seeds};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    *view = (struct land_view){.plant_sprites = view->plant_sprites};
}

void land_view_free(struct land_view *view)
{
    land_view_invalidate(view);
    image_free(&view->plant_sprites.image);
}
