#include "surface.h"

#include "../fingerprint.h"
#include "../ocean/ocean.h"

#include <assert.h>
#include <string.h>

enum { SHORE_SAMPLES = 640, RING_PARTICLES = 16 };

static const float foam_seconds = 2.6f; /* e-folding time */
/* Wave particles don't conserve volume, so the potential is a leaky integral with this time
 * constant. */
static const float potential_seconds = 4;
static const float foam_linear_decay = 0.004f; /* per second, so that foam reaches zero */
static const float max_shift_slope = 0.6f;     /* limits the horizontal displacement */

static bool copy_terrain(tarn_sea_surface *sea, const tarn_sea_def *def)
{
    const size_t count = (size_t)def->terrain.width * (size_t)def->terrain.height;
    const float span_x = (float)def->waves.width * def->waves.cell_size + 4 * def->waves.radius,
                span_z = (float)def->waves.height * def->waves.cell_size + 4 * def->waves.radius;
    const float spacing = maxf(span_x, span_z) / SHORE_SAMPLES;
    const int width = (int)(span_x / spacing) + 2, height = (int)(span_z / spacing) + 2;
    sea->land = tarn_allocate(&sea->runtime, count, sizeof(float));
    sea->distances = tarn_allocate(&sea->runtime, (size_t)width * (size_t)height, sizeof(float));
    if (!sea->land || !sea->distances)
        return false;
    sea->terrain = def->terrain;
    sea->terrain.heights = memcpy(sea->land, def->terrain.heights, count * sizeof(float));
    sea->land_fingerprint = tarn_fingerprint_floats(0, sea->land, count);
    for (int j = 0; j < height; j++)
        for (int i = 0; i < width; i++)
            sea->distances[j * width + i] =
                tarn_terrain_height_at(sea->terrain, (float)(2 * i + 1 - width) * spacing / 2,
                                       (float)(2 * j + 1 - height) * spacing / 2, NULL) > 0
                    ? -1.0f
                    : 1.0f;
    sea->shore = (tarn_shore){sea->distances, width, height, spacing};
    return tarn_shore_measure(&sea->runtime, sea->distances, width, height, spacing);
}

/* Converts a position to cell coordinates, clamped to the field. */
static tarn_place in_cells(const tarn_sea_surface *sea, float x, float z)
{
    const tarn_waves *waves = sea->waves;
    const float cell = waves->def.cell_size;
    return (tarn_place){
        clamp((x + waves->half_x) / cell - 0.5f, 0, (float)waves->def.width - 1.001f),
        clamp((z + waves->half_z) / cell - 0.5f, 0, (float)waves->def.height - 1.001f)};
}

/* A plane's value as y, and its slopes as x and z. */
static tarn_vec3 read_plane(const tarn_sea_surface *sea, const float *plane, tarn_place at)
{
    assert(at.x >= 0 && at.z >= 0);
    const float across = 2 * sea->waves->def.cell_size;
    tarn_vec3 sum = vec(0, 0, 0);
    for (int i = 0; i < 4; i++) {
        const int column = (int)at.x + i % 2, row = (int)at.z + i / 2;
        const float *here = plane + row * sea->stride + column;
        sum = vec_add_scaled(sum,
                             vec((here[1] - here[-1]) / across, here[0],
                                 (here[sea->stride] - here[-sea->stride]) / across),
                             (1 - fabsf(at.x - (float)column)) * (1 - fabsf(at.z - (float)row)));
    }
    return sum;
}

static float value_at(const tarn_sea_surface *sea, const float *plane, tarn_place at)
{
    return tarn_heights_at(tarn_sea_view(sea, plane), at.x, at.z);
}

static tarn_sea_sample waves_at(const tarn_sea_surface *sea, tarn_place at)
{
    const tarn_waves_def *def = &sea->waves->def;
    const tarn_vec3 now = read_plane(sea, sea->current, at);
    return (tarn_sea_sample){.height = now.y,
                             .slope_x = now.x,
                             .slope_z = now.z,
                             .rise = (now.y - value_at(sea, sea->previous, at)) / def->step_seconds,
                             .shift_x = TARN_SEA_SHARPNESS * def->radius *
                                        clamp(now.x, -max_shift_slope, max_shift_slope),
                             .shift_z = TARN_SEA_SHARPNESS * def->radius *
                                        clamp(now.z, -max_shift_slope, max_shift_slope)};
}

tarn_sea_sample tarn_sea_surface_at(const tarn_sea_surface *sea, float x, float z)
{
    return waves_at(sea, in_cells(sea, x, z));
}

static tarn_sample sample(const tarn_water *water, double precise_x, double precise_z)
{
    const tarn_sea_surface *sea = TARN_OWNER(const tarn_sea_surface, water);
    const float x = (float)precise_x, z = (float)precise_z;
    const float bed =
        sea->land ? tarn_terrain_height_at(sea->terrain, x, z, NULL) : -TARN_WATER_DEEP;
    if (bed > 0 || fabsf(x) > sea->waves->half_x || fabsf(z) > sea->waves->half_z)
        return tarn_still_water(maxf(-bed, 0));
    const tarn_place at = in_cells(sea, x, z);
    const tarn_sea_sample waves = waves_at(sea, at);
    const tarn_vec3 potential = read_plane(sea, sea->potential, at);
    return (tarn_sample){
        .height = waves.height,
        .normal = vec_normalize(vec(-waves.slope_x, 1, -waves.slope_z)),
        .velocity = {-TARN_GRAVITY * potential.x, waves.rise, -TARN_GRAVITY * potential.z},
        .depth = maxf(waves.height - bed, 0),
        .foam = minf(value_at(sea, sea->foam, at), 1)};
}

static float exposure_at(const tarn_sea_surface *sea, double x, double z)
{
    const bool is_inside = fabs(x) <= sea->waves->half_x && fabs(z) <= sea->waves->half_z;
    return is_inside && sea->wind > 0
               ? value_at(sea, sea->exposure, in_cells(sea, (float)x, (float)z))
               : 0;
}

static float wake_height(const tarn_water *water, double x, double z)
{
    const tarn_sea_surface *sea = TARN_OWNER(const tarn_sea_surface, water);
    if (fabs(x) > sea->waves->half_x || fabs(z) > sea->waves->half_z)
        return 0;
    const float exposure = exposure_at(sea, x, z);
    return value_at(sea, sea->current, in_cells(sea, (float)x, (float)z)) -
           (exposure > 0 ? exposure * tarn_ocean_displacement(sea->offshore, x, z).y : 0);
}

/* A particle is about a quarter of a wave across its radius. As they fade, the wind's waves are
 * left. */
static tarn_wave_motion below(const tarn_water *water, const tarn_sounding *at)
{
    const tarn_sea_surface *sea = TARN_OWNER(const tarn_sea_surface, water);
    const float left = tarn_expf(-TARN_PI / 2 * at->depth / sea->waves->def.radius),
                exposure = exposure_at(sea, at->x, at->z);
    const tarn_wave_motion motion =
        tarn_motion_add_scaled((tarn_wave_motion){0}, tarn_motion_at_surface(at->surface), left);
    return exposure > 0
               ? tarn_motion_add_scaled(motion, tarn_ocean_waves_below(sea->offshore, at, NULL),
                                        exposure * (1 - left))
               : motion;
}

static float bed_height(const tarn_water *water, double x, double z, tarn_vec3 *normal)
{
    const tarn_sea_surface *sea = TARN_OWNER(const tarn_sea_surface, water);
    *normal = vec(0, 1, 0);
    return sea->land ? tarn_terrain_height_at(sea->terrain, (float)x, (float)z, normal)
                     : -TARN_WATER_DEEP;
}

static tarn_vec3 wind(const tarn_water *water)
{
    return tarn_ocean_wind(TARN_OWNER(const tarn_sea_surface, water)->offshore);
}

static void ring(tarn_water *water, tarn_ring ring)
{
    tarn_waves *waves = TARN_OWNER(tarn_sea_surface, water)->waves;
    if (ring.radius == 0) {
        tarn_waves_splash(waves, ring.centre.x, ring.centre.z, ring.amplitude);
        return;
    }
    const float angle = 2 * TARN_PI / RING_PARTICLES, spacing = ring.radius * angle;
    for (int i = 0; i < RING_PARTICLES; i++) {
        const float x = tarn_cosf(angle * (float)i), z = tarn_sinf(angle * (float)i);
        tarn_waves_emit(waves, &(tarn_particle){ring.centre.x + x * ring.radius,
                                                ring.centre.z + z * ring.radius, x, z,
                                                ring.amplitude * spacing / waves->def.radius, angle,
                                                spacing});
    }
}

bool tarn_sea_surface_build(tarn_sea_surface *sea, const tarn_sea_def *def)
{
    static const tarn_water_kind kind = {.sample = sample,
                                         .push = tarn_sea_surface_push,
                                         .wake_height = wake_height,
                                         .below = below,
                                         .bed = bed_height,
                                         .wind = wind,
                                         .ring = ring,
                                         .add_foam = tarn_sea_surface_add_foam};
    sea->water.kind = &kind;
    sea->runtime = sea->waves->def.runtime;
    sea->wind = def->wind;
    sea->stride = def->waves.width + 2;
    const ptrdiff_t plane = sea->stride * (def->waves.height + 2);
    sea->planes = tarn_allocate(&sea->runtime, 6 * (size_t)plane, sizeof(float));
    if (!sea->planes || (def->terrain.heights && !copy_terrain(sea, def)))
        return false;
    sea->waves->def.shore = sea->shore;
    sea->current = sea->planes + sea->stride + 1;
    sea->previous = sea->current + plane;
    sea->foam = sea->previous + plane;
    sea->potential = sea->foam + plane;
    sea->depths = sea->potential + plane;
    sea->exposure = sea->depths + plane;
    if (!tarn_wind_waves_create(sea))
        return false;
    tarn_wind_waves_add(sea, 1);
    memcpy(sea->planes + plane, sea->planes, (size_t)plane * sizeof(float));
    return true;
}

void tarn_sea_surface_release(tarn_sea_surface *sea)
{
    tarn_waves_destroy(sea->waves);
    tarn_release(&sea->runtime, sea->land);
    tarn_release(&sea->runtime, sea->distances);
    tarn_release(&sea->runtime, sea->planes);
    tarn_wind_waves_release(sea);
}

static void integrate_potential(const tarn_sea_surface *sea)
{
    const float seconds = sea->waves->def.step_seconds, decay = 1 - seconds / potential_seconds;
    float *restrict potential = sea->potential;
    const float *restrict now = sea->current, *restrict before = sea->previous;
    for (ptrdiff_t i = 0, cells = sea->stride * sea->waves->def.height; i < cells; i++) {
        const float sum = potential[i] * decay + (now[i] + before[i]) * (seconds / 2);
        potential[i] = fabsf(sum) < 1e-20f ? 0 : sum; /* flush, since subnormals are slow */
    }
}

void tarn_sea_surface_advance(tarn_sea_surface *sea)
{
    const tarn_waves_def *def = &sea->waves->def;
    float *newest = sea->previous;
    sea->previous = sea->current;
    sea->current = newest;
    sea->steps++;
    tarn_waves_step(sea->waves, 1);
    tarn_waves_fill(sea->waves, sea->current);
    tarn_wind_waves_step(sea);
    tarn_wind_waves_add(sea, 1);
    integrate_potential(sea);

    const float decay = tarn_expf(-def->step_seconds / foam_seconds),
                decrement = foam_linear_decay * def->step_seconds;
    float *restrict foam = sea->foam;
    for (ptrdiff_t i = 0, cells = sea->stride * def->height; i < cells && sea->has_foam; i++)
        foam[i] = maxf(foam[i] * decay - decrement, 0);
}
