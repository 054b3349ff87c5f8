#include "shape.h"
#include "../definitions.h"

#include "../fingerprint.h"

enum { SURFACE_DETAIL = 16, HULL_DETAIL = 10, WELD_CELLS = 1 << 20 };
static const double hull_volume_tolerance = 0.15; /* as a fraction of the volume */

tarn_shape_def tarn_shape_default_def(void)
{
    return (tarn_shape_def){.kind = TARN_SHAPE_BOX, .size = {1, 1, 1}};
}

static tarn_result import_mesh(tarn_shape *shape, const tarn_shape_def *def)
{
    tarn_vec3 low, high;
    tarn_mesh_bounds(def->mesh, &low, &high);
    const tarn_vec3 extent = vec_sub(high, low), size = def->size;
    if (vec_smallest(extent) <= 1e-5f * vec_largest(extent) || vec_largest(extent) < 1e-9f)
        return TARN_ERROR_MESH_FLAT;
    const float uniform_scale = size.x > 0 ? size.x / vec_largest(extent) : 1;
    const tarn_vec3 scale = size.y > 0
                                ? vec(size.x / extent.x, size.y / extent.y, size.z / extent.z)
                                : vec(uniform_scale, uniform_scale, uniform_scale);
    if (!within(vec_largest(vec_mul(extent, scale)), TARN_SHAPE_MIN_SIZE / 2,
                2 * TARN_SHAPE_MAX_SIZE))
        return TARN_ERROR_ARGUMENT;
    if (!tarn_solid_weld(&shape->runtime, def->mesh, WELD_CELLS, &shape->surface))
        return TARN_ERROR_MEMORY;
    shape->info.centre = vec_mul(low, scale);
    tarn_solid_move(&shape->surface, vec_scale(low, -1), scale);
    return shape->surface.triangle_count ? tarn_shape_fit(shape, def->fit) : TARN_ERROR_MESH_FLAT;
}

static bool make_round(tarn_shape *shape, tarn_vec3 size)
{
    const int axis = size.y == vec_largest(size) ? 1 : size.x == vec_largest(size) ? 0 : 2;
    const float diameter = vec_smallest(size),
                length = shape->kind == TARN_SHAPE_SPHERE ? diameter : vec_largest(size);
    shape->rounding = diameter / 2;
    shape->core = vec_scale(vec_axis(axis), (length - diameter) / 2);
    if (!tarn_solid_capsule(&shape->runtime, axis, diameter / 2, (length - diameter) / 2,
                            SURFACE_DETAIL, &shape->surface) ||
        !tarn_solid_capsule(&shape->runtime, axis, diameter / 2, (length - diameter) / 2,
                            HULL_DETAIL, &shape->hull))
        return false;
    const tarn_vec3 unstretched = vec_add_scaled(vec(diameter, diameter, diameter), shape->core, 2);
    if (vec_gap(unstretched, size) > 1e-5f * length) {
        const tarn_vec3 stretch =
            vec(size.x / unstretched.x, size.y / unstretched.y, size.z / unstretched.z);
        tarn_solid_move(&shape->surface, vec(0, 0, 0), stretch);
        tarn_solid_move(&shape->hull, vec(0, 0, 0), stretch);
        shape->kind = TARN_SHAPE_MESH;
        shape->rounding = 0;
    }
    return true;
}

/* Analytic mass properties of a cylinder and two hemispheres, which the mesh would
 * underestimate. */
static void set_capsule_moments(const tarn_shape *shape, tarn_moments *moments)
{
    const double r = shape->rounding, h = vec_length(shape->core);
    const double cylinder = TARN_PI * r * r * 2 * h, ball = TARN_PI * r * r * r * 4 / 3;
    const double about_axis = cylinder * r * r / 2 + ball * r * r * 2 / 5;
    const double transverse =
        cylinder * (r * r / 4 + h * h / 3) + ball * (r * r * 2 / 5 + h * h + h * r * 3 / 4);
    *moments = (tarn_moments){.volume = cylinder + ball, .area = moments->area};
    for (int i = 0; i < 3; i++)
        moments->inertia[i][i] = vec_part(shape->core, i) > 0 ? about_axis : transverse;
}

static matrix invert(double m[3][3])
{
    double cofactors[3][3], determinant = 0;
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            cofactors[i][j] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                              m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
        determinant += m[i][0] * cofactors[i][0];
    }
    matrix inverse;
    for (int i = 0; i < 3; i++)
        inverse.rows[i] =
            vec((float)(cofactors[0][i] / determinant), (float)(cofactors[1][i] / determinant),
                (float)(cofactors[2][i] / determinant));
    return inverse;
}

static tarn_result compute_mass_properties(tarn_shape *shape)
{
    tarn_shape_info *info = &shape->info;
    tarn_moments moments = tarn_solid_moments(&shape->surface);
    if (shape->rounding > 0)
        set_capsule_moments(shape, &moments);
    if (!(moments.volume > 1e-7 * tarn_pow(moments.area, 1.5)))
        return TARN_ERROR_MESH_FLAT;
    shape->inverse_inertia = invert(moments.inertia);
    /* Only a self-intersecting mesh can have a non-physical inertia tensor. */
    for (int i = 0; i < 3; i++)
        if (!(moments.inertia[i][i] > 0) ||
            !within(vec_part(shape->inverse_inertia.rows[i], i), 1e-30f, 1e30f))
            return TARN_ERROR_MESH_FLAT;

    tarn_solid_move(&shape->surface, vec_scale(moments.centre, -1), vec(1, 1, 1));
    shape->area = (float)moments.area;
    info->volume = (float)moments.volume;
    info->centre = vec_add(info->centre, moments.centre);
    info->surface = tarn_solid_view(&shape->surface);
    tarn_mesh_bounds(info->surface, &info->low, &info->high);
    for (int i = 0; i < 9; i++)
        info->inertia[i / 3][i % 3] = (float)moments.inertia[i / 3][i % 3];
    for (size_t i = 0; i < shape->surface.point_count; i++)
        info->radius = maxf(info->radius, vec_length(shape->surface.points[i]));
    return TARN_OK;
}

/* Simplifies a large mesh by vertex clustering, on the coarsest lattice that keeps most of its
 * volume. */
static bool make_hull(tarn_shape *shape)
{
    tarn_moments moments = tarn_solid_moments(&shape->hull);
    const size_t maximum = shape->info.wrapped ? 2 * TARN_HULL_TRIANGLES : TARN_HULL_TRIANGLES;
    int cells = shape->surface.triangle_count > maximum ? 10 : WELD_CELLS;
    while (fabs(moments.volume / shape->info.volume - 1) > hull_volume_tolerance &&
           cells <= WELD_CELLS) {
        tarn_solid_release(&shape->runtime, &shape->hull);
        if (!tarn_solid_weld(&shape->runtime, shape->info.surface, cells, &shape->hull))
            return false;
        moments = tarn_solid_moments(&shape->hull);
        cells = cells < 1000 || cells == WELD_CELLS ? cells * 3 / 2 : WELD_CELLS;
    }
    const float scale =
        clamp((float)tarn_pow(shape->info.volume / moments.volume, 1.0 / 3), 0.9f, 1.1f);
    tarn_solid_move(&shape->hull, vec_scale(moments.centre, -1), vec(scale, scale, scale));
    return true;
}

/* Hashes the definition, not the built shape, so that later library versions get the same value. */
static uint64_t fingerprint_of(const tarn_shape_def *def)
{
    uint64_t hash =
        tarn_fingerprint_floats(def->kind, (float[]){def->size.x, def->size.y, def->size.z}, 3);
    if (def->kind != TARN_SHAPE_MESH)
        return hash;
    for (size_t i = 0; i < 3 * def->mesh.triangle_count; i++) {
        const tarn_vec3 point = def->mesh.points[def->mesh.corners[i]];
        hash = tarn_fingerprint_floats(hash, (float[]){point.x, point.y, point.z}, 3);
    }
    return tarn_fingerprint(hash, def->fit);
}

static tarn_result build(tarn_shape *shape, const tarn_shape_def *def)
{
    tarn_result result = TARN_OK;
    if (def->kind == TARN_SHAPE_MESH)
        result = import_mesh(shape, def);
    else if (!(def->kind == TARN_SHAPE_BOX
                   ? tarn_solid_box(&shape->runtime, def->size, &shape->surface)
                   : make_round(shape, def->size)))
        result = TARN_ERROR_MEMORY;
    if (result == TARN_OK)
        result = compute_mass_properties(shape);
    if (result == TARN_OK && !(make_hull(shape) && tarn_shape_make_collider(shape)))
        result = TARN_ERROR_MEMORY;
    return result;
}

tarn_result tarn_shape_create(const tarn_shape_def *def, tarn_shape **shape)
{
    if (shape)
        *shape = NULL;
    tarn_runtime runtime;
    tarn_result result = shape ? tarn_shape_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result == TARN_OK)
        result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_shape *created = tarn_allocate(&runtime, 1, sizeof *created);
    if (!created)
        return TARN_ERROR_MEMORY;
    created->runtime = runtime;
    created->kind = def->kind;
    created->fingerprint = fingerprint_of(def);
    result = build(created, def);
    if (result == TARN_OK)
        *shape = created;
    else
        tarn_shape_destroy(created);
    return result;
}

void tarn_shape_destroy(tarn_shape *shape)
{
    if (!shape)
        return;
    tarn_solid_release(&shape->runtime, &shape->surface);
    tarn_solid_release(&shape->runtime, &shape->hull);
    tarn_release(&shape->runtime, shape->field);
    tarn_release(&shape->runtime, shape);
}

tarn_shape_info tarn_shape_describe(const tarn_shape *shape)
{
    return shape ? shape->info : (tarn_shape_info){0};
}
