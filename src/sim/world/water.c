/* A world as a tarn_water: the flow, the ocean's cascades on top of it, and the wakes.
 * shaders/water/surface.vert adds them up in the same way. */
#include "../spectral/dispersion.h"
#include "world.h"

enum { BATCH = TARN_PATCH_SAMPLES };

/* Under the surface, the flow's waves are taken to be this many cells long. */
static const float typical_wave_cells = 36;

typedef struct flow_point {
    tarn_world_current current;
    tarn_world_surface surface;
    float bed, rise;
    float offshore; /* from 0 inside the rim to 1 at the edge and beyond */
} flow_point;

static inline void add_texel(float *restrict sum, const float *before, const float *after,
                             float before_weight, float after_weight)
{
    for (int i = 0; i < 4; i++)
        sum[i] += before[i] * before_weight + after[i] * after_weight;
}

static flow_point flow_at(const tarn_world *world, double x, double z)
{
    const float cell_size = world->def.land.spacing;
    const double inside =
        fmin(world->width / 2.0 - fabs(x) / cell_size, world->height / 2.0 - fabs(z) / cell_size);
    if (inside <= 0)
        return (flow_point){.surface.exposure = 1, .offshore = 1};
    const double u = fmin(fmax(x / cell_size + (world->width - 1) / 2.0, 0), world->width - 1),
                 v = fmin(fmax(z / cell_size + (world->height - 1) / 2.0, 0), world->height - 1);
    const int column = tarn_min((int)u, world->width - 2),
              row = tarn_min((int)v, world->height - 2);
    const float across = (float)(u - column), down = (float)(v - row),
                blend = tarn_world_blend(world);
    float current[4] = {0}, surface[4] = {0}, bed = 0, change = 0;
    for (int i = 0; i < 4; i++) {
        const ptrdiff_t cell = tarn_world_cell(world, column + i % 2, row + i / 2);
        const float weight = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
        const tarn_world_current *before = world->before.currents + cell,
                                 *after = world->after.currents + cell;
        add_texel(current, (const float *)before, (const float *)after, weight * (1 - blend),
                  weight * blend);
        add_texel(surface, (const float *)(world->before.surfaces + cell),
                  (const float *)(world->after.surfaces + cell), weight * (1 - blend),
                  weight * blend);
        bed += weight * world->bed[cell];
        change += weight * (maxf(after->depth, 0) - maxf(before->depth, 0));
    }
    const float offshore = 1 - smoothstep(0, TARN_RELAXATION_CELLS, (float)inside);
    return (flow_point){{current[0], current[1], current[2], current[3]},
                        {surface[0], surface[1], surface[2], tarn_blend(surface[3], 1, offshore)},
                        bed,
                        change / ((float)world->interval * world->def.step_seconds),
                        offshore};
}

static tarn_cascade_weights weights_at(const tarn_world *world, const flow_point *flow)
{
    tarn_cascade_weights weights;
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++)
        weights.of[i] = flow->surface.exposure * (i < world->carried_cascades ? flow->offshore : 1);
    return weights;
}

static tarn_position adrift(const tarn_world *world, double x, double z)
{
    const tarn_position drift = tarn_ocean_drift_now(world->ocean);
    return (tarn_position){x - drift.x, 0, z - drift.z};
}

/* The flow's level, slope and velocity, which give way offshore to the tide's and the current's. */
static tarn_wave_motion base_motion(const tarn_world *world, const flow_point *flow)
{
    const float inshore = 1 - flow->offshore;
    const tarn_vec3 velocity = vec(flow->current.velocity_x, flow->rise, flow->current.velocity_z);
    return (tarn_wave_motion){
        tarn_blend(flow->bed + flow->current.depth + TARN_FILM_DEPTH, tarn_world_tide(world),
                   flow->offshore),
        vec(inshore * flow->surface.slope_x, 0, inshore * flow->surface.slope_z),
        vec_mix(velocity, world->ocean->fleet.current, flow->offshore)};
}

/* `waves` is the cascades' sample, and the flow is taken where that water rests. */
static tarn_sample add_layers(const tarn_world *world, tarn_position place,
                              const tarn_sample *waves, tarn_place to_rest, tarn_wake_parts parts)
{
    const flow_point flow = flow_at(world, place.x + to_rest.x, place.z + to_rest.z);
    const tarn_position drifting = adrift(world, place.x, place.z);
    const tarn_wave_motion base = base_motion(world, &flow);
    const tarn_ripples_point wake =
        tarn_ocean_wakes_at(world->ocean, drifting.x, drifting.z, parts == TARN_FULL_WAKES);
    tarn_sample dry = {0};
    dry.height = tarn_world_ground_at(world, place.x, place.z, &dry.normal);
    const float height = base.head + waves->height + wake.height;
    if ((flow.offshore == 0 && flow.current.depth <= 0) || height <= dry.height)
        return dry;
    const tarn_vec3 slope =
        vec_add(vec_add(base.head_gradient, tarn_motion_at_surface(*waves).head_gradient),
                vec(wake.slope_x, 0, wake.slope_z));
    return (tarn_sample){
        .height = height,
        .normal = vec_normalize(vec(-slope.x, 1, -slope.z)),
        .velocity =
            vec_add(vec_add(base.velocity, vec_sub(waves->velocity, world->ocean->fleet.current)),
                    wake.velocity),
        .depth = height - dry.height,
        .foam = minf(
            maxf(maxf(flow.current.foam * (1 - flow.offshore), waves->foam * flow.surface.exposure),
                 wake.foam),
            1)};
}

static void sample_batch(const tarn_world *world, const tarn_position *places, int count,
                         tarn_wake_parts parts, tarn_sample *samples)
{
    if (count < 1)
        return;
    tarn_position drifting[BATCH];
    tarn_cascade_weights weights[BATCH];
    tarn_place to_rest[BATCH];
    for (int i = 0; i < count; i++) {
        const flow_point flow = flow_at(world, places[i].x, places[i].z);
        drifting[i] = adrift(world, places[i].x, places[i].z);
        weights[i] = weights_at(world, &flow);
    }
    tarn_ocean_sample_weighted(world->ocean, drifting, weights, count, samples, to_rest);
    for (int i = 0; i < count; i++)
        samples[i] = add_layers(world, places[i], &samples[i], to_rest[i], parts);
}

static tarn_sample sample_with(const tarn_water *water, double x, double z, tarn_wake_parts parts)
{
    tarn_sample found;
    sample_batch(TARN_OWNER(const tarn_world, water), &(tarn_position){x, 0, z}, 1, parts, &found);
    return found;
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
    for (size_t first = 0; first < count; first += BATCH) {
        tarn_position shifted[BATCH];
        const int size = count - first < BATCH ? (int)(count - first) : BATCH;
        for (int i = 0; i < size; i++, places++)
            shifted[i] = (tarn_position){places->x + shift.x, 0, places->z + shift.z};
        sample_batch(TARN_OWNER(const tarn_world, water), shifted, size, TARN_FULL_WAKES,
                     samples + first);
    }
}

static tarn_water *ocean_water(const tarn_water *water)
{
    return &TARN_OWNER(const tarn_world, water)->ocean->water;
}

static float wake_height(const tarn_water *water, double x, double z)
{
    return tarn_ocean_kind.wake_height(ocean_water(water), x, z);
}

/* The flow's columns move as one, and its waves' pressure fades as Airy's does. A river over the
 * tide has no such waves. */
static tarn_wave_motion below(const tarn_water *water, const tarn_sounding *at)
{
    const tarn_world *world = TARN_OWNER(const tarn_world, water);
    const flow_point flow = flow_at(world, at->x, at->z);
    const tarn_cascade_weights weights = weights_at(world, &flow);
    const tarn_position drifting = adrift(world, at->x, at->z);
    const float k = 2 * TARN_PI / (typical_wave_cells * world->def.land.spacing),
                depth = minf(at->surface.depth, world->floor), under = minf(at->depth, depth),
                fading = (tarn_expf(-k * under) + tarn_expf(k * (under - 2 * depth))) /
                         (1 + tarn_expf(-2 * k * depth)),
                tide = tarn_world_tide(world);
    tarn_wave_motion deep = base_motion(world, &flow);
    if (flow.bed < tide) {
        deep.head = tide + fading * (deep.head - tide);
        deep.head_gradient = vec_scale(deep.head_gradient, fading);
    }
    deep.velocity.y *= 1 - under / (depth + 1e-6f);
    deep = tarn_motion_add_scaled(
        deep,
        tarn_ocean_waves_below(world->ocean,
                               &(tarn_sounding){drifting.x, drifting.z, at->depth, at->radius},
                               &weights),
        1);
    const float weight =
        smoothstep(0, TARN_SURFACE_LAYER * world->ocean->significant_height + 1e-6f, at->depth);
    return tarn_motion_add_scaled(tarn_motion_add_scaled((tarn_wave_motion){0}, deep, weight),
                                  tarn_motion_at_surface(at->surface), 1 - weight);
}

static float bed(const tarn_water *water, double x, double z, tarn_vec3 *normal)
{
    return tarn_world_ground_at(TARN_OWNER(const tarn_world, water), x, z, normal);
}

static tarn_vec3 wind(const tarn_water *water)
{
    return tarn_water_wind(ocean_water(water));
}

static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    tarn_ocean_kind.push(ocean_water(water), wetting, wake);
}

static void frame_moved(tarn_water *water)
{
    tarn_fleet *fleet = &TARN_OWNER(tarn_world, water)->fleet;
    const tarn_position shift = tarn_water_shift(water);
    tarn_bodies_translate(&fleet->bodies,
                          vec((float)(fleet->shift.x - shift.x), (float)(fleet->shift.y - shift.y),
                              (float)(fleet->shift.z - shift.z)));
    fleet->shift = shift;
}

const tarn_water_kind tarn_world_kind = {.sample = sample,
                                         .sample_many = sample_many,
                                         .push = push,
                                         .is_two_way = true,
                                         .streams = true,
                                         .sample_ambient = sample_ambient,
                                         .wake_height = wake_height,
                                         .below = below,
                                         .is_costly_below = true,
                                         .bed = bed,
                                         .wind = wind,
                                         .frame_moved = frame_moved};
