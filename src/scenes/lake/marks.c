/* Marking the water in place: the commands, and the mask that they paint. */
#include "scenes/lake/lake.h"

#include <stdlib.h>
#include <string.h>

/* The minimum pixels on the mask's long side. Its size follows the grid, not the photo, which the
 * web page may have scaled, so that the walls are the same on every platform. */
enum { MASK_SIDE = 1920 };

static struct marks *marks_of(struct scene *scene)
{
    return &lake_of(scene)->marks;
}

size_t marks_first(const struct marks *marks)
{
    size_t first = marks->count;
    while (first > 0 && marks->items[first - 1].kind != MARK_CLEAR)
        first--;
    return first;
}

static size_t outline_start(const struct marks *marks, size_t end)
{
    while (end > 0 && marks->items[end - 1].kind == MARK_CORNER)
        end--;
    return end;
}

size_t marks_open_outline(const struct marks *marks)
{
    return outline_start(marks, marks->count);
}

static void paint_span(const struct image *mask, int y, const float span[2], float pixels_per_cell,
                       bool water)
{
    const float width = (float)mask->width;
    const int first = (int)glm_clamp((span[0] + 0.5f) * pixels_per_cell + 0.5f, 0, width),
              end = (int)glm_clamp((span[1] + 0.5f) * pixels_per_cell + 0.5f, 0, width);
    if (first < end)
        memset(mask->pixels + (ptrdiff_t)y * mask->width + first, water ? 255 : 0,
               (size_t)(end - first));
}

static void paint(const struct marks *marks, size_t index, struct extent grid)
{
    const struct mark *mark = &marks->items[index];
    const struct image *mask = &marks->mask;
    struct line sides[MAX_CORNERS];
    float crossings[MAX_CORNERS];
    const size_t first = outline_start(marks, index),
                 corners = mark->kind == MARK_FILL ? index - first : 0;
    for (size_t i = 0; i < corners; i++)
        sides[i] = (struct line){marks->items[first + i].line.from,
                                 marks->items[first + (i + 1) % corners].line.from};
    for (int y = 0; y < mask->height && mark->kind != MARK_CORNER; y++) {
        const float z = ((float)y + 0.5f) * (float)grid.height / (float)mask->height - 0.5f;
        const size_t count = mark->kind == MARK_FILL
                                 ? polygon_crossings(sides, corners, z, crossings)
                             : line_scanline_span(mark->line, mark->radius, z, crossings) ? 2
                                                                                          : 0;
        for (size_t i = 0; i + 1 < count; i += 2)
            paint_span(mask, y, crossings + i, (float)mask->width / (float)grid.width, mark->water);
    }
}

/* With no mask file, the background is the opposite of the first mark: land if it marks water, and
 * water if it marks land. */
static bool start_mask(const struct scene *scene, const struct mark *first, struct image *mask,
                       struct failure *failure)
{
    const struct image *file = &const_sheet_of(scene)->layout.mask;
    const int upscale =
        file->pixels
            ? (MASK_SIDE - 1) / (file->width > file->height ? file->width : file->height) + 1
            : 0;
    const struct extent size =
        upscale ? (struct extent){file->width * upscale, file->height * upscale}
                : letterbox(scene->grid, (struct extent){MASK_SIDE, MASK_SIDE}).size;
    *mask =
        (struct image){size.width, size.height, malloc((size_t)size.width * (size_t)size.height)};
    if (!mask->pixels)
        return fail_memory(failure);
    memset(mask->pixels, first->water ? 0 : 255, image_pixel_count(mask));
    for (int y = 0; upscale && y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            mask->pixels[(ptrdiff_t)y * size.width + x] =
                file->pixels[(ptrdiff_t)(y / upscale) * file->width + x / upscale];
    return true;
}

static void mark_mask_changed(struct scene *scene)
{
    struct marks *marks = marks_of(scene);
    marks->revision = scene_new_revision(scene);
    marks->walls_outdated = true;
    sheet_of(scene)->layout.marked = marks->mask.pixels ? &marks->mask : NULL;
}

static bool draw_all(struct scene *scene, struct failure *failure)
{
    struct marks *marks = marks_of(scene);
    size_t first = marks_first(marks);
    while (first < marks->count && marks->items[first].kind == MARK_CORNER)
        first++;
    struct image mask = {0};
    if (first == marks->count && !marks->mask.pixels)
        return true;
    if (first < marks->count && !start_mask(scene, &marks->items[first], &mask, failure))
        return false;
    image_free(&marks->mask);
    marks->mask = mask;
    marks->starts_as_water =
        mask.pixels && !marks->items[first].water && !sheet_of(scene)->layout.mask.pixels;
    for (size_t i = first; i < marks->count; i++)
        paint(marks, i, scene->grid);
    mark_mask_changed(scene);
    return true;
}

bool marks_redraw(struct scene *scene, struct extent before, struct failure *failure)
{
    const struct marks *marks = marks_of(scene);
    const vec2s scale = xy((float)scene->grid.width / (float)before.width,
                           (float)scene->grid.height / (float)before.height),
                shift = glms_vec2_subs(glms_vec2_scale(scale, 0.5f), 0.5f);
    for (size_t i = 0; i < marks->count; i++) {
        struct mark *mark = &marks->items[i];
        mark->line = (struct line){glms_vec2_clamp(glms_vec2_muladd(mark->line.from, scale, shift),
                                                   -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE),
                                   glms_vec2_clamp(glms_vec2_muladd(mark->line.to, scale, shift),
                                                   -PIECE_MAX_COORDINATE, PIECE_MAX_COORDINATE)};
        mark->radius = fminf(mark->radius * sqrtf(scale.x * scale.y), TARN_GRID_MAX_SIDE);
    }
    return draw_all(scene, failure);
}

void marks_update_walls(struct scene *scene)
{
    struct failure tried_again_next_step;
    if (marks_of(scene)->walls_outdated)
        marks_of(scene)->walls_outdated =
            !sheet_rebuild_grid(scene, &sheet_of(scene)->layout, &tried_again_next_step);
}

/* The capacity never shrinks, so redo needs no allocation. */
static bool undo_or_redo_mark(struct scene *scene, void *data, enum history_direction way,
                              struct failure *failure)
{
    (void)failure;
    struct marks *marks = marks_of(scene);
    if (way == UNDO)
        marks->count--;
    else
        marks->items[marks->count++] = *(const struct mark *)data;
    return true;
}

static const struct change_type mark_type = {undo_or_redo_mark, draw_all};

static bool add(struct scene *scene, struct mark mark, struct failure *failure)
{
    struct marks *marks = marks_of(scene);
    if (!history_reserve(&scene->history, 1, sizeof mark, failure))
        return false;
    if (marks->count == marks->capacity) {
        const size_t capacity = 2 * marks->capacity + 64;
        struct mark *grown = realloc(marks->items, capacity * sizeof *grown);
        if (!grown)
            return fail_memory(failure);
        marks->items = grown;
        marks->capacity = capacity;
    }
    marks->items[marks->count++] = mark;
    if (marks->mask.pixels && (mark.kind == MARK_BRUSH || mark.kind == MARK_FILL)) {
        paint(marks, marks->count - 1, scene->grid);
        mark_mask_changed(scene);
    } else if (mark.kind != MARK_CORNER && !draw_all(scene, failure)) {
        marks->count--;
        return false;
    }
    history_add(&scene->history, &mark_type, &mark, sizeof mark, mark.grouped);
    return true;
}

void marks_free(struct scene *scene)
{
    struct marks *marks = marks_of(scene);
    const bool had_mask = marks->mask.pixels != NULL;
    image_free(&marks->mask);
    free(marks->items);
    *marks = (struct marks){0};
    if (had_mask)
        mark_mask_changed(scene);
}

static const struct mark *last_mark(struct scene *scene)
{
    static const struct mark none = {MARK_CLEAR};
    const struct marks *marks = marks_of(scene);
    return marks->count > 0 ? &marks->items[marks->count - 1] : &none;
}

static bool brush(struct scene *scene, const struct command *command, struct failure *failure)
{
    const struct mark *last = last_mark(scene);
    struct mark mark = {MARK_BRUSH,
                        command->spec == &water_command,
                        {xy(argument(command, 0), argument(command, 1)),
                         xy(argument(command, 2), argument(command, 3))},
                        argument(command, 4)};
    mark.grouped = last->kind == MARK_BRUSH && last->water == mark.water &&
                   glms_vec2_eqv(last->line.to, mark.line.from) &&
                   !glms_vec2_eqv(mark.line.from, mark.line.to);
    return add(scene, mark, failure);
}

static bool outline(struct scene *scene, const struct command *command, struct failure *failure)
{
    const size_t corners = marks_of(scene)->count - marks_open_outline(marks_of(scene));
    if (corners == MAX_CORNERS)
        return fail_usage(failure, "the limit is %d corners; fill this outline, and start another",
                          MAX_CORNERS);
    return add(scene,
               (struct mark){MARK_CORNER,
                             .line.from = xy(argument(command, 0), argument(command, 1)),
                             .grouped = command->count > 2 && corners > 0},
               failure);
}

static bool fill(struct scene *scene, const struct command *command, struct failure *failure)
{
    if (marks_of(scene)->count - marks_open_outline(marks_of(scene)) < 3)
        return fail_usage(failure, "fill: give at least three corners first, with `outline X Z`");
    return add(scene,
               (struct mark){MARK_FILL, command->count == 0 || command->arguments[0].word == 0},
               failure);
}

static bool unmark(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    return marks_first(marks_of(scene)) == marks_of(scene)->count ||
           add(scene, (struct mark){MARK_CLEAR}, failure);
}

static const struct param brush_arguments[] = {
    PLACE("X0", "Z0"), PLACE("X1", "Z1"), NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE), {0}};

const struct command_spec water_command = {
    "water",
    "mark water within the radius of a line, over the mask; with no mask, the rest is then land",
    brush_arguments,
    .apply = brush,
    .on_file = true,
    .mark_numbers = 5};
const struct command_spec land_command = {"land",         "mark land likewise", brush_arguments,
                                          .apply = brush, .on_file = true,      .mark_numbers = 5};
const struct command_spec outline_command = {"outline",
                                             "add a corner to an outline",
                                             ARGUMENTS(PLACE("X", "Z"), AGAIN),
                                             1,
                                             .apply = outline,
                                             .mark_numbers = 2,
                                             .on_file = true};
const struct command_spec fill_command = {
    "fill",
    "close the outline, and mark `water` or `land` inside it",
    ARGUMENTS({"WHAT", PARAM_CHOICE, .words = WORDS("water", "land")}),
    1,
    .apply = fill,
    .on_file = true};
const struct command_spec unmark_command = {
    "unmark", "take away all the marks, as a new image does", .apply = unmark};

void marks_save(const struct scene *scene, struct text_buffer *script)
{
    const struct marks *marks = &const_lake_of(scene)->marks;
    for (size_t i = marks_first(marks); i < marks->count; i++) {
        const struct mark *mark = &marks->items[i];
        const struct line line = mark->line;
        const char *what = mark->water ? "water" : "land";
        if (mark->kind == MARK_BRUSH)
            text_buffer_printf(script, "%s %.7g %.7g %.7g %.7g %.7g\n", what, line.from.x,
                               line.from.y, line.to.x, line.to.y, mark->radius);
        else if (mark->kind == MARK_CORNER)
            text_buffer_printf(script, "outline %.7g %.7g%s\n", line.from.x, line.from.y,
                               mark->grouped ? " again" : "");
        else
            text_buffer_printf(script, "fill %s\n", what);
    }
}
