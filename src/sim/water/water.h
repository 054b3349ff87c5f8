/* The interface that each kind of water implements, in the water's own coordinates. */
#ifndef TARN_SIM_WATER_WATER_H
#define TARN_SIM_WATER_WATER_H

#include "../vector.h"

#include <tarn/floating.h>

struct tarn_wetting;

/* A ring of waves that spreads from a circle, or with no radius from a point. */
typedef struct tarn_ring {
    tarn_place centre;
    float radius;
    float amplitude;
} tarn_ring;

typedef struct tarn_water_kind {
    tarn_sample (*sample)(const tarn_water *water, double x, double z);
    /* Optional: a faster batched `sample`. `shift` is added to each place. */
    void (*sample_many)(const tarn_water *water, const tarn_place *places, size_t count,
                        tarn_position shift, tarn_sample *samples);
    void (*push)(tarn_water *water, const struct tarn_wetting *wetting, tarn_wake *wake);
    bool is_shallow_rule; /* non-dispersive, so short waves oscillate in a few steps */
    bool is_two_way;      /* a body feels the waves that it makes */
    bool streams;         /* it has currents, so craft speeds are relative to the water */
    /* Optional, for water with `is_two_way`: a sample whose velocity excludes bodies' own waves. */
    tarn_sample (*sample_ambient)(const tarn_water *water, double x, double z);
    /* Only for water that carries craft. */
    void (*ring)(tarn_water *water, tarn_ring ring);
    void (*add_foam)(tarn_water *water, tarn_vec3 at, float radius, float amount);
} tarn_water_kind;

struct tarn_water {
    const tarn_water_kind *kind;
    tarn_position origin;
    tarn_position position;
};

/* container_of: the struct of `type` whose `water` member is `view`. */
#define TARN_OWNER(type, view) ((type *)((const char *)(view)-offsetof(type, water)))

static inline bool tarn_position_is_valid(tarn_position at)
{
    return fabs(at.x) <= TARN_WORLD_MAX && fabs(at.y) <= TARN_WORLD_MAX &&
           fabs(at.z) <= TARN_WORLD_MAX;
}

/* Add this to the caller's coordinates to get the water's own. */
static inline tarn_position tarn_water_shift(const tarn_water *water)
{
    const tarn_position origin = water->origin, middle = water->position;
    return (tarn_position){origin.x - middle.x, origin.y - middle.y, origin.z - middle.z};
}

static inline tarn_sample tarn_still_water(float depth)
{
    return (tarn_sample){.normal = {0, 1, 0}, .depth = depth};
}

#endif
