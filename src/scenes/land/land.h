/* The coast's terrain, and what lies and grows on it. */
#ifndef TARN_SCENES_LAND_LAND_H
#define TARN_SCENES_LAND_LAND_H

#include "io/elevation/elevation.h"
#include "kit/models/model.h"

enum land_kind { LAND_ISLAND, LAND_CANAL, LAND_NONE, LAND_FILE };

struct land_request {
    enum land_kind kind;
    const char *path;
    float size;   /* metres across; 0 for the map's own */
    float height; /* metres from black to white; likewise */
    float level;  /* the shore's grey */
    struct elevation_request map;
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
    struct report_map summary;
    char remarks[2048]; /* lines for the user */
};

/* How a map is read, as offsets from the first of these parameters. */
enum { MAP_ENCODING, MAP_UNIT, MAP_CELL, MAP_PARAM_COUNT };

// clang-format off
#define MAP_PARAMS(first) \
    [(first) + MAP_ENCODING] = {"terrain_encoding", PARAM_CHOICE, "auto", .words = WORDS(ENCODING_NAMES), .structural = true, \
        .help = "what an image's pixels mean: auto is greys, and grey takes any picture's brightness", \
        .label = "Map's encoding", .group = GROUP_SHAPE}, \
    [(first) + MAP_UNIT] = {"terrain_unit", PARAM_CHOICE, "auto", .words = WORDS(HEIGHT_UNIT_NAMES), .structural = true, \
        .help = "the unit of a map's heights; auto is what it says, or else that of its plan", \
        .label = "Map's unit", .group = GROUP_SHAPE}, \
    [(first) + MAP_CELL] = {"terrain_cell", PARAM_NUMBER, "auto", 1e-4, 1e5, "m", WORDS(CELL_UNIT_NAMES), true, \
        "the distance between a map's samples, or the unit in which it gives that", \
        .label = "Map's spacing", .group = GROUP_SHAPE}
// clang-format on

/* maps.c */
struct elevation_request map_request(const struct value values[MAP_PARAM_COUNT]);

/* Appends the line that tells the user what a map came out as. */
void map_append_summary(char *buffer, size_t size, const char *path, const struct elevation *map,
                        struct report_map summary);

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
