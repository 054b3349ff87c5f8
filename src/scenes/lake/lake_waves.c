/* The lake's waves: a breeze, and rings from drops.
 *
 * Small waves superpose linearly, and every drop makes the same ring. So one ring is precomputed
 * with the library's dispersive ripples, and each drop is an instance of it. This needs no grid out
 * to the horizon, and loops exactly. */
#include "scenes/lake/lake.h"

#include <stdlib.h>

/* The precomputed ring, in metres and seconds. It is larger than life, since a photo's water is
 * seldom close. */
static const float ring_cell = 0.011f, ring_drop_radius = 0.04f, ring_seconds = 2.8f;
static const float ring_radius = ring_cell * RING_RADII;

/* Visible drops per square metre per second, for each mm/h of rain. */
static const float drops_per_rainfall = 0.4f;

/* A lake that still shows reflections has about a tenth of the slopes that Cox and Munk found at
 * sea. Its waves are drawn slowed, which suits a still picture. */
static const float slope_per_wind = 0.003f, breeze_time_scale = 0.55f;
static const float breeze_length = 36, breeze_fetch = 1.5f, min_wind = 2.5f;

void lake_splash(struct scene *scene, vec2s cell, float radius, float height)
{
    enum { RECENT = 8, CLOSE_STEPS = 7, CLOSE_CELLS = 4 };
    struct lake *lake = lake_of(scene);
    for (size_t i = 1; i <= RECENT && i <= lake->splash_count; i++) {
        const struct splash *other = &lake->splashes[(lake->splash_count - i) % MAX_SPLASHES];
        if (sheet_clock(scene) - other->start_time < CLOSE_STEPS &&
            glms_vec2_distance(other->cell, cell) < CLOSE_CELLS)
            return;
    }
    if (height != 0)
        lake->splashes[lake->splash_count++ % MAX_SPLASHES] =
            (struct splash){cell, sheet_clock(scene), glm_clamp(sqrtf(radius), 1, 4),
                            fminf(sqrtf(fabsf(height) / 300), 1.4f)};
}

void lake_reset(struct scene *scene)
{
    tarn_random random = scene->random;
    lake_of(scene)->splash_count = 0;
    lake_of(scene)->seed = (uint64_t)tarn_random_bits(&random) << 32;
}

void lake_rewind(struct scene *scene)
{
    for (size_t i = 0; i < MAX_SPLASHES; i++)
        lake_of(scene)->splashes[i].start_time -= sheet_clock(scene);
}

void lake_free(struct lake *lake)
{
    image_free(&lake->scaled.image);
    image_free(&lake->shore.distances);
    if (lake->scenery)
        tarn_ocean_destroy(lake->scenery->ocean);
    free(lake->scenery);
}

static void blur_ring(vec4s *row, int channel, float sigma)
{
    for (int i = 0; i < RING_RADII; i++) {
        float sum = 0, weights = 0;
        for (int j = i - (int)(3 * sigma); j <= i + (int)(3 * sigma); j++) {
            const float weight = glm_pow2(1 - glm_pow2((float)(j - i) / (3 * sigma)));
            weights += weight;
            sum += abs(j) < RING_RADII ? weight * (j < 0 ? -row[-j].x : row[j].x) : 0;
        }
        row[i].raw[channel] = sum / weights;
    }
}

static bool precompute_ring(struct scene *scene, struct lake_scenery *scenery,
                            struct failure *failure)
{
    tarn_ripples_def def = tarn_ripples_default_def();
    def.cell_size = ring_cell;
    def.step_seconds = ring_seconds / RING_AGES;
    def.rim = 0.06f;
    def.runtime = scene->host->runtime;
    tarn_ripples *ripples;
    if (!succeeded(tarn_ripples_create(&def, &ripples), failure))
        return false;
    tarn_ripples_drop(ripples, 0, 0, -0.001f, ring_drop_radius);
    float scale = 0;
    for (int age = 0; age < RING_AGES; age++, tarn_ripples_step(ripples, 1)) {
        const float *heights = tarn_ripples_describe(ripples).heights,
                    fraction = (float)age / (RING_AGES - 1);
        vec4s *row = scenery->ring_slopes[age];
        for (int i = 0; age == 0 && i < RING_RADII; i++)
            scale = fmaxf(scale, fabsf(heights[i + 1] - heights[i]));
        /* A ring's slopes decay quickly as it spreads. The eye can follow a real ring for longer
         * than a display can show it, so the gain offsets part of the decay. */
        const float gain =
            (1.5f + 50 * fraction) * (1 - fraction * fraction) * (1 - fraction * fraction) / scale;
        for (int i = 0; i < RING_RADII; i++)
            row[i].x = gain * (heights[i + 1] - heights[i]);
        for (int channel = 1; channel < 4; channel++)
            blur_ring(row, channel, 0.3f * (float)(1 << 2 * channel));
    }
    tarn_ripples_destroy(ripples);
    scenery->ring_slopes_revision = scene_new_revision(scene);
    return true;
}

/* The loop's length in the water's steps, or 0. */
static double loop_steps(const struct scene *scene)
{
    return scene->host->loop_steps
               ? sheet_loop_steps(scene)
               : round(setting(scene->settings, LAKE_LOOP) * scene->type->steps_per_second);
}

/* A ring's lifetime in steps. It grows as the square root of the ring's size. */
static double ring_lifetime(const struct scene *scene, float size)
{
    return ring_seconds * sqrtf(size) * (float)scene->type->steps_per_second;
}

static bool is_water(const struct frame_lake *lake, vec2s pixel)
{
    const struct extent size = lake->shore.size;
    const vec2s fraction = glms_vec2_div(glms_vec2_sub(pixel, lake->corner), lake->size),
                at = clamp_to_grid(
                    xy(fraction.x * (float)size.width, fraction.y * (float)size.height), size);
    return lake->shore.pixels[(ptrdiff_t)at.y * size.width + (int)at.x] > 0;
}

static void add_ring(struct lake_scenery *scenery, struct frame_ring ring)
{
    if (scenery->ring_count < MAX_RINGS && ring.age >= 0 && ring.age < 1)
        scenery->rings[scenery->ring_count++] = ring;
}

/* When looping, each splash of the latest loop is also drawn for the earlier loops. */
static void add_splashes(struct scene *scene, double time, const struct frame *frame)
{
    struct lake *lake = lake_of(scene);
    const struct frame_perspective *view = &frame->lake.perspective;
    const double loop = sheet_loop_steps(scene);
    for (size_t i = 0; i < MAX_SPLASHES && i < lake->splash_count; i++) {
        const struct splash *splash = &lake->splashes[i];
        const vec2s pixel = glms_vec2_muladd(splash->cell, frame->grid.spacing, frame->grid.origin);
        const float size = splash->size * setting_float(scene->settings, LAKE_RING_SIZE);
        const double life = ring_lifetime(scene, size), age = time - splash->start_time;
        if (age < 0 || (loop > 0 && age >= loop) || perspective_fall(view, pixel) <= 0 ||
            !is_water(&frame->lake, pixel))
            continue;
        for (int repeat = 0; age + repeat * loop < life && (repeat == 0 || loop >= 1); repeat++)
            add_ring(lake->scenery, (struct frame_ring){perspective_place(view, pixel, 1e5f),
                                                        (float)((age + repeat * loop) / life),
                                                        ring_radius * size, splash->strength});
    }
}

/* Each step's drops are seeded by the step number alone. They fall out to the distance at which a
 * ring is one scanline high. */
static void add_rain(struct scene *scene, double time, const struct frame_lake *drawn)
{
    const struct frame_perspective *view = &drawn->perspective;
    const float size = setting_float(scene->settings, LAKE_RING_SIZE), radius = ring_radius * size,
                focal_scanlines = 900 * view->focal_length / glms_vec2_max(drawn->size),
                farthest =
                    fmaxf(sqrtf(radius * view->eye_height * focal_scanlines), 2 * view->eye_height);
    vec2s low = xy(INFINITY, INFINITY), high = glms_vec2_negate(low);
    for (int i = 0; i < 4; i++) {
        const vec2s position = perspective_place(
            view, glms_vec2_muladd(xy((float)(i & 1), (float)(i >> 1)), drawn->size, drawn->corner),
            farthest);
        low = glms_vec2_minv(low, glms_vec2_subs(position, radius));
        high = glms_vec2_maxv(high, glms_vec2_adds(position, radius));
    }
    const double life = ring_lifetime(scene, size), loop = round(loop_steps(scene));
    const double drops_per_area =
        drops_per_rainfall * setting(scene->settings, LAKE_RAINFALL) / (size * size);
    const double drops_per_step =
        drops_per_area * (high.x - low.x) * (high.y - low.y) / scene->type->steps_per_second;
    const double rate = fmin(drops_per_step, (MAX_RINGS - 2 * MAX_SPLASHES) / life);
    for (int64_t step = (int64_t)ceil(time - life); rate > 0 && (double)step <= time; step++) {
        const int64_t loop_length = (int64_t)loop;
        tarn_random random = tarn_random_seeded(
            lake_of(scene)->seed +
            (uint64_t)(loop_length > 0 ? (step % loop_length + loop_length) % loop_length : step) *
                0x9E3779B97F4A7C15U);
        for (int drops = (int)(rate + tarn_random_between(&random, 0, 1)); drops > 0; drops--) {
            vec2s position, pixel;
            for (int axis = 0; axis < 2; axis++)
                position.raw[axis] = tarn_random_between(&random, low.raw[axis], high.raw[axis]);
            const float weight = tarn_random_between(&random, 0, 1),
                        drop_scale = 0.5f + 0.5f * weight;
            if (perspective_pixel(view, position, &pixel) && is_water(drawn, pixel))
                add_ring(
                    lake_of(scene)->scenery,
                    (struct frame_ring){
                        position,
                        (float)((time - (double)step) / ring_lifetime(scene, size * drop_scale)),
                        radius * drop_scale,
                        (0.35f + 0.65f * weight * weight) *
                            (1 - glm_smoothstep(0.6f * farthest, farthest, position.y))});
        }
    }
}

static bool advance_ocean(struct scene *scene, struct lake_scenery *scenery, double step,
                          struct failure *failure)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = fmaxf(setting_float(scene->settings, LAKE_WIND), min_wind);
    def.wind_direction = 160;
    def.fetch = breeze_fetch;
    def.length = breeze_length;
    def.choppiness = 0;
    def.step_seconds = breeze_time_scale / (float)scene->type->steps_per_second;
    def.loop = loop_steps(scene) > 0
                   ? fmin(fmax(loop_steps(scene) * def.step_seconds, 0.01), TARN_OCEAN_LONGEST_LOOP)
                   : 0;
    def.seed = lake_of(scene)->seed;
    def.runtime = scene->host->runtime;
    const tarn_ocean_def *old = &scenery->weather;
    if (!scenery->ocean || old->wind != def.wind || old->loop != def.loop ||
        old->seed != def.seed) {
        tarn_ocean_destroy(scenery->ocean);
        if (!succeeded(tarn_ocean_create(&def, &scenery->ocean), failure))
            return false;
        scenery->weather = def;
        scenery->ocean_step = -INFINITY;
    }
    enum { SEEK_COST = 20 }; /* a seek costs this many steps */
    if (step < scenery->ocean_step || step > scenery->ocean_step + SEEK_COST) {
        scenery->ocean_step = step - 1;
        tarn_ocean_set_time(scenery->ocean, fmod(scenery->ocean_step * def.step_seconds,
                                                 tarn_ocean_describe(scenery->ocean).loop));
    }
    tarn_ocean_step(scenery->ocean, (int)(step - scenery->ocean_step));
    scenery->ocean_step = step;
    return true;
}

static void encode_slopes(const tarn_cascade *cascade, float blend, uint8_t *bytes)
{
    enum { LAST = TARN_OCEAN_CELLS - 1 };
    const float scale = cascade->cells ? 127 / (3 * sqrtf(cascade->slope_variance / 2)) *
                                             TARN_OCEAN_CELLS / (2 * cascade->length)
                                       : 0;
    for (int z = 0; z <= LAST; z++) {
        for (int x = 0; x <= LAST; x++, bytes += 4) {
            const ptrdiff_t row = z * cascade->stride,
                            pairs[2][2] = {{row + ((x + 1) & LAST), row + ((x - 1) & LAST)},
                                           {((z + 1) & LAST) * cascade->stride + x,
                                            ((z - 1) & LAST) * cascade->stride + x}};
            for (int axis = 0; axis < 2; axis++) {
                const ptrdiff_t *pair = pairs[axis];
                const float difference =
                    !cascade->cells
                        ? 0
                        : glm_lerp(cascade->previous_cells[pair[0]].y -
                                       cascade->previous_cells[pair[1]].y,
                                   cascade->cells[pair[0]].y - cascade->cells[pair[1]].y, blend);
                bytes[axis] = (uint8_t)glm_clamp(128.5f + scale * difference, 1, 255);
            }
        }
    }
}

static bool describe_breeze(struct scene *scene, double time, struct frame_lake *drawn,
                            struct failure *failure)
{
    struct lake_scenery *scenery = lake_of(scene)->scenery;
    drawn->breeze_slope = slope_per_wind * setting_float(scene->settings, LAKE_WIND);
    drawn->breeze_lengths = xy(1, 1);
    if (drawn->breeze_slope == 0)
        return true;
    if (!advance_ocean(scene, scenery, ceil(time), failure))
        return false;
    const tarn_ocean_info info = tarn_ocean_describe(scenery->ocean);
    for (int i = 0; i < 2; i++) {
        encode_slopes(&info.cascades[i], (float)(1 + time - ceil(time)),
                      scenery->breeze[0] + 2 * i);
        drawn->breeze_lengths.raw[i] = info.cascades[i].length;
    }
    drawn->breeze = (struct frame_image){
        scenery->breeze[0], {TARN_OCEAN_CELLS, TARN_OCEAN_CELLS}, drawn->revision};
    return true;
}

bool lake_describe_waves(struct scene *scene, float blend, struct frame *frame,
                         struct failure *failure)
{
    struct lake *lake = lake_of(scene);
    struct frame_lake *drawn = &frame->lake;
    if (!lake->scenery && !(lake->scenery = calloc(1, sizeof *lake->scenery)))
        return fail_memory(failure);
    struct lake_scenery *scenery = lake->scenery;
    const double time = sheet_frame_time(scene, blend);
    scenery->ring_count = 0;
    add_splashes(scene, time, frame);
    add_rain(scene, time, drawn);
    if (scenery->ring_count > 0 && !scenery->ring_slopes_revision &&
        !precompute_ring(scene, scenery, failure))
        return false;
    drawn->rings = scenery->rings;
    drawn->ring_count = scenery->ring_count;
    drawn->ring_slopes = (struct frame_field){scenery->ring_slopes[0][0].raw,
                                              4,
                                              RING_RADII,
                                              {RING_RADII, RING_AGES},
                                              .revision = scenery->ring_slopes_revision};
    drawn->revision = scene_new_revision(scene);
    return describe_breeze(scene, time, drawn, failure);
}
