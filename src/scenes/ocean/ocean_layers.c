/* What is exported: a square of the sea, sampled. */
#include "scenes/ocean/ocean.h"

#include "kit/world/caustic_layer.h"

#include <stdlib.h>

/* In metres. Any deeper, the smallest waves' foci have crossed so often that the light is uniform
 * again. */
static const float max_caustic_depth = 3;

struct sea_position patch_centre(const struct ocean *ocean)
{
    const struct entities *entities = &ocean->entities;
    return entities->vehicle_count > 0
               ? to_world(ocean, entity_state(entities, &entities->items[entities->helm]).position)
               : (struct sea_position){0, 0};
}

float patch_spacing(const struct ocean *ocean)
{
    return setting_float(ocean->scene.settings, OCEAN_PATCH) / (float)ocean->scene.grid.width;
}

struct placement ocean_placement(const struct scene *scene)
{
    const struct ocean *ocean = const_ocean_of(scene);
    struct placement placement = placement_centred(scene->grid, patch_spacing(ocean));
    placement.wraps = ocean->def.tiles;
    return placement;
}

static struct sea_position position_of(const struct ocean *ocean, struct sea_position centre,
                                       double x, double z)
{
    const int side = ocean->scene.grid.width;
    const double spacing = setting(ocean->scene.settings, OCEAN_PATCH) / side,
                 middle = (side - 1) / 2.0;
    return (struct sea_position){centre.x + (x - middle) * spacing,
                                 centre.z + (z - middle) * spacing};
}

static void sample_row(const struct ocean *ocean, struct sea_position centre, int first, int count,
                       int z, float *heights)
{
    enum { BATCH = 64 };
    for (int done = 0; done < count; done += BATCH) {
        const int size = count - done < BATCH ? count - done : BATCH;
        tarn_place places[BATCH];
        tarn_sample samples[BATCH];
        for (int i = 0; i < size; i++) {
            const vec2s at = from_anchor(ocean, position_of(ocean, centre, first + done + i, z));
            places[i] = (tarn_place){at.x, at.y};
        }
        tarn_water_sample(tarn_ocean_water(ocean->sea), places, (size_t)size, samples);
        for (int i = 0; i < size; i++)
            heights[done + i] = samples[i].height;
        for (int window = 0; ocean->def.tiles && window < WAKE_WINDOWS; window++) {
            tarn_water *wakes = tarn_ripples_water(tarn_ocean_window(ocean->sea, window));
            const struct sea_position origin = in_drifting_frame(ocean, ocean->anchor);
            tarn_water_set_origin(wakes, (tarn_position){origin.x, 0, origin.z});
            tarn_water_sample(wakes, places, (size_t)size, samples);
            for (int i = 0; i < size; i++)
                heights[done + i] -= samples[i].height;
        }
    }
}

/* A probe is fixed in the world, so its cell refers to the patch centred on the origin. */
float ocean_height(const struct scene *scene, int x, int z)
{
    float height;
    sample_row(const_ocean_of(scene), (struct sea_position){0, 0}, x, 1, z, &height);
    return height;
}

tarn_heights ocean_heights(const struct scene *scene)
{
    const struct ocean *ocean = const_ocean_of(scene);
    struct patch *patch = ocean->patch;
    const int side = scene->grid.width;
    const ptrdiff_t stride = side + 2;
    const struct sea_position centre = patch_centre(ocean);
    if (patch->sampled != ocean->changes || patch->centre.x != centre.x ||
        patch->centre.z != centre.z)
        for (int z = -1; z <= side; z++)
            sample_row(ocean, centre, -1, side + 2, z, patch->heights + (z + 1) * stride);
    patch->sampled = ocean->changes;
    patch->centre = centre;
    return (tarn_heights){patch->heights + stride + 1, stride, side, side};
}

static vec3s displacement_at(const struct ocean *ocean, struct sea_position centre, double x,
                             double z, float *foam)
{
    const struct sea_position position = position_of(ocean, centre, x, z);
    const tarn_ocean_cell cell = tarn_ocean_displacement(ocean->sea, position.x, position.z);
    if (foam)
        *foam = cell.foam;
    return xyz(cell.x, cell.y, cell.z);
}

/* Displacement, normals and foam are indexed by the water's rest position, so they share a
 * displaced mesh's UVs. */
static bool fill_at_rest_positions(const struct scene *scene, enum layer_values kind, float *values)
{
    const struct ocean *ocean = const_ocean_of(scene);
    const struct sea_position centre = patch_centre(ocean);
    const float spacing = patch_spacing(ocean);
    for (int z = 0; z < scene->grid.height; z++) {
        for (int x = 0; x < scene->grid.width; x++) {
            vec3s value;
            if (kind == VALUES_NORMALS) {
                vec3s along_x = glms_vec3_sub(displacement_at(ocean, centre, x + 0.5, z, NULL),
                                              displacement_at(ocean, centre, x - 0.5, z, NULL)),
                      along_z = glms_vec3_sub(displacement_at(ocean, centre, x, z + 0.5, NULL),
                                              displacement_at(ocean, centre, x, z - 0.5, NULL));
                along_x.x += spacing;
                along_z.z += spacing;
                value =
                    glms_normalize(glms_vec3_divs(glms_cross(along_z, along_x), spacing * spacing));
            } else {
                value = displacement_at(ocean, centre, x, z,
                                        kind == VALUES_FRACTIONS ? values++ : NULL);
            }
            for (int i = 0; i < 3 && kind != VALUES_FRACTIONS; i++)
                *values++ = value.raw[i];
        }
    }
    return true;
}

static bool fill_displacement(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    return fill_at_rest_positions(scene, VALUES_METRES, values);
}

static bool fill_displaced_normals(const struct scene *scene, float *values,
                                   struct failure *failure)
{
    (void)failure;
    return fill_at_rest_positions(scene, VALUES_NORMALS, values);
}

static bool fill_foam(const struct scene *scene, float *values, struct failure *failure)
{
    (void)failure;
    return fill_at_rest_positions(scene, VALUES_FRACTIONS, values);
}

static bool fill_caustics(const struct scene *scene, float *values, struct failure *failure)
{
    return caustic_layer_fill(
        scene, fminf(setting_float(scene->settings, WEATHER_DEPTH), max_caustic_depth), values,
        failure);
}

void ocean_warn_of_losses(const struct ocean *ocean)
{
    enum { MODES = TARN_OCEAN_MODES * TARN_OCEAN_MODES };
    tarn_ocean_mode *modes =
        ocean->def.tiles || ocean->def.loop > 0 ? calloc(MODES, sizeof *modes) : NULL;
    tarn_ocean_def unbounded = ocean->def;
    unbounded.length = tarn_ocean_default_def().length;
    unbounded.tiles = false;
    unbounded.loop = 0;
    double variance = 0, cycles = 0;
    for (int cascade = 0; modes && cascade < TARN_OCEAN_CASCADES; cascade++) {
        tarn_ocean_plan_modes(&unbounded, cascade, modes);
        for (const tarn_ocean_mode *mode = modes; mode < modes + MODES; mode++) {
            const double mode_variance =
                glms_vec4_norm2((vec4s){{mode->cos_re, mode->cos_im, mode->sin_re, mode->sin_im}}) /
                2;
            variance += mode_variance;
            cycles += mode_variance * mode->cycles;
        }
    }
    free(modes);
    if (variance == 0)
        return;
    const double height = 4 * sqrt(variance), period = TARN_OCEAN_LONGEST_LOOP * variance / cycles,
                 actual_height = tarn_ocean_describe(ocean->sea).significant_height;
    if (actual_height < 0.9 * height)
        fprintf(stderr,
                "tarn: a tile of %g m has no room for the longest waves, so the sea is %.2g m "
                "high, not %.2g; raise patch\n",
                ocean->def.length, actual_height, height);
    if (ocean->def.loop > 0 && ocean->def.loop < period)
        fprintf(stderr,
                "tarn: these waves take %.0f steps, and must race to fit a shorter loop; raise "
                "--steps\n",
                period * OCEAN_STEPS_PER_SECOND);
}

const struct layer ocean_layers[] = {
    {"displacement", .values = VALUES_METRES, .fill = fill_displacement},
    {"displaced_normals", .values = VALUES_NORMALS, .fill = fill_displaced_normals},
    {"foam", .values = VALUES_FRACTIONS, .fill = fill_foam},
    {"caustics", .values = VALUES_LIGHT, .fill = fill_caustics},
    {0},
};
