/* What a site exports. */
#include "scenes/site/site.h"

/* A drop to 0 there would spoil the edge's normals. */
tarn_heights site_pad_levels(const struct site *site)
{
    const struct extent grid = site->land.grid;
    const ptrdiff_t stride = grid.width + 2;
    float *levels = site->levels + stride + 1;
    for (int z = 0; z < grid.height; z++) {
        levels[z * stride - 1] = levels[z * stride];
        levels[z * stride + grid.width] = levels[z * stride + grid.width - 1];
    }
    for (int x = -1; x <= grid.width; x++) {
        levels[x - stride] = levels[x];
        levels[grid.height * stride + x] = levels[(grid.height - 1) * stride + x];
    }
    return (tarn_heights){levels, stride, grid.width, grid.height};
}

bool site_fill_depths(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const_site_of(scene)->type->read(const_site_of(scene), FIELD_DEPTH, false, values);
    return true;
}

bool site_fill_peak(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const_site_of(scene)->type->read(const_site_of(scene), FIELD_PEAK_DEPTH, false, values);
    return true;
}

bool site_fill_foam(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const_site_of(scene)->type->read(const_site_of(scene), FIELD_FOAM, false, values);
    return true;
}

bool site_fill_velocity(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const_site_of(scene)->type->read(const_site_of(scene), FIELD_VELOCITY, false, values);
    return true;
}

bool site_fill_terrain(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    const struct site *site = const_site_of(scene);
    const tarn_heights bed = site->type->bed(site);
    for (int z = 0; z < bed.height; z++)
        for (int x = 0; x < bed.width; x++)
            *values++ = (float)(site->land.datum + bed.cells[z * bed.stride + x]);
    return true;
}
