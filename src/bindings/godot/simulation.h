/* The class TarnSimulation: one water, its floaters and its drawing. The add-on's nodes are scripts
 * round it. */
#ifndef TARN_BINDINGS_GODOT_SIMULATION_H
#define TARN_BINDINGS_GODOT_SIMULATION_H

#include "records.h"

struct floating {
    tarn_shape *shape; /* null while the slot is free */
    tarn_wake wake;
    tarn_wetness wetness;
};

struct simulation {
    /* It has one of these, or none until it is created. */
    tarn_grid *grid;
    tarn_pool *pool;
    tarn_ocean *ocean;
    tarn_flow *flow;
    tarn_world *world;
    tarn_water *water;

    tarn_drawing_def drawing_def;
    tarn_drawing *drawing; /* null until it is first drawn */
    tarn_spray *spray;
    float step_seconds;
    tarn_place eye;
    struct floating *floaters;
    size_t floater_count;
    char error[ERROR_SIZE];
};

/* A method gives null if it fails, and `error` then says why. The arguments' types are letters: f
 * for a number, i for a whole one, and v for any that the method checks itself. */
struct method {
    const char *name, *arguments;
    const variant *(*run)(struct simulation *self, struct call *call, const double *numbers);
    bool needs_no_water;
};

/* Each ends with a null name. */
extern const struct method water_methods[], floater_methods[], drawing_methods[];

void simulation_clear(struct simulation *self);

static inline bool succeeded(struct call *call, tarn_result result)
{
    return result == TARN_OK || call_fail(call, "%s", tarn_result_message(result));
}

static inline const variant *outcome(struct call *call, tarn_result result)
{
    return succeeded(call, result) ? variant_of(call, TYPE(BOOL), &(uint8_t){1}) : NULL;
}

/* For one of check.h's functions. */
#define PASSES(call, check, def, refusal) \
    (check(def, refusal) == TARN_OK || call_fail(call, "%s", (refusal)->message))

#endif
