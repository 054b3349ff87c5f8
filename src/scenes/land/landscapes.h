/* Our own terrains. Inland ones are drawn in metres for a map that is 128 by 80, and shores for one
 * that is 160 square. */
#ifndef TARN_SCENES_LAND_LANDSCAPES_H
#define TARN_SCENES_LAND_LANDSCAPES_H

#include "kit/scene.h"

enum landscape_kind { LANDSCAPE_VALLEY, LANDSCAPE_DAM, LANDSCAPE_BEACH, LANDSCAPES };
#define LANDSCAPE_NAMES "valley", "dam", "beach"

enum shore_kind { SHORE_ISLAND, SHORE_CANAL, SHORE_NONE, SHORE_MAP, SHORES };
#define SHORE_NAMES "island", "canal", "none"

#define SHORE_WIDTH 160.0f
#define LANDSCAPE_WIDTH 128.0f
#define LANDSCAPE_DEPTH 80.0f

struct spot {
    float ground;
    float level, speed;                /* a first guess at the water, which runs east */
    float gravel, sand, forest, earth; /* what covers it: each has its edge at a half */
};

/* A bank with a level crest. */
struct dam {
    vec2s from, to;
    float crest;
};

struct landscape {
    struct spot (*at)(float x, float z);
    /* Past the map's edge the land keeps that edge's shape, falls by `fall` for each metre east,
     * and rises by this, if it is not null. */
    float (*beyond)(float x, float z, vec2s past);
    float fall, bend;
    const vec3s *boulders; /* x, z and radius */
    size_t boulder_count;
    const struct dam *dams;
    size_t dam_count;
    tarn_flow_edge west, east;
    float settling_seconds; /* run before the first frame */
    const vec2s *flotsam;
    size_t flotsam_count;
    vec2s mooring; /* where a boat starts */
    struct pose view;

    /* Optional: what covers ground of a height over the water, in place of what `at` says. */
    struct spot (*cover)(float x, float z, float height);
    float broadleaves; /* the fraction of its trees that are not firs */
    float tree_size;   /* metres, for a small one */
    float farmland;    /* optional: metres from the middle at which fields begin */
};

extern const struct landscape landscapes[LANDSCAPES], shores[SHORES];

#endif
