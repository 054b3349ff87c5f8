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

/* The waves' effect at a point under the surface. */
typedef struct tarn_wave_motion {
    float head; /* the dynamic pressure, in metres of water */
    tarn_vec3 head_gradient;
    tarn_vec3 velocity;
} tarn_wave_motion;

/* A place in the water, and a ball there over which to average. */
typedef struct tarn_sounding {
    double x, z;
    float depth; /* under the surface */
    float radius;
    tarn_sample surface; /* the sample at (x, z) */
} tarn_sounding;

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
    /* Optional: the part of the height that bodies made. Without it, they may have made it all. */
    float (*wake_height)(const tarn_water *water, double x, double z);
    /* Optional: without it, waves are long and reach the bed. */
    tarn_wave_motion (*below)(const tarn_water *water, const tarn_sounding *at);
    bool is_costly_below; /* it sums a whole spectrum */
    /* Optional: the bed's height, on land too. Without it, the bed is level and land unknown. */
    float (*bed)(const tarn_water *water, double x, double z, tarn_vec3 *normal);
    tarn_vec3 (*wind)(const tarn_water *water); /* optional */
    void (*frame_moved)(tarn_water *water); /* optional: the origin or the position has changed */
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

static inline tarn_wave_motion tarn_motion_at_surface(tarn_sample sample)
{
    const tarn_vec3 normal = sample.normal;
    return (tarn_wave_motion){
        sample.height, {-normal.x / normal.y, 0, -normal.z / normal.y}, sample.velocity};
}

/* a + b * weight */
static inline tarn_wave_motion tarn_motion_add_scaled(tarn_wave_motion a, tarn_wave_motion b,
                                                      float weight)
{
    return (tarn_wave_motion){a.head + b.head * weight,
                              vec_add_scaled(a.head_gradient, b.head_gradient, weight),
                              vec_add_scaled(a.velocity, b.velocity, weight)};
}

/* below.c */
tarn_wave_motion tarn_water_below(const tarn_water *water, const tarn_sounding *at);

#endif
