/* Creating a world, and changing it. */
#include "world.h"
#include "../definitions.h"

enum { DISPLACED_CELLS = 14 }; /* within which a change of the bed moves water */

static const float foam_seconds = 3;
/* The first cascade's length in cells, so that its shortest wave has 16; and in metres, at least.
 */
static const float cascade_cells = 1024, min_cascade_length = 1024;

tarn_world_def tarn_world_default_def(void)
{
    return (tarn_world_def){
        .weather = {.wind = 8, .fetch = 100, .choppiness = 1, .swell_period = 10},
        .manning = 0.02f,
        .step_seconds = 1.0f / 60,
        .wake_windows = 1,
        .wake_cells = 256,
        .wake_cell_size = 0.5f};
}

static tarn_ocean_def ocean_def_of(const tarn_world *world, const tarn_world_weather *weather)
{
    const tarn_world_def *own = &world->def;
    tarn_ocean_def def =
        tarn_def_with_weather(tarn_ocean_default_def(),
                              (tarn_weather){weather->wind, weather->wind_direction, weather->fetch,
                                             own->depth, weather->choppiness, weather->swell,
                                             weather->swell_period, weather->swell_direction});
    def.current = weather->current;
    def.current_direction = weather->current_direction;
    def.seed = own->seed;
    if (world->carried_cascades > 0)
        def.length = maxf(cascade_cells * own->land.spacing, min_cascade_length);
    def.step_seconds = own->step_seconds;
    def.ripple_cells = own->wake_windows > 0 ? own->wake_cells : 0;
    def.ripple_cell_size = own->wake_cell_size;
    def.extra_windows = tarn_max(own->wake_windows - 1, 0);
    def.runtime = own->runtime;
    return def;
}

static bool allocate(tarn_world *world)
{
    const size_t cells = tarn_world_cells(world), fft_floats = tarn_fft_floats(&world->ocean->fft),
                 side = (size_t)tarn_max(world->width, world->height),
                 shelter_cells =
                     (size_t)tarn_halved(world->width) * (size_t)tarn_halved(world->height);
    tarn_long_waves *waves = &world->forcing.waves;
    float *before, *after;
    const struct {
        float **first;
        size_t count;
    } parts[] = {{&waves->height.re, fft_floats},
                 {&waves->height.im, fft_floats},
                 {&waves->velocity.re, fft_floats},
                 {&waves->velocity.im, fft_floats},
                 {&before, 8 * cells},
                 {&after, 8 * cells},
                 {&world->ground, cells},
                 {&world->bed, cells},
                 {&world->split_level, cells},
                 {&world->mean_level, cells},
                 {&world->level_variance, cells},
                 {&world->shelter, shelter_cells},
                 {&world->lines, TARN_WORLD_LINES * side}};
    size_t total = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        total += parts[i].count;
    float *next = world->memory = tarn_allocate(&world->def.runtime, total, sizeof(float));
    world->taps = tarn_allocate(&world->def.runtime, 2 * (size_t)world->width, sizeof *world->taps);
    if (!next || !world->taps)
        return false;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; next += parts[i++].count)
        *parts[i].first = next;
    world->before = (tarn_state_buffer){(tarn_world_current *)before,
                                        (tarn_world_surface *)(before + 4 * cells)};
    world->after =
        (tarn_state_buffer){(tarn_world_current *)after, (tarn_world_surface *)(after + 4 * cells)};
    return true;
}

static tarn_result create_parts(tarn_world *world, tarn_terrain land)
{
    const tarn_ocean_def ocean = ocean_def_of(world, &world->def.weather);
    const tarn_result result = tarn_ocean_create(&ocean, &world->ocean);
    if (result != TARN_OK || !allocate(world))
        return result != TARN_OK ? result : TARN_ERROR_MEMORY;
    tarn_world_write_land(world, (tarn_flow_area){0, 0, land.width, land.height}, land.heights);
    tarn_flow_def flow = tarn_flow_default_def();
    flow.width = world->width;
    flow.height = world->height;
    flow.cell_size = land.spacing;
    flow.bed = world->bed;
    flow.manning = world->def.manning;
    flow.foam_life = foam_seconds;
    flow.dispersion = world->carried_cascades > 0;
    flow.runtime = world->def.runtime;
    return tarn_flow_create(&flow, &world->flow);
}

tarn_result tarn_world_create(const tarn_world_def *def, tarn_world **world)
{
    static const tarn_terrain no_land = {0};
    if (world)
        *world = NULL;
    tarn_runtime runtime;
    tarn_result result = world ? tarn_world_check_def(def, NULL) : TARN_ERROR_ARGUMENT;
    if (result == TARN_OK)
        result = tarn_runtime_adopt(&def->runtime, &runtime);
    if (result != TARN_OK)
        return result;
    tarn_world *made = tarn_allocate(&runtime, 1, sizeof *made);
    if (!made)
        return TARN_ERROR_MEMORY;
    made->ground_shape = tarn_world_ground;
    made->water.kind = &tarn_world_kind;
    made->def = *def;
    made->def.land.heights = NULL;
    made->def.runtime = runtime;
    made->tide = (tarn_tide){def->tide, def->tide};
    made->fleet = (tarn_fleet){.water = &made->water,
                               .ground = &made->ground_shape,
                               .land = &no_land,
                               .seconds = def->step_seconds,
                               .bodies.runtime = &made->def.runtime};
    tarn_world_lay_out(made, def->land);
    result = create_parts(made, def->land);
    if (result != TARN_OK) {
        tarn_world_destroy(made);
        return result;
    }
    tarn_world_settle(made, 0);
    *world = made;
    return TARN_OK;
}

void tarn_world_destroy(tarn_world *world)
{
    if (!world)
        return;
    const tarn_runtime runtime = world->def.runtime;
    tarn_fleet_release(&world->fleet);
    tarn_flow_destroy(world->flow);
    tarn_ocean_destroy(world->ocean);
    tarn_release(&runtime, world->memory);
    tarn_release(&runtime, world->taps);
    tarn_release(&runtime, world);
}

tarn_water *tarn_world_water(tarn_world *world)
{
    return world ? &world->water : NULL;
}

tarn_result tarn_world_set_weather(tarn_world *world, const tarn_world_weather *weather,
                                   float seconds)
{
    if (!world || tarn_world_weather_check(weather, NULL) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    const tarn_ocean_def def = ocean_def_of(world, weather);
    const tarn_result result = tarn_ocean_set_weather(world->ocean, &def, seconds);
    world->averaged_seconds = result == TARN_OK ? 0 : world->averaged_seconds;
    return result;
}

tarn_world_weather tarn_world_get_weather(const tarn_world *world)
{
    if (!world)
        return (tarn_world_weather){0};
    const tarn_ocean_def *def = &world->ocean->def;
    return (tarn_world_weather){
        def->wind,         def->wind_direction,  def->fetch,   def->choppiness,       def->swell,
        def->swell_period, def->swell_direction, def->current, def->current_direction};
}

tarn_result tarn_world_set_tide(tarn_world *world, float level, float seconds)
{
    if (!world || !within(level, -TARN_WORLD_MAX_TIDE, TARN_WORLD_MAX_TIDE) ||
        !within(seconds, 0, 1e6f))
        return TARN_ERROR_ARGUMENT;
    world->tide = (tarn_tide){tarn_world_tide(world), level, world->ocean->time, seconds};
    return TARN_OK;
}

/* Shows a change to the flow at once, though the flow is a little ahead. */
static void show_change(tarn_world *world, tarn_flow_area area)
{
    tarn_world_write_state(world, &world->before, &world->before, area, 0);
    tarn_world_write_state(world, &world->after, &world->after, area, 0);
}

tarn_result tarn_world_set_land(tarn_world *world, tarn_flow_area area, const float *heights)
{
    if (!world || !heights || area.width < 1 || area.height < 1)
        return TARN_ERROR_ARGUMENT;
    if (area.x < 0 || area.z < 0 || area.width > world->def.land.width - area.x ||
        area.height > world->def.land.height - area.z)
        return TARN_ERROR_OUTSIDE;
    for (ptrdiff_t i = 0; i < (ptrdiff_t)area.width * area.height; i++)
        if (!within(heights[i], -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT))
            return TARN_ERROR_ARGUMENT;
    tarn_world_finish_substep(world);
    const tarn_flow_area changed = tarn_world_write_land(world, area, heights);
    tarn_flow_replace_bed(world->flow, changed,
                          world->bed + tarn_world_cell(world, changed.x, changed.z), world->width);
    show_change(world, tarn_world_grow(world, changed, DISPLACED_CELLS));
    world->averaged_seconds = 0;
    return TARN_OK;
}

/* From the origin's coordinates to the land's. Returns whether the place is on its cells. */
static bool to_land(const tarn_world *world, tarn_place *place)
{
    const tarn_terrain *land = &world->def.land;
    *place = (tarn_place){(float)(place->x + world->fleet.shift.x),
                          (float)(place->z + world->fleet.shift.z)};
    return !(fabsf(place->x) > (float)land->width * land->spacing / 2 ||
             fabsf(place->z) > (float)land->height * land->spacing / 2);
}

tarn_result tarn_world_set_springs(tarn_world *world, const tarn_spring *springs, size_t count)
{
    if (!world || (count > 0 && !springs))
        return TARN_ERROR_ARGUMENT;
    if (count > TARN_FLOW_MAX_SPRINGS)
        return TARN_ERROR_FULL;
    tarn_spring placed[TARN_FLOW_MAX_SPRINGS];
    for (size_t i = 0; i < count; i++) {
        placed[i] = springs[i];
        if (!to_land(world, &placed[i].place))
            return TARN_ERROR_OUTSIDE;
    }
    tarn_world_finish_substep(world);
    return tarn_flow_set_springs(world->flow, placed, count);
}

tarn_result tarn_world_pour(tarn_world *world, tarn_place place, float radius, float volume)
{
    if (!world)
        return TARN_ERROR_ARGUMENT;
    if (!to_land(world, &place))
        return TARN_ERROR_OUTSIDE;
    tarn_flow *flow = world->flow;
    tarn_world_finish_substep(world);
    const tarn_result result = tarn_flow_pour(flow, place, radius, volume);
    if (result == TARN_OK)
        show_change(world,
                    tarn_flow_area_around(flow, tarn_flow_in_cells(flow, place.x, world->width),
                                          tarn_flow_in_cells(flow, place.z, world->height),
                                          radius / flow->def.cell_size + 2));
    return result;
}

/* The ocean's own origin stays at the land's middle. */
tarn_result tarn_world_follow(tarn_world *world, int window, tarn_place place)
{
    if (!world)
        return TARN_ERROR_ARGUMENT;
    to_land(world, &place);
    return tarn_ocean_follow(world->ocean, window, place);
}

tarn_result tarn_world_splash(tarn_world *world, tarn_place place, float amount, float radius)
{
    if (!world)
        return TARN_ERROR_ARGUMENT;
    to_land(world, &place);
    return tarn_ocean_splash(world->ocean, place, amount, radius);
}

tarn_result tarn_world_add_body(tarn_world *world, const tarn_body_def *def, tarn_body_id *id)
{
    return world ? tarn_fleet_add(&world->fleet, def, id) : TARN_ERROR_ARGUMENT;
}

tarn_result tarn_world_steer(tarn_world *world, tarn_body_id id, const tarn_helm *helm)
{
    return world ? tarn_fleet_steer(&world->fleet, id, helm) : TARN_ERROR_ARGUMENT;
}

tarn_bodies *tarn_world_bodies(tarn_world *world)
{
    return world ? &world->fleet.bodies : NULL;
}

tarn_world_view tarn_world_describe(const tarn_world *world)
{
    if (!world)
        return (tarn_world_view){0};
    return (tarn_world_view){
        .width = world->width,
        .height = world->height,
        .margin = world->margin,
        .cell_size = world->def.land.spacing,
        .rim = TARN_RELAXATION_CELLS * world->def.land.spacing,
        .ground = world->ground,
        .bed = world->bed,
        .floor = world->floor,
        .land_revision = world->land_revision,
        .before = {world->before.currents, world->before.surfaces, world->before.revision},
        .after = {world->after.currents, world->after.surfaces, world->after.revision},
        .blend = tarn_world_blend(world),
        .blend_per_step = 1 / (float)world->interval,
        .tide = tarn_world_tide(world),
        .carried_cascades = world->carried_cascades,
        .ocean = world->ocean,
        .time = world->ocean->time};
}
