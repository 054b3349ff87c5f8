/* Steps a sheet, and keeps its vertices up to date. */
#include "scenes/sheet/sheet.h"

#include <stdlib.h>

static double time_scale(const struct scene *scene)
{
    return sheet_setting(scene, SHEET_TIME_SCALE)->number;
}

bool sheet_can_batch(const struct scene *scene)
{
    return time_scale(scene) == 1 && sheet_setting(scene, SHEET_SETTLING)->number == 0 &&
           !instruments_watch_each_step(scene);
}

/* In slow motion, one of the water's steps is blended over several of the scene's. */
static float blend_of_water(const struct scene *scene, float blend)
{
    return time_scale(scene) < 1
               ? (float)fmin(const_sheet_of(scene)->step_accumulator + blend * time_scale(scene), 1)
               : blend;
}

double sheet_water_seconds(const struct scene *scene)
{
    return sheet_clock(scene) / scene->type->steps_per_second;
}

double sheet_frame_time(const struct scene *scene, float blend)
{
    return fmax(sheet_clock(scene) - 1 + blend_of_water(scene, blend), 0);
}

bool sheet_begin_step(struct scene *scene, int substeps, enum showing showing)
{
    struct sheet *sheet = sheet_of(scene);
    sheet->step_accumulator =
        time_scale(scene) < 1 ? sheet->step_accumulator + time_scale(scene) : 1;
    if (sheet->step_accumulator < 1 - 1e-9) {
        sheet->held_steps++;
        return false;
    }
    sheet->step_accumulator = fmax(sheet->step_accumulator - 1, 0);
    sheet_fit_sponge(scene);
    if (time_scale(scene) < 1 && !scene->host->never_drawn)
        showing = SHOW_BLEND;
    if (showing != SHOW_NOTHING && !sheet->surface)
        tarn_surface_create(sheet->grid, &sheet->surface); /* sheet_describe reports a failure */
    sheet->can_blend = showing == SHOW_BLEND && sheet->surface;
    /* On a large grid, saving the previous state takes a good part of the frame, and a finger is
     * too small for its jump to show. */
    sheet->blends_within_step =
        substeps == 1 && (double)scene->grid.width * scene->grid.height >= 512 * 512;
    if (sheet->can_blend && !sheet->blends_within_step)
        tarn_surface_remember(sheet->surface);
    sheet_invalidate(sheet);
    return true;
}

static void mark_vertices_current(struct scene *scene, float blend, tarn_normals normals)
{
    struct sheet *sheet = sheet_of(scene);
    sheet->revision = scene_new_revision(scene);
    sheet->blend = blend;
    sheet->normals = normals;
}

/* The lowest sloshing modes hardly travel, so absorbing edges never remove them. This ties each
 * cell by a weak spring to its own running mean: a Maxwell element, which dissipates most at 1 /
 * `settling` radians a second. */
static void damp_sloshing(struct scene *scene, int substeps)
{
    struct sheet *sheet = sheet_of(scene);
    const float rate = (float)sheet_settling_rate(scene);
    const tarn_heights heights = sheet_heights(scene);
    const size_t cells = (size_t)heights.width * (size_t)heights.height;
    if (rate == 0 ||
        (!sheet->levels && !(sheet->levels = calloc(2 * cells, sizeof *sheet->levels))))
        return;
    const float stiffness = 2 * rate * rate / (float)substeps,
                denormal_guard = 1e-20f; /* keeps a decaying mean from going subnormal */
    for (int z = 0; z < heights.height; z++) {
        const float *row = heights.cells + z * heights.stride;
        float *restrict means = sheet->levels + (ptrdiff_t)z * heights.width;
        float *restrict forces = means + cells;
        for (int x = 0; x < heights.width; x++) {
            const float offset = (row[x] - means[x] + denormal_guard) - denormal_guard;
            means[x] += rate * offset;
            forces[x] = -stiffness * offset;
        }
    }
    tarn_grid_poke_all(sheet->grid, (tarn_heights){sheet->levels + cells, heights.width,
                                                   heights.width, heights.height});
}

void sheet_step(struct scene *scene, int steps, int substeps, enum showing showing,
                tarn_normals normals)
{
    struct sheet *sheet = sheet_of(scene);
    int remaining = steps * substeps;
    if (remaining > 0)
        damp_sloshing(scene, substeps);
    for (int done = 0; sheet_has_sources(scene) && remaining > 0;) {
        enum { BATCH = 16 };
        tarn_grid_push pushes[BATCH * MAX_SOURCES];
        size_t count = 0;
        int step = 0;
        for (; step < BATCH && remaining > 0; step++, done++, remaining--)
            count += sources_list_pushes(scene, sheet_clock(scene) + (double)done / substeps, step,
                                         pushes + count);
        tarn_grid_step_pushed(sheet->grid, step, pushes, count);
    }
    if (showing == SHOW_NEWEST && sheet->surface) {
        tarn_surface_step(sheet->surface, remaining, normals, &sheet->vertices);
        mark_vertices_current(scene, 1, normals);
    } else {
        tarn_grid_step(sheet->grid, remaining);
    }
    if (steps > 0)
        instruments_step(scene, steps);
}

bool sheet_describe(struct scene *scene, float blend, tarn_normals normals,
                    struct frame_sheet *water, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    if (!sheet->surface && !succeeded(tarn_surface_create(sheet->grid, &sheet->surface), failure))
        return false;
    blend = sheet->can_blend ? blend_of_water(scene, blend) : 1;
    if (sheet->revision == 0 || sheet->blend != blend || sheet->normals != normals) {
        if (!succeeded((sheet->blends_within_step ? tarn_surface_update_within_step
                                                  : tarn_surface_update)(sheet->surface, blend,
                                                                         normals, &sheet->vertices),
                       failure))
            return false;
        mark_vertices_current(scene, blend, normals);
    }
    const tarn_heights heights = sheet->vertices.heights;
    water->heights = heights.cells;
    water->normals = sheet->vertices.normals;
    water->speeds = tarn_grid_speeds(sheet->grid).cells;
    water->stride = heights.stride;
    water->cells = (struct extent){heights.width, heights.height};
    water->revision = sheet->revision;
    water->speeds_revision = sheet->layout.revision;
    return true;
}
