/* A scene's land: heights on a grid of square cells, from a built-in landscape or a user's map. */
#ifndef TARN_SCENES_LAND_LAND_H
#define TARN_SCENES_LAND_LAND_H

#include "scenes/land/landscapes.h"
#include "scenes/land/maps.h"

/* A size, height or grid of 0 means the map's or the landscape's default. */
struct land_request {
    const struct landscape *landscape; /* with a path, optional: the map's ground cover */
    const char *path;
    struct elevation_request map;
    double size;   /* metres across */
    double height; /* metres from black to white */

    /* Coastal heights are relative to the shoreline, which lies at this grey level. */
    bool is_coastal;
    float shore_grey;

    /* Inland terrain keeps its absolute heights. */
    struct extent grid;
    bool has_sea; /* cells outside the map's data are then put below `sea_level` */
    double sea_level;
};

/* Heights are relative to the datum, to preserve float precision at high altitudes. */
struct land {
    const struct landscape *landscape; /* null for a map that is shown as a block */
    struct extent grid;
    float cell_size;
    float scale; /* world metres per landscape metre; also scales plants and tools */
    double datum;
    float low, high;
    float *ground;

    struct extent samples;   /* the source map's resolution */
    uint32_t *lowest;        /* each cell's source sample; null for no map */
    bool *outside;           /* cells beyond a map's data, or null */
    struct georeference geo; /* of the grid */
    struct report_map summary;
    char remarks[2048]; /* lines for the user */
};

#define land_note(land, ...) text_append((land)->remarks, sizeof(land)->remarks, __VA_ARGS__)

/* On failure there is nothing to free. */
bool land_create(struct land *land, const struct land_request *request, struct failure *failure);
void land_measure(struct land *land); /* finds `low` and `high` */
void land_free(struct land *land);
bool land_is_same(const struct land *a, const struct land *b);

/* inland.c and coastal.c, for land_create. */
bool land_lay_inland(struct land *land, const struct land_request *request,
                     struct failure *failure);
bool land_lay_coastal(struct land *land, const struct land_request *request,
                      struct failure *failure);

static inline tarn_terrain land_terrain(const struct land *land)
{
    return (tarn_terrain){land->ground, land->grid.width, land->grid.height, land->cell_size};
}

static inline size_t land_cells(const struct land *land)
{
    return (size_t)land->grid.width * (size_t)land->grid.height;
}

static inline vec2s land_half(const struct land *land)
{
    return glms_vec2_scale((vec2s){{(float)land->grid.width, (float)land->grid.height}},
                           land->cell_size / 2);
}

static inline vec2s land_position(const struct land *land, int x, int z)
{
    return glms_vec2_scale(
        (vec2s){{(float)(2 * x + 1 - land->grid.width), (float)(2 * z + 1 - land->grid.height)}},
        land->cell_size / 2);
}

static inline vec2s land_cell(const struct land *land, vec2s position)
{
    return glms_vec2_subs(glms_vec2_divs(glms_vec2_add(position, land_half(land)), land->cell_size),
                          0.5f);
}

/* For a landscape that has `at`. */
static inline struct terrain_sample land_sample(const struct land *land, vec2s position)
{
    return land->landscape->at(position.x / land->scale, position.y / land->scale);
}

#endif
