/* A drawing's internal state. shaders/water/drawing_fields.glsl reads what it writes. */
#ifndef TARN_SIM_DRAW_DRAWING_H
#define TARN_SIM_DRAW_DRAWING_H

#include "../world/world.h"

#include <tarn/draw.h>

/* Rows of the parameters. The shader has the same list, and says what each holds. */
enum {
    TARN_ROW_CASCADES = 0,
    TARN_ROW_WINDOWS = TARN_DRAW_WINDOW_ROW,
    TARN_ROW_SEA = TARN_ROW_WINDOWS + TARN_DRAW_WINDOWS,
    TARN_ROW_PATTERNS,
    TARN_ROW_LEVELS,
    TARN_ROW_CELLS,
    TARN_ROW_FLOW,
    TARN_ROW_EYE,
    TARN_ROW_LAYERS,
    TARN_ROW_ABSORPTION,
    TARN_ROW_SCATTERING,
    TARN_ROW_BED_COLOUR
};

struct tarn_drawing {
    tarn_drawing_def def;
    tarn_draw_frame frame;
    tarn_water *water;
    tarn_ocean *ocean; /* null for a sheet */
    unsigned char *memory;
    unsigned char *texels[TARN_TEXTURE_KINDS];
    const tarn_kernels *kernels;
    float *scratch;      /* one layer of the largest texture, or two for a sheet */
    uint16_t *distances; /* scratch: from each of a world's cells to the nearest wet one */
    bool is_new;
    float lowest, highest, highest_land; /* for culling */

    /* What the textures were made from. */
    float blend;
    uint64_t ocean_revision,
        window_revisions[TARN_DRAW_WINDOWS]; /* a window's is 0 if it is stale */
    uint64_t state_revisions[2], land_revision;
};

static inline void tarn_set_row(tarn_drawing *drawing, int row, float x, float y, float z, float w)
{
    float *values = drawing->frame.parameters[row];
    values[0] = x;
    values[1] = y;
    values[2] = z;
    values[3] = w;
}

static inline bool tarn_drawing_has(const tarn_drawing *drawing, tarn_texture_kind kind)
{
    return !(drawing->def.without_textures >> kind & 1);
}

/* texels.c */
size_t tarn_texture_layer_bytes(const tarn_texture *texture, bool has_mipmaps);
/* Each notes whether it changed the texture. The first takes a layer, which it spoils. */
void tarn_drawing_store(tarn_drawing *drawing, tarn_texture_kind kind, int layer, float *texels);
/* These keep a large layer in the cache. Fill and store each row in turn. */
float *tarn_drawing_row(const tarn_drawing *drawing, tarn_texture_kind kind, int z);
void tarn_drawing_store_row(tarn_drawing *drawing, tarn_texture_kind kind, int layer, int z,
                            const float *texels);

/* sea.c, shore.c and sheet.c. Each writes its textures and its rows. */
void tarn_draw_sea(tarn_drawing *drawing, const tarn_draw_view *view);
void tarn_draw_shore(tarn_drawing *drawing, float blend);
void tarn_draw_sheet(tarn_drawing *drawing);

/* instances.c */
bool tarn_is_in_frustum(const float to_clip[16], tarn_vec3 low, tarn_vec3 high);
void tarn_draw_tiles(tarn_drawing *drawing, const tarn_draw_view *view);
void tarn_draw_sprites(tarn_drawing *drawing, float blend);

#endif
