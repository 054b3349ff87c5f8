/* look=heights and look=intensity: the sheet from above, in false colours. They need no OpenGL. */
#include "scenes/tank/tank.h"

#include "kit/plots/lettering.h"

#include <stdlib.h>
#include <string.h>

enum { SHADES = 511, SHADES_PER_RANGE = 200 };

/* The two sides darken alike, so that neither crests nor troughs seem the larger. */
static const vec3s height_stops[] = {{{14, 42, 104}},   {{36, 98, 176}},   {{128, 178, 220}},
                                     {{246, 245, 241}}, {{240, 158, 122}}, {{190, 46, 44}},
                                     {{104, 8, 28}}};

/* Lightness rises monotonically, so these read with any colour vision. They are indexed by the
 * square root of the intensity, or a pattern's outer fringes would not show. */
static const vec3s intensity_stops[] = {{{8, 10, 30}},    {{40, 34, 104}},  {{112, 52, 138}},
                                        {{190, 82, 112}}, {{242, 142, 72}}, {{252, 214, 104}},
                                        {{255, 252, 226}}};

static void make_palette(bool of_intensity, uint8_t palette[SHADES][4])
{
    const vec3s *stops = of_intensity ? intensity_stops : height_stops;
    for (int i = 0; i < SHADES; i++) {
        const float height = (float)(2 * i + 1 - SHADES) / 2 / SHADES_PER_RANGE,
                    size = fabsf(height);
        const float along =
            of_intensity
                ? 5.999f * sqrtf((float)i / (SHADES - 1)) * sqrtf(sqrtf((float)i / (SHADES - 1)))
                : 3 + copysignf(fminf(size <= 1 ? 2 * size : 2 + 3.5f * (size - 1), 2.999f),
                                height);
        const vec3s colour =
            glms_vec3_lerp(stops[(int)along], stops[(int)along + 1], along - floorf(along));
        for (int channel = 0; channel < 4; channel++)
            palette[i][channel] = channel < 3 ? (uint8_t)lroundf(colour.raw[channel]) : 255;
    }
}

static float cell_under(float pixel, int pixels, int cells, bool flipped)
{
    const float cell = glm_clamp(pixel / (float)pixels * (float)cells - 0.5f, 0, (float)cells - 1);
    return flipped ? (float)cells - 1 - cell : cell;
}

static float colour_range(const struct scene *scene)
{
    return (float)sheet_setting(scene, SHEET_COLOUR_RANGE)->number;
}

static void draw_water(const struct scene *scene, struct box box, uint8_t palette[SHADES][4])
{
    const struct sheet *sheet = const_sheet_of(scene);
    const struct chart *chart = &sheet->chart;
    const bool of_intensity = sheet_look_is(scene, "intensity");
    const tarn_heights heights =
        of_intensity ? instruments_intensity(scene) : sheet->vertices.heights;
    const float range = colour_range(scene);
    const float cells_per_pixel = (float)heights.width / (float)box.size.width;
    for (int y = 0; y < box.size.height; y++) {
        const float z =
            cell_under((float)y + 0.5f, box.size.height, heights.height, sheet->kind->flipped);
        const float *upper = heights.cells + (int)z * heights.stride,
                    *lower = upper + heights.stride;
        /* Each end of the row is duplicated, for the half cell beyond it. */
        for (int x = 0; x < heights.width; x++) {
            const float value = glm_lerp(upper[x], lower[x], z - (float)(int)z);
            chart->row[x + 1] = of_intensity ? sqrtf(glm_max(value, 0) / 2) / range * SHADES
                                             : value / range * SHADES_PER_RANGE + SHADES / 2.0f;
        }
        chart->row[0] = chart->row[1];
        chart->row[heights.width + 1] = chart->row[heights.width];

        uint8_t *pixel = image_row(&chart->canvas.image, box.top + y) + 4 * box.left;
        const uint8_t *overlay = image_row(&chart->plan, y);
        for (int x = 0; x < box.size.width; x++, pixel += 4, overlay += 4) {
            const float u = ((float)x + 0.5f) * cells_per_pixel + 0.5f;
            const float shade =
                glm_lerp(chart->row[(int)u], chart->row[(int)u + 1], u - (float)(int)u);
            memcpy(pixel, palette[(int)glm_clamp(shade, 0, SHADES - 1)], 4);
            for (int i = 0; overlay[3] && i < 3; i++)
                pixel[i] = (uint8_t)(overlay[i] + pixel[i] * (255 - overlay[3]) / 255);
        }
    }
}

static void sketch_legend(struct scene *scene, struct box box, uint8_t palette[SHADES][4])
{
    enum { BANDS = 48 };
    struct sketch *sketch = &scene->host->sketch;
    const bool of_intensity = sheet_look_is(scene, "intensity");
    const float range = colour_range(scene), size = 8, bar = 64;
    char low[24] = "", high[32] = "";
    text_append(low, sizeof low, "%.5g", of_intensity ? 0 : -range);
    text_append(high, sizeof high, "%.5g mm%s", of_intensity ? 2 * range * range : range,
                of_intensity ? SQUARED : "");
    const float point = sketch->point, right = (float)(box.left + box.size.width) - 5 * point,
                end = right - (lettering_width(high, size) + 12) * point, start = end - bar * point,
                y = (float)(box.top + box.size.height) - 14 * point;
    sketch_panel(sketch,
                 (struct rect){xy(start - (lettering_width(low, size) + 12) * point, y - 9 * point),
                               xy(right, y + 9 * point)},
                 5, INK_BLACK);
    for (int i = 0; i < BANDS; i++) {
        const float fraction = ((float)i + 0.5f) / BANDS, x = glm_lerp(start, end, fraction);
        const uint8_t *colour =
            palette[(int)(of_intensity ? fraction * SHADES
                                       : SHADES / 2.0f + (2 * fraction - 1) * SHADES_PER_RANGE)];
        sketch_line(sketch, xy(x, y - 3 * point), xy(x, y + 3 * point), 3,
                    (struct ink){colour[0], colour[1], colour[2], 255});
    }
    lettering_draw(sketch, low, xy(start - 6 * point, y), (struct lettering){size, 1, INK_WHITE});
    lettering_draw(sketch, high, xy(end + 6 * point, y), (struct lettering){size, 0, INK_WHITE});
}

static bool ensure_buffers(struct chart *chart, struct extent size, struct box box,
                           struct failure *failure)
{
    if (chart->row && extent_equal(size, scene_image_describe(&chart->canvas).size) &&
        memcmp(&box, &chart->box, sizeof box) == 0)
        return true;
    chart_free(chart);
    if (!image_create(&chart->canvas.image, size.width, size.height, failure) ||
        !image_create(&chart->plan, box.size.width, box.size.height, failure))
        return false;
    image_fill(&chart->canvas.image, (const uint8_t[]){16, 19, 26, 255});
    chart->box = box;
    chart->row = calloc(TARN_GRID_MAX_SIDE + 2, sizeof *chart->row);
    return chart->row || fail_memory(failure);
}

bool chart_describe(struct scene *scene, struct view view, struct frame *frame,
                    struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    struct chart *chart = &sheet->chart;
    struct rect panels[MAX_PLOTS];
    if (!instruments_prepare(scene, failure))
        return false;
    const struct box box = tank_arrange(scene, frame->size, panels);
    if (!sheet_describe(scene, view.blend, TARN_NORMALS_NONE, &frame->sheet, failure) ||
        !ensure_buffers(chart, frame->size, box, failure))
        return false;
    if (chart->plan_revision != sheet->layout.revision)
        chart_draw_plan(scene, &chart->plan);
    chart->plan_revision = sheet->layout.revision;
    uint8_t palette[SHADES][4];
    make_palette(sheet_look_is(scene, "intensity"), palette);
    draw_water(scene, box, palette);
    chart->canvas.revision = scene_new_revision(scene);
    frame->grid = sheet_over_box(scene, box);
    frame->picture = scene_image_describe(&chart->canvas);
    if (!tank_describe(scene, view, frame, failure))
        return false;
    if (sheet->caption[0] || layout_count(&sheet->layout, FAMILY_INSTRUMENTS) > 0 ||
        sheet_look_is(scene, "intensity"))
        sketch_legend(scene, box, palette);
    return true;
}
