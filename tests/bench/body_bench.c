/* Steps with bodies in them, and saving. */
#include "bench.h"

#include <stdlib.h>

struct crowd {
    struct contender contender;
    struct session *session;
};

static void crowd_close(struct crowd *crowd)
{
    if (crowd->session)
        session_close(crowd->session);
    free(crowd->session);
}

static bool go_step(struct contender *self, struct failure *failure)
{
    return session_advance(((struct crowd *)self)->session, 1, SHOW_NOTHING, failure);
}

static bool stepping_open(struct crowd *crowd, struct bench *bench, const struct scene_type *scene,
                          struct text_list settings, struct failure *failure)
{
    const struct session_request request = {
        .scene = scene, .settings = settings, .host.runtime = bench->runtime};
    *crowd = (struct crowd){{go_step}, calloc(1, sizeof(struct session))};
    return (crowd->session || fail_memory(failure)) &&
           session_open(crowd->session, &request, failure);
}

/* The same five kinds of body over and over, dropped into rain, which keeps them all moving. */
static bool bodies_open(struct crowd *crowd, struct bench *bench, int count, double scale,
                        struct failure *failure)
{
    static const struct {
        const char *shape;
        double x, y, z, density;
    } kinds[] = {{"box", 0.8, 0.4, 0.6, 0.5},
                 {"sphere", 0.7, 0.7, 0.7, 0.3},
                 {"capsule", 1, 0.4, 0.4, 0.5},
                 {"box", 0.6, 0.6, 0.6, 0.7},
                 {"sphere", 0.5, 0.5, 0.5, 2}};
    bool valid =
        stepping_open(crowd, bench, &pool_scene,
                      (struct text_list){(const char *[]){"bodies=none", "rain=20"}, 2}, failure);
    tarn_random random = tarn_random_seeded(1);
    for (int i = 0; i < count && valid; i++) {
        char line[96];
        const double x = tarn_random_between(&random, -4, 4);
        snprintf(line, sizeof line, "body %s %f %d %f %gx%gx%g %g", kinds[i % 5].shape, x,
                 1 + i % 3, tarn_random_between(&random, -4, 4), scale * kinds[i % 5].x,
                 scale * kinds[i % 5].y, scale * kinds[i % 5].z, kinds[i % 5].density);
        valid = session_run_line(crowd->session, line, failure);
    }
    return valid && session_advance(crowd->session, 60, SHOW_NOTHING, failure);
}

static bool large_open(struct crowd *crowd, struct bench *bench, int count, struct failure *failure)
{
    return bodies_open(crowd, bench, count, 1, failure);
}

/* At this size 250 cover a quarter of the pool. */
static bool small_open(struct crowd *crowd, struct bench *bench, int count, struct failure *failure)
{
    return bodies_open(crowd, bench, count, 0.5, failure);
}

typedef bool opener(struct crowd *crowd, struct bench *bench, int count, struct failure *failure);

static bool race_fewer(struct bench *bench, opener *open, int count, int fewer,
                       struct timing *timing, struct failure *failure)
{
    struct crowd many = {0}, few = {0};
    const bool done = open(&many, bench, count, failure) && open(&few, bench, fewer, failure) &&
                      bench_race(&many.contender, &few.contender, timing, failure);
    crowd_close(&many);
    crowd_close(&few);
    return done;
}

static bool race_crowds(struct bench *bench, int count, struct timing *timing,
                        struct failure *failure)
{
    return race_fewer(bench, large_open, count, count / 10, timing, failure);
}

static bool race_throngs(struct bench *bench, int count, struct timing *timing,
                         struct failure *failure)
{
    return race_fewer(bench, small_open, count, count / 5, timing, failure);
}

static bool race_heaps(struct bench *bench, int count, struct timing *timing,
                       struct failure *failure)
{
    return race_fewer(bench, large_open, count, count / 5, timing, failure);
}

/* Boats cruising in open water, with a particle budget in proportion, so that none of them is
 * starved. */
static bool fleet_open(struct crowd *fleet, struct bench *bench, int count, struct failure *failure)
{
    char budget[48];
    snprintf(budget, sizeof budget, "particle_budget=%d", 10000 * count);
    bool valid = stepping_open(
        fleet, bench, &coast_scene,
        (struct text_list){(const char *[]){"terrain=none", "vehicles=none", budget}, 3}, failure);
    for (int i = 0; i < count && valid; i++) {
        char line[96];
        const int place = i * 100 / count + i % 10 * (count < 100);
        snprintf(line, sizeof line, "boat %s %d %d %d", i % 2 ? "tugboat" : "catamaran",
                 place % 10 * 14 - 63, place / 10 * 14 - 63, i * 67 % 360);
        valid = session_run_line(fleet->session, line, failure);
    }
    return valid && session_advance(fleet->session, 180, SHOW_NOTHING, failure);
}

static bool race_fleets(struct bench *bench, int count, struct timing *timing,
                        struct failure *failure)
{
    return race_fewer(bench, fleet_open, count, count / 10, timing, failure);
}

struct saving {
    struct contender contender;
    tarn_pool *pool;
    void *bytes; /* null to step instead */
    size_t capacity;
};

static bool go_save_or_step(struct contender *self, struct failure *failure)
{
    const struct saving *saving = (struct saving *)self;
    size_t size;
    return succeeded(saving->bytes
                         ? tarn_pool_save(saving->pool, saving->bytes, saving->capacity, &size)
                         : tarn_pool_step(saving->pool, 1),
                     failure);
}

static bool race_saving(struct bench *bench, int count, struct timing *timing,
                        struct failure *failure)
{
    tarn_pool_def def = tarn_pool_default_def();
    def.runtime = bench->runtime;
    tarn_shape_def box = tarn_shape_default_def();
    tarn_shape *shape = NULL;
    struct saving step = {{go_save_or_step}};
    bool done = succeeded(tarn_pool_create(&def, &step.pool), failure) &&
                succeeded(tarn_shape_create(&box, &shape), failure) &&
                succeeded(tarn_pool_drop(step.pool, 30, 40, 5, 0.2f), failure);
    for (int i = 0; i < count && done; i++) {
        tarn_body_def body = tarn_body_default_def();
        body.shape = shape;
        body.position.x = 1.5f * (float)i - 3;
        done = succeeded(tarn_pool_add_body(step.pool, &body, &(tarn_body_id){0}), failure);
    }
    struct saving save = step;
    done = done && succeeded(tarn_pool_step(step.pool, 60), failure) &&
           succeeded(tarn_pool_save(step.pool, NULL, 0, &save.capacity), failure);
    save.capacity *= 2; /* it grows with the bodies' footprints */
    done = done && ((save.bytes = malloc(save.capacity)) || fail_memory(failure)) &&
           bench_race(&save.contender, &step.contender, timing, failure);
    free(save.bytes);
    tarn_pool_destroy(step.pool);
    tarn_shape_destroy(shape);
    return done;
}

const struct benchmark body_benchmarks[] = {
    {"pool step, 50 bodies", "the same with 5", GOAL_COST, 15, race_crowds, 50},
    {"pool step, 250 bodies", "the same with 50", GOAL_COST, 6, race_throngs, 250},
    {"pool step, 250 in a heap", "the same with 50, afloat", GOAL_COST, 6.3, race_heaps, 250},
    {"saving a pool", "one of its steps", GOAL_COST, 1, race_saving, 5},
    {"saving an empty pool", "one of its steps", GOAL_COST, 1, race_saving, 0},
    {"coast step, 100 boats", "the same with 10", GOAL_COST, 12, race_fleets, 100},
    {0},
};
