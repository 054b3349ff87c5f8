/* The shore's world as a site's water, and what it exports. */
#include "scenes/shore/shore.h"

#include <string.h>

static const float settling_seconds = 12;
static const float min_settling_cell = 1; /* finer cells take too many substeps to wait for */
enum { MAX_SETTLING_CELLS = 520 * 520 };

static void float_bodies(const struct shore *shore)
{
    const struct entities *entities = &shore->site.entities;
    for (const struct entity *entity = entities->items; entity < entities->items + entities->count;
         entity++) {
        tarn_body_state state = entity_state(entities, entity);
        state.position.y =
            site_resting_height(&shore->site, entity->prefab->shape,
                                xy(state.position.x, state.position.z), entity->prefab->height);
        tarn_body_set_pose(entities->bodies, entity->id, state.position, state.orientation);
    }
}

static void settle(const struct shore *shore)
{
    const struct land *land = &shore->site.land;
    if (land->cell_size >= min_settling_cell && land_cells(land) <= MAX_SETTLING_CELLS)
        tarn_world_settle(shore->world, settling_seconds);
}

tarn_world *shore_world(const struct shore *shore)
{
    if (shore->deferred->is_settled)
        return shore->world;
    shore->deferred->is_settled = true;
    settle(shore);
    float_bodies(shore);
    return shore->world;
}

tarn_world *shore_get_under_way(struct shore *shore)
{
    tarn_world *world = shore_world(shore);
    if (shore->phase == SHORE_BUILT_ON)
        settle(shore);
    shore->phase = SHORE_UNDER_WAY;
    return world;
}

static tarn_world *world_of(const struct site *site)
{
    return shore_world(const_shore_of(&site->scene));
}

static tarn_water *water(const struct site *site)
{
    return tarn_world_water(world_of(site));
}

static double seconds(const struct site *site)
{
    return tarn_world_describe(const_shore_of(&site->scene)->world).time;
}

static tarn_heights bed(const struct site *site)
{
    const tarn_world_view view = tarn_world_describe(const_shore_of(&site->scene)->world);
    return (tarn_heights){view.ground + (ptrdiff_t)view.margin * (view.width + 1), view.width,
                          site->land.grid.width, site->land.grid.height};
}

enum { BATCH = 64 };

/* Returns how many cells it sampled, from the `first`. */
static size_t sample_cells(const struct site *site, size_t first, tarn_sample samples[BATCH])
{
    const size_t width = (size_t)site->land.grid.width, left = land_cells(&site->land) - first,
                 count = left < BATCH ? left : BATCH;
    tarn_place places[BATCH];
    for (size_t i = 0; i < count; i++) {
        const vec2s position =
            land_position(&site->land, (int)((first + i) % width), (int)((first + i) / width));
        places[i] = (tarn_place){position.x, position.y};
    }
    tarn_water_sample(water(site), places, count, samples);
    return count;
}

static void read_samples(const struct site *site, enum site_field field, float *values)
{
    tarn_sample samples[BATCH];
    for (size_t first = 0; first < land_cells(&site->land); first += BATCH) {
        const size_t count = sample_cells(site, first, samples);
        for (const tarn_sample *sample = samples; sample < samples + count; sample++) {
            *values++ = field == FIELD_DEPTH  ? sample->depth
                        : field == FIELD_FOAM ? sample->foam
                                              : sample->velocity.x;
            if (field == FIELD_VELOCITY)
                *values++ = sample->velocity.z;
        }
    }
}

/* A chart has the flow alone, without the short waves that ride on it. */
static void read_field(const struct site *site, enum site_field field, bool for_chart,
                       float *values)
{
    const bool is_statistic = field == FIELD_WAVE_HEIGHT || field == FIELD_PEAK_DEPTH;
    if (!is_statistic && !for_chart) {
        read_samples(site, field, values);
        return;
    }
    const tarn_world *world = world_of(site);
    const tarn_world_view view = tarn_world_describe(world);
    for (int z = 0; z < site->land.grid.height; z++) {
        for (int x = 0; x < site->land.grid.width; x++) {
            const ptrdiff_t cell = (ptrdiff_t)(z + view.margin) * view.width + x + view.margin;
            const tarn_world_current before = view.before.currents[cell],
                                     after = view.after.currents[cell];
            if (is_statistic) {
                const tarn_world_statistics past = tarn_world_statistics_at(world, x, z);
                *values++ = field == FIELD_WAVE_HEIGHT ? past.significant_height : past.peak_depth;
            } else if (field == FIELD_VELOCITY) {
                *values++ = glm_lerp(before.velocity_x, after.velocity_x, view.blend);
                *values++ = glm_lerp(before.velocity_z, after.velocity_z, view.blend);
            } else {
                *values++ = glm_lerp(before.depth, after.depth, view.blend) + view.bed[cell] -
                            view.ground[cell];
            }
        }
    }
}

static tarn_result set_bed(struct site *site, tarn_flow_area area, const float *heights)
{
    struct shore *shore = shore_of(&site->scene);
    shore->changes++;
    if (shore->phase == SHORE_NEW)
        shore->phase = SHORE_BUILT_ON;
    return tarn_world_set_land(world_of(site), area, heights);
}

/* An island's own river is not the user's to plug, unless there is no room for it. */
static tarn_result set_springs(struct site *site, const tarn_spring *springs, size_t count)
{
    tarn_spring all[TARN_FLOW_MAX_SPRINGS];
    const tarn_spring river = landscape_spring(site->land.landscape, site->land.scale);
    memcpy(all, springs, count * sizeof *all);
    if (river.discharge > 0 && count < TARN_FLOW_MAX_SPRINGS)
        all[count++] = river;
    return tarn_world_set_springs(world_of(site), all, count);
}

static tarn_result pour(struct site *site, tarn_place place, float radius, float volume, bool foams)
{
    (void)foams;
    shore_of(&site->scene)->changes++;
    return tarn_world_pour(shore_get_under_way(shore_of(&site->scene)), place, radius, volume);
}

const struct site_type shore_site = {SHORE_TOOL, SHORE_COLOUR_RANGE, water,   seconds,
                                     bed,        read_field,         set_bed, set_springs,
                                     pour,       .waterlogs = true};

float shore_height(const struct scene *scene, int x, int z)
{
    const struct site *site = const_site_of(scene);
    const vec2s position = land_position(&site->land, int_min(x, scene->grid.width - 1),
                                         int_min(z, scene->grid.height - 1));
    return (float)(site->land.datum + site_sample(site, position).height);
}

tarn_heights shore_heights(const struct scene *scene)
{
    const struct shore *shore = const_shore_of(scene);
    const struct site *site = &shore->site;
    const size_t width = (size_t)scene->grid.width;
    tarn_sample samples[BATCH];
    for (size_t first = 0;
         shore->deferred->levels_changes != shore->changes && first < land_cells(&site->land);
         first += BATCH) {
        const size_t count = sample_cells(site, first, samples);
        for (size_t i = first; i < first + count; i++)
            site->levels[(i / width + 1) * (width + 2) + i % width + 1] =
                (float)(site->land.datum + samples[i - first].height);
    }
    shore->deferred->levels_changes = shore->changes;
    return site_pad_levels(site);
}

static bool fill_wave_heights(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    read_field(const_site_of(scene), FIELD_WAVE_HEIGHT, false, values);
    return true;
}

const struct layer shore_layers[] = {
    SITE_LAYERS, {"waves", ".npy", .values = VALUES_LENGTHS, fill_wave_heights}, {0}};
