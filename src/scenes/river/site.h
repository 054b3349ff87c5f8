/* The river's land and its first water, as the settings ask for them. */
#ifndef TARN_SCENES_RIVER_SITE_H
#define TARN_SCENES_RIVER_SITE_H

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
    char remarks[1024];         /* lines for the user */
};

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
