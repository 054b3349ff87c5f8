/* Keeps a sheet's maps and pieces, so that they can be put on another grid. */
#include "scenes/sheet/sheet.h"

#include <stdlib.h>
#include <string.h>

bool layout_load_mask(struct layout *layout, const char *path, bool flipped,
                      struct failure *failure)
{
    struct image *mask = &layout->mask;
    if (!path)
        return true;
    if (!image_load_mask(mask, path, failure))
        return false;
    if (flipped)
        flip_rows(mask->pixels, (size_t)mask->width, mask->height);
    for (size_t i = 0; i < image_pixel_count(mask); i++)
        if (mask->pixels[i] >= 128)
            return true;
    return fail_usage(failure, "%s: %s", path, tarn_result_message(TARN_ERROR_NO_WATER));
}

bool layout_load_speeds(struct layout *layout, const char *path, bool flipped,
                        struct failure *failure)
{
    struct grey_map *map = &layout->speeds;
    if (path && !image_load_greys(map, path, failure))
        return false;
    if (path && flipped)
        flip_rows((uint8_t *)map->greys, (size_t)map->width * sizeof *map->greys, map->height);
    return true;
}

void layout_free(struct layout *layout)
{
    image_free(&layout->mask);
    free(layout->speeds.greys);
    free(layout->pieces);
    *layout = (struct layout){0};
}

static float rescale_coordinate(float cell, int before, int after)
{
    return before == after ? cell : cell * (float)(after - 1) / (float)(before - 1);
}

static vec2s rescale_cell(vec2s cell, struct extent before, struct extent after)
{
    return xy(rescale_coordinate(cell.x, before.width, after.width),
              rescale_coordinate(cell.y, before.height, after.height));
}

static struct piece rescale_piece(struct piece piece, struct extent before, struct extent after)
{
    const float scale =
        sqrtf((float)(after.width * after.height) / (float)(before.width * before.height));
    if (extent_equal(before, after))
        return piece;
    piece.from = rescale_cell(piece.from, before, after);
    piece.to = rescale_cell(piece.to, before, after);
    if (scale > 1 && piece_is_medium(&piece) && text_is(piece_value_params(&piece)->name, "radius"))
        piece.values[PIECE_SIZE] = fmax(piece.values[PIECE_SIZE], 0.5);
    piece_scale_values(&piece, scale);
    piece_clamp(&piece, after);
    return piece;
}

tarn_result layout_apply(const struct layout *layout, struct extent before, tarn_grid *grid)
{
    const struct image *mask = layout_mask(layout);
    const struct grey_map *speeds = &layout->speeds;
    const tarn_heights cells = tarn_grid_heights(grid);
    tarn_result result = TARN_OK;
    if (mask->pixels)
        result = tarn_grid_set_mask(grid, (tarn_mask){mask->pixels, mask->width, mask->height});
    if (speeds->greys && result == TARN_OK)
        result = tarn_grid_set_speeds(
            grid, (tarn_speed_map){speeds->greys, speeds->width, speeds->height});
    for (size_t i = 0; i < layout->piece_count && result == TARN_OK; i++) {
        const struct piece piece =
            rescale_piece(layout->pieces[i], before, (struct extent){cells.width, cells.height});
        result = piece_paint(&piece, grid);
    }
    return result;
}

void layout_stretch(struct layout *layout, struct extent before, struct extent after)
{
    for (size_t i = 0; i < layout->piece_count; i++)
        layout->pieces[i] = rescale_piece(layout->pieces[i], before, after);
}

float mask_at(const struct image *mask, vec2s fraction)
{
    const struct extent size = {mask->width, mask->height};
    const vec2s position = clamp_to_grid(
        xy(fraction.x * (float)size.width - 0.5f, fraction.y * (float)size.height - 0.5f), size);
    const int x = (int)position.x, y = (int)position.y, right = x + 1 < size.width;
    const uint8_t *upper = mask->pixels + (ptrdiff_t)y * size.width + x,
                  *lower = y + 1 < size.height ? upper + size.width : upper;
    return glm_lerp(glm_lerp(upper[0], upper[right], position.x - (float)x),
                    glm_lerp(lower[0], lower[right], position.x - (float)x),
                    position.y - (float)y) /
           255;
}

void layout_recount(struct layout *layout)
{
    memset(layout->kind_counts, 0, sizeof layout->kind_counts);
    for (size_t i = 0; i < layout->piece_count; i++)
        layout->kind_counts[layout->pieces[i].kind]++;
}

size_t layout_count(const struct layout *layout, enum family family)
{
    size_t count = 0;
    for (enum piece_kind kind = 0; kind < PIECE_KINDS; kind++)
        count += family_of(kind) == family ? layout->kind_counts[kind] : 0;
    return count;
}

const struct piece *layout_next(const struct layout *layout, enum piece_kind kind,
                                const struct piece *after)
{
    for (size_t i = after ? (size_t)(after - layout->pieces) + 1 : 0; i < layout->piece_count; i++)
        if (layout->pieces[i].kind == kind)
            return &layout->pieces[i];
    return NULL;
}

const struct piece *layout_first_source(const struct layout *layout)
{
    for (size_t i = 0; i < layout->piece_count; i++)
        if (family_of(layout->pieces[i].kind) == FAMILY_SOURCES)
            return &layout->pieces[i];
    return NULL;
}

bool sheet_has_sources(const struct scene *scene)
{
    return layout_count(&const_sheet_of(scene)->layout, FAMILY_SOURCES) > 0;
}
