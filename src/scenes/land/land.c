#include "scenes/land/land.h"

#include <stdlib.h>
#include <string.h>

void land_measure(struct land *land)
{
    land->low = land->high = land->ground[0];
    for (size_t i = 0; i < land_cells(land); i++) {
        land->low = glm_min(land->low, land->ground[i]);
        land->high = glm_max(land->high, land->ground[i]);
    }
}

bool land_create(struct land *land, const struct land_request *request, struct failure *failure)
{
    *land = (struct land){request->landscape, .scale = 1};
    if (!(request->is_coastal ? land_lay_coastal : land_lay_inland)(land, request, failure)) {
        land_free(land);
        return false;
    }
    land_measure(land);
    const vec2s half = land_half(land);
    if (!land->geo.has_transform)
        land->geo =
            (struct georeference){{-half.x, land->cell_size, 0, half.y, 0, -land->cell_size}, true};
    return true;
}

void land_free(struct land *land)
{
    free(land->ground);
    free(land->lowest);
    free(land->outside);
    *land = (struct land){0};
}

bool land_is_same(const struct land *a, const struct land *b)
{
    return extent_equal(a->grid, b->grid) && a->cell_size == b->cell_size && a->datum == b->datum &&
           memcmp(a->ground, b->ground, land_cells(a) * sizeof *a->ground) == 0;
}
