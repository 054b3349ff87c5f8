/* The parameters that say how a map is read, and what the user is told of it. */
#ifndef TARN_SCENES_LAND_MAPS_H
#define TARN_SCENES_LAND_MAPS_H

#include "io/elevation/elevation.h"
#include "kit/scene.h"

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

struct elevation_request map_request(const struct value values[MAP_PARAM_COUNT]);

/* Appends a line for the user that summarises the loaded map. */
void map_append_summary(char *buffer, size_t size, const char *path, const struct elevation *map,
                        struct report_map summary);

#endif
