/* Chooses the solid that represents a user's mesh: the repaired mesh if that is good enough, or
 * else a "wrap", which is a watertight remeshing on a lattice. */
#include "lattice.h"
#include "shape.h"

enum { COARSE_SIDE = 14 }; /* gives a wrap of 1728 triangles at most, for a box */

static const float volume_tolerance = 0.01f; /* as a fraction of the volume */

/* The volume of the union of a closed mesh's parts, over the sum of their volumes. */
static float fraction_without_overlap(tarn_lattice *lattice)
{
    int summed = 0;
    for (size_t i = 0; i < sizeof lattice->points / sizeof *lattice->points; i++)
        summed += lattice->points[i].winding;
    return summed > 0 ? (float)tarn_lattice_fill(lattice, TARN_INSIDE_WINDING) / (float)summed : 1;
}

static void adopt_wrap(tarn_shape *shape, tarn_solid *wrap)
{
    const tarn_solid before = shape->surface;
    shape->surface = *wrap;
    *wrap = before;
    shape->info.wrapped = 1;
}

/* Replaces overlapping parts with a wrap of their union, unless the wrap's volume is further from
 * the truth, as it may be when walls are thinner than the lattice. */
static tarn_result wrap_union(tarn_shape *shape, tarn_lattice *lattice, float fraction,
                              tarn_solid *wrap)
{
    if (!tarn_lattice_wrap(&shape->runtime, lattice, wrap))
        return TARN_ERROR_MEMORY;
    const double summed = tarn_solid_moments(&shape->surface).volume,
                 union_volume = fraction * summed;
    if (fabs(tarn_solid_moments(wrap).volume - union_volume) < fabs(summed - union_volume))
        adopt_wrap(shape, wrap);
    return TARN_OK;
}

static tarn_result wrap_mesh(tarn_shape *shape, tarn_lattice *lattice, tarn_mesh input,
                             tarn_inside_rule rule, tarn_solid *wrap)
{
    const int min_inside_points = TARN_LATTICE_SIDE * TARN_LATTICE_SIDE * TARN_LATTICE_SIDE / 400;
    tarn_lattice_trace_uniform(lattice, input);
    if (tarn_lattice_fill(lattice, rule) < min_inside_points)
        rule = TARN_INSIDE_BETWEEN;
    if (tarn_lattice_fill(lattice, rule) == 0)
        return TARN_ERROR_MESH_FLAT;
    tarn_lattice_trace_adaptive(lattice, input, COARSE_SIDE);
    if (tarn_lattice_fill(lattice, rule) == 0)
        return TARN_ERROR_MESH_FLAT;
    if (!tarn_lattice_wrap(&shape->runtime, lattice, wrap))
        return TARN_ERROR_MEMORY;
    adopt_wrap(shape, wrap);
    shape->info.holes_filled = shape->info.triangles_turned = 0;
    return TARN_OK;
}

static tarn_result choose_solid(tarn_shape *shape, tarn_mesh_fit fit, tarn_lattice *lattice,
                                tarn_solid *wrap)
{
    if (fit == TARN_FIT_WRAP)
        return wrap_mesh(shape, lattice, tarn_solid_view(&shape->surface), TARN_INSIDE_ENCLOSED,
                         wrap);
    const size_t input_count = shape->surface.triangle_count;
    const tarn_result repaired = tarn_solid_repair(&shape->runtime, &shape->surface, &shape->info);
    if (repaired != TARN_OK && (repaired != TARN_ERROR_MESH_OPEN || fit == TARN_FIT_EXACT))
        return repaired;
    tarn_mesh mesh = tarn_solid_view(&shape->surface);
    if (repaired == TARN_OK) {
        tarn_lattice_trace_uniform(lattice, mesh);
        const float fraction = fraction_without_overlap(lattice);
        const bool overlaps = fabsf(fraction - 1) > volume_tolerance;
        if (fit != TARN_FIT_HULL)
            return overlaps ? wrap_union(shape, lattice, fraction, wrap) : TARN_OK;
        const float solid_count = (float)tarn_lattice_fill(lattice, TARN_INSIDE_WINDING),
                    hull_count = (float)tarn_lattice_fill(lattice, TARN_INSIDE_HULL);
        if (!overlaps && solid_count > 0 &&
            fabsf(hull_count - solid_count) <= volume_tolerance * solid_count &&
            mesh.triangle_count <= TARN_HULL_TRIANGLES)
            return TARN_OK;
    }
    mesh.triangle_count = input_count; /* without the triangles that filled holes */
    return wrap_mesh(shape, lattice, mesh,
                     fit == TARN_FIT_HULL ? TARN_INSIDE_HULL : TARN_INSIDE_ENCLOSED, wrap);
}

tarn_result tarn_shape_fit(tarn_shape *shape, tarn_mesh_fit fit)
{
    tarn_lattice *lattice = tarn_allocate(&shape->runtime, 1, sizeof *lattice);
    tarn_solid spare = {0};
    const tarn_result result =
        lattice ? choose_solid(shape, fit, lattice, &spare) : TARN_ERROR_MEMORY;
    tarn_solid_release(&shape->runtime, &spare);
    tarn_release(&shape->runtime, lattice);
    return result;
}
