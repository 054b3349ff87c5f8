/* The part of a frame that the realistic look draws: an environment, a water, and things in and
 * round it. It is in metres, with the still water at y = 0. Colours are linear unless they say not.
 */
#ifndef TARN_FRAME_WORLD_H
#define TARN_FRAME_WORLD_H

#include "frame/bed.h"

enum { FRAME_DOWNWASHES = 8, FRAME_CASCADES = 4, FRAME_WINDOWS = 4 };

enum frame_quality { QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH };

struct frame_environment {
    vec3s sun;      /* toward it; it may be under the horizon */
    float clouds;   /* from 0, clear, to 1, overcast */
    float gloom;    /* from 0 to 1: low storm clouds under those */
    float haze;     /* from 0 to 1 */
    float exposure; /* in stops from what suits the light */
    float clearing; /* from 0 to 1: the fraction of the haze that is removed, for distant views */
    bool hills;     /* along the horizon */
    vec2s focus;    /* the centre of the region that has shadows and fine waves */
    float reach;    /* that region's half width */
    float focus_height;
    vec2s cloud_drift; /* in repeats of their pattern, of a few kilometres */
    float rain;        /* from 0 to 1, a cloudburst */
    vec2s wind;        /* m/s, which slants it */
    float seconds;     /* the clock for effects that only the renderer animates */
    float period;      /* in seconds, after which those effects repeat */
};

/* A periodic tile of small waves. The GPU sums them from their Fourier modes. */
struct frame_spectrum {
    struct frame_field modes; /* tarn_ocean_mode, with a column for each of its floats */
    float length;             /* of the square's side; 0 for none */
    uint32_t tick;            /* the fraction of their loop that has passed, in 32 bits */
    float slope_variance, height_variance;
};

/* A periodic tile of waves, whose texel (0, 0) rests at the sea's origin. */
struct frame_cascade {
    float length;
    bool has_displacements;
};

/* The wind's waves, out to the horizon, and the wakes on them. <tarn/draw.h> describes the
 * textures. */
struct frame_ocean {
    /* Longest first. With all four, the ripple tile has the slopes of the last. */
    struct frame_cascade cascades[FRAME_CASCADES];
    int cascade_count; /* 0, 2 or 4 */
    struct frame_texture displacements;
    struct frame_texture wakes;   /* optional: they take the place of a height field */
    vec4s windows[FRAME_WINDOWS]; /* for each layer of those, a scale and an offset, from a place to
                                     uv */
    float wake_spacing;
    /* The flow or the height field also simulates the first `carried_count` cascades. They blend
     * back in over a band `rim` metres wide, inside that field's edge. */
    int carried_count;
    float rim;
    double origin_x, origin_z; /* of the frame, on the sea */
    float significant_height;
    float whitecaps; /* the fraction of the sea that they cover */
    vec2s downwind;  /* of length 1 */
};

struct frame_shoreline_vertex {
    vec3s position;
    vec2s seaward; /* of length 1 */
    float dry;     /* 1 on the dry side, 0 on the wet */
    float phase;   /* in radians */
};

/* A strip along the shore, on which foam runs up and back. */
struct frame_shoreline {
    const struct frame_shoreline_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices;
    size_t index_count;
    uint64_t revision;
    float phase;
};

/* Waves that affect only the shading normal. They are stored in a toroidal buffer: the first
 * sample, at the field's origin, has index `corner` along x and z, and the rest wrap from there. */
struct frame_wakes {
    struct frame_field heights; /* a power of two on a side */
    vec2s corner;
};

/* One surface, which is the sum of its layers: a flow or the still level, cascades, and a height
 * field. Each is optional, and so is the bed, but a flow needs one. */
struct frame_water {
    struct frame_field heights;
    struct frame_field foam;  /* optional: its density, on the same samples */
    float steepness;          /* multiplies the heights' slopes, for shading only */
    float sharpness;          /* choppiness: metres of horizontal displacement per unit of slope */
    struct frame_wakes wakes; /* optional */
    struct frame_spectrum tile;
    float tile_in_heights; /* optional: the tile is no layer of its own, but is added to the heights
                              with this gain */
    struct frame_ocean ocean;
    struct frame_flow flow;
    struct frame_bed bed;

    bool endless;        /* it goes on to the horizon */
    float eye_height;    /* over the surface there, and negative under it */
    float surface_error; /* the maximum error of eye_height, against the surface as drawn */

    vec3s absorption;          /* per metre */
    vec3s scattering;          /* per metre */
    float roughness;           /* the root mean square slope of waves too small to describe */
    float caustic_depth;       /* the depth for which caustics are cast; 0 for deep water */
    float plankton;            /* from 0 to 1: how green the light that comes up is */
    float reflection_distance; /* how far off mirrored things usually are */

    struct frame_shoreline shoreline;
};

/* A procedural texture. shaders/objects/patterns.glsl has the same list, up to PATTERN_ROCK. */
enum frame_pattern {
    PATTERN_NONE,
    PATTERN_PANELS,
    PATTERN_PLANKS,
    PATTERN_BANDS,
    PATTERN_STONE,
    PATTERN_HULL,
    PATTERN_FAIRED_HULL, /* the same, laid by the UVs */
    PATTERN_ROCK,        /* its half size is its texture's scale */
    /* These are matt, and bring their own colours. */
    PATTERN_TILES,  /* laid by the UVs, which are in metres */
    PATTERN_PAVING, /* coping along `edges`, slabs out to `half_size`, and lawn beyond */
};

/* Colour, roughness and metalness multiply the vertices'. */
struct frame_material {
    vec3s colour;
    float roughness;
    float metalness;
    struct frame_image texture; /* optional: sRGB, and it multiplies the colour too */
    bool two_sided;
    enum frame_pattern pattern;
    vec3s half_size; /* of the thing that the pattern is fitted to */
    /* For tiles and paving: the distance to the water's edge, positive over water; the x and z of
     * its gradient; and 1 where the edge is straight. */
    struct frame_field edges;
};

/* Leaves the vertices' own values as they are. */
static inline struct frame_material frame_plain_material(enum frame_pattern pattern,
                                                         vec3s half_size)
{
    return (struct frame_material){GLMS_VEC3_ONE, 1, 1, .pattern = pattern, .half_size = half_size};
}

enum frame_pass {
    PASS_ABOVE = 1,    /* some of it may be over the water */
    PASS_BELOW = 2,    /* some of it may be under */
    PASS_SHADOW = 4,   /* it casts one */
    PASS_KEEP_DRY = 8, /* it is not seen, but no water is drawn behind it: a lid for an open boat */
};

struct frame_object {
    mat4s transform; /* without scaling */
    struct frame_mesh mesh;
    struct frame_material material;
    unsigned passes;
    vec3s sea_plane;   /* round it, the sea's height is x * place.x + y + z * place.z */
    bool high_and_dry; /* it is left out of PASS_BELOW, whatever `passes` says */
    float shine;       /* from 0 to 1: how wet its part in the air is */
    bool ground; /* its triangles are larger than waves, so it meets the water at the still level */
};

struct frame_plant {
    vec3s root;
    float size;
    float sprite;    /* its number in the atlas */
    float sway;      /* metres that its top moves for each m/s of wind */
    float seen_from; /* the distance at which it has shrunk away */
};

struct frame_foliage {
    const struct frame_plant *plants;
    size_t count;
    uint64_t revision;
    struct frame_image atlas; /* square sprites in a row */
    float wind;               /* m/s */
    float seconds;
    vec3s downwashes[FRAME_DOWNWASHES]; /* plants lean away from these */
    int downwash_count;
};

/* shaders/particles/particle.frag has the same list. */
enum frame_particle_kind { PARTICLE_SHOT, PARTICLE_FIRE };

struct frame_particle {
    vec3s position;
    float radius;
    float age;  /* from 0 to 1 */
    float seed; /* likewise */
    uint8_t kind;
};

/* They are drawn in this order. */
struct frame_particles {
    const struct frame_particle *items;
    size_t count;
    uint64_t revision;
};

enum frame_spray_group { SPRAY_IN_AIR, SPRAY_FLOATING, SPRAY_UNDER, SPRAY_GROUPS };

struct frame_spray_particle {
    vec3s position;
    float radius;
    vec3s velocity;
    float age;     /* from 0 to 1 */
    float seed;    /* likewise */
    float surface; /* the water's height there */
    uint8_t kind;
};

/* Of the sheet that a bow throws. */
struct frame_sheet_vertex {
    vec3s position;
    vec2s metres;   /* along the hull, and out from it */
    float progress; /* from 0 at the hull to 1, where it has all torn into drops */
    float strength; /* from 0 to 1 */
};

struct frame_spray {
    const struct frame_sheet_vertex *sheet_vertices;
    size_t sheet_vertex_count;
    const uint32_t *sheet_indices;
    size_t sheet_index_count;
    const struct frame_spray_particle *items[SPRAY_GROUPS];
    size_t counts[SPRAY_GROUPS];
    uint64_t revision;
};

struct frame_world {
    enum frame_quality quality;
    struct frame_environment environment;
    struct frame_water water;
    const struct frame_object *objects; /* drawn in order, so what hides others is best first */
    size_t object_count;
    struct frame_foliage foliage;
    struct frame_particles particles;
    struct frame_spray spray;
    bool lights_flash; /* the frame's lights come and go, so be ready for them even with none */
};

#endif
