/* Chooses the solid that stands for a user's mesh: the mended mesh where that will do, or a wrap.
 */
#include "lattice.h"
#include "shape.h"

enum { COARSE_SIDE = 14 }; /* gives a wrap of 1728 triangles at most, for a box */

static const float negligible = 0.01f; /* of the volume */

/* The share of its summed volume that a closed mesh really takes up. */
static float fraction_without_overlap(tarn_lattice *lattice)
{
    int summed = 0;
    for (size_t i = 0; i < sizeof lattice->points / sizeof *lattice->points; i++)
        summed += lattice->points[i].winding;
    return summed > 0 ? (float)tarn_lattice_fill(lattice, TARN_INSIDE_WOUND) / (float)summed : 1;
}

static void take(tarn_shape *shape, tarn_solid *wrap)
{
    const tarn_solid before = shape->surface;
    shape->surface = *wrap;
    *wrap = before;
    shape->info.wrapped = 1;
}

/* Walls that are thinner than the lattice may make the wrap the worse of the two. */
static tarn_result unite(tarn_shape *shape, tarn_lattice *lattice, float fraction, tarn_solid *wrap)
{
    if (!tarn_lattice_wrap(&shape->runtime, lattice, wrap))
        return TARN_ERROR_MEMORY;
    const double summed = tarn_solid_moments(&shape->surface).volume, united = fraction * summed;
    if (fabs(tarn_solid_moments(wrap).volume - united) < fabs(summed - united))
        take(shape, wrap);
    return TARN_OK;
}

static tarn_result enclose(tarn_shape *shape, tarn_lattice *lattice, tarn_mesh given,
                           tarn_inside_rule rule, tarn_solid *wrap)
{
    const int few = TARN_LATTICE_SIDE * TARN_LATTICE_SIDE * TARN_LATTICE_SIDE / 400;
    tarn_lattice_survey(lattice, given);
    if (tarn_lattice_fill(lattice, rule) < few)
        rule = TARN_INSIDE_BETWEEN;
    if (tarn_lattice_fill(lattice, rule) == 0)
        return TARN_ERROR_MESH_FLAT;
    tarn_lattice_refocus(lattice, given, COARSE_SIDE);
    if (tarn_lattice_fill(lattice, rule) == 0)
        return TARN_ERROR_MESH_FLAT;
    if (!tarn_lattice_wrap(&shape->runtime, lattice, wrap))
        return TARN_ERROR_MEMORY;
    take(shape, wrap);
    shape->info.holes_filled = shape->info.triangles_turned = 0;
    return TARN_OK;
}

static tarn_result choose(tarn_shape *shape, tarn_mesh_fit fit, tarn_lattice *lattice,
                          tarn_solid *wrap)
{
    if (fit == TARN_FIT_WRAP)
        return enclose(shape, lattice, tarn_solid_view(&shape->surface), TARN_INSIDE_ENCLOSED,
                       wrap);
    const size_t given_count = shape->surface.triangle_count;
    const tarn_result mended = tarn_solid_mend(&shape->runtime, &shape->surface, &shape->info);
    if (mended != TARN_OK && (mended != TARN_ERROR_MESH_OPEN || fit == TARN_FIT_EXACT))
        return mended;
    tarn_mesh mesh = tarn_solid_view(&shape->surface);
    if (mended == TARN_OK) {
        tarn_lattice_survey(lattice, mesh);
        const float fraction = fraction_without_overlap(lattice);
        const bool overlaps = fabsf(fraction - 1) > negligible;
        if (fit != TARN_FIT_HULL)
            return overlaps ? unite(shape, lattice, fraction, wrap) : TARN_OK;
        const float solid = (float)tarn_lattice_fill(lattice, TARN_INSIDE_WOUND),
                    dry = (float)tarn_lattice_fill(lattice, TARN_INSIDE_HULL);
        if (!overlaps && solid > 0 && fabsf(dry - solid) <= negligible * solid &&
            mesh.triangle_count <= TARN_HULL_TRIANGLES)
            return TARN_OK;
    }
    mesh.triangle_count = given_count; /* without what mending added */
    return enclose(shape, lattice, mesh,
                   fit == TARN_FIT_HULL ? TARN_INSIDE_HULL : TARN_INSIDE_ENCLOSED, wrap);
}

tarn_result tarn_shape_fit(tarn_shape *shape, tarn_mesh_fit fit)
{
    tarn_lattice *lattice = tarn_allocate(&shape->runtime, 1, sizeof *lattice);
    tarn_solid spare = {0};
    const tarn_result result = lattice ? choose(shape, fit, lattice, &spare) : TARN_ERROR_MEMORY;
    tarn_solid_release(&shape->runtime, &spare);
    tarn_release(&shape->runtime, lattice);
    return result;
}
