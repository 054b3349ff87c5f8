/* The river's land and its first water, as the settings ask for them. */
#ifndef TARN_SCENES_RIVER_SITE_H
#define TARN_SCENES_RIVER_SITE_H

#include "scenes/land/land.h"
#include "scenes/river/landscapes.h"

/* Heights are measured from the datum, so that high land keeps a float's digits. */
struct site {
    const struct landscape *landscape; /* null for a file */
    struct extent grid;
    float cell_size;
    float scale; /* metres to each of a landscape's own; it sizes the tools too */
    double datum;
    float low, high;
    float *ground;              /* before any earthworks */
    float *levels, *velocities; /* as tarn_flow_set_water takes them; null for none */
    bool settles;               /* the water is the landscape's guess */
    bool *outside;              /* cells beyond a map's data, or null */
    struct georeference geo;    /* of the grid */
    struct report_map summary;
    char remarks[2048]; /* lines for the user */
};

#define site_remark(site, ...) text_append((site)->remarks, sizeof(site)->remarks, __VA_ARGS__)

/* first_water.c. An array of levels may have the map's own `samples`, and then `lowest` says which
 * of them each cell stands for. */
bool site_add_water(struct site *site, const struct settings *settings, struct extent samples,
                    const uint32_t *lowest, struct failure *failure);

/* On failure there is nothing to free. */
bool site_create(struct site *site, const struct settings *settings, struct failure *failure);
void site_free(struct site *site);

static inline size_t site_cells(const struct site *site)
{
    return (size_t)site->grid.width * (size_t)site->grid.height;
}

static inline vec2s site_half(const struct site *site)
{
    return glms_vec2_scale((vec2s){{(float)site->grid.width, (float)site->grid.height}},
                           site->cell_size / 2);
}

static inline vec2s site_place(const struct site *site, int x, int z)
{
    return glms_vec2_scale(
        (vec2s){{(float)(2 * x + 1 - site->grid.width), (float)(2 * z + 1 - site->grid.height)}},
        site->cell_size / 2);
}

static inline vec2s site_cell(const struct site *site, vec2s place)
{
    return glms_vec2_subs(glms_vec2_divs(glms_vec2_add(place, site_half(site)), site->cell_size),
                          0.5f);
}

static inline struct spot site_spot(const struct site *site, vec2s place)
{
    return site->landscape->at(place.x / site->scale, place.y / site->scale);
}

#endif
