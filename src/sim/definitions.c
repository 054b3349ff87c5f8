/* Every definition's ranges and units, a field to a line. */
#include "definitions.h"

#include "coast/waves.h"
#include "grid/storage.h"
#include "pool/pool.h"
#include "shapes/shape.h"

#include <stdio.h>

/* Records only the first failure, so that checks can be listed without early returns. */
typedef struct checker {
    tarn_refusal *refusal;
    tarn_result result;
    const char *prefix; /* for a definition within another */
} checker;

/* Each of these returns whether every check so far has passed. */
static bool require(checker *check, bool condition, const char *field, double value,
                    const char *rule, tarn_result error)
{
    if (condition || check->result != TARN_OK)
        return check->result == TARN_OK;
    check->result = error;
    tarn_refusal *refusal = check->refusal;
    if (refusal) {
        *refusal = (tarn_refusal){.value = value};
        snprintf(refusal->field, sizeof refusal->field, "%s%s", check->prefix ? check->prefix : "",
                 field);
        snprintf(refusal->message, sizeof refusal->message, "%s%s is %g; %s",
                 check->prefix ? check->prefix : "", field, value, rule);
    }
    return false;
}

static bool in_range(checker *check, const char *field, double value, double low, double high,
                     const char *unit, tarn_result error)
{
    if ((value >= low && value <= high) || check->result != TARN_OK)
        return check->result == TARN_OK;
    char rule[128];
    snprintf(rule, sizeof rule, "it takes %g to %g%s%s", low, high, *unit ? " " : "", unit);
    require(check, false, field, value, rule, error);
    if (check->refusal) {
        check->refusal->low = low;
        check->refusal->high = high;
    }
    return false;
}

static bool require_non_null(checker *check, const char *field, const void *pointer)
{
    require(check, pointer != NULL, field, 0, "it may not be null", TARN_ERROR_ARGUMENT);
    return pointer != NULL && check->result == TARN_OK;
}

#define FIELD_OF(check, name, low, high, unit, error) \
    in_range(check, #name, (double)def->name, (double)(low), (double)(high), unit, error)
#define FIELD(check, name, low, high, unit) \
    FIELD_OF(check, name, low, high, unit, TARN_ERROR_ARGUMENT)
#define SIDE(check, name, low, high) FIELD_OF(check, name, low, high, "cells", TARN_ERROR_GRID_SIZE)
#define STEP(check) FIELD(check, step_seconds, 1e-4f, 0.1f, "seconds")

static void check_vector(checker *check, const char *field, tarn_vec3 vector, float low, float high,
                         const char *unit)
{
    for (int axis = 0; axis < 3; axis++)
        in_range(check, field, vec_part(vector, axis), low, high, unit, TARN_ERROR_ARGUMENT);
}

#define VECTOR(check, name, unit) check_vector(check, #name, def->name, -1e9f, 1e9f, unit)

static void check_heights(checker *check, const char *field, const float *heights, int width,
                          int height, float limit)
{
    for (ptrdiff_t i = 0; check->result == TARN_OK && i < (ptrdiff_t)width * height; i++)
        if (!within(heights[i], -limit, limit))
            in_range(check, field, heights[i], -limit, limit, "metres", TARN_ERROR_ARGUMENT);
}

static void check_terrain(checker *check, const tarn_terrain *def)
{
    check->prefix = "terrain.";
    FIELD(check, width, 2, TARN_TERRAIN_MAX_SIDE, "samples");
    FIELD(check, height, 2, TARN_TERRAIN_MAX_SIDE, "samples");
    FIELD(check, spacing, 1e-4f, 1e4f, "metres");
    if (require_non_null(check, "heights", def->heights))
        check_heights(check, "heights", def->heights, def->width, def->height, 1e6f);
    check->prefix = NULL;
}

tarn_result tarn_grid_check_def(const tarn_grid_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, rule, TARN_RULE_WAVE, TARN_RULE_SHALLOW, "");
    FIELD(&check, edges, 0, TARN_EDGES_ABSORB, "");
    if (def->sponge != 0)
        FIELD(&check, sponge, TARN_MIN_SPONGE, TARN_MAX_SPONGE, "cells, or 0");
    require(&check, def->sponge % TARN_LINE_CELLS == 0, "sponge", def->sponge,
            "it takes a multiple of 16", TARN_ERROR_ARGUMENT);
    SIDE(&check, width, TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE);
    SIDE(&check, height, TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE);
    const bool is_shallow = def->rule == TARN_RULE_SHALLOW;
    FIELD_OF(&check, damping, 0, is_shallow ? 1 : TARN_GRID_MAX_DAMPING, "for each step",
             TARN_ERROR_UNSTABLE);
    if (is_shallow)
        FIELD_OF(&check, rate, 0, (1 + def->damping) / 4, "at this damping", TARN_ERROR_UNSTABLE);
    return check.result;
}

static void check_pool_step(checker *check, const tarn_pool_def *def)
{
    FIELD(check, cell_size, 1e-4f, 100, "metres");
    STEP(check);
    FIELD(check, tuning.depth, 0.01f, 1000, "metres");
    FIELD_OF(check, tuning.damping, 0, 1, "for each step", TARN_ERROR_UNSTABLE);
    FIELD_OF(check, tuning.rate, 0, (1 + def->tuning.damping) / 4, "at this damping",
             TARN_ERROR_UNSTABLE);
}

static tarn_result pool_step_result(const tarn_pool_def *def)
{
    checker check = {0};
    check_pool_step(&check, def);
    return check.result;
}

/* Cuts a step into the fewest substeps whose rate is under 0.9 of the stable limit. */
tarn_result tarn_pool_plan(const tarn_pool_def *def, int *substeps, tarn_stencil *stencil)
{
    enum { MAX_POOL_SUBSTEPS = 1000 };
    const tarn_pool_tuning *tuning = &def->tuning;
    const tarn_result result = pool_step_result(def);
    if (result != TARN_OK)
        return result;
    const double seconds_per_metre = (double)def->step_seconds / def->cell_size;
    const double rate = tuning->rate > 0
                            ? tuning->rate
                            : TARN_GRAVITY * tuning->depth * seconds_per_metre * seconds_per_metre;
    for (int count = 1; count <= MAX_POOL_SUBSTEPS; count++) {
        *stencil = (tarn_stencil){TARN_RULE_SHALLOW, (float)tarn_pow(tuning->damping, 1.0 / count),
                                  (float)(rate / count / count)};
        *substeps = count;
        if (stencil->rate < 0.9f * (1 + stencil->damping) / 4)
            return TARN_OK;
    }
    return TARN_ERROR_UNSTABLE;
}

tarn_result tarn_pool_check_tuning(const tarn_pool_def *def)
{
    int substeps;
    tarn_stencil stencil;
    return def ? tarn_pool_plan(def, &substeps, &stencil) : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_pool_check_def(const tarn_pool_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, outline, 0, TARN_POOL_MASK, "");
    if (def->outline == TARN_POOL_MASK) {
        require_non_null(&check, "mask.values", def->mask.values);
        FIELD(&check, mask.width, 1, TARN_PICTURE_MAX_SIDE, "pixels");
        FIELD(&check, mask.height, 1, TARN_PICTURE_MAX_SIDE, "pixels");
    }
    SIDE(&check, width, TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE);
    SIDE(&check, height, TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE);
    check_pool_step(&check, def);
    require(&check, tarn_pool_check_tuning(def) == TARN_OK, "cell_size", def->cell_size,
            "at this depth and step_seconds, it would need over 1000 substeps",
            TARN_ERROR_UNSTABLE);
    return check.result;
}

static void check_waves(checker *check, const tarn_waves_def *def)
{
    SIDE(check, width, TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE);
    SIDE(check, height, TARN_GRID_MIN_SIDE, TARN_GRID_MAX_SIDE);
    FIELD(check, cell_size, 1e-4f, 1e3f, "metres");
    STEP(check);
    FIELD(check, speed, 0.01f, 100, "metres a second");
    if (!within(def->radius / def->cell_size, 1, TARN_MAX_TAPS - 1))
        FIELD(check, radius, def->cell_size, (TARN_MAX_TAPS - 1) * def->cell_size,
              "metres, at this cell_size");
    FIELD(check, least_amplitude, 1e-20f, 1e6f, "metres");
    FIELD(check, split, 2, 3, "");
    FIELD(check, budget, 64, 1 << 26, "particles");
}

tarn_result tarn_waves_check_def(const tarn_waves_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    check_waves(&check, def);
    if (def->shore.distances) {
        FIELD(&check, shore.width, 2, INT32_MAX, "samples");
        FIELD(&check, shore.height, 2, INT32_MAX, "samples");
        require(&check, def->shore.spacing > 0, "shore.spacing", def->shore.spacing,
                "it must be positive", TARN_ERROR_ARGUMENT);
    }
    return check.result;
}

tarn_result tarn_sea_check_def(const tarn_sea_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, wind, 0, 30, "metres a second");
    if (def->terrain.heights)
        check_terrain(&check, &def->terrain);
    check.prefix = "waves.";
    check_waves(&check, &def->waves);
    return check.result;
}

static void check_weather(checker *check, const tarn_ocean_def *def)
{
    FIELD(check, wind, 0, 40, "metres a second");
    FIELD(check, wind_direction, -1e6f, 1e6f, "degrees");
    FIELD(check, fetch, 0.01f, 1e4f, "kilometres");
    FIELD(check, depth, 0.1f, TARN_WATER_DEEP, "metres");
    FIELD(check, choppiness, 0, 2, "");
    FIELD(check, swell, 0, 20, "metres");
    FIELD(check, swell_period, 2, 30, "seconds");
    FIELD(check, swell_direction, -1e6f, 1e6f, "degrees");
    FIELD(check, current, 0, 20, "metres a second");
    FIELD(check, current_direction, -1e6f, 1e6f, "degrees");
}

static void check_ocean_waves(checker *check, const tarn_ocean_def *def)
{
    check_weather(check, def);
    FIELD(check, length, 1, 1e5f, "metres");
    if (def->loop != 0)
        FIELD(check, loop, 0.01, TARN_OCEAN_LONGEST_LOOP, "seconds, or 0");
    STEP(check);
}

bool tarn_weather_is_valid(const tarn_ocean_def *def)
{
    checker check = {0};
    if (require_non_null(&check, "def", def))
        check_weather(&check, def);
    return check.result == TARN_OK;
}

bool tarn_ocean_waves_are_valid(const tarn_ocean_def *def)
{
    checker check = {0};
    if (require_non_null(&check, "def", def))
        check_ocean_waves(&check, def);
    return check.result == TARN_OK;
}

static void check_window(checker *check, const char *size_field, int size, const char *cell_field,
                         float cell_size)
{
    in_range(check, cell_field, cell_size, 0.0005f, 100, "metres", TARN_ERROR_ARGUMENT);
    in_range(check, size_field, size, TARN_FFT_MIN, TARN_FFT_MAX, "cells", TARN_ERROR_GRID_SIZE);
    require(check, size > 0 && (size & (size - 1)) == 0, size_field, size,
            "it takes a power of two", TARN_ERROR_GRID_SIZE);
}

tarn_result tarn_ocean_check_def(const tarn_ocean_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    check_ocean_waves(&check, def);
    FIELD(&check, extra_windows, 0, TARN_OCEAN_MAX_WINDOWS - 1, "");
    if (def->ripple_cells != 0)
        check_window(&check, "ripple_cells", def->ripple_cells, "ripple_cell_size",
                     def->ripple_cell_size);
    return check.result;
}

tarn_result tarn_ripples_check_def(const tarn_ripples_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, depth, 0.001f, TARN_WATER_DEEP, "metres");
    STEP(&check);
    FIELD(&check, damping, 0, 100, "a second");
    FIELD(&check, rim, 0.02f, 0.4f, "of the side");
    check_window(&check, "size", def->size, "cell_size", def->cell_size);
    return check.result;
}

static void check_flow_tuning(checker *check, const tarn_flow_def *def)
{
    FIELD(check, step_seconds, 1e-6f, 3600, "seconds");
    FIELD(check, manning, 0, 1, "as Manning's n");
    FIELD(check, rainfall, 0, 0.1f, "metres a second; divide mm an hour by 3600000");
    FIELD(check, foam_life, 0.01f, 1e5f, "seconds");
    FIELD(check, most_substeps, 1, INT32_MAX, "");
}

bool tarn_flow_tuning_is_valid(const tarn_flow_def *def)
{
    checker check = {0};
    check_flow_tuning(&check, def);
    return check.result == TARN_OK;
}

tarn_result tarn_flow_check_def(const tarn_flow_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, cell_size, 1e-4f, 1e5f, "metres");
    check_flow_tuning(&check, def);
    SIDE(&check, width, 2, TARN_FLOW_MAX_SIDE);
    SIDE(&check, height, 2, TARN_FLOW_MAX_SIDE);
    if (def->bed)
        check_heights(&check, "bed", def->bed, def->width, def->height, TARN_FLOW_MAX_HEIGHT);
    return check.result;
}

static void check_world_weather(checker *check, const tarn_world_weather *def)
{
    FIELD(check, wind, 0, 40, "metres a second");
    FIELD(check, wind_direction, -1e6f, 1e6f, "degrees");
    FIELD(check, fetch, 0.01f, 1e4f, "kilometres");
    FIELD(check, choppiness, 0, 2, "");
    FIELD(check, swell, 0, 20, "metres");
    FIELD(check, swell_period, 2, 30, "seconds");
    FIELD(check, swell_direction, -1e6f, 1e6f, "degrees");
    FIELD(check, current, 0, 5, "metres a second");
    FIELD(check, current_direction, -1e6f, 1e6f, "degrees");
}

tarn_result tarn_world_weather_check(const tarn_world_weather *weather, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (require_non_null(&check, "weather", weather))
        check_world_weather(&check, weather);
    return check.result;
}

tarn_result tarn_world_check_def(const tarn_world_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def) ||
        !require_non_null(&check, "land.heights", def->land.heights))
        return check.result;
    SIDE(&check, land.width, 2, TARN_WORLD_MAX_SIDE);
    SIDE(&check, land.height, 2, TARN_WORLD_MAX_SIDE);
    FIELD(&check, land.spacing, 0.1f, 1e4f, "metres");
    check_heights(&check, "land.heights", def->land.heights, def->land.width, def->land.height,
                  TARN_FLOW_MAX_HEIGHT);
    if (def->depth != 0)
        FIELD(&check, depth, 1, TARN_WATER_DEEP, "metres, or 0");
    FIELD(&check, tide, -TARN_WORLD_MAX_TIDE, TARN_WORLD_MAX_TIDE, "metres");
    FIELD(&check, manning, 0, 1, "as Manning's n");
    STEP(&check);
    FIELD(&check, wake_windows, 0, TARN_OCEAN_MAX_WINDOWS, "");
    SIDE(&check, wake_cells, TARN_FFT_MIN, TARN_FFT_MAX);
    require(&check, ((unsigned)def->wake_cells & ((unsigned)def->wake_cells - 1)) == 0,
            "wake_cells", def->wake_cells, "it takes a power of two", TARN_ERROR_GRID_SIZE);
    FIELD(&check, wake_cell_size, 5e-4f, 100, "metres");
    check.prefix = "weather.";
    check_world_weather(&check, &def->weather);
    return check.result;
}

static void check_mesh(checker *check, const tarn_shape_def *def)
{
    FIELD_OF(check, mesh.triangle_count, 1, TARN_MESH_MAX_TRIANGLES, "", TARN_ERROR_MESH_SIZE);
    FIELD(check, fit, 0, TARN_FIT_WRAP, "");
    if (!require_non_null(check, "mesh.points", def->mesh.points) ||
        !require_non_null(check, "mesh.corners", def->mesh.corners))
        return;
    for (size_t i = 0; check->result == TARN_OK && i < 3 * def->mesh.triangle_count; i++)
        if (in_range(check, "mesh.corners", def->mesh.corners[i], 0,
                     (double)def->mesh.point_count - 1, "", TARN_ERROR_ARGUMENT))
            check_vector(check, "mesh.points", def->mesh.points[def->mesh.corners[i]], -1e9f, 1e9f,
                         "");
}

tarn_result tarn_shape_check_def(const tarn_shape_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, kind, 0, TARN_SHAPE_MESH, "");
    const bool keeps_proportions =
        def->kind == TARN_SHAPE_MESH && def->size.y == 0 && def->size.z == 0;
    if (!keeps_proportions)
        check_vector(&check, "size", def->size, TARN_SHAPE_MIN_SIZE, TARN_SHAPE_MAX_SIZE, "metres");
    else if (def->size.x != 0)
        FIELD(&check, size.x, TARN_SHAPE_MIN_SIZE, TARN_SHAPE_MAX_SIZE, "metres, or 0");
    if (def->kind == TARN_SHAPE_MESH)
        check_mesh(&check, def);
    return check.result;
}

tarn_result tarn_body_check_def(const tarn_body_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, density, 0.001f, 100, "times that of water");
    VECTOR(&check, position, "metres");
    VECTOR(&check, velocity, "metres a second");
    VECTOR(&check, spin, "radians a second");
    require(&check, quat_is_valid(def->orientation), "orientation", def->orientation.w,
            "that is its w, and its length must be from 0.001 to 1000", TARN_ERROR_ARGUMENT);
    if (require_non_null(&check, "shape", def->shape) &&
        !tarn_shape_can_centre(def->shape, def->centre_of_mass))
        in_range(&check, "centre_of_mass", vec_length(def->centre_of_mass), 0,
                 4 * def->shape->info.radius, "metres from the shape's origin",
                 TARN_ERROR_ARGUMENT);
    return check.result;
}

static void check_length(checker *check, const char *field, tarn_vec3 vector, float low, float high,
                         const char *unit)
{
    in_range(check, field, vec_length(vector), low, high, unit, TARN_ERROR_ARGUMENT);
}

static void check_foil(checker *check, const tarn_foil *def)
{
    check_length(check, "centre", def->centre, 0, 1e4f, "metres from the shape's origin");
    check_length(check, "span", def->span, 1e-3f, 1e3f, "metres of length");
    check_length(check, "chord", vec_reject(def->chord, vec_normalize(def->span)), 1e-3f, 1e3f,
                 "metres across the span");
    FIELD(check, angle, -3.1416f, 3.1416f, "radians");
}

static void check_propeller(checker *check, const tarn_propeller *def)
{
    check_length(check, "centre", def->centre, 0, 1e4f, "metres from the shape's origin");
    check_length(check, "axis", def->axis, 1e-6f, 1e6f, "as its length");
    FIELD(check, diameter, 1e-3f, 100, "metres");
    FIELD(check, power, -1e9f, 1e9f, "watts");
}

tarn_result tarn_rig_check(const tarn_rig *rig, tarn_refusal *refusal)
{
    static const char *const foils[TARN_MAX_FOILS] = {"foils[0].", "foils[1].", "foils[2].",
                                                      "foils[3].", "foils[4].", "foils[5].",
                                                      "foils[6].", "foils[7]."};
    static const char *const propellers[TARN_MAX_PROPELLERS] = {"propellers[0].", "propellers[1].",
                                                                "propellers[2].", "propellers[3]."};
    const tarn_rig *def = rig;
    checker check = {refusal};
    if (!require_non_null(&check, "rig", def) ||
        !FIELD(&check, foil_count, 0, TARN_MAX_FOILS, "") ||
        !FIELD(&check, propeller_count, 0, TARN_MAX_PROPELLERS, ""))
        return check.result;
    check_vector(&check, "windage_area", def->windage_area, 0, 1e6f, "square metres");
    check_length(&check, "windage_centre", def->windage_centre, 0, 1e4f,
                 "metres from the shape's origin");
    check_length(&check, "gust", def->gust, 0, 100, "metres a second");
    for (int kind = 0; kind < TARN_LOAD_KINDS; kind++)
        in_range(&check, "scales", def->scales[kind], 0, 100, "", TARN_ERROR_ARGUMENT);
    for (int i = 0; i < def->foil_count; i++) {
        check.prefix = foils[i];
        check_foil(&check, &def->foils[i]);
    }
    for (int i = 0; i < def->propeller_count; i++) {
        check.prefix = propellers[i];
        check_propeller(&check, &def->propellers[i]);
    }
    return check.result;
}

tarn_result tarn_grid_scale_check(const tarn_grid_scale *scale, tarn_refusal *refusal)
{
    const tarn_grid_scale *def = scale;
    checker check = {refusal};
    if (!require_non_null(&check, "scale", def))
        return check.result;
    FIELD(&check, cell_size, 1e-4f, 1e3f, "metres");
    FIELD(&check, height, 1e-6f, 1e3f, "metres");
    FIELD(&check, step_seconds, 1e-4f, 1, "seconds");
    if (def->depth != 0)
        FIELD(&check, depth, 1e-6f, TARN_WATER_DEEP, "metres, or 0");
    return check.result;
}

tarn_result tarn_helm_check(const tarn_helm *helm, tarn_refusal *refusal)
{
    const tarn_helm *def = helm;
    checker check = {refusal};
    if (!require_non_null(&check, "helm", def))
        return check.result;
    FIELD(&check, speed, -TARN_BODY_MAX_SPEED, TARN_BODY_MAX_SPEED, "metres a second");
    FIELD(&check, rudder, -1, 1, "");
    FIELD(&check, climb, -TARN_BODY_MAX_SPEED, TARN_BODY_MAX_SPEED, "metres a second");
    in_range(&check, "gust", vec_length(def->gust), 0, 100, "in length", TARN_ERROR_ARGUMENT);
    return check.result;
}

tarn_result tarn_flow_edge_check(const tarn_flow_edge *edge, tarn_refusal *refusal)
{
    const tarn_flow_edge *def = edge;
    checker check = {refusal};
    if (!require_non_null(&check, "edge", def))
        return check.result;
    FIELD(&check, kind, TARN_FLOW_WALL, TARN_FLOW_SERIES, "");
    FIELD(&check, series_count, def->kind == TARN_FLOW_SERIES, TARN_FLOW_MAX_SERIES, "moments");
    if (def->kind == TARN_FLOW_LEVEL)
        FIELD(&check, level, -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT, "metres");
    if (def->kind == TARN_FLOW_INFLOW)
        FIELD(&check, discharge, 0, 1e9f, "cubic metres a second");
    if (def->kind == TARN_FLOW_WAVES) {
        FIELD(&check, wave_height, 0, 1000, "metres");
        FIELD(&check, wave_period, 1e-3f, 1e6f, "seconds");
    }
    return check.result;
}

tarn_result tarn_floater_check(const tarn_floater *floater, tarn_refusal *refusal)
{
    const tarn_floater *def = floater;
    checker check = {refusal};
    if (!require_non_null(&check, "floater", def) || !require_non_null(&check, "shape", def->shape))
        return check.result;
    VECTOR(&check, position, "metres");
    require(&check, quat_is_valid(def->orientation), "orientation", def->orientation.w,
            "it takes a quaternion of length 1", TARN_ERROR_ARGUMENT);
    in_range(&check, "velocity", vec_length(def->velocity), 0, 1e4f, "metres a second",
             TARN_ERROR_ARGUMENT);
    in_range(&check, "spin", vec_length(def->spin), 0, 1e4f, "radians a second",
             TARN_ERROR_ARGUMENT);
    require(&check, tarn_shape_can_centre(def->shape, def->centre_of_mass), "centre_of_mass",
            vec_length(def->centre_of_mass), "it must be within 4 times the shape's radius",
            TARN_ERROR_ARGUMENT);
    STEP(&check);
    FIELD(&check, water_density, 1, 1e5f, "kg a cubic metre");
    const float full = def->water_density * def->shape->info.volume;
    if (def->mass != 0)
        FIELD(&check, mass, 0.001f * full, 100 * full, "kg, for this shape");
    return check.result;
}

tarn_result tarn_spray_check_def(const tarn_spray_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, budget, 1, TARN_SPRAY_MAX_BUDGET, "particles");
    FIELD(&check, wall_height, 0, 1000, "metres");
    STEP(&check);
    return check.result;
}

tarn_result tarn_drawing_check_def(const tarn_drawing_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    const int waters = (def->world != NULL) + (def->ocean != NULL) + (def->sheet != NULL);
    require(&check, waters == 1, "world", waters, "give just one of world, ocean and sheet",
            TARN_ERROR_ARGUMENT);
    if (def->sheet) {
        SIDE(&check, columns, 2, TARN_DRAW_MAX_SIDE);
        SIDE(&check, rows, 2, TARN_DRAW_MAX_SIDE);
        FIELD(&check, spacing, 1e-4f, 1e5f, "metres");
    }
    FIELD(&check, without_textures, 0, (1 << TARN_TEXTURE_KINDS) - 1, "");
    FIELD(&check, quads, 4, 64, "");
    require(&check, def->quads % 2 == 0, "quads", def->quads, "it takes an even number",
            TARN_ERROR_ARGUMENT);
    return check.result;
}

tarn_result tarn_draw_view_check(const tarn_draw_view *view, tarn_refusal *refusal)
{
    const tarn_draw_view *def = view;
    checker check = {refusal};
    if (!require_non_null(&check, "view", def))
        return check.result;
    check_vector(&check, "eye", def->eye, -1e8f, 1e8f, "metres");
    for (int i = 0; i < 16; i++)
        in_range(&check, "view_projection", def->view_projection[i], -1e20, 1e20, "",
                 TARN_ERROR_ARGUMENT);
    FIELD(&check, reach, 1, 2e5f, "metres");
    FIELD(&check, blend, 0, 1, "");
    check_vector(&check, "absorption", def->absorption, 1e-3f, 100, "per metre");
    check_vector(&check, "scattering", def->scattering, 0, 100, "per metre");
    check_vector(&check, "bed_colour", def->bed_colour, 0, 1, "");
    return check.result;
}

tarn_result tarn_foam_check_def(const tarn_foam_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    check_terrain(&check, &def->terrain);
    FIELD(&check, tile_length, 1e-3f, 1e6f, "metres");
    FIELD(&check, most_lift, 0, 100, "");
    return check.result;
}

tarn_result tarn_scatter_check_def(const tarn_scatter_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, least_distance, 1e-6f, 1e6f, "");
    FIELD(&check, width, 1e-6f, 4000 * def->least_distance, "at this least_distance");
    FIELD(&check, depth, 1e-6f, 4000 * def->least_distance, "at this least_distance");
    return check.result;
}

tarn_result tarn_caustics_check_def(const tarn_caustics_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, width, 2, TARN_CAUSTICS_MAX_SIDE, "cells");
    FIELD(&check, height, 2, TARN_CAUSTICS_MAX_SIDE, "cells");
    FIELD(&check, rays, 1, 8, "");
    FIELD(&check, spacing, 1e-9f, 1e9f, "");
    FIELD(&check, depth, 0, 1e9f, "");
    FIELD(&check, index, 1, 3, "");
    VECTOR(&check, sun, "");
    require(&check, def->sun.y > 0, "sun.y", def->sun.y, "it must be positive",
            TARN_ERROR_ARGUMENT);
    return check.result;
}

tarn_result tarn_refraction_check_def(const tarn_refraction_def *def, tarn_refusal *refusal)
{
    checker check = {refusal};
    if (!require_non_null(&check, "def", def))
        return check.result;
    FIELD(&check, width, 1, TARN_PICTURE_MAX_SIDE, "pixels");
    FIELD(&check, height, 1, TARN_PICTURE_MAX_SIDE, "pixels");
    FIELD(&check, source_stride, 4.0 * def->width, SIZE_MAX, "bytes");
    FIELD(&check, target_stride, 4.0 * def->width, SIZE_MAX, "bytes");
    FIELD(&check, bend, -1000, 1000, "");
    FIELD(&check, light, -1000, 1000, "");
    return check.result;
}
