/* The river's flow as a site's water, and what it exports. */
#include "scenes/river/river.h"

float river_height(const struct scene *scene, int x, int z)
{
    const struct river *river = const_river_of(scene);
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    const ptrdiff_t cell = int_min(z, view.height - 1) * view.stride + int_min(x, view.width - 1);
    return (float)(river->site.land.datum + view.bed[cell] + view.depths[cell]);
}

tarn_heights river_heights(const struct scene *scene)
{
    const struct extent grid = scene->grid;
    for (int z = 0; z < grid.height; z++)
        for (int x = 0; x < grid.width; x++)
            const_site_of(scene)->levels[(z + 1) * (grid.width + 2) + x + 1] =
                river_height(scene, x, z);
    return site_pad_levels(const_site_of(scene));
}

static tarn_flow *flow_of(const struct site *site)
{
    return const_river_of(&site->scene)->flow;
}

static tarn_water *water(const struct site *site)
{
    return tarn_flow_water(flow_of(site));
}

static double seconds(const struct site *site)
{
    return tarn_flow_describe(flow_of(site)).time;
}

static tarn_heights bed(const struct site *site)
{
    const tarn_flow_view view = tarn_flow_describe(flow_of(site));
    return (tarn_heights){view.bed, view.stride, view.width, view.height};
}

/* In an export a dry cell's velocity is 0, even if water is entering through one of its faces. */
static void read_field(const struct site *site, enum site_field field, bool for_chart,
                       float *values)
{
    const tarn_flow_view view = tarn_flow_describe(flow_of(site));
    const float *plane = field == FIELD_FOAM         ? view.foam
                         : field == FIELD_PEAK_DEPTH ? view.peak
                                                     : view.depths;
    for (int z = 0; z < view.height; z++) {
        for (ptrdiff_t cell = z * view.stride; cell < z * view.stride + view.width; cell++) {
            if (field != FIELD_VELOCITY) {
                *values++ = plane[cell];
                continue;
            }
            const vec2s velocity = for_chart || view.depths[cell] > TARN_FLOW_DRY
                                       ? velocity_at(&view, cell)
                                       : GLMS_VEC2_ZERO;
            *values++ = velocity.x;
            *values++ = velocity.y;
        }
    }
}

static tarn_result set_bed(struct site *site, tarn_flow_area area, const float *heights)
{
    return tarn_flow_set_bed(flow_of(site), area, heights);
}

static tarn_result set_springs(struct site *site, const tarn_spring *springs, size_t count)
{
    return tarn_flow_set_springs(flow_of(site), springs, count);
}

static tarn_result pour(struct site *site, tarn_place place, float radius, float volume, bool foams)
{
    const tarn_result result = tarn_flow_pour(flow_of(site), place, radius, volume);
    return result == TARN_OK && foams
               ? tarn_flow_add_foam(flow_of(site), place, radius, (float)(volume > 0))
               : result;
}

const struct site_type river_site = {
    RIVER_TOOL, RIVER_COLOUR_RANGE, water, seconds, bed, read_field, set_bed, set_springs, pour};

const struct layer river_layers[] = {SITE_LAYERS, {"sections", ".csv", sections_write}, {0}};
