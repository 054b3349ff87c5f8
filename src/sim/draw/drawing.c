#include "drawing.h"

#include <string.h>
#include <tarn/check.h>

tarn_drawing_def tarn_drawing_default_def(void)
{
    return (tarn_drawing_def){.quads = 16};
}

tarn_draw_view tarn_draw_default_view(void)
{
    return (tarn_draw_view){.reach = 30000,
                            .blend = 1,
                            .absorption = {0.45f, 0.075f, 0.035f},
                            .scattering = {0.002f, 0.003f, 0.006f},
                            .bed_colour = {0.49f, 0.385f, 0.24f}};
}

/* What a water lacks is a single texel, so that every sampler has a texture. */
static void plan_textures(tarn_drawing *drawing)
{
    const tarn_drawing_def *def = &drawing->def;
    const tarn_world *world = def->world;
    const tarn_ocean *ocean = drawing->ocean;
    const int cells = ocean ? TARN_CELLS : 1,
              windows = ocean ? tarn_min(ocean->window_count, TARN_DRAW_WINDOWS) : 0,
              window = windows > 0 ? ocean->windows[0]->def.size : 1,
              width = world   ? world->width
                      : ocean ? 1
                              : def->columns,
              height = world   ? world->height
                       : ocean ? 1
                               : def->rows;
    const tarn_texture textures[TARN_TEXTURE_KINDS] = {
        {"tarn_instances", NULL, TARN_DRAW_INSTANCES, 1, 3, .is_float = true},
        {"tarn_displacements", NULL, cells, cells, TARN_OCEAN_CASCADES, .repeats = true},
        {"tarn_slopes", NULL, cells, cells, TARN_OCEAN_CASCADES, .repeats = true,
         .wants_mipmaps = true},
        {"tarn_wakes", NULL, ocean ? window : width, ocean ? window : height, tarn_max(windows, 1),
         .wants_mipmaps = true},
        {"tarn_flow", NULL, world ? width : 1, world ? height : 1, 4},
        {"tarn_bed", NULL, width, height, 1},
        {"tarn_patterns", NULL, TARN_FOAM_PATTERN_SIDE, TARN_FOAM_PATTERN_SIDE, 1, .repeats = true,
         .wants_mipmaps = true}};
    memcpy(drawing->frame.textures, textures, sizeof textures);
}

static bool allocate(tarn_drawing *drawing)
{
    const tarn_runtime *runtime = &drawing->def.runtime;
    tarn_texture *textures = drawing->frame.textures;
    size_t bytes = 0, largest = 0;
    for (tarn_texture_kind kind = 0; kind < TARN_TEXTURE_KINDS; kind++) {
        tarn_texture *texture = &textures[kind];
        const size_t texels = (size_t)texture->width * (size_t)texture->height;
        largest = texels > largest ? texels : largest;
        if (!tarn_drawing_has(drawing, kind))
            texture->width = texture->height = 1;
        texture->layer_bytes = tarn_texture_layer_bytes(texture, drawing->def.mipmaps);
        bytes += texture->layer_bytes * (size_t)texture->layers;
    }
    drawing->memory = tarn_allocate(runtime, bytes, 1);
    drawing->scratch = tarn_allocate(runtime, largest, (drawing->ocean ? 4 : 8) * sizeof(float));
    drawing->distances = tarn_allocate(runtime, drawing->def.world ? largest : 1, sizeof(uint16_t));
    if (!drawing->memory || !drawing->scratch || !drawing->distances)
        return false;
    unsigned char *next = drawing->memory;
    for (int i = 0; i < TARN_TEXTURE_KINDS;
         next += textures[i].layer_bytes * (size_t)textures[i].layers, i++)
        textures[i].texels = drawing->texels[i] = next;
    return true;
}

static tarn_result paint_patterns(tarn_drawing *drawing)
{
    if (!tarn_drawing_has(drawing, TARN_TEXTURE_FOAM))
        return TARN_OK;
    uint8_t *bytes = drawing->texels[TARN_TEXTURE_FOAM];
    const tarn_result result = tarn_foam_pattern(bytes, &drawing->def.runtime);
    for (int i = 0; i < 4 * TARN_FOAM_PATTERN_SIDE * TARN_FOAM_PATTERN_SIDE; i++)
        drawing->scratch[i] = (float)bytes[i] / UINT8_MAX;
    tarn_drawing_store(drawing, TARN_TEXTURE_FOAM, 0, drawing->scratch);
    return result;
}

tarn_result tarn_drawing_create(const tarn_drawing_def *def, tarn_drawing **drawing)
{
    if (drawing)
        *drawing = NULL;
    tarn_runtime runtime;
    tarn_result result = drawing ? tarn_drawing_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result == TARN_OK)
        result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_drawing *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    made->def = *def;
    made->def.runtime = runtime;
    made->ocean = def->world ? def->world->ocean : def->ocean;
    made->water = def->world ? &def->world->water : def->ocean ? &def->ocean->water : def->sheet;
    made->kernels = tarn_spectral_kernels_for(runtime.simd);
    made->frame.quads = def->quads;
    made->is_new = true;
    plan_textures(made);
    result = allocate(made) ? paint_patterns(made) : TARN_ERROR_MEMORY;
    if (result == TARN_OK)
        *drawing = made;
    else
        tarn_drawing_destroy(made);
    return result;
}

void tarn_drawing_destroy(tarn_drawing *drawing)
{
    if (!drawing)
        return;
    const tarn_runtime runtime = drawing->def.runtime;
    void *const parts[] = {drawing->memory, drawing->scratch, drawing->distances, drawing};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        tarn_release(&runtime, parts[i]);
}

const tarn_draw_frame *tarn_drawing_frame(const tarn_drawing *drawing)
{
    return drawing ? &drawing->frame : NULL;
}

tarn_result tarn_drawing_update(tarn_drawing *drawing, const tarn_draw_view *view)
{
    if (!drawing || tarn_draw_view_check(view, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    for (tarn_texture *texture = drawing->frame.textures;
         texture < drawing->frame.textures + TARN_TEXTURE_KINDS; texture++)
        texture->changed_layers = drawing->is_new ? (1u << texture->layers) - 1 : 0;
    if (drawing->ocean)
        tarn_draw_sea(drawing, view);
    else
        tarn_draw_sheet(drawing);
    if (drawing->def.world)
        tarn_draw_shore(drawing, view->blend);
    if (tarn_drawing_has(drawing, TARN_TEXTURE_INSTANCES)) {
        tarn_draw_tiles(drawing, view);
        tarn_draw_sprites(drawing, view->blend);
    }
    const tarn_vec3 colours[] = {view->absorption, view->scattering, view->bed_colour};
    for (int i = 0; i < 3; i++)
        tarn_set_row(drawing, TARN_ROW_ABSORPTION + i, colours[i].x, colours[i].y, colours[i].z, 0);
    drawing->is_new = false;
    return TARN_OK;
}
