/* The wind's sea, without end: Tessendorf's sum of Fourier modes, with whitecaps, and hulls that
 * leave wakes on it.
 *
 * Its surface is a function of its definition and the time alone, and is as precise after a year or
 * a thousand kilometres out. Units are metres and seconds, but for `fetch` and the directions. The
 * rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_OCEAN_H
#define TARN_OCEAN_H

#include "ripples.h"
#include "sea.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The spectrum is shared among cascades: squares that repeat, each about 8 times smaller than the
 * one before. One has waves down to a 64th of its length, so that 4 cells span the shortest. */
#define TARN_OCEAN_CASCADES 4
#define TARN_OCEAN_CELLS 256 /* along a cascade's side */
#define TARN_OCEAN_MODES 128 /* along the side of its spectrum */
#define TARN_OCEAN_LONGEST_LOOP 65536.0
#define TARN_OCEAN_MAX_WINDOWS 32

typedef struct tarn_ocean tarn_ocean;

typedef struct tarn_ocean_def {
    /* The weather, which tarn_ocean_set_weather can change. A direction is the heading that waves
     * travel toward, in degrees: 0 is +z and 90 is +x. */
    float wind; /* 0 to 40 metres a second, at a height of 10 */
    float wind_direction;
    float fetch;      /* kilometres of water that the wind has crossed, 0.01 to 10000 */
    float depth;      /* 0.1 to TARN_WATER_DEEP */
    float choppiness; /* 0 to 2; at 1 the water moves sideways as far as it really does */
    float swell; /* the significant height of waves from afar, 0 to 20; held to 0.6 of the depth */
    float swell_period; /* 2 to 30 */
    float swell_direction;

    uint64_t seed;
    float length;       /* of the first cascade, 1 to 100000 */
    bool tiles;         /* the whole sea repeats over that length, not only its longest waves */
    double loop;        /* it repeats after so long, 0.01 to 65536; with 0, after 65536 */
    float step_seconds; /* 0.0001 to 0.1 */

    /* The window for wakes and splashes: see tarn_ripples_def. With 0 cells there is none. */
    int ripple_cells;
    float ripple_cell_size;

    tarn_runtime runtime;

    /* Part of the weather: 0 to 20 metres a second, and the heading that it flows toward. It
     * carries the whole sea along; see tarn_ocean_drift. */
    float current, current_direction;
    int extra_windows; /* for wakes: one more for each further player or group of boats, up to 31 */
    /* Nonzero leaves out all foam, as a server may. Everything else keeps the same bits, and
     * snapshots pass both ways. */
    uint32_t without_foam;
    uint32_t reserved[12];
} tarn_ocean_def;

/* The water that rests at a cell is moved by the first three values. */
typedef struct tarn_ocean_cell {
    float x, y, z;
    float foam;
} tarn_ocean_cell;

/* Cell (x, z) rests at (x, z) * length / TARN_OCEAN_CELLS, and is cells[z * stride + x]. Between
 * cells, take their cubic B-spline. The motions of the cascades that have cells add up.
 * Their foams multiply, and that is held from 0 to 1; with no such cascade it is 0. */
typedef struct tarn_cascade {
    const tarn_ocean_cell *cells, *previous_cells; /* null if it is too slight to compute */
    ptrdiff_t stride;
    float length;
    float height_variance, slope_variance;
    uint32_t reserved[9];
} tarn_cascade;

/* At the time t, its height is (C cos a + S sin a) exp(i k . place), where C and S are complex and
 * a = 2 pi cycles t / loop. Mode (x, z) has k = (x - 64, z - 64) * 2 pi / length. */
typedef struct tarn_ocean_mode {
    float cos_re, cos_im, sin_re, sin_im;
    float cycles; /* a whole number */
    uint32_t reserved[3];
} tarn_ocean_mode;

typedef struct tarn_ocean_info {
    double time;
    double loop;              /* never 0 */
    tarn_position anchor;     /* see tarn_ocean_set_anchor */
    float significant_height; /* 4 times the heights' standard deviation */
    float whitecap_cover;     /* the share of the sea that is white, as a rule */
    bool changing;            /* from one weather to another */
    tarn_cascade cascades[TARN_OCEAN_CASCADES];
    uint32_t reserved[16];
} tarn_ocean_info;

/* A wind of 8 toward +z over 100 km of deep water, with choppiness 1 and no swell. The first
 * cascade is 2100 long. It takes 60 steps a second, and has no ripples. */
TARN_API tarn_ocean_def tarn_ocean_default_def(void);

/* Makes a sea at the time 0. On failure *ocean is null. Errors: those of tarn_ripples_create. */
TARN_API tarn_result tarn_ocean_create(const tarn_ocean_def *def, tarn_ocean **ocean);

/* Frees an ocean and its bodies, but not their shapes. Null is allowed. */
TARN_API void tarn_ocean_destroy(tarn_ocean *ocean);

/* Takes up a definition's weather, by `seconds` from now: 0 to 3600. The rest of the definition is
 * not read. The next 17 steps each work out a part of the new spectrum, so that none is slow, and
 * then the waves change evenly. With 0 they change in this call, which costs about 10 steps,
 * and the whitecaps are rounder for a few seconds. The current always changes at once. Allocates
 * nothing. */
TARN_API tarn_result tarn_ocean_set_weather(tarn_ocean *ocean, const tarn_ocean_def *def,
                                            float seconds);

/* What it was made from, with the latest weather that was asked for. */
TARN_API tarn_ocean_def tarn_ocean_get_def(const tarn_ocean *ocean);

/* Advances the waves, the ripples and the bodies. Allocates nothing. */
TARN_API tarn_result tarn_ocean_step(tarn_ocean *ocean, int steps);

/* Goes to any time within 1e9 of 0, at the cost of about 20 steps, which work out the foam's past;
 * or of 2 without foam. A change of weather is completed. Ripples and bodies stay as they are. */
TARN_API tarn_result tarn_ocean_set_time(tarn_ocean *ocean, double seconds);

/* Its view for water.h and floating.h: the waves and the ripples together. A sample is of the water
 * that has come to a place, not of what rests there. */
TARN_API tarn_water *tarn_ocean_water(tarn_ocean *ocean);

/* The other way: where the wind's waves have moved the water that rests at a place, and its foam.
 */
TARN_API tarn_ocean_cell tarn_ocean_displacement(const tarn_ocean *ocean, double x, double z);

/* Its ripples, to move their window and drop things in; null if it has none. Do not step or
 * destroy them. */
TARN_API tarn_ripples *tarn_ocean_ripples(tarn_ocean *ocean);

/* The same for each window, from 0 to `extra_windows`; else null. A hull makes its wake in the one
 * that it is furthest inside, and feels the sum of them all, so they may overlap. */
TARN_API tarn_ripples *tarn_ocean_window(tarn_ocean *ocean, int index);

/* These two are tarn_ripples_follow and tarn_ripples_drop, for a place that is measured from the
 * water's origin. Errors: TARN_ERROR_OUTSIDE if there is no such window, or none is there. */
TARN_API tarn_result tarn_ocean_follow(tarn_ocean *ocean, int window, tarn_place place);
TARN_API tarn_result tarn_ocean_splash(tarn_ocean *ocean, tarn_place place, float amount,
                                       float radius);

/* How far the current has carried the sea. The cascades and the windows go with it: take this from
 * a place before you look it up in their cells, or give it to a function of ripples.h. */
TARN_API tarn_position tarn_ocean_drift(const tarn_ocean *ocean);

/* What a renderer needs. The cells are good until the ocean next changes. */
TARN_API tarn_ocean_info tarn_ocean_describe(const tarn_ocean *ocean);

/* Fills in a cascade's TARN_OCEAN_MODES squared modes, in rows along z, so that a graphics card can
 * draw waves too small to be worth sampling. They change only with the weather. */
TARN_API tarn_result tarn_ocean_get_modes(const tarn_ocean *ocean, int cascade,
                                          tarn_ocean_mode *modes);

/* The same for a definition, with no ocean. */
TARN_API tarn_result tarn_ocean_plan_modes(const tarn_ocean_def *def, int cascade,
                                           tarn_ocean_mode *modes);

/* Bodies, as in sea.h, but with no land and no walls. Their places are measured from an anchor. */
TARN_API tarn_result tarn_ocean_add_body(tarn_ocean *ocean, const tarn_body_def *def,
                                         tarn_body_id *id);
TARN_API tarn_result tarn_ocean_steer(tarn_ocean *ocean, tarn_body_id id, const tarn_helm *helm);
TARN_API tarn_bodies *tarn_ocean_bodies(tarn_ocean *ocean);

/* Moves the anchor, which is at first the origin, up to 1e8 from there. The bodies stay where they
 * are on the sea. Keep it within a few kilometres of them, or their floats grow coarse. */
TARN_API tarn_result tarn_ocean_set_anchor(tarn_ocean *ocean, double x, double z);

#ifdef __cplusplus
}
#endif

#endif
