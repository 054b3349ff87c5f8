/* The ocean's public API. */
#include "ocean.h"
#include "../definitions.h"

static const float max_breaking_cell_size = 3; /* m: a whitecap is a few metres across */

tarn_ocean_def tarn_ocean_default_def(void)
{
    return (tarn_ocean_def){.wind = 8,
                            .fetch = 100,
                            .depth = TARN_WATER_DEEP,
                            .choppiness = 1,
                            .swell_period = 10,
                            .length = 2100,
                            .step_seconds = 1.0f / 60,
                            .ripple_cell_size = 0.5f};
}

/* Recovers the exact 1 / n that a float step stands for. As a float, 1/60 would drift by 30 ms in a
 * week, and no loop would close. */
static double exact_step(float seconds)
{
    const double rate = floor(1 / (double)seconds + 0.5);
    return (float)(1 / rate) == seconds ? 1 / rate : seconds;
}

static tarn_result create_windows(tarn_ocean *ocean)
{
    tarn_ripples_def def = tarn_ripples_default_def();
    def.size = ocean->def.ripple_cells;
    def.cell_size = ocean->def.ripple_cell_size;
    def.depth = ocean->def.depth;
    def.step_seconds = ocean->def.step_seconds;
    def.runtime = ocean->def.runtime;
    for (; def.size > 0 && ocean->window_count <= ocean->def.extra_windows; ocean->window_count++) {
        const tarn_result result = tarn_ripples_create(&def, &ocean->windows[ocean->window_count]);
        if (result != TARN_OK)
            return result;
        ocean->windows[ocean->window_count]->is_without_foam = ocean->def.without_foam != 0;
    }
    return TARN_OK;
}

static void init_layout(tarn_ocean *ocean)
{
    static const tarn_ground no_ground = {0};
    static const tarn_terrain no_land = {0};
    ocean->breaking = TARN_OCEAN_CASCADES - 1;
    for (int i = TARN_OCEAN_CASCADES - 1; i >= 0; i--) {
        tarn_cascade_state *cascade = &ocean->cascades[i];
        cascade->cells = cascade->buffers[0];
        cascade->previous = cascade->buffers[1];
        cascade->length = tarn_cascade_length(&ocean->def, i);
        cascade->per_metre = TARN_CELLS / cascade->length;
        if (cascade->length <= max_breaking_cell_size * TARN_CELLS)
            ocean->breaking = i;
    }
    for (int i = 0; i < TARN_OCEAN_MODES; i++)
        ocean->spline_gains[i] = (float)tarn_spline_gain(i - TARN_BAND);
    ocean->step_seconds = exact_step(ocean->def.step_seconds);
    ocean->water.kind = &tarn_ocean_kind;
    ocean->anchored.kind = &tarn_anchored_kind;
    ocean->fleet = (tarn_fleet){.water = &ocean->anchored,
                                .ground = &no_ground,
                                .land = &no_land,
                                .seconds = ocean->def.step_seconds,
                                .bodies.runtime = &ocean->def.runtime};
}

tarn_result tarn_ocean_create_longest(const tarn_ocean_def *def, int cascade_count,
                                      tarn_ocean **ocean)
{
    if (ocean)
        *ocean = NULL;
    tarn_result result = ocean ? tarn_ocean_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result != TARN_OK)
        return result;
    tarn_runtime runtime;
    result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_ocean *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    made->cascade_count = cascade_count;
    made->def = *def;
    made->def.runtime = runtime;
    init_layout(made);
    tarn_fft_prepare(&made->fft, TARN_CELLS, &made->def.runtime);
    made->planes = tarn_allocate(&runtime, 4 * tarn_fft_floats(&made->fft), sizeof(float));
    result = made->planes ? create_windows(made) : TARN_ERROR_MEMORY;
    if (result != TARN_OK) {
        tarn_ocean_destroy(made);
        return result;
    }
    tarn_ocean_copy_weather(made, def);
    *ocean = made;
    return tarn_ocean_set_time(made, 0);
}

tarn_result tarn_ocean_create(const tarn_ocean_def *def, tarn_ocean **ocean)
{
    return tarn_ocean_create_longest(def, TARN_OCEAN_CASCADES, ocean);
}

void tarn_ocean_destroy(tarn_ocean *ocean)
{
    if (!ocean)
        return;
    const tarn_runtime runtime = ocean->def.runtime;
    tarn_fleet_release(&ocean->fleet);
    for (int i = 0; i < ocean->window_count; i++)
        tarn_ripples_destroy(ocean->windows[i]);
    tarn_release(&runtime, ocean->planes);
    tarn_release(&runtime, ocean);
}

tarn_result tarn_ocean_set_weather(tarn_ocean *ocean, const tarn_ocean_def *def, float seconds)
{
    if (!ocean || !tarn_weather_is_valid(def) || !within(seconds, 0, 3600))
        return TARN_ERROR_ARGUMENT;
    tarn_ocean_copy_weather(ocean, def);
    if (seconds > 0) {
        tarn_ocean_request_weather(ocean, seconds);
        return TARN_OK;
    }
    tarn_ocean_adopt_weather(ocean, tarn_weather_of(def));
    tarn_ocean_spin_up_foam(ocean, true);
    tarn_ocean_refresh(ocean);
    return TARN_OK;
}

tarn_result tarn_ocean_step(tarn_ocean *ocean, int steps)
{
    if (!ocean || steps < 0)
        return TARN_ERROR_ARGUMENT;
    ocean->fleet.bodies.event_count = 0;
    for (int i = 0; i < steps; i++) {
        const float depth = ocean->target.depth;
        tarn_ocean_prepare_weather(ocean);
        /* A new depth has rotated the modes, which now round differently, as after a restore. */
        if (ocean->target.depth != depth)
            tarn_ocean_refresh(ocean);
        tarn_ocean_advance_waves(ocean);
        for (int window = 0; window < ocean->window_count; window++)
            tarn_ripples_advance(ocean->windows[window]);
        tarn_fleet_step(&ocean->fleet);
    }
    return TARN_OK;
}

tarn_result tarn_ocean_set_time(tarn_ocean *ocean, double seconds)
{
    if (!ocean || !(fabs(seconds) <= TARN_MAX_TIME))
        return TARN_ERROR_ARGUMENT;
    ocean->start = ocean->time = seconds;
    ocean->steps = 0;
    ocean->drift = (tarn_position){0, 0, 0};
    ocean->drift_time = 0;
    tarn_ocean_adopt_weather(ocean, tarn_weather_of(&ocean->def));
    tarn_ocean_spin_up_foam(ocean, false);
    tarn_ocean_refresh(ocean);
    return TARN_OK;
}

tarn_water *tarn_ocean_water(tarn_ocean *ocean)
{
    return ocean ? &ocean->water : NULL;
}

tarn_ripples *tarn_ocean_ripples(tarn_ocean *ocean)
{
    return tarn_ocean_window(ocean, 0);
}

tarn_ripples *tarn_ocean_window(tarn_ocean *ocean, int index)
{
    return ocean && index >= 0 && index < ocean->window_count ? ocean->windows[index] : NULL;
}

static tarn_position in_windows(const tarn_ocean *ocean, tarn_place place)
{
    const tarn_position shift = tarn_water_shift(&ocean->water),
                        drift = tarn_ocean_drift_now(ocean);
    return (tarn_position){place.x + shift.x - drift.x, 0, place.z + shift.z - drift.z};
}

tarn_result tarn_ocean_follow(tarn_ocean *ocean, int window, tarn_place place)
{
    if (!ocean)
        return TARN_ERROR_ARGUMENT;
    const tarn_position at = in_windows(ocean, place);
    tarn_ripples *ripples = tarn_ocean_window(ocean, window);
    return ripples ? tarn_ripples_follow(ripples, at.x, at.z) : TARN_ERROR_OUTSIDE;
}

tarn_result tarn_ocean_splash(tarn_ocean *ocean, tarn_place place, float amount, float radius)
{
    if (!ocean)
        return TARN_ERROR_ARGUMENT;
    const tarn_position at = in_windows(ocean, place);
    tarn_result result = TARN_ERROR_OUTSIDE;
    for (int i = 0; i < ocean->window_count && result == TARN_ERROR_OUTSIDE; i++)
        result = tarn_ripples_drop(ocean->windows[i], at.x, at.z, amount, radius);
    return result;
}

tarn_ocean_def tarn_ocean_get_def(const tarn_ocean *ocean)
{
    return ocean ? ocean->def : (tarn_ocean_def){0};
}

tarn_position tarn_ocean_drift(const tarn_ocean *ocean)
{
    return ocean ? tarn_ocean_drift_now(ocean) : (tarn_position){0};
}

tarn_ocean_info tarn_ocean_describe(const tarn_ocean *ocean)
{
    if (!ocean)
        return (tarn_ocean_info){0};
    const float blend = tarn_ocean_blend(ocean, ocean->time);
    tarn_ocean_info info = {.time = ocean->time,
                            .loop = tarn_ocean_loop(&ocean->def),
                            .anchor = ocean->anchor,
                            .whitecap_cover = ocean->cascades[ocean->breaking].weight > 0
                                                  ? tarn_whitecap_cover(ocean->now.wind)
                                                  : 0,
                            .changing = blend < 1 || ocean->pending.is_pending};
    float variance = 0;
    for (int i = 0; i < TARN_OCEAN_CASCADES; i++) {
        const tarn_cascade_state *cascade = &ocean->cascades[i];
        const tarn_mode_sums sums = tarn_cascade_sums(cascade, blend);
        const bool computed = cascade->weight > 0;
        info.cascades[i] = (tarn_cascade){.cells = computed ? cascade->cells : NULL,
                                          .previous_cells = computed ? cascade->previous : NULL,
                                          .stride = TARN_CELL_STRIDE,
                                          .length = cascade->length,
                                          .height_variance = sums.height_variance,
                                          .slope_variance = sums.slope_variance};
        variance += sums.height_variance;
    }
    info.significant_height = 4 * sqrtf(variance);
    return info;
}

tarn_result tarn_ocean_get_modes(const tarn_ocean *ocean, int cascade, tarn_ocean_mode *modes)
{
    if (!ocean || cascade < 0 || cascade >= TARN_OCEAN_CASCADES || !modes)
        return TARN_ERROR_ARGUMENT;
    const tarn_cascade_state *state = &ocean->cascades[cascade];
    const float blend = tarn_ocean_blend(ocean, ocean->time);
    const float *gains = ocean->spline_gains;
    for (int i = 0; i < TARN_MODE_COUNT; i++) {
        float parts[TARN_DISPLACEMENT_X];
        for (int part = 0; part < TARN_DISPLACEMENT_X; part++)
            parts[part] = (state->from.parts[part * TARN_PART_STRIDE + i] * (1 - blend) +
                           state->to.parts[part * TARN_PART_STRIDE + i] * blend) *
                          gains[i % TARN_OCEAN_MODES] * gains[i / TARN_OCEAN_MODES];
        modes[i] = (tarn_ocean_mode){parts[TARN_COS_RE], parts[TARN_COS_IM], parts[TARN_SIN_RE],
                                     parts[TARN_SIN_IM], (float)state->cycles[i]};
    }
    return TARN_OK;
}

tarn_result tarn_ocean_add_body(tarn_ocean *ocean, const tarn_body_def *def, tarn_body_id *id)
{
    return ocean ? tarn_fleet_add(&ocean->fleet, def, id) : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_ocean_steer(tarn_ocean *ocean, tarn_body_id id, const tarn_helm *helm)
{
    return ocean ? tarn_fleet_steer(&ocean->fleet, id, helm) : TARN_ERROR_ARGUMENT;
}

tarn_bodies *tarn_ocean_bodies(tarn_ocean *ocean)
{
    return ocean ? &ocean->fleet.bodies : NULL;
}

tarn_result tarn_ocean_set_anchor(tarn_ocean *ocean, double x, double z)
{
    if (!ocean || !(fabs(x) <= TARN_MAX_ANCHOR && fabs(z) <= TARN_MAX_ANCHOR))
        return TARN_ERROR_ARGUMENT;
    tarn_bodies_translate(&ocean->fleet.bodies,
                          vec((float)(ocean->anchor.x - x), 0, (float)(ocean->anchor.z - z)));
    ocean->anchor = (tarn_position){x, 0, z};
    return TARN_OK;
}
