/* What disturbs the mesh in each step: the sine under the pointer, or rain. */
#include "scenes/mesh/mesh.h"

/* The sine's gain at the finger's centre; both were tuned by eye. A wave's slope grows with the
 * finger's width, so water's gain is divided by the radius. Foam accumulates the sine in place, to
 * 5.5 times its amplitude at the default period and damping. */
static const float water_gain_times_radius = 0.55f, foam_gain = 0.19f;

void pointer_position(struct pointer *pointer, enum pointer_kind kind, tarn_place position)
{
    if (kind != POINTER_FINGER || pointer->kind != POINTER_FINGER)
        pointer->count = 0;
    if (pointer->count < POINTER_PATH_LIMIT)
        pointer->count++;
    pointer->path[pointer->count - 1] = position;
    pointer->kind = kind;
}

static float distance_between(tarn_place a, tarn_place b)
{
    return sqrtf((b.x - a.x) * (b.x - a.x) + (b.z - a.z) * (b.z - a.z));
}

static bool is_foam(const struct mesh *mesh)
{
    return setting_word(mesh->scene.settings, MESH_BEHAVIOUR) == BEHAVIOUR_FOAM;
}

/* Foam keeps the imprint of the finger's rim, so a slow finger leaves a furrow for each cycle of
 * the sine. Four passes, 1.5 cells apart, cancel furrows of about 3 cells. */
static void stir(struct mesh *mesh, tarn_stroke stroke, float amount)
{
    if (!is_foam(mesh)) {
        tarn_grid_stir(mesh->sheet.grid, stroke, amount);
        return;
    }
    for (int pass = 0; pass < 4; pass++) {
        const float x = pass % 2 ? 0.75f : -0.75f, z = pass / 2 ? 0.75f : -0.75f;
        const tarn_stroke offset_stroke = {{stroke.from.x + x, stroke.from.z + z},
                                           {stroke.to.x + x, stroke.to.z + z},
                                           stroke.radius};
        tarn_grid_stir(mesh->sheet.grid, offset_stroke, amount / 4);
    }
}

/* The step's amount is divided among the path's segments in proportion to their lengths. */
static void sweep_finger(struct mesh *mesh, float radius, float amount)
{
    const struct pointer *pointer = &mesh->pointer;
    const tarn_place end = pointer_end(pointer);
    float length = 0, reach = 0;
    for (int i = 1; i < pointer->count; i++) {
        length += distance_between(pointer->path[i - 1], pointer->path[i]);
        reach = fmaxf(reach, distance_between(pointer->path[i - 1], end));
    }

    /* Spread along a fast stroke, the sine would almost vanish. Foam is compensated fully, which
     * keeps its ridge's height. Water is compensated mostly, since a long stroke raises a long
     * wave. */
    const float stretch = reach / radius;
    if (is_foam(mesh))
        amount *= foam_gain * sqrtf(1 + 2 * stretch * stretch);
    else
        amount *= water_gain_times_radius / radius * (1 + stretch) / sqrtf(sqrtf(1 + stretch));
    amount = glm_clamp(amount, -TARN_GRID_MAX_AMOUNT, TARN_GRID_MAX_AMOUNT);

    if (length == 0)
        stir(mesh, (tarn_stroke){end, end, radius}, amount);
    for (int i = 1; i < pointer->count && length > 0; i++) {
        const tarn_stroke segment = {pointer->path[i - 1], pointer->path[i], radius};
        stir(mesh, segment, amount * distance_between(segment.from, segment.to) / length);
    }
}

static void apply_sine(struct mesh *mesh, double amplitude)
{
    const struct scene *scene = &mesh->scene;
    const double milliseconds = sheet_clock(scene) * 1000 / scene->type->steps_per_second;
    const double per_degree =
        loop_period(setting(scene->settings, MESH_WAVE_FREQUENCY),
                    sheet_loop_steps(scene) / scene->type->steps_per_second * 1000 / 360);
    const double degrees = fmod(milliseconds / per_degree, 360);
    const float amount = (float)(amplitude * sin(degrees * GLM_PI / 180));
    const float radius = setting_float(scene->settings, MESH_FINGER_RADIUS);
    const tarn_place end = pointer_end(&mesh->pointer);
    if (pointer_is_finger(&mesh->pointer) && radius > 0)
        sweep_finger(mesh, fmaxf(radius, 1), amount);
    else
        tarn_grid_poke(mesh->sheet.grid, (int)lroundf(end.x), (int)lroundf(end.z), amount);
}

static void apply_rain(struct mesh *mesh, double amplitude)
{
    struct scene *scene = &mesh->scene;
    const int x = tarn_random_below(&scene->random, scene->grid.width);
    const int z = tarn_random_below(&scene->random, scene->grid.height);
    const float radius = setting_float(scene->settings, MESH_DROP_RADIUS);
    if (radius > 0)
        tarn_grid_drop(mesh->sheet.grid, (float)x, (float)z, radius, (float)-amplitude);
    else
        tarn_grid_poke(mesh->sheet.grid, x, z, (float)-amplitude);
}

void mesh_interfere(struct mesh *mesh)
{
    const struct settings *settings = mesh->scene.settings;
    const double amplitude = setting(settings, mesh->pressed ? MESH_HIGH_HEIGHT : MESH_LOW_HEIGHT);
    if (setting_word(settings, MESH_INTERFERENCE) == INTERFERENCE_SINE)
        apply_sine(mesh, amplitude);
    else if (setting_word(settings, MESH_INTERFERENCE) == INTERFERENCE_RAIN)
        apply_rain(mesh, amplitude);
    mesh->pointer.path[0] = pointer_end(&mesh->pointer);
    mesh->pointer.count = 1;
}
