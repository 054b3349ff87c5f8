/* An ocean as a tarn_water. Its cells say where water has gone, so what has come to a place is
 * found by Newton's method.
 *
 * Each cascade is read once, longest first, at the best guess so far. From there it is taken to be
 * flat, and is read again only if the guess moves too far for that. Places go in batches, a stage
 * at a time, so that they wait for memory together. */
#include "ocean.h"

#include <assert.h>

enum { X, Y, Z, FOAM, BATCH = TARN_READINGS, MAX_ROUNDS = 10 };

static const float min_jacobian = 0.15f; /* below it a crest is about to fold over */

/* A cascade round a place, from which floats can measure. */
typedef struct cascade_sample {
    float x, z;         /* in cells */
    tarn_place read_at; /* from there, in metres */
    tarn_reading reading;
} cascade_sample;

typedef struct search {
    tarn_place aside; /* from the place to where its water rests */
    tarn_tangents sum;
    bool unsettled;
    cascade_sample samples_of_cascades[TARN_OCEAN_CASCADES];
} search;

typedef struct batch {
    const tarn_ocean *ocean;
    const tarn_cascade_state *cascades[TARN_OCEAN_CASCADES];
    int cascade_count, count;
    search searches[BATCH];
    tarn_readings wanted;
} batch;

static int floor_of(float value)
{
    return (int)value - (value < (float)(int)value);
}

/* It may come out negative, which the rows and columns allow for. */
static float in_cells(double place, double per_length)
{
    const double tiles = place * per_length;
    return (float)((tiles - (double)(int64_t)tiles) * TARN_CELLS);
}

static void start_batch(batch *all, const tarn_ocean *ocean, const tarn_position *places, int count)
{
    assert(count >= 1 && count <= BATCH);
    all->ocean = ocean;
    all->count = count;
    all->cascade_count = all->wanted.count = 0;
    for (int j = 0; j < BATCH; j++) /* the kernel reads whole vectors of these */
        all->wanted.across[j] = all->wanted.down[j] = 0;
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        if (ocean->cascades[i].weight == 0)
            continue;
        const double per_length = 1.0 / ocean->cascades[i].length;
        for (int j = 0; j < count; j++) {
            all->searches[j].samples_of_cascades[all->cascade_count].x =
                in_cells(places[j].x, per_length);
            all->searches[j].samples_of_cascades[all->cascade_count].z =
                in_cells(places[j].z, per_length);
        }
        all->cascades[all->cascade_count++] = &ocean->cascades[i];
    }
    for (int j = 0; j < count; j++) {
        all->searches[j].aside = (tarn_place){0, 0};
        all->searches[j].sum = (tarn_tangents){{0}, {0}, {0}};
        all->searches[j].unsettled = true;
    }
}

static inline void want(batch *all, search *one, int index)
{
    const tarn_cascade_state *cascade = all->cascades[index];
    cascade_sample *at = &one->samples_of_cascades[index];
    const float x = at->x + one->aside.x * cascade->per_metre,
                z = at->z + one->aside.z * cascade->per_metre;
    const int column = floor_of(x), row = floor_of(z);
    at->read_at = one->aside;
    const int slot = all->wanted.count++;
    all->wanted.across[slot] = x - (float)column;
    all->wanted.down[slot] = z - (float)row;
    all->wanted.first[slot] = (ptrdiff_t)((unsigned)(row - 1) % TARN_CELLS) * TARN_CELL_STRIDE +
                              (ptrdiff_t)((unsigned)(column - 1) % TARN_CELLS);
    all->wanted.results[slot] = &at->reading;
}

static void read_wanted(batch *all, int index, bool with_previous)
{
    const tarn_cascade_state *cascade = all->cascades[index];
    const tarn_reading_source source = {&cascade->cells->x,
                                        with_previous ? &cascade->previous->x : NULL,
                                        TARN_CELL_STRIDE, cascade->per_metre};
    all->ocean->fft.kernels->read_patches(&source, &all->wanted);
    all->wanted.count = 0;
}

/* Solves J result = (x, z), or with `transposed` that for J's transpose. */
static inline tarn_place undo_jacobian(const tarn_tangents *at, float x, float z, bool transposed)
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

/* The sum is kept as its value at no distance aside. */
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

static inline float value_at(const search *one, int part)
{
    const tarn_tangents *sum = &one->sum;
    return sum->value[part] + sum->along_x[part] * one->aside.x + sum->along_z[part] * one->aside.z;
}

static inline void improve(const batch *all, search *one, float fraction)
{
    const tarn_place step = undo_jacobian(&one->sum, one->aside.x + value_at(one, X),
                                          one->aside.z + value_at(one, Z), false);
    const float maximum = all->ocean->max_displacement;
    one->aside = (tarn_place){clamp(one->aside.x - fraction * step.x, -maximum, maximum),
                              clamp(one->aside.z - fraction * step.z, -maximum, maximum)};
}

static inline bool is_stale(const batch *all, const search *one, int index)
{
    const tarn_place read_at = one->samples_of_cascades[index].read_at;
    const float x = one->aside.x - read_at.x, z = one->aside.z - read_at.z;
    return x * x + z * z > all->cascades[index]->flat_reach * all->cascades[index]->flat_reach;
}

/* Reads again what is stale, and takes a share of the next step. Returns whether anything was. */
static bool read_stale(batch *all, float fraction)
{
    const int count = all->cascade_count;
    bool changed[BATCH] = {false}, any = false;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < all->count; j++) {
            if (all->searches[j].unsettled && is_stale(all, &all->searches[j], i)) {
                want(all, &all->searches[j], i);
                changed[j] = any = true;
            }
        }
        read_wanted(all, i, false);
    }
    for (int j = 0; j < all->count; j++) {
        search *one = &all->searches[j];
        one->unsettled = changed[j];
        if (!changed[j])
            continue;
        tarn_tangents sum = {{0}, {0}, {0}};
        for (int i = 0; i < count; i++)
            add_cascade_sample(&sum, &one->samples_of_cascades[i]);
        one->sum = sum;
        improve(all, one, fraction);
    }
    return any;
}

static void solve(batch *all)
{
    for (int i = 0; i < all->cascade_count; i++) {
        for (int j = 0; j < all->count; j++)
            want(all, &all->searches[j], i);
        read_wanted(all, i, true);
        for (search *one = all->searches; one < all->searches + all->count; one++) {
            add_cascade_sample(&one->sum, &one->samples_of_cascades[i]);
            improve(all, one, 1);
        }
    }
    /* One that is slow to settle is going round a fold, which shorter steps get out of. */
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (!read_stale(all, round < 3 ? 1 : 0.6f))
            return;
    /* Failing that, it takes the water that it has come to, which is near by. */
    read_stale(all, 0);
}

static float foam_of(const batch *all, const search *one)
{
    float foam = all->cascade_count > 0 ? 1 : 0;
    for (int i = 0; i < all->cascade_count; i++)
        foam *= one->samples_of_cascades[i].reading.now.value[FOAM];
    return clamp(foam, 0, 1);
}

static tarn_sample conclude(const batch *all, const search *one, tarn_ripples_point wake)
{
    const tarn_ocean *ocean = all->ocean;
    float moved[4] = {0};
    for (int i = 0; i < all->cascade_count; i++)
        for (int part = 0; part < 4; part++)
            moved[part] += one->samples_of_cascades[i].reading.moved[part];
    /* Choppiness over 1 is for the look. The water itself goes no faster. */
    const float rate = 1 / ocean->def.step_seconds, level = rate / maxf(ocean->now.choppiness, 1);
    const tarn_place slope =
        undo_jacobian(&one->sum, one->sum.along_x[Y], one->sum.along_z[Y], true);
    const float height = value_at(one, Y) + wake.height;
    return (tarn_sample){
        .height = height,
        .normal = vec_unit(vec(-slope.x - wake.slope_x, 1, -slope.z - wake.slope_z)),
        .velocity =
            vec_add(vec(moved[X] * level, moved[Y] * rate, moved[Z] * level), wake.velocity),
        .depth = maxf(ocean->now.depth + height, 0.01f),
        .foam = maxf(foam_of(all, one), wake.foam)};
}

static void sample_batch(const tarn_ocean *ocean, const tarn_position *places, int count,
                         bool with_wakes_flow, tarn_sample *samples)
{
    batch all;
    start_batch(&all, ocean, places, count);
    solve(&all);
    const tarn_ripples *ripples = ocean->ripples;
    for (int j = 0; j < count; j++) {
        const double x = places[j].x, z = places[j].z;
        samples[j] = conclude(&all, &all.searches[j],
                              ripples ? tarn_ripples_at(ripples, x, z, with_wakes_flow)
                                      : (tarn_ripples_point){0});
        if (ripples && ripples->has_land && tarn_ripples_is_land(ripples, x, z))
            samples[j] = tarn_still_water(0);
    }
}

static tarn_sample sample_with(const tarn_ocean *ocean, double x, double z, bool with_wakes_flow)
{
    tarn_sample sample;
    sample_batch(ocean, &(tarn_position){x, 0, z}, 1, with_wakes_flow, &sample);
    return sample;
}

static void sample_many(const tarn_water *water, const tarn_place *places, size_t count,
                        tarn_position shift, tarn_sample *samples)
{
    for (size_t first = 0; first < count; first += BATCH) {
        tarn_position shifted[BATCH];
        const int size = count - first < BATCH ? (int)(count - first) : BATCH;
        for (int j = 0; j < size; j++)
            shifted[j] = (tarn_position){places[j].x + shift.x, 0, places[j].z + shift.z};
        sample_batch(TARN_OWNER(const tarn_ocean, water), shifted, size, true, samples + first);
        places += size;
    }
}

tarn_ocean_cell tarn_ocean_displacement(const tarn_ocean *ocean, double x, double z)
{
    const tarn_position place = {x, 0, z};
    if (!ocean || !tarn_position_is_valid(place))
        return (tarn_ocean_cell){0};
    batch all;
    search *one = all.searches;
    start_batch(&all, ocean, &place, 1);
    for (int i = 0; i < all.cascade_count; i++) {
        want(&all, one, i);
        read_wanted(&all, i, false);
        add_cascade_sample(&one->sum, &one->samples_of_cascades[i]);
    }
    return (tarn_ocean_cell){one->sum.value[X], one->sum.value[Y], one->sum.value[Z],
                             foam_of(&all, one)};
}

static tarn_sample sample(const tarn_water *water, double x, double z)
{
    return sample_with(TARN_OWNER(const tarn_ocean, water), x, z, true);
}

static tarn_sample feel(const tarn_water *water, double x, double z)
{
    return sample_with(TARN_OWNER(const tarn_ocean, water), x, z, false);
}

/* A hull that goes with the swell pushes nothing aside. */
static void push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    (void)wake;
    const tarn_ocean *ocean = TARN_OWNER(tarn_ocean, water);
    tarn_wetting through = *wetting;
    through.velocity = vec_sub(wetting->velocity, wetting->flow);
    if (ocean->ripples)
        tarn_ripples_push(ocean->ripples, &through);
}

const tarn_water_kind tarn_ocean_kind = {
    .sample = sample, .sample_many = sample_many, .push = push, .echoes = true, .feel = feel};

static tarn_ocean *ocean_of_anchored(const tarn_water *water)
{
    return (tarn_ocean *)((const char *)water - offsetof(tarn_ocean, anchored));
}

static tarn_sample feel_anchored(const tarn_water *water, double x, double z)
{
    const tarn_ocean *ocean = ocean_of_anchored(water);
    return sample_with(ocean, x + ocean->anchor.x, z + ocean->anchor.z, false);
}

static void push_anchored(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    tarn_ocean *ocean = ocean_of_anchored(water);
    tarn_wetting moved = *wetting;
    moved.position.x += ocean->anchor.x;
    moved.position.z += ocean->anchor.z;
    push(&ocean->water, &moved, wake);
}

const tarn_water_kind tarn_anchored_kind = {
    .sample = feel_anchored, .push = push_anchored, .echoes = true, .feel = feel_anchored};
