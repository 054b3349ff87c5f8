/* The coast's terrain, and what lies and grows on it. */
#ifndef TARN_SCENES_LAND_LAND_H
#define TARN_SCENES_LAND_LAND_H

#include "io/elevation.h"
#include "kit/model.h"

enum land_kind { LAND_ISLAND, LAND_CANAL, LAND_NONE, LAND_FILE };

struct land_request {
    enum land_kind kind;
    const char *path;
    float size;   /* metres across */
    float height; /* metres from black to white */
    float level;  /* the shore's grey */
    enum elevation_encoding encoding;
};

/* What frames are given. Start with zeros. */
struct land_scenery {
    uint64_t revision; /* 0 until it is built */
    struct model ground;
    size_t dry_indices; /* the ground's first so many; the rest are the bed's */
    struct frame_shoreline_vertex *shoreline;
    struct frame_plant *plants;
    size_t plant_count;
};

struct land {
    enum land_kind kind;
    float *heights;
    tarn_terrain terrain; /* a flat deep bed for LAND_NONE */
    tarn_foam *foam;
    struct land_scenery scenery;
    char fault[256]; /* what to tell the user of a map with no shore, or empty */
};

#define TERRAIN_ENCODING_PARAM \
    { \
        "terrain_encoding", PARAM_CHOICE, "auto", \
            .words = WORDS(ENCODING_NAMES), .structural = true, \
            .help = "what an image's pixels mean: auto is greys, and grey takes any picture's " \
                    "brightness", \
            .label = "Map's encoding", .group = GROUP_SHAPE \
    }

enum { LAND_OBJECTS = 2 };

/* land.c. On failure there is nothing to free. */
bool land_create(struct land *land, const struct land_request *request, struct failure *failure);
void land_free(struct land *land);

/* land_view.c. Fills in the world's plants and shoreline, and adds LAND_OBJECTS to its objects,
 * which are `objects`. */
bool land_describe(struct scene *scene, struct land *land, struct frame_object *objects,
                   struct frame_world *world, struct failure *failure);
void land_scenery_free(struct land_scenery *scenery);

#endif
