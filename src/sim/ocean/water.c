/* An ocean as a tarn_water: once in its own coordinates, and once from its anchor, for its bodies.
 */
#include "ocean.h"

static tarn_ocean *ocean_of(const tarn_water *water)
{
    const size_t offset = water->kind == &tarn_anchored_kind ? offsetof(tarn_ocean, anchored)
                                                             : offsetof(tarn_ocean, water);
    return (tarn_ocean *)((const char *)water - offset);
}

/* From a view's coordinates to those that drift with the sea. */
static tarn_position adrift(const tarn_water *water, double x, double z)
{
    const tarn_ocean *ocean = ocean_of(water);
    const tarn_position drift = tarn_ocean_drift_now(ocean),
                        anchor = water == &ocean->anchored ? ocean->anchor : (tarn_position){0};
    return (tarn_position){x + anchor.x - drift.x, 0, z + anchor.z - drift.z};
}

static tarn_sample sample_with(const tarn_water *water, double x, double z, tarn_wake_parts parts)
{
    const tarn_position position = adrift(water, x, z);
    tarn_sample sample;
    tarn_ocean_sample(ocean_of(water), &position, 1, parts, &sample);
    return sample;
}

static tarn_sample sample(const tarn_water *water, double x, double z)
{
    return sample_with(water, x, z, TARN_FULL_WAKES);
}

static tarn_sample sample_ambient(const tarn_water *water, double x, double z)
{
    return sample_with(water, x, z, TARN_WAKE_HEIGHTS);
}

static void sample_many(const tarn_water *water, const tarn_place *places, size_t count,
                        tarn_position shift, tarn_sample *samples)
{
    enum { BATCH = TARN_PATCH_SAMPLES };
    shift = adrift(water, shift.x, shift.z);
    for (size_t first = 0; first < count; first += BATCH) {
        tarn_position shifted[BATCH];
        const int size = count - first < BATCH ? (int)(count - first) : BATCH;
        for (int j = 0; j < size; j++)
            shifted[j] = (tarn_position){places[j].x + shift.x, 0, places[j].z + shift.z};
        tarn_ocean_sample(ocean_of(water), shifted, size, TARN_FULL_WAKES, samples + first);
        places += size;
    }
}

static float wake_height(const tarn_water *water, double x, double z)
{
    const tarn_position position = adrift(water, x, z);
    return tarn_ocean_wakes_at(ocean_of(water), position.x, position.z, false).height;
}

static tarn_wave_motion below(const tarn_water *water, const tarn_sounding *at)
{
    const tarn_ocean *ocean = ocean_of(water);
    const tarn_position position = adrift(water, at->x, at->z);
    tarn_wave_motion linear = tarn_ocean_waves_below(
        ocean, &(tarn_sounding){position.x, position.z, at->depth, at->radius}, NULL);
    linear.velocity = vec_add(linear.velocity, ocean->fleet.current);

    const float layer = TARN_SURFACE_LAYER * ocean->significant_height + 1e-6f,
                weight = smoothstep(0, layer, at->depth);
    tarn_wave_motion motion = tarn_motion_add_scaled((tarn_wave_motion){0}, linear, weight);
    if (weight < 1)
        motion = tarn_motion_add_scaled(
            motion, tarn_motion_at_surface(sample_with(water, at->x, at->z, TARN_NO_WAKES)),
            1 - weight);
    if (ocean->window_count == 0)
        return motion;
    /* A body, which has a radius, must not be carried by its own wake. */
    const tarn_ripples_point wake =
        tarn_ocean_wakes_at(ocean, position.x, position.z, at->radius == 0);
    return tarn_motion_add_scaled(
        motion, (tarn_wave_motion){wake.height, {wake.slope_x, 0, wake.slope_z}, wake.velocity},
        tarn_ripples_fading(ocean->windows[0], at->depth));
}

static float bed(const tarn_water *water, double x, double z, tarn_vec3 *normal)
{
    (void)x;
    (void)z;
    *normal = vec(0, 1, 0);
    return -ocean_of(water)->now.depth;
}

static tarn_vec3 wind(const tarn_water *water)
{
    return tarn_ocean_wind(ocean_of(water));
}

/* In cells, by the larger coordinate. */
static double distance_from_middle(const tarn_ripples *window, tarn_position position)
{
    const double half = window->def.size / 2.0, cell = window->def.cell_size;
    return fmax(fabs(position.x / cell - (double)window->first_x - half),
                fabs(position.z / cell - (double)window->first_z - half));
}

/* Only motion relative to the water makes ripples: a hull that rides the swell makes none. */
static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    (void)wake;
    const tarn_ocean *ocean = ocean_of(water);
    const tarn_position position = adrift(water, wetting->position.x, wetting->position.z);
    tarn_wetting relative = *wetting;
    relative.position = (tarn_position){position.x, wetting->position.y, position.z};
    relative.velocity = vec_sub(wetting->velocity, wetting->flow);
    tarn_ripples *nearest = ocean->windows[0];
    for (int i = 1; i < ocean->window_count; i++)
        if (distance_from_middle(ocean->windows[i], position) <
            distance_from_middle(nearest, position))
            nearest = ocean->windows[i];
    if (nearest)
        tarn_ripples_push(nearest, &relative);
}

#define OCEAN_KIND \
    { \
        .sample = sample, .sample_many = sample_many, .push = push, .is_two_way = true, \
        .sample_ambient = sample_ambient, .wake_height = wake_height, .below = below, .bed = bed, \
        .wind = wind, .is_costly_below = true \
    }

const tarn_water_kind tarn_ocean_kind = OCEAN_KIND, tarn_anchored_kind = OCEAN_KIND;
