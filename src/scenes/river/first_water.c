/* The water that a site starts with. */
#include "io/array.h"
#include "io/image/image.h"
#include "scenes/river/river.h"

#include <assert.h>
#include <stdlib.h>

/* An array that has the map's own samples is thinned with it. */
static bool fit_array(const struct site *site, const struct array *array, struct extent samples,
                      const uint32_t *lowest, int channels, float *values, struct failure *failure)
{
    const struct extent given = {array->columns, array->rows}, grid = site->grid;
    if (array->channels != channels ||
        (!extent_equal(given, grid) && !extent_equal(given, samples)))
        return refuse(
            failure,
            "it has %d rows and %d columns, with %d in each; the terrain needs %d and %d, with %d",
            array->rows, array->columns, array->channels, grid.height, grid.width, channels);
    const double maximum = channels == 1 ? TARN_FLOW_MAX_HEIGHT : TARN_FLOW_MAX_SPEED;
    for (int i = 0; i < grid.width * grid.height * channels; i++) {
        const int sample = extent_equal(given, grid) ? i / channels : (int)lowest[i / channels],
                  row = sample / given.width, column = sample % given.width;
        const double number = array_at(array, row, column, i % channels),
                     value = channels == 1 ? number - site->datum : number;
        if (value > maximum || (channels == 2 && value < -maximum))
            return refuse(failure, "[%d, %d] is %g, which is past the limit of %g", row, column,
                          number, maximum);
        /* Not a number is how NumPy's users mark dry land. */
        values[i] = (float)(isnan(value) && channels == 2 ? 0 : fmax(value, -maximum));
    }
    return true;
}

static bool load_array(const struct site *site, const char *path, struct extent samples,
                       const uint32_t *lowest, int channels, float *values, struct failure *failure)
{
    size_t size;
    unsigned char *data = file_read(path, IMAGE_FILE_LIMIT, &size, failure);
    struct array array;
    const bool read = data && array_from_npy(&array, (struct bytes){data, size}, failure) &&
                      fit_array(site, &array, samples, lowest, channels, values, failure);
    if (data && !read)
        failure_prefix(failure, "%s: ", path);
    free(data);
    return read;
}

/* The sea is the water that joins the deepest cell of the edges, or any beyond the map's data. */
static bool drain_all_but_sea(struct site *site, struct failure *failure)
{
    const int width = site->grid.width, height = site->grid.height;
    int *waiting = calloc(site_cells(site) + 1, sizeof *waiting), count = 0, deepest = 0;
    bool *reached = calloc(site_cells(site), sizeof *reached);
    for (int i = 0; waiting && reached && i < width * height; i++) {
        const bool is_on_edge =
            i < width || i >= width * (height - 1) || i % width == 0 || i % width == width - 1;
        deepest = is_on_edge && site->levels[i] - site->ground[i] >
                                    site->levels[deepest] - site->ground[deepest]
                      ? i
                      : deepest;
        reached[i] = site->outside && site->outside[i];
        if (reached[i])
            waiting[count++] = i;
    }
    if (waiting && reached && count == 0)
        reached[waiting[count++] = deepest] = true;
    for (int next = 0; next < count; next++) {
        const int i = waiting[next], beside[] = {i - (i % width > 0), i + (i % width < width - 1),
                                                 i - width, i + width};
        for (const int *at = beside; at < beside + COUNT_OF(beside); at++)
            if (*at >= 0 && *at < width * height && !reached[*at] &&
                site->levels[*at] > site->ground[*at])
                reached[waiting[count++] = *at] = true;
    }
    for (int i = 0; count > 0 && i < width * height; i++)
        site->levels[i] = reached[i] ? site->levels[i] : -TARN_FLOW_MAX_HEIGHT;
    free(waiting);
    free(reached);
    return count > 0 || fail_memory(failure);
}

bool site_add_water(struct site *site, const struct settings *settings, struct extent samples,
                    const uint32_t *lowest, struct failure *failure)
{
    const size_t cells = site_cells(site);
    assert(cells > 0);
    const struct value *water = &settings->values[RIVER_WATER];
    const char *current = settings->values[RIVER_CURRENT].path;
    if (water->word == NO_WORD && !site->levels && !(site->levels = calloc(cells, sizeof(float))))
        return fail_memory(failure);
    if (current && !site->velocities && !(site->velocities = calloc(cells, 2 * sizeof(float))))
        return fail_memory(failure);
    if (water->word == NO_WORD && !water->path) {
        const float level = glm_clamp((float)(water->number - site->datum), -TARN_FLOW_MAX_HEIGHT,
                                      TARN_FLOW_MAX_HEIGHT);
        for (size_t i = 0; i < cells; i++)
            site->levels[i] = level;
        if (level <= site->low || (level > site->high && site->low < site->high))
            site_remark(site,
                        "tarn: water=%g leaves no %s: the ground runs from %g to %g m, so a level "
                        "between those has both\n",
                        water->number, level > site->high ? "land" : "water",
                        site->low + site->datum, site->high + site->datum);
    }
    site->settles &= !current;
    return (!water->path ||
            load_array(site, water->path, samples, lowest, 1, site->levels, failure)) &&
           (water->word != NO_WORD || setting_word(settings, RIVER_FILL) == FILL_ALL ||
            drain_all_but_sea(site, failure)) &&
           (!current || load_array(site, current, samples, lowest, 2, site->velocities, failure));
}
