/* Changing the weather. New modes cost a dozen steps to work out, so they are staged a piece in
 * each step, and then the blend to them begins. */
#include "../spectral/dispersion.h"
#include "ocean.h"

static const float drift_fraction = 0.03f; /* of the wind's speed, at which foam drifts */
static const double min_blend_steps = 8;

tarn_weather tarn_weather_of(const tarn_ocean_def *def)
{
    return (tarn_weather){def->wind,         def->wind_direction, def->fetch,
                          def->depth,        def->choppiness,     def->swell,
                          def->swell_period, def->swell_direction};
}

tarn_ocean_def tarn_def_with_weather(tarn_ocean_def def, tarn_weather weather)
{
    def.wind = weather.wind;
    def.wind_direction = weather.wind_direction;
    def.fetch = weather.fetch;
    def.depth = weather.depth;
    def.choppiness = weather.choppiness;
    def.swell = weather.swell;
    def.swell_period = weather.swell_period;
    def.swell_direction = weather.swell_direction;
    return def;
}

static bool is_same_weather(tarn_weather a, tarn_weather b)
{
    return a.wind == b.wind && a.wind_direction == b.wind_direction && a.fetch == b.fetch &&
           a.depth == b.depth && a.choppiness == b.choppiness && a.swell == b.swell &&
           a.swell_period == b.swell_period && a.swell_direction == b.swell_direction;
}

void tarn_ocean_copy_weather(tarn_ocean *ocean, const tarn_ocean_def *def)
{
    const float heading = def->current_direction * (TARN_PI / 180);
    ocean->drift = tarn_ocean_drift_now(ocean);
    ocean->drift_time = ocean->time;
    ocean->fleet.current =
        vec(def->current * tarn_sinf(heading), 0, def->current * tarn_cosf(heading));
    ocean->def = tarn_def_with_weather(ocean->def, tarn_weather_of(def));
    ocean->def.current = def->current;
    ocean->def.current_direction = def->current_direction;
    for (int i = 0; i < ocean->window_count && ocean->windows[i]->def.depth != def->depth; i++)
        tarn_ripples_set_depth(ocean->windows[i], def->depth);
}

static void stage_mode(void *cascade, int index, const tarn_mode *mode)
{
    ((tarn_cascade_state *)cascade)->staged[index] = *mode;
}

/* Makes sure that the first `pieces` of a weather's modes are staged. */
static void stage(tarn_ocean *ocean, tarn_weather weather, uint32_t pieces)
{
    if (!is_same_weather(ocean->staged, weather))
        ocean->staged_pieces = 0;
    ocean->staged = weather;
    const tarn_ocean_def def = tarn_def_with_weather(ocean->def, weather);
    for (; ocean->staged_pieces < pieces; ocean->staged_pieces++) {
        const int index = (int)ocean->staged_pieces / TARN_PLAN_PIECES,
                  piece = (int)ocean->staged_pieces % TARN_PLAN_PIECES;
        tarn_cascade_state *cascade = &ocean->cascades[index];
        if (piece == 0)
            cascade->staged_sums = (tarn_mode_sums){0};
        if (index < ocean->cascade_count)
            tarn_plan_modes(&def, index, piece, stage_mode, cascade, &cascade->staged_sums);
    }
}

typedef struct replanning {
    uint32_t tick;
    float blend;
    const float *gains;
} replanning;

/* The present mode becomes the start of the blend. A new depth changes its frequency, so the mode
 * is rotated to cancel the jump in phase. */
static void retarget_mode(const replanning *work, tarn_cascade_state *cascade, int index)
{
    const tarn_mode *mode = &cascade->staged[index];
    const float gain =
        work->gains[index % TARN_OCEAN_MODES] * work->gains[index / TARN_OCEAN_MODES];
    float now[TARN_MODE_PARTS];
    for (int part = 0; part < TARN_MODE_PARTS; part++) {
        float *from = &cascade->from.parts[part * TARN_PART_STRIDE + index],
              *to = &cascade->to.parts[part * TARN_PART_STRIDE + index];
        now[part] = *from = tarn_blend(*from, *to, work->blend);
        *to = part < TARN_DISPLACEMENT_X ? mode->parts[part] / gain : mode->parts[part];
    }
    const double jump =
        TARN_TAU * tarn_turns_of((cascade->cycles[index] - mode->cycles) * work->tick);
    cascade->cycles[index] = mode->cycles;
    if (jump == 0)
        return;
    const float cosine = (float)tarn_cos(jump), sine = (float)tarn_sin(jump);
    for (int i = 0; i < 2; i++) {
        const float c = now[TARN_COS_RE + i], s = now[TARN_SIN_RE + i];
        cascade->from.parts[(TARN_COS_RE + i) * TARN_PART_STRIDE + index] = c * cosine + s * sine;
        cascade->from.parts[(TARN_SIN_RE + i) * TARN_PART_STRIDE + index] = s * cosine - c * sine;
    }
}

static void start_blend(tarn_ocean *ocean, tarn_weather weather, double seconds)
{
    stage(ocean, weather, TARN_WEATHER_STAGES);
    const replanning work = {.gains = ocean->spline_gains,
                             .tick = tarn_ocean_tick(ocean, ocean->time),
                             .blend = tarn_ocean_blend(ocean, ocean->time)};
    for (tarn_cascade_state *cascade = ocean->cascades;
         cascade < ocean->cascades + ocean->cascade_count; cascade++) {
        cascade->from.sums = tarn_cascade_sums(cascade, work.blend);
        cascade->to.sums = cascade->staged_sums;
        for (int index = 0; index < TARN_MODE_COUNT; index++)
            retarget_mode(&work, cascade, index);
    }
    const float heading = weather.wind_direction * (TARN_PI / 180),
                drift = drift_fraction * weather.wind;
    ocean->from = tarn_ocean_conditions(ocean, work.blend);
    ocean->to = (tarn_conditions){weather.wind, drift * tarn_sinf(heading),
                                  drift * tarn_cosf(heading), weather.depth, weather.choppiness};
    ocean->target = weather;
    ocean->change_start = ocean->time;
    ocean->change_seconds = seconds;
}

void tarn_ocean_adopt_weather(tarn_ocean *ocean, tarn_weather weather)
{
    if (!is_same_weather(ocean->target, weather))
        start_blend(ocean, weather, 0);
    ocean->change_seconds = 0;
    ocean->pending = (tarn_pending_weather){0};
}

/* A request that comes while another is staged waits for it, so that a stream of them still changes
 * the sea. */
static void request_weather_if_needed(tarn_ocean *ocean)
{
    const tarn_weather wanted = tarn_weather_of(&ocean->def);
    if (!ocean->pending.is_pending && !is_same_weather(ocean->target, wanted))
        ocean->pending = (tarn_pending_weather){true, wanted, 0, ocean->pending.due};
}

void tarn_ocean_request_weather(tarn_ocean *ocean, double seconds)
{
    ocean->pending.due = ocean->time + seconds;
    request_weather_if_needed(ocean);
}

void tarn_ocean_prepare_weather(tarn_ocean *ocean)
{
    tarn_pending_weather *pending = &ocean->pending;
    if (!pending->is_pending)
        return;
    if (pending->steps < TARN_WEATHER_STAGES) {
        stage(ocean, pending->weather, ++pending->steps);
        return;
    }
    start_blend(ocean, pending->weather,
                fmax(pending->due - ocean->time, min_blend_steps * ocean->step_seconds));
    pending->is_pending = false;
    request_weather_if_needed(ocean);
}

tarn_vec3 tarn_ocean_wind(const tarn_ocean *ocean)
{
    return vec(ocean->now.drift_x / drift_fraction, 0, ocean->now.drift_z / drift_fraction);
}
