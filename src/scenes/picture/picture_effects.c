/* What disturbs the picture's water: the four effects and the mouse's buttons. */
#include "scenes/picture/picture.h"

struct style {
    bool soft;
    float radius;
    float height;
};

static struct style style_of(const struct scene *scene)
{
    return (struct style){setting_word(scene->settings, PICTURE_BRUSHES) == BRUSHES_SOFT,
                          setting_float(scene->settings, PICTURE_RADIUS),
                          setting_float(scene->settings, PICTURE_HEIGHT)};
}

static vec2s position_of(struct cell cell)
{
    return (vec2s){{(float)cell.x, (float)cell.z}};
}

/* The original's angles have 2048 to a turn. */
static double sine(double angle)
{
    return sin(fmod(angle, 2048) * GLM_PI / 1024);
}

static double angle_after(const struct scene *scene, uint64_t steps, double per_step)
{
    return per_step * loop_time((double)steps, 2048 / per_step, (double)scene->host->loop_steps);
}

void picture_brush(struct scene *scene, tarn_brush_shape shape, vec2s position, float radius,
                   float height)
{
    /* Heights sculpted while frozen must not become velocity when the water is released. */
    const tarn_brush brush = {shape, radius, height, .at_rest = picture_is_frozen(scene)};
    tarn_grid_brush(sheet_of(scene)->grid, position.x, position.y, &brush);
    sheet_invalidate(sheet_of(scene));
    lake_splash(scene, position, radius, height);
}

/* Setting a cell's height gives it an impulse proportional to the wave already there, which is
 * positive feedback in lightly damped water. So the change is clamped, far above any value that
 * calmer water reaches. */
static void set_cell(struct scene *scene, int x, int z, float height)
{
    const float now = tarn_grid_height_at(sheet_of(scene)->grid, (float)x, (float)z);
    const float max_change = 16 * fmaxf(fabsf(setting_float(scene->settings, PICTURE_HEIGHT)), 400);
    height = glm_clamp(glm_clamp(height, now - max_change, now + max_change), -TARN_GRID_MAX_AMOUNT,
                       TARN_GRID_MAX_AMOUNT);
    picture_brush(scene, TARN_BRUSH_BOX, position_of((struct cell){x, z}), 1, height);
}

struct cell picture_random_cell(struct scene *scene)
{
    const struct extent grid = scene->grid;
    const int x = tarn_random_below(&scene->random, grid.width);
    return (struct cell){x, tarn_random_below(&scene->random, grid.height)};
}

static void blob(struct scene *scene, struct cell cell, float fraction_if_sharp)
{
    const struct style style = style_of(scene);
    if (style.soft)
        picture_brush(scene, TARN_BRUSH_SINE_BLOB, position_of(cell), style.radius,
                      -6 * style.height);
    else
        picture_brush(scene, TARN_BRUSH_CYLINDER, position_of(cell),
                      style.radius * fraction_if_sharp, style.height);
}

void picture_large_drop(struct scene *scene, struct cell cell)
{
    blob(scene, cell, 1);
}

static void set_plus(struct scene *scene, struct cell cell, float arms)
{
    set_cell(scene, cell.x, cell.z, 2 * arms);
    for (int side = -1; side <= 1; side += 2) {
        set_cell(scene, cell.x + side, cell.z, arms);
        set_cell(scene, cell.x, cell.z + side, arms);
    }
}

static void surf(struct picture *picture, struct style style)
{
    struct scene *scene = &picture->scene;
    struct picture_motion *motion = &picture->motion;
    const struct extent grid = scene->grid;
    static const double rates[] = {65 * 13 / 256.0, 349 * 13 / 256.0, 377 * 12 / 256.0,
                                   84 * 12 / 256.0};
    double sines[COUNT_OF(rates)];
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        sines[i] = sine(angle_after(scene, motion->surfer_steps, rates[i]));
    const struct cell now = {
        (int)floor(grid.width / 2.0 + (grid.width - 8) / 2.0 * sines[0] * sines[1]),
        (int)floor(grid.height / 2.0 + (grid.height - 8) / 2.0 * sines[2] * sines[3])};
    const struct cell midway = {(now.x + motion->surfer.x) / 2, (now.z + motion->surfer.z) / 2};
    if (style.soft) {
        picture_brush(scene, TARN_BRUSH_SINE_BLOB, position_of(midway), 3, -1200);
        picture_brush(scene, TARN_BRUSH_SINE_BLOB, position_of(now), 4, -2000);
    } else {
        set_plus(scene, midway, style.height / 2);
        set_plus(scene, now, style.height);
    }
    motion->surfer = now;
    motion->surfer_steps++;
}

static void swirl(struct picture *picture, struct style style)
{
    const struct extent grid = picture->scene.grid;
    const double angle = angle_after(&picture->scene, picture->motion.swirl_steps++, 50);
    const struct cell cell = {grid.width / 2 + (int)lround(25 * sine(angle + 512)),
                              grid.height / 2 + (int)lround(25 * sine(angle))};
    picture_brush(&picture->scene, style.soft ? TARN_BRUSH_WARP : TARN_BRUSH_CYLINDER,
                  position_of(cell), style.soft ? style.radius : style.radius / 3, style.height);
}

void picture_run_effects(struct picture *picture)
{
    struct scene *scene = &picture->scene;
    const struct style style = style_of(scene);
    const unsigned effects = scene->settings->values[PICTURE_EFFECTS].flags;
    if (effects >> EFFECT_SURFER & 1)
        surf(picture, style);
    if (effects >> EFFECT_RAIN & 1) {
        const struct cell cell = picture_random_cell(scene);
        set_cell(scene, cell.x, cell.z, tarn_random_between(&scene->random, 0, 4 * style.height));
    }
    if ((effects >> EFFECT_BLOBS & 1) && tarn_random_below(&scene->random, 20) == 0)
        blob(scene, picture_random_cell(scene), 0.5f);
    if (effects >> EFFECT_SWIRL & 1)
        swirl(picture, style);
}

/* The thin brush is repeated along a quick drag, which would otherwise leave a row of dots. */
static void draw_line(struct scene *scene, struct cell from, struct cell to, float height)
{
    const float radius = 2, length = glms_vec2_distance(position_of(from), position_of(to));
    const int stamps = (int)fmaxf(length / (2 * radius), 1);
    for (int i = 1; i <= stamps; i++) {
        const struct cell cell = {from.x + (to.x - from.x) * i / stamps,
                                  from.z + (to.z - from.z) * i / stamps};
        picture_brush(scene, TARN_BRUSH_CYLINDER, position_of(cell), radius, height);
    }
}

void picture_run_buttons(struct picture *picture)
{
    struct scene *scene = &picture->scene;
    struct picture_motion *motion = &picture->motion;
    const struct style style = style_of(scene);
    const vec2s position = position_of(motion->pointer);
    for (int button = 0; button < BUTTON_COUNT; button++) {
        if (!motion->held[button] && !motion->clicked[button])
            continue;
        motion->clicked[button] = false;
        if (style.soft)
            picture_brush(scene, TARN_BRUSH_SINE_BLOB, position, style.radius,
                          button == BUTTON_LEFT ? -style.height : style.height);
        else if (button == BUTTON_LEFT)
            draw_line(scene, motion->painted, motion->pointer, style.height);
        else
            picture_brush(scene, TARN_BRUSH_CYLINDER, position, style.radius / 2, style.height);
    }
    motion->painted = motion->pointer;
}
