/* What a networked game does to an ocean, against its steps. */
#include "bench.h"

#include <stdlib.h>

enum { ROLLBACK_STEPS = 8 };

enum trial { RESTORE, ROLLBACK, SERVER_ROLLBACK, WEATHER, SUDDEN_WEATHER, WAKES };

struct game {
    struct contender contender;
    tarn_ocean *ocean;
    tarn_ocean_def def;
    void *past, *present;
    size_t size;
};

static bool go_step(struct contender *self, struct failure *failure)
{
    return succeeded(tarn_ocean_step(((struct game *)self)->ocean, 1), failure);
}

static bool go_restore(struct contender *self, struct failure *failure)
{
    const struct game *game = (struct game *)self;
    return succeeded(tarn_ocean_restore(game->ocean, game->past, game->size, NULL, 0), failure);
}

static bool go_rollback(struct contender *self, struct failure *failure)
{
    const struct game *game = (struct game *)self;
    size_t size;
    bool done = go_restore(self, failure);
    for (int i = 0; i < ROLLBACK_STEPS && done; i++)
        done =
            go_step(self, failure) &&
            succeeded(tarn_ocean_save(game->ocean, game->present, 2 * game->size, &size), failure);
    return done;
}

/* The wind is set anew before every step, so that there is always a spectrum to work out. */
static bool go_weather(struct contender *self, struct failure *failure)
{
    struct game *game = (struct game *)self;
    game->def.wind = game->def.wind < 12 ? game->def.wind + 0.01f : 8;
    return succeeded(tarn_ocean_set_weather(game->ocean, &game->def, 1), failure) &&
           go_step(self, failure);
}

static bool go_sudden_weather(struct contender *self, struct failure *failure)
{
    struct game *game = (struct game *)self;
    game->def.wind = game->def.wind == 8 ? 12 : 8;
    return succeeded(tarn_ocean_set_weather(game->ocean, &game->def, 0), failure);
}

/* The default sea, with a boat under way in its window of wakes. */
static bool game_open(struct game *game, const tarn_shape *hull, struct failure *failure)
{
    tarn_body_def body = tarn_body_default_def();
    body.shape = hull;
    tarn_body_id id;
    return succeeded(tarn_ocean_create(&game->def, &game->ocean), failure) &&
           succeeded(tarn_ocean_add_body(game->ocean, &body, &id), failure) &&
           succeeded(tarn_ocean_steer(game->ocean, id, &(tarn_helm){3, 0.5f}), failure) &&
           succeeded(tarn_ocean_step(game->ocean, 60), failure) &&
           succeeded(tarn_ocean_save(game->ocean, NULL, 0, &game->size), failure) &&
           (((game->past = malloc(game->size)) && (game->present = malloc(2 * game->size))) ||
            fail_memory(failure)) &&
           succeeded(tarn_ocean_save(game->ocean, game->past, game->size, &game->size), failure);
}

static bool race(struct bench *bench, int trial, struct timing *timing, struct failure *failure)
{
    struct game games[2] = {{{trial == RESTORE          ? go_restore
                              : trial == WEATHER        ? go_weather
                              : trial == SUDDEN_WEATHER ? go_sudden_weather
                              : trial == WAKES          ? go_step
                                                        : go_rollback}},
                            {{go_step}}};
    tarn_shape *hull = NULL;
    bool done =
        succeeded(tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {2, 1, 5}}, &hull), failure);
    for (int i = 0; i < 2; i++) {
        games[i].def = tarn_ocean_default_def();
        games[i].def.ripple_cells = trial != WAKES ? 256 : i == 0 ? 512 : 0;
        games[i].def.without_foam = trial == SERVER_ROLLBACK;
        games[i].def.runtime = bench->runtime;
        done = done && game_open(&games[i], hull, failure);
    }
    done = done && bench_race(&games[0].contender, &games[1].contender, timing, failure);
    for (int i = 0; i < 2; i++) {
        tarn_ocean_destroy(games[i].ocean);
        free(games[i].past);
        free(games[i].present);
    }
    tarn_shape_destroy(hull);
    return done;
}

const struct benchmark ocean_benchmarks[] = {
    {"ocean restore", "one of its steps", GOAL_COST, 2, race, RESTORE},
    {"ocean rollback of 8", "one of its steps", GOAL_COST, 11, race, ROLLBACK},
    {"ocean rollback, no foam", "one of its steps", GOAL_COST, 11, race, SERVER_ROLLBACK},
    {"ocean step, new weather", "one in steady weather", GOAL_COST, 1.9, race, WEATHER},
    {"ocean, weather at once", "one of its steps", GOAL_COST, 10, race, SUDDEN_WEATHER},
    {"ocean step, 512 wakes", "one with no wakes", GOAL_COST, 3, race, WAKES},
    {0},
};
