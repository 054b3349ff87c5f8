/* Land: a height map, places scattered over it, and the strip of foam along its shore.
 *
 * Units are metres, with the still water at y = 0 and the origin at the map's middle.
 * The rules in base.h about errors, pointers and threads apply to every function here.
 */
#ifndef TARN_TERRAIN_H
#define TARN_TERRAIN_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TARN_TERRAIN_MAX_SIDE 4097

/* Vertex (i, j) is heights[j * width + i], at x = (i - (width - 1) / 2.0) * spacing, and likewise
 * z. Each square is two triangles, cut from (i + 1, j) to (i, j + 1). Above 0 is dry. */
typedef struct tarn_terrain {
    const float *heights;
    int width; /* 2 to TARN_TERRAIN_MAX_SIDE */
    int height;
    float spacing;
} tarn_terrain;

/* The height on the triangles; beyond the map, that of its edge. `normal` may be null. */
TARN_API float tarn_terrain_height_at(tarn_terrain terrain, float x, float z, tarn_vec3 *normal);

typedef struct tarn_scatter_def {
    float width; /* of a rectangle about the origin */
    float depth;
    float least_distance; /* at least a 4000th of either side */
    uint64_t seed;
    uint32_t reserved[4];
    tarn_runtime runtime;
} tarn_scatter_def;

/* Fills a rectangle with blue noise: points at y = 0, none nearer to another than the least
 * distance. There are about 0.65 for each square of that. It stops at `capacity` points. Errors:
 * TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_scatter(const tarn_scatter_def *def, tarn_vec3 *points, size_t capacity,
                                  size_t *count);

typedef struct tarn_foam tarn_foam;

typedef struct tarn_foam_def {
    tarn_terrain terrain;
    float tile_length; /* along the shore, of one copy of the texture */
    float most_lift;   /* how far a vertex may be raised to clear the terrain, in terrain cells */
    uint32_t reserved[8];
    tarn_runtime runtime;
} tarn_foam_def;

/* With a stretch T and A = -|T sin(offset + time)|, draw it with V = 1 + T + A on the dry side and
 * V = A on the wet side, clamped to the texture's edge, and with alpha = -A / T. */
typedef struct tarn_foam_vertex {
    tarn_vec3 position;
    float u;      /* a closed shore has a whole number of tiles */
    float dry;    /* 1 on the dry side, 0 on the wet */
    float offset; /* in radians */
} tarn_foam_vertex;

typedef struct tarn_foam_strip {
    const tarn_foam_vertex *vertices;
    size_t vertex_count;
    const uint32_t *corners; /* three for each triangle, anticlockwise from above */
    size_t triangle_count;
    size_t shore_count;
} tarn_foam_strip;

/* No terrain, tiles of 6 metres, a lift of a quarter of a cell. */
TARN_API tarn_foam_def tarn_foam_default_def(void);

/* Builds the strip by Bouga's method (2004). With no shore it is empty. On failure *foam is null.
 * Errors: TARN_ERROR_MEMORY. */
TARN_API tarn_result tarn_foam_create(const tarn_foam_def *def, tarn_foam **foam);

/* Frees a strip. Null is allowed. */
TARN_API void tarn_foam_destroy(tarn_foam *foam);

/* Good for as long as the foam is. */
TARN_API tarn_foam_strip tarn_foam_describe(const tarn_foam *foam);

#ifdef __cplusplus
}
#endif

#endif
