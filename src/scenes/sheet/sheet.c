/* A sheet's lifetime and settings. */
#include "scenes/sheet/sheet.h"

#include <stdlib.h>

static bool load_maps(struct layout *layout, const struct settings *settings,
                      const struct sheet_kind *kind, struct failure *failure)
{
    const struct value *values = settings->values + kind->first_param;
    return layout_load_mask(layout, values[SHEET_MASK].path, kind->flipped, failure) &&
           layout_load_speeds(layout, values[SHEET_SPEED].path, kind->flipped, failure);
}

bool sheet_open(struct scene *scene, const struct sheet_kind *kind, struct failure *failure)
{
    sheet_of(scene)->kind = kind;
    sheet_of(scene)->wavelength_scale = sheet_setting(scene, SHEET_WAVELENGTH_SCALE)->number;
    return load_maps(&sheet_of(scene)->layout, scene->settings, kind, failure);
}

bool sheet_validate(const struct settings *settings, const struct sheet_kind *kind,
                    struct failure *failure)
{
    struct layout layout = {0};
    const bool loaded = load_maps(&layout, settings, kind, failure);
    layout_free(&layout);
    return loaded;
}

static void set_grid(struct sheet *sheet, tarn_grid *grid)
{
    tarn_surface_destroy(sheet->surface);
    tarn_grid_destroy(sheet->grid);
    sheet->grid = grid;
    sheet->surface = NULL;
    sheet->can_blend = false;
    sheet_invalidate(sheet);
}

static void free_running_means(struct sheet *sheet)
{
    free(sheet->levels);
    sheet->levels = NULL;
}

void chart_free(struct chart *chart)
{
    image_free(&chart->canvas.image);
    image_free(&chart->plan);
    free(chart->row);
    *chart = (struct chart){0};
}

void sheet_close(struct scene *scene)
{
    struct sheet *sheet = sheet_of(scene);
    set_grid(sheet, NULL);
    layout_free(&sheet->layout);
    free(sheet->levels);
    instruments_clear(&sheet->instruments);
    chart_free(&sheet->chart);
}

/* Null on failure. */
static tarn_grid *make_grid(struct scene *scene, struct extent size, const struct layout *layout,
                            struct failure *failure)
{
    tarn_grid_def def = tarn_grid_default_def();
    def.width = size.width;
    def.height = size.height;
    def.edges = (tarn_edges)sheet_setting(scene, SHEET_EDGES)->word;
    def.sponge = sheet_of(scene)->sponge;
    def.runtime = scene->host->runtime;
    sheet_of(scene)->kind->define(scene->settings, &def);
    tarn_grid *grid;
    if (succeeded(tarn_grid_create(&def, &grid), failure) &&
        succeeded(layout_apply(layout, scene->grid, grid), failure))
        return grid;
    tarn_grid_destroy(grid);
    failure_prefix(failure, "cannot make a %dx%d grid: ", size.width, size.height);
    return NULL;
}

bool sheet_build(struct scene *scene, struct extent size, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    /* Rescaling the pieces cannot be undone exactly. */
    if (!extent_equal(size, scene->grid) && scene->backup.effect == EDITS_KEPT &&
        !scene_back_up_edits(scene, EDITS_DISCARDED, failure))
        return false;
    tarn_grid *grid = make_grid(scene, size, &sheet->layout, failure);
    if (!grid)
        return false;
    layout_stretch(&sheet->layout, scene->grid, size);
    sheet->layout.revision = scene_new_revision(scene);
    set_grid(sheet, grid);
    free_running_means(sheet);
    instruments_clear(&sheet->instruments);
    scene->grid = size;
    return true;
}

bool sheet_rebuild_grid(struct scene *scene, const struct layout *layout, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    tarn_grid *grid = make_grid(scene, scene->grid, layout, failure);
    if (!grid)
        return false;
    tarn_grid_copy_water(grid, sheet->grid);
    set_grid(sheet, grid);
    sheet->layout = *layout;
    sheet->layout.revision = scene_new_revision(scene);
    return true;
}

/* The absorbing layer's width in cells, or 0 for the library's default. A layer 3.3 wavelengths
 * wide reflects 0.3% of the amplitude at 60 degrees of incidence. The default is cheaper, and
 * reflects at most 2% for wavelengths up to 20 cells. */
static int sponge_width(const struct scene *scene)
{
    const double max_default_wavelength = 20, wavelengths = 3.3, unit = 48, max_units = 5;
    const struct layout *layout = &const_sheet_of(scene)->layout;
    if (sheet_setting(scene, SHEET_EDGES)->word != TARN_EDGES_ABSORB || !sheet_has_sources(scene))
        return 0;
    double longest = 0;
    for (size_t i = 0; i < layout->piece_count; i++)
        if (family_of(layout->pieces[i].kind) == FAMILY_SOURCES)
            longest = fmax(longest, source_wavelength(scene, &layout->pieces[i]));
    return longest <= max_default_wavelength
               ? 0
               : (int)(unit * fmin(ceil(wavelengths * longest / unit), max_units));
}

void sheet_fit_sponge(struct scene *scene)
{
    struct sheet *sheet = sheet_of(scene);
    const int before = sheet->sponge;
    struct failure no_memory;
    sheet->sponge = sponge_width(scene);
    if (sheet->sponge != before && !sheet_rebuild_grid(scene, &sheet->layout, &no_memory))
        sheet->sponge = before;
}

static bool reload_maps(struct scene *scene, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    struct layout unused = {.mask = sheet->layout.mask, .speeds = sheet->layout.speeds};
    struct layout layout = sheet->layout;
    layout.mask = (struct image){0};
    layout.speeds = (struct grey_map){0};
    const bool done = load_maps(&layout, scene->settings, sheet->kind, failure) &&
                      sheet_rebuild_grid(scene, &layout, failure);
    if (!done)
        unused = (struct layout){.mask = layout.mask, .speeds = layout.speeds};
    layout_free(&unused);
    return done;
}

bool sheet_changed(struct scene *scene, size_t param, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    const size_t first = sheet->kind->first_param;
    if (param == sheet->kind->look_param)
        sheet->chart.plan_revision = 0;
    if (param == first + SHEET_WAVELENGTH_SCALE)
        sources_follow_scale(scene);
    if (param == first + SHEET_SETTLING)
        free_running_means(sheet);
    if (param == first + SHEET_EDGES)
        return sheet_rebuild_grid(scene, &sheet->layout, failure);
    if (param == first + SHEET_MASK || param == first + SHEET_SPEED)
        return reload_maps(scene, failure);
    tarn_grid_def def = tarn_grid_default_def();
    sheet->kind->define(scene->settings, &def);
    return succeeded(tarn_grid_set_damping(sheet->grid, def.damping), failure) &&
           succeeded(tarn_grid_set_rule(sheet->grid, def.rule), failure);
}

struct placement sheet_placement(const struct scene *scene, struct frame_grid grid,
                                 float height_scale)
{
    return (struct placement){grid, height_scale,
                              sheet_setting(scene, SHEET_EDGES)->word == TARN_EDGES_WRAP,
                              tarn_grid_speeds(const_sheet_of(scene)->grid)};
}

struct frame_grid sheet_over_box(const struct scene *scene, struct box box)
{
    const struct extent grid = scene->grid;
    const bool flipped = const_sheet_of(scene)->kind->flipped;
    const vec2s spacing = {
        {(float)box.size.width / (float)grid.width,
         (float)(flipped ? -box.size.height : box.size.height) / (float)grid.height}};
    const vec2s corner = {
        {(float)box.left, (float)(flipped ? box.top + box.size.height : box.top)}};
    return (struct frame_grid){glms_vec2_muladds(spacing, 0.5f, corner), spacing};
}

void sheet_clear(struct sheet *sheet)
{
    tarn_grid_clear(sheet->grid);
    free_running_means(sheet);
    sheet->can_blend = false;
    sheet_invalidate(sheet);
}

void sheet_reset(struct scene *scene)
{
    struct sheet *sheet = sheet_of(scene);
    sheet_clear(sheet);
    instruments_clear(&sheet->instruments);
    sheet->held_steps = 0;
    sheet->step_accumulator = 0;
    sheet->phase_origin = 0;
    for (size_t i = 0; i < sheet->layout.piece_count; i++)
        sheet->layout.pieces[i].phase_offset = 0;
    sources_restart(scene);
}
