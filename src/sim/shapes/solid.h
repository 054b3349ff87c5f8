/* Closed triangle meshes that the library owns, and what can be done with them. */
#ifndef TARN_SIM_SHAPES_SOLID_H
#define TARN_SIM_SHAPES_SOLID_H

#include "../runtime.h"
#include "../vector.h"

typedef struct tarn_solid {
    tarn_vec3 *points;
    uint32_t *corners;
    size_t point_count;
    size_t triangle_count;
} tarn_solid;

typedef struct tarn_moments {
    double volume;
    double area;
    tarn_vec3 centre;
    double inertia[3][3]; /* about the centre */
} tarn_moments;

static inline tarn_mesh tarn_solid_view(const tarn_solid *solid)
{
    return (tarn_mesh){solid->points, solid->point_count, solid->corners, solid->triangle_count};
}

static inline tarn_vec3 tarn_corner(const tarn_solid *solid, size_t triangle, size_t corner)
{
    return solid->points[solid->corners[3 * triangle + corner]];
}

/* solid.c. Allocates capacity, and leaves the counts at zero. Release a solid even if this
 * failed. */
bool tarn_solid_reserve(const tarn_runtime *runtime, tarn_solid *solid, size_t points,
                        size_t triangles);
void tarn_solid_release(const tarn_runtime *runtime, tarn_solid *solid);

/* Skips a triangle that has the same corner twice. */
void tarn_solid_add(tarn_solid *solid, uint32_t a, uint32_t b, uint32_t c);
void tarn_mesh_bounds(tarn_mesh mesh, tarn_vec3 *low, tarn_vec3 *high);
tarn_moments tarn_solid_moments(const tarn_solid *solid);

/* Adds `shift` to each point, then multiplies by `scale`. */
void tarn_solid_move(tarn_solid *solid, tarn_vec3 shift, tarn_vec3 scale);

/* Copies a mesh, joining the points that fall in one cell of a lattice over its bounds. With few
 * cells this simplifies it, and a closed mesh stays closed. */
bool tarn_solid_weld(const tarn_runtime *runtime, tarn_mesh mesh, int cells, tarn_solid *solid);

/* primitives.c. A capsule along `axis`; with no straight part, a sphere. `detail` is even. */
bool tarn_solid_box(const tarn_runtime *runtime, tarn_vec3 size, tarn_solid *solid);
bool tarn_solid_capsule(const tarn_runtime *runtime, int axis, float radius, float half_straight,
                        int detail, tarn_solid *solid);

/* repair.c. Makes a welded mesh closed and outward-facing, and counts the repairs in `info`. */
tarn_result tarn_solid_repair(const tarn_runtime *runtime, tarn_solid *solid,
                              tarn_shape_info *info);

#endif
