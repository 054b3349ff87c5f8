#include "viewer/probe.h"

#include <string.h>

static vec2s sides_of(struct extent grid)
{
    return (vec2s){{(float)grid.width, (float)grid.height}};
}

vec2s probe_cell(const struct probe *probe, const struct scene *scene)
{
    const struct extent grid = scene->grid;
    return nearest_cell(glms_vec2_mul(probe->position, sides_of(grid)), grid);
}

void probe_move(struct probe *probe, const struct scene *scene, vec2s cell)
{
    const struct extent grid = scene->grid;
    *probe = (struct probe){.position = glms_vec2_div(nearest_cell(cell, grid), sides_of(grid)),
                            .moved = true};
}

void probe_clear(struct probe *probe)
{
    probe->count = 0;
}

void probe_record(struct probe *probe, const struct scene *scene)
{
    const struct scene_type *type = scene->type;
    if (probe->type != type) {
        if (!probe->moved)
            probe->position = type->open_water
                                  ? glms_vec2_div(type->open_water(scene), sides_of(scene->grid))
                                  : (vec2s){{0.5f, 0.5f}};
        *probe = (struct probe){.position = probe->position, .moved = probe->moved, .type = type};
    }
    const vec2s cell = probe_cell(probe, scene);
    if (probe->count == PROBE_STEPS)
        memmove(probe->heights, probe->heights + 1, (size_t)--probe->count * sizeof(float));
    probe->heights[probe->count++] = scene_height_at(scene, cell.x, cell.y);
}
