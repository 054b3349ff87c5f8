/* Keeps a sheet's walls, shallows and sources, so that they can be put on another grid. */
#include "scenes/sheet/sheet.h"

#include <stdlib.h>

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
    return refuse(failure, "%s: %s", path, tarn_result_message(TARN_ERROR_NO_WATER));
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
    free(layout->marks);
    *layout = (struct layout){0};
}

static float stretched(float cell, int before, int after)
{
    const float reach = 2 * TARN_GRID_MAX_SIDE;
    return before == after
               ? cell
               : glm_clamp(cell * (float)(after - 1) / (float)(before - 1), -reach, reach);
}

static tarn_place moved(tarn_place place, struct extent before, struct extent after)
{
    return (tarn_place){stretched(place.x, before.width, after.width),
                        stretched(place.z, before.height, after.height)};
}

static struct mark moved_mark(struct mark mark, struct extent before, struct extent after)
{
    const float scale =
        sqrtf((float)(after.width * after.height) / (float)(before.width * before.height));
    mark.stroke = (tarn_stroke){
        moved(mark.stroke.from, before, after), moved(mark.stroke.to, before, after),
        fminf((scale > 1 ? fmaxf(mark.stroke.radius, 0.5f) : mark.stroke.radius) * scale,
              TARN_GRID_MAX_SIDE)};
    return mark;
}

static tarn_result paint(tarn_grid *grid, struct mark mark)
{
    return mark.kind == MARK_SHALLOWS
               ? tarn_grid_paint_speed(grid, mark.stroke, mark.speed)
               : tarn_grid_paint_walls(grid, mark.stroke, mark.kind == MARK_WALL);
}

tarn_result layout_apply(const struct layout *layout, struct extent before, tarn_grid *grid)
{
    const struct image *mask = &layout->mask;
    const struct grey_map *speeds = &layout->speeds;
    const tarn_heights cells = tarn_grid_heights(grid);
    tarn_result result = TARN_OK;
    if (mask->pixels)
        result = tarn_grid_set_mask(grid, (tarn_mask){mask->pixels, mask->width, mask->height});
    if (speeds->greys && result == TARN_OK)
        result = tarn_grid_set_speeds(
            grid, (tarn_speed_map){speeds->greys, speeds->width, speeds->height});
    for (size_t i = 0; i < layout->mark_count && result == TARN_OK; i++)
        result = paint(
            grid, moved_mark(layout->marks[i], before, (struct extent){cells.width, cells.height}));
    return result;
}

void layout_stretch(struct layout *layout, struct extent before, struct extent after)
{
    for (size_t i = 0; i < layout->mark_count; i++)
        layout->marks[i] = moved_mark(layout->marks[i], before, after);
    for (size_t i = 0; i < layout->source_count; i++) {
        layout->sources[i].from = moved(layout->sources[i].from, before, after);
        layout->sources[i].to = moved(layout->sources[i].to, before, after);
    }
}

bool layout_add_mark(struct layout *layout, struct mark mark, tarn_grid *grid,
                     struct failure *failure)
{
    if (layout->mark_count == layout->mark_room) {
        const size_t room = 2 * layout->mark_room + 16;
        struct mark *grown = realloc(layout->marks, room * sizeof *grown);
        if (!grown)
            return fail_memory(failure);
        layout->marks = grown;
        layout->mark_room = room;
    }
    if (!succeeded(paint(grid, mark), failure))
        return false;
    layout->marks[layout->mark_count++] = mark;
    return true;
}
