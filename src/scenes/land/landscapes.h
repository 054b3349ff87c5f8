/* The built-in terrains. Inland ones are defined in metres on a 128 by 80 map, the coast's on a 160
 * by 160 one, and islands on a 672 by 672 one. */
#ifndef TARN_SCENES_LAND_LANDSCAPES_H
#define TARN_SCENES_LAND_LANDSCAPES_H

#include "kit/scene.h"

enum landscape_kind { LANDSCAPE_VALLEY, LANDSCAPE_DAM, LANDSCAPE_BEACH, LANDSCAPES };
#define LANDSCAPE_NAMES "valley", "dam", "beach"

enum shore_kind { SHORE_ISLAND, SHORE_CANAL, SHORE_NONE, SHORE_MAP, SHORES };
#define SHORE_NAMES "island", "canal", "none"

enum island_kind { ISLAND_SURF, ISLAND_POINT, ISLAND_HARBOUR, ISLAND_MAP, ISLANDS };
#define ISLAND_NAMES "island", "point", "harbour"

#define ISLAND_WIDTH 672.0f
#define SHORE_WIDTH 160.0f
#define LANDSCAPE_WIDTH 128.0f
#define LANDSCAPE_DEPTH 80.0f

struct terrain_sample {
    float ground;
    float level, speed;                /* a first guess at the water, which runs east */
    float gravel, sand, forest, earth; /* ground cover; each has its boundary at 0.5 */
};

/* A bank with a level crest. */
struct dam {
    vec2s from, to;
    float crest;
};

struct landscape {
    struct terrain_sample (*at)(float x, float z);
    /* Beyond the map the land extrudes its edge, drops by `fall` for each metre east, and rises by
     * this function, if it is not null. */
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

    /* Optional: ground cover from the height above the water, overriding the cover from `at`. */
    struct terrain_sample (*cover)(float x, float z, float height);
    float broadleaves; /* the fraction of its trees that are not firs */
    float tree_size;   /* metres, for a small one */
    float farmland;    /* optional: metres from the middle at which fields begin */

    bool is_island;     /* it has no margin, and the open sea lies round it */
    tarn_spring spring; /* optional: where its river starts */
};

/* Discharge scales as Froude's law has it. */
static inline tarn_spring landscape_spring(const struct landscape *landscape, float scale)
{
    const tarn_spring spring = landscape->spring;
    return (tarn_spring){{spring.place.x * scale, spring.place.z * scale},
                         spring.radius * scale,
                         fminf(spring.discharge * scale * scale * sqrtf(scale), 1e9f)};
}

extern const struct landscape landscapes[LANDSCAPES], shores[SHORES], islands[ISLANDS];

#endif
