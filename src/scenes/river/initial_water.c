/* Creates the land and the initial water from the settings. */
#include "io/array.h"
#include "io/image/image.h"
#include "scenes/river/river.h"

#include <assert.h>
#include <stdlib.h>

/* An array at the map's original resolution is downsampled in the same way as the map. */
static bool fit_array(const struct land *land, const struct array *array, int channels,
                      float *values, struct failure *failure)
{
    const struct extent given = {array->columns, array->rows}, grid = land->grid;
    if (array->channels != channels ||
        (!extent_equal(given, grid) && !extent_equal(given, land->samples)))
        return fail_usage(
            failure,
            "it has %d rows and %d columns, with %d in each; the terrain needs %d and %d, with %d",
            array->rows, array->columns, array->channels, grid.height, grid.width, channels);
    const double maximum = channels == 1 ? TARN_FLOW_MAX_HEIGHT : TARN_FLOW_MAX_SPEED;
    for (int i = 0; i < grid.width * grid.height * channels; i++) {
        const int sample =
                      extent_equal(given, grid) ? i / channels : (int)land->lowest[i / channels],
                  row = sample / given.width, column = sample % given.width;
        const double number = array_at(array, row, column, i % channels),
                     value = channels == 1 ? number - land->datum : number;
        if (value > maximum || (channels == 2 && value < -maximum))
            return fail_usage(failure, "[%d, %d] is %g, which is past the limit of %g", row, column,
                              number, maximum);
        /* NumPy users mark dry land with NaN. */
        values[i] = (float)(isnan(value) && channels == 2 ? 0 : fmax(value, -maximum));
    }
    return true;
}

static bool load_array(const struct land *land, const char *path, int channels, float *values,
                       struct failure *failure)
{
    size_t size;
    unsigned char *data = file_read(path, IMAGE_FILE_LIMIT, &size, failure);
    struct array array;
    const bool read = data && array_from_npy(&array, (struct bytes){data, size}, failure) &&
                      fit_array(land, &array, channels, values, failure);
    if (data && !read)
        failure_prefix(failure, "%s: ", path);
    free(data);
    return read;
}

/* Flood fill. The sea is the water connected to the cells outside the map's data or, if there are
 * none, to the deepest boundary cell. */
static bool drain_all_but_sea(const struct land *land, float *levels, struct failure *failure)
{
    const int width = land->grid.width, height = land->grid.height;
    int *queue = calloc(land_cells(land) + 1, sizeof *queue), count = 0, deepest = 0;
    bool *visited = calloc(land_cells(land), sizeof *visited);
    for (int i = 0; queue && visited && i < width * height; i++) {
        const bool is_on_edge =
            i < width || i >= width * (height - 1) || i % width == 0 || i % width == width - 1;
        deepest =
            is_on_edge && levels[i] - land->ground[i] > levels[deepest] - land->ground[deepest]
                ? i
                : deepest;
        visited[i] = land->outside && land->outside[i];
        if (visited[i])
            queue[count++] = i;
    }
    if (queue && visited && count == 0)
        visited[queue[count++] = deepest] = true;
    for (int next = 0; next < count; next++) {
        const int i = queue[next], neighbours[] = {i - (i % width > 0), i + (i % width < width - 1),
                                                   i - width, i + width};
        for (const int *at = neighbours; at < neighbours + COUNT_OF(neighbours); at++)
            if (*at >= 0 && *at < width * height && !visited[*at] &&
                levels[*at] > land->ground[*at])
                visited[queue[count++] = *at] = true;
    }
    for (int i = 0; count > 0 && i < width * height; i++)
        levels[i] = visited[i] ? levels[i] : -TARN_FLOW_MAX_HEIGHT;
    free(queue);
    free(visited);
    return count > 0 || fail_memory(failure);
}

static bool guess_water(const struct land *land, struct initial_water *first,
                        struct failure *failure)
{
    first->levels = calloc(land_cells(land), sizeof(float));
    first->velocities = calloc(land_cells(land), 2 * sizeof(float));
    if (!first->levels || !first->velocities)
        return fail_memory(failure);
    for (int i = 0; i < land->grid.width * land->grid.height; i++) {
        const struct terrain_sample sample =
            land_sample(land, land_position(land, i % land->grid.width, i / land->grid.width));
        first->levels[i] = first->settles ? sample.level * land->scale : -TARN_FLOW_MAX_HEIGHT;
        first->velocities[2 * i] = first->settles ? sample.speed * sqrtf(land->scale) : 0;
    }
    return true;
}

static bool add_water(struct land *land, struct initial_water *first,
                      const struct settings *settings, struct failure *failure)
{
    const size_t cells = land_cells(land);
    assert(cells > 0);
    const struct value *water = &settings->values[RIVER_WATER];
    const char *current = settings->values[RIVER_CURRENT].path;
    if (water->word == NO_WORD && !first->levels && !(first->levels = calloc(cells, sizeof(float))))
        return fail_memory(failure);
    if (current && !first->velocities && !(first->velocities = calloc(cells, 2 * sizeof(float))))
        return fail_memory(failure);
    if (water->word == NO_WORD && !water->path) {
        const float level = glm_clamp((float)(water->number - land->datum), -TARN_FLOW_MAX_HEIGHT,
                                      TARN_FLOW_MAX_HEIGHT);
        for (size_t i = 0; i < cells; i++)
            first->levels[i] = level;
        if (level <= land->low || (level > land->high && land->low < land->high))
            land_note(land,
                      "tarn: water=%g leaves no %s: the ground runs from %g to %g m, so a level "
                      "between those has both\n",
                      water->number, level > land->high ? "land" : "water", land->low + land->datum,
                      land->high + land->datum);
    }
    first->settles &= !current;
    return (!water->path || load_array(land, water->path, 1, first->levels, failure)) &&
           (water->word != NO_WORD || setting_word(settings, RIVER_FILL) == FILL_ALL ||
            drain_all_but_sea(land, first->levels, failure)) &&
           (!current || load_array(land, current, 2, first->velocities, failure));
}

bool river_lay_out(const struct settings *settings, struct land *land, struct initial_water *first,
                   struct failure *failure)
{
    const struct value *terrain = &settings->values[RIVER_TERRAIN],
                       *water = &settings->values[RIVER_WATER];
    const struct land_request request = {terrain->path ? NULL : &landscapes[terrain->word],
                                         terrain->path,
                                         map_request(settings->values + RIVER_MAP),
                                         setting_or(settings, RIVER_TERRAIN_SIZE, 0),
                                         setting_or(settings, RIVER_TERRAIN_HEIGHT, 0),
                                         .grid = setting_word(settings, RIVER_GRID) == NO_WORD
                                                     ? settings->values[RIVER_GRID].size
                                                     : (struct extent){0},
                                         .has_sea = water->word == NO_WORD && !water->path,
                                         .sea_level = water->number};
    *first = (struct initial_water){.settles = !terrain->path && water->word == WATER_AUTO};
    if (!land_create(land, &request, failure))
        return false;
    if ((!land->landscape || guess_water(land, first, failure)) &&
        add_water(land, first, settings, failure))
        return true;
    land_free(land);
    initial_water_free(first);
    return false;
}

void initial_water_free(struct initial_water *first)
{
    free(first->levels);
    free(first->velocities);
    *first = (struct initial_water){0};
}
