/* Sampling an ocean. The cells give the displacement of water from its rest position, so
 * sampling at a world position means inverting that map, by Newton's method.
 *
 * Each cascade is sampled once, longest first, at the best guess so far. It is then extrapolated
 * linearly, and resampled only if the guess moves too far. Queries run in batches, a stage at a
 * time, so that their cache misses overlap. */
#include "ocean.h"

#include <assert.h>

enum { X, Y, Z, FOAM, BATCH = TARN_PATCH_SAMPLES, MAX_ROUNDS = 10, UNDAMPED_ROUNDS = 3 };

static const float min_jacobian = 0.15f; /* below it a crest is about to fold over */
static const float damped_step = 0.6f;   /* the fraction of a Newton step, after UNDAMPED_ROUNDS */

/* One cascade near a query, in local coordinates that are small enough for floats. */
typedef struct cascade_sample {
    float x, z;         /* in cells */
    tarn_place read_at; /* where it was last sampled, in metres from (x, z) */
    tarn_patch_sample reading;
} cascade_sample;

typedef struct inversion {
    tarn_place offset; /* from the query position to its water's rest position */
    tarn_tangents sum;
    bool iterating;
    cascade_sample cascade_samples[TARN_OCEAN_CASCADES];
} inversion;

typedef struct batch {
    const tarn_ocean *ocean;
    const tarn_cascade_state *cascades[TARN_OCEAN_CASCADES];
    int cascade_count, count;
    inversion queries[BATCH];
    tarn_patch_samples requests;
    const tarn_cascade_weights *weights; /* optional: one for each query */
    int readers[BATCH];                  /* the query behind each request */
} batch;

/* The result may be negative; the caller wraps the row and column. */
static float in_cells(double position, double per_length)
{
    const double tiles = position * per_length;
    return (float)((tiles - (double)(int64_t)tiles) * TARN_CELLS);
}

static void start_batch(batch *work, const tarn_ocean *ocean, const tarn_position *places,
                        int count)
{
    assert(count >= 1 && count <= BATCH);
    work->ocean = ocean;
    work->count = count;
    work->weights = NULL;
    work->cascade_count = work->requests.count = 0;
    for (int j = 0; j < BATCH; j++) /* the kernel reads whole vectors of these */
        work->requests.across[j] = work->requests.down[j] = 0;
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        if (ocean->cascades[i].weight == 0)
            continue;
        const double per_length = 1.0 / ocean->cascades[i].length;
        for (int j = 0; j < count; j++) {
            work->queries[j].cascade_samples[work->cascade_count].x =
                in_cells(places[j].x, per_length);
            work->queries[j].cascade_samples[work->cascade_count].z =
                in_cells(places[j].z, per_length);
        }
        work->cascades[work->cascade_count++] = &ocean->cascades[i];
    }
    for (int j = 0; j < count; j++) {
        work->queries[j].offset = (tarn_place){0, 0};
        work->queries[j].sum = (tarn_tangents){{0}, {0}, {0}};
        work->queries[j].iterating = true;
    }
}

static inline void request_sample(batch *work, inversion *query, int index)
{
    const tarn_cascade_state *cascade = work->cascades[index];
    cascade_sample *at = &query->cascade_samples[index];
    const float x = at->x + query->offset.x * cascade->per_metre,
                z = at->z + query->offset.z * cascade->per_metre;
    const int column = floor_of(x), row = floor_of(z);
    at->read_at = query->offset;
    const int slot = work->requests.count++;
    work->requests.across[slot] = x - (float)column;
    work->requests.down[slot] = z - (float)row;
    work->requests.first[slot] = (ptrdiff_t)((unsigned)(row - 1) % TARN_CELLS) * TARN_CELL_STRIDE +
                                 (ptrdiff_t)((unsigned)(column - 1) % TARN_CELLS);
    work->requests.results[slot] = &at->reading;
    work->readers[slot] = (int)(query - work->queries);
}

/* Foam, the fourth part, is left as it is. */
static void scale_reading(tarn_patch_sample *reading, float weight, bool with_previous)
{
    for (int part = X; part <= Z; part++) {
        reading->now.value[part] *= weight;
        reading->now.along_x[part] *= weight;
        reading->now.along_z[part] *= weight;
        reading->moved[part] *= with_previous ? weight : 1;
    }
}

static void read_requests(batch *work, int index, bool with_previous)
{
    const tarn_cascade_state *cascade = work->cascades[index];
    const tarn_patch_sample_source source = {&cascade->cells->x,
                                             with_previous ? &cascade->previous->x : NULL,
                                             TARN_CELL_STRIDE, cascade->per_metre};
    work->ocean->fft.kernels->read_patches(&source, &work->requests);
    for (int i = 0; work->weights && i < work->requests.count; i++)
        scale_reading(work->requests.results[i],
                      work->weights[work->readers[i]].of[cascade - work->ocean->cascades],
                      with_previous);
    work->requests.count = 0;
}

/* Solves J result = (x, z) for the Jacobian J, or with `transposed` for its transpose. Near a fold,
 * J is taken as the identity. */
static inline tarn_place solve_jacobian(const tarn_tangents *at, float x, float z, bool transposed)
{
    const float xx = 1 + at->along_x[X], zz = 1 + at->along_z[Z];
    const float xz = transposed ? at->along_x[Z] : at->along_z[X],
                zx = transposed ? at->along_z[X] : at->along_x[Z];
    const float jacobian = xx * zz - xz * zx;
    if (jacobian < min_jacobian || xx < 0)
        return (tarn_place){x, z};
    const float inverse = 1 / jacobian;
    return (tarn_place){(zz * x - xz * z) * inverse, (xx * z - zx * x) * inverse};
}

/* The sum is a linearisation about zero offset. */
static inline void add_cascade_sample(tarn_tangents *restrict sum,
                                      const cascade_sample *restrict at)
{
    const tarn_tangents *own = &at->reading.now;
    const float x = at->read_at.x, z = at->read_at.z;
    for (int i = 0; i < 4; i++) {
        sum->value[i] += own->value[i] - (own->along_x[i] * x + own->along_z[i] * z);
        sum->along_x[i] += own->along_x[i];
        sum->along_z[i] += own->along_z[i];
    }
}

static inline float value_at(const inversion *query, int part)
{
    const tarn_tangents *sum = &query->sum;
    return sum->value[part] + sum->along_x[part] * query->offset.x +
           sum->along_z[part] * query->offset.z;
}

static inline void newton_step(const batch *work, inversion *query, float fraction)
{
    const tarn_place step = solve_jacobian(&query->sum, query->offset.x + value_at(query, X),
                                           query->offset.z + value_at(query, Z), false);
    const float maximum = work->ocean->max_displacement;
    query->offset = (tarn_place){clamp(query->offset.x - fraction * step.x, -maximum, maximum),
                                 clamp(query->offset.z - fraction * step.z, -maximum, maximum)};
}

static inline bool is_stale(const batch *work, const inversion *query, int index)
{
    const tarn_place read_at = query->cascade_samples[index].read_at;
    const float x = query->offset.x - read_at.x, z = query->offset.z - read_at.z;
    return x * x + z * z >
           work->cascades[index]->linear_radius * work->cascades[index]->linear_radius;
}

/* Resamples the stale cascades, and takes `fraction` of a Newton step. Returns whether any was
 * stale. */
static bool resample_stale(batch *work, float fraction)
{
    const int count = work->cascade_count;
    bool changed[BATCH] = {false}, any = false;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < work->count; j++) {
            if (work->queries[j].iterating && is_stale(work, &work->queries[j], i)) {
                request_sample(work, &work->queries[j], i);
                changed[j] = any = true;
            }
        }
        read_requests(work, i, false);
    }
    for (int j = 0; j < work->count; j++) {
        inversion *query = &work->queries[j];
        query->iterating = changed[j];
        if (!changed[j])
            continue;
        tarn_tangents sum = {{0}, {0}, {0}};
        for (int i = 0; i < count; i++)
            add_cascade_sample(&sum, &query->cascade_samples[i]);
        query->sum = sum;
        newton_step(work, query, fraction);
    }
    return any;
}

static void solve(batch *work)
{
    for (int i = 0; i < work->cascade_count; i++) {
        for (int j = 0; j < work->count; j++)
            request_sample(work, &work->queries[j], i);
        read_requests(work, i, true);
        for (inversion *query = work->queries; query < work->queries + work->count; query++) {
            add_cascade_sample(&query->sum, &query->cascade_samples[i]);
            newton_step(work, query, 1);
        }
    }
    /* A query that is slow to converge is cycling round a fold, which damped steps escape. */
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (!resample_stale(work, round < UNDAMPED_ROUNDS ? 1 : damped_step))
            return;
    /* Without convergence, settle for the water at the last guess, which is near by. */
    resample_stale(work, 0);
}

static float foam_of(const batch *work, const inversion *query)
{
    float foam = work->cascade_count > 0 ? 1 : 0;
    for (int i = 0; i < work->cascade_count; i++)
        foam *= query->cascade_samples[i].reading.now.value[FOAM];
    return clamp(foam, 0, 1);
}

static tarn_sample assemble_sample(const batch *work, const inversion *query,
                                   tarn_ripples_point wake)
{
    const tarn_ocean *ocean = work->ocean;
    float moved[4] = {0};
    for (int i = 0; i < work->cascade_count; i++)
        for (int part = 0; part < 4; part++)
            moved[part] += query->cascade_samples[i].reading.moved[part];
    /* Choppiness above 1 is only visual, so it does not scale the velocity. */
    const float rate = 1 / ocean->def.step_seconds,
                horizontal_rate = rate / maxf(ocean->now.choppiness, 1);
    const tarn_place slope =
        solve_jacobian(&query->sum, query->sum.along_x[Y], query->sum.along_z[Y], true);
    const float height = value_at(query, Y) + wake.height;
    return (tarn_sample){
        .height = height,
        .normal = vec_normalize(vec(-slope.x - wake.slope_x, 1, -slope.z - wake.slope_z)),
        .velocity =
            vec_add(vec(moved[X] * horizontal_rate, moved[Y] * rate, moved[Z] * horizontal_rate),
                    vec_add(wake.velocity, ocean->fleet.current)),
        .depth = maxf(ocean->now.depth + height, 0.01f),
        .foam = maxf(foam_of(work, query), wake.foam)};
}

tarn_ripples_point tarn_ocean_wakes_at(const tarn_ocean *ocean, double x, double z,
                                       bool with_velocity)
{
    tarn_ripples_point sum = {0};
    for (int i = 0; i < ocean->window_count; i++) {
        const tarn_ripples_point wake = tarn_ripples_at(ocean->windows[i], x, z, with_velocity);
        sum = (tarn_ripples_point){sum.height + wake.height, sum.slope_x + wake.slope_x,
                                   sum.slope_z + wake.slope_z, maxf(sum.foam, wake.foam),
                                   vec_add(sum.velocity, wake.velocity)};
    }
    return sum;
}

void tarn_ocean_sample(const tarn_ocean *ocean, const tarn_position *places, int count,
                       tarn_wake_parts parts, tarn_sample *samples)
{
    batch work;
    start_batch(&work, ocean, places, count);
    solve(&work);
    for (int j = 0; j < count; j++) {
        const double x = places[j].x, z = places[j].z;
        samples[j] = assemble_sample(
            &work, &work.queries[j],
            parts == TARN_NO_WAKES ? (tarn_ripples_point){0}
                                   : tarn_ocean_wakes_at(ocean, x, z, parts == TARN_FULL_WAKES));
        for (int i = 0; i < ocean->window_count; i++)
            if (ocean->windows[i]->has_land && tarn_ripples_is_land(ocean->windows[i], x, z))
                samples[j] = tarn_still_water(0);
    }
}

void tarn_ocean_sample_weighted(const tarn_ocean *ocean, const tarn_position *places,
                                const tarn_cascade_weights *weights, int count,
                                tarn_sample *samples, tarn_place *to_rest)
{
    batch work;
    start_batch(&work, ocean, places, count);
    work.weights = weights;
    solve(&work);
    for (int j = 0; j < count; j++) {
        samples[j] = assemble_sample(&work, &work.queries[j], (tarn_ripples_point){0});
        to_rest[j] = work.queries[j].offset;
    }
}

tarn_ocean_cell tarn_ocean_displacement(const tarn_ocean *ocean, double x, double z)
{
    if (!ocean || !tarn_position_is_valid((tarn_position){x, 0, z}))
        return (tarn_ocean_cell){0};
    const tarn_position drift = tarn_ocean_drift_now(ocean),
                        position = {x - drift.x, 0, z - drift.z};
    batch work;
    inversion *query = work.queries;
    start_batch(&work, ocean, &position, 1);
    for (int i = 0; i < work.cascade_count; i++) {
        request_sample(&work, query, i);
        read_requests(&work, i, false);
        add_cascade_sample(&query->sum, &query->cascade_samples[i]);
    }
    return (tarn_ocean_cell){query->sum.value[X], query->sum.value[Y], query->sum.value[Z],
                             foam_of(&work, query)};
}
