/* The part of a frame that the realistic look adds. It is in metres, round the water's middle. */
#ifndef TARN_FRAME_WORLD_H
#define TARN_FRAME_WORLD_H

#include <cglm/struct.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct extent {
    int width;
    int height;
};

static inline bool extent_equal(struct extent a, struct extent b)
{
    return a.width == b.width && a.height == b.height;
}

struct frame_image {
    const uint8_t *pixels; /* RGBA, rows from the top */
    struct extent size;
    uint64_t revision;
};

/* Floats over level ground, in rows along z. The first and last samples lie at -reach and reach. */
struct frame_field {
    const float *values;
    int channels; /* 1 or 4 */
    struct extent size;
    vec2s reach;
    uint64_t revision;
    bool repeats; /* a tile, twice the reach across */
};

struct frame_vertex {
    vec3s position;
    vec3s normal;
    uint8_t paint[4]; /* sRGB, then gloss */
};

struct frame_model {
    const struct frame_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* triangles */
    size_t index_count;
    uint64_t revision;
};

/* What is drawn over a model's paint. object.frag has the same list. */
enum frame_finish {
    FINISH_PLAIN,
    FINISH_PANELS,
    FINISH_PLANKS,
    FINISH_BANDS,
    FINISH_METAL,
    FINISH_STONE,
    FINISH_LEAVES,
    FINISH_HULL
};

struct frame_object {
    mat4s transform; /* without scaling */
    struct frame_model model;
    enum frame_finish finish;
    vec3s half_size; /* for the finish */
};

enum frame_outline { OUTLINE_BOX, OUTLINE_ROUND, OUTLINE_ANY };

/* A tiled pool in a terrace. Rays through the water are traced against its outline and floor. */
struct frame_basin {
    enum frame_outline outline;
    vec2s half_size;
    float depth;
    float deck;                /* its height above the still water */
    struct frame_field shore;  /* distances to the wall, positive over water */
    struct frame_model lining; /* the walls and the floor */
    struct frame_model terrace;
};

/* Open water over a height map. The facets' fourth channel is foam. */
struct frame_coast {
    struct frame_field bed;
    struct frame_field ripples; /* slopes to add to the facets' */
    struct frame_model
        lattice; /* the water about `focus`; y is how much of the waves a vertex takes */
    struct frame_model land;
    struct frame_model foam; /* each normal is U, 1 on the dry side, and a time offset */
    struct frame_model
        plants; /* far to near; each normal is a place in the sprites, and an alpha */
    struct frame_image plant_sprites;
    struct frame_image lace;    /* foam's pattern */
    struct frame_model effects; /* see effect.vert */
    vec4s flash;                /* a fireball's place and strength */
    vec2s focus;
    float caustic_depth;
    float foam_time;
    float sharpness; /* metres sideways for each unit of slope */
};

enum frame_quality { QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH };

struct frame_world {
    enum frame_quality quality;
    bool submerged;              /* the eye is under water */
    vec3s sun;                   /* toward it */
    bool dusk;                   /* the sun is weak, and the frame's lights are on */
    struct frame_image sky;      /* the upper half, projected stereographically from below */
    struct frame_field facets;   /* of the surface: slopes along x and z, height, and light */
    struct frame_field caustics; /* by where flat water would have let the light in */
    bool is_coast;               /* which of the next two is used */
    struct frame_basin basin;
    struct frame_coast coast;
    const struct frame_object *objects;
    size_t object_count;
};

#endif
