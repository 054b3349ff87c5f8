#include "scenes/sheet.h"

bool sheet_create(struct sheet *sheet, const tarn_grid_def *def, struct failure *failure)
{
    tarn_grid *grid;
    if (!succeeded(tarn_grid_create(def, &grid), failure)) {
        failure_prefix(failure, "cannot make a %dx%d grid: ", def->width, def->height);
        return false;
    }
    sheet_destroy(sheet);
    sheet->grid = grid;
    return true;
}

void sheet_destroy(struct sheet *sheet)
{
    tarn_surface_destroy(sheet->surface);
    tarn_grid_destroy(sheet->grid);
    *sheet = (struct sheet){0};
}

void sheet_touched(struct sheet *sheet)
{
    sheet->revision = 0;
}

void sheet_clear(struct sheet *sheet)
{
    tarn_grid_clear(sheet->grid);
    sheet->can_blend = false;
    sheet_touched(sheet);
}

void sheet_begin_step(struct sheet *sheet, enum showing showing)
{
    if (showing != SHOW_NOTHING && !sheet->surface)
        tarn_surface_create(sheet->grid, &sheet->surface); /* sheet_describe reports a failure */
    sheet->can_blend = showing == SHOW_BLEND && sheet->surface;
    if (sheet->can_blend)
        tarn_surface_remember(sheet->surface);
    sheet_touched(sheet);
}

static void note_vertices(struct scene *scene, struct sheet *sheet, float blend,
                          tarn_normals normals)
{
    sheet->revision = scene_new_revision(scene);
    sheet->blend = blend;
    sheet->normals = normals;
}

void sheet_step(struct scene *scene, struct sheet *sheet, int count, enum showing showing,
                tarn_normals normals)
{
    if (showing == SHOW_NEWEST && sheet->surface) {
        tarn_surface_step(sheet->surface, count, normals, &sheet->vertices);
        note_vertices(scene, sheet, 1, normals);
    } else {
        tarn_grid_step(sheet->grid, count);
    }
}

bool sheet_describe(struct scene *scene, struct sheet *sheet, float blend, tarn_normals normals,
                    struct frame_water *water, struct failure *failure)
{
    if (!sheet->surface && !succeeded(tarn_surface_create(sheet->grid, &sheet->surface), failure))
        return false;
    if (!sheet->can_blend)
        blend = 1;
    if (sheet->revision == 0 || sheet->blend != blend || sheet->normals != normals) {
        if (!succeeded(tarn_surface_update(sheet->surface, blend, normals, &sheet->vertices),
                       failure))
            return false;
        note_vertices(scene, sheet, blend, normals);
    }
    const tarn_heights heights = sheet->vertices.heights;
    water->heights = heights.cells;
    water->normals = sheet->vertices.normals;
    water->stride = heights.stride;
    water->cells = (struct extent){heights.width, heights.height};
    water->revision = sheet->revision;
    return true;
}

tarn_heights sheet_heights(const struct scene *scene)
{
    return tarn_grid_heights(sheet_grid(scene));
}

static bool poke(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    sheet_touched(sheet);
    return succeeded(tarn_grid_poke(sheet->grid, (int)argument(command, 0),
                                    (int)argument(command, 1), argument(command, 2)),
                     failure);
}

const struct command_spec poke_command = {
    "poke", "add to one cell's current height",
    ARGUMENTS(CELL_ARGUMENTS(INTEGER), NUMBER("AMOUNT", -1e6, 1e6)), .at_cell = true,
    .apply = poke};

bool sheet_drop(struct scene *scene, const struct command *command, float usual_radius,
                struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    sheet_touched(sheet);
    return succeeded(tarn_grid_drop(sheet->grid, argument(command, 0), argument(command, 1),
                                    argument_or(command, 3, usual_radius), argument(command, 2)),
                     failure);
}
