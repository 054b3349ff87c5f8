/* A scene's land: heights on a grid of square cells, from one of our landscapes or a user's map. */
#ifndef TARN_SCENES_LAND_LAND_H
#define TARN_SCENES_LAND_LAND_H

#include "scenes/land/landscapes.h"
#include "scenes/land/maps.h"

/* A size, a height or a grid of 0 is left to the map or the landscape. */
struct land_request {
    const struct landscape *landscape; /* with a path, optional: what covers that map */
    const char *path;
    struct elevation_request map;
    double size;   /* metres across */
    double height; /* metres from black to white */

    /* Coastal land is measured from its shore, which lies at this grey. */
    bool is_coastal;
    float shore_grey;

    /* Other land keeps its true heights. */
    struct extent grid;
    bool has_sea; /* at this level, so that what lies outside a map's data must be under it */
    double sea_level;
};

/* Heights are measured from the datum, so that high land keeps a float's digits. */
struct land {
    const struct landscape *landscape; /* null for a map that is shown as a block */
    struct extent grid;
    float cell_size;
    float scale; /* metres to each of a landscape's own; it sizes plants and tools too */
    double datum;
    float low, high;
    float *ground;

    struct extent samples;   /* of the map that it was resampled from, */
    uint32_t *lowest;        /* and which of those each cell stands for; null for no map */
    bool *outside;           /* cells beyond a map's data, or null */
    struct georeference geo; /* of the grid */
    struct report_map summary;
    char remarks[2048]; /* lines for the user */
};

#define land_remark(land, ...) text_append((land)->remarks, sizeof(land)->remarks, __VA_ARGS__)

/* On failure there is nothing to free. */
bool land_create(struct land *land, const struct land_request *request, struct failure *failure);
void land_free(struct land *land);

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

static inline vec2s land_place(const struct land *land, int x, int z)
{
    return glms_vec2_scale(
        (vec2s){{(float)(2 * x + 1 - land->grid.width), (float)(2 * z + 1 - land->grid.height)}},
        land->cell_size / 2);
}

static inline vec2s land_cell(const struct land *land, vec2s place)
{
    return glms_vec2_subs(glms_vec2_divs(glms_vec2_add(place, land_half(land)), land->cell_size),
                          0.5f);
}

/* For a landscape that has `at`. */
static inline struct spot land_spot(const struct land *land, vec2s place)
{
    return land->landscape->at(place.x / land->scale, place.y / land->scale);
}

#endif
