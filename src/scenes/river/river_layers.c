/* What the river exports. */
#include "scenes/river/river.h"

float river_height(const struct scene *scene, int x, int z)
{
    const struct river *river = const_river_of(scene);
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    const ptrdiff_t cell = int_min(z, view.height - 1) * view.stride + int_min(x, view.width - 1);
    return (float)(river->land.datum + view.bed[cell] + view.depths[cell]);
}

/* The ghost cells repeat the edge, because a drop to 0 would spoil the edge's normals. */
tarn_heights river_heights(const struct scene *scene)
{
    const struct extent grid = scene->grid;
    float *levels = const_river_of(scene)->levels;
    for (int z = -1; z <= grid.height; z++)
        for (int x = -1; x <= grid.width; x++)
            *levels++ = river_height(scene, int_max(x, 0), int_max(z, 0));
    return (tarn_heights){const_river_of(scene)->levels + grid.width + 3, grid.width + 2,
                          grid.width, grid.height};
}

static bool copy_plane(const tarn_flow_view *view, const float *plane, double datum, float *values)
{
    for (int z = 0; z < view->height; z++)
        for (int x = 0; x < view->width; x++)
            *values++ = (float)(datum + plane[z * view->stride + x]);
    return true;
}

static bool fill_depths(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const tarn_flow_view view = tarn_flow_describe(const_river_of(scene)->flow);
    return copy_plane(&view, view.depths, 0, values);
}

static bool fill_peak(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const tarn_flow_view view = tarn_flow_describe(const_river_of(scene)->flow);
    return copy_plane(&view, view.peak, 0, values);
}

static bool fill_foam(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const tarn_flow_view view = tarn_flow_describe(const_river_of(scene)->flow);
    return copy_plane(&view, view.foam, 0, values);
}

static bool fill_terrain(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const tarn_flow_view view = tarn_flow_describe(const_river_of(scene)->flow);
    return copy_plane(&view, view.bed, const_river_of(scene)->land.datum, values);
}

/* A dry cell's velocity is 0, even if water is entering through one of its faces. */
static bool fill_velocity(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const tarn_flow_view view = tarn_flow_describe(const_river_of(scene)->flow);
    for (int z = 0; z < view.height; z++) {
        for (ptrdiff_t cell = z * view.stride; cell < z * view.stride + view.width; cell++) {
            const vec2s velocity =
                view.depths[cell] > TARN_FLOW_DRY ? velocity_at(&view, cell) : GLMS_VEC2_ZERO;
            *values++ = velocity.x;
            *values++ = velocity.y;
        }
    }
    return true;
}

const struct layer river_layers[] = {
    {"depths", ".npy", .values = VALUES_LENGTHS, fill_depths},
    {"peak", ".npy", .values = VALUES_LENGTHS, fill_peak},
    {"terrain", ".npy", .values = VALUES_LENGTHS, fill_terrain},
    {"velocity", ".npy", .values = VALUES_CURRENT, fill_velocity},
    {"flow", ".png", .values = VALUES_CURRENT, fill_velocity},
    {"foam", ".png", .values = VALUES_FRACTIONS, fill_foam},
    {"sections", ".csv", sections_write},
    {0},
};
