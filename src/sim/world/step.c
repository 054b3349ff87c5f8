/* A world's clock. See world.h for its intervals. */
#include "world.h"

enum { SHELTER_INTERVALS = 16, STATISTICS_INTERVALS = 4, MAX_SUBSTEPS = 200 };

/* About what fraction of an interval's work is not the substep's own: starting the interval, and
 * the relaxation that ends it. */
static const float starting_work = 0.25f, ending_work = 0.07f;

static const float max_settling_seconds = 3600, long_ago = 1e6f;

void tarn_world_finish_substep(tarn_world *world)
{
    if (!world->is_working)
        return;
    tarn_flow_continue_substep(world->flow, 1);
    tarn_world_relax(world, world->flow->progress.seconds);
    world->is_working = false;
}

/* An interval is as many steps as the CFL condition allows a substep. If that is under one, the
 * step's other substeps are taken at once. */
static void begin_next_interval(tarn_world *world, double start, int max_steps)
{
    tarn_flow *flow = world->flow;
    const double step = world->ocean->step_seconds;
    const float rise_rate = tarn_flow_max_rise_rate(flow);
    double remaining = step;
    for (int substep = 1;; substep++) {
        const float signal_speed = tarn_flow_plan(flow);
        const double limit = tarn_flow_max_substep(flow, signal_speed, rise_rate);
        if (substep == 1) {
            world->next_interval =
                (int)fmin(fmax(floor(limit / step), 1), tarn_min(max_steps, TARN_MAX_INTERVAL));
            remaining = world->next_interval * step;
        }
        const double count = fmax(ceil(remaining / limit), 1), seconds = remaining / count;
        remaining -= seconds;
        tarn_world_find_forcing(world, start + world->next_interval * step - remaining,
                                (float)seconds);
        tarn_flow_begin_substep(flow, (float)seconds, signal_speed);
        world->is_working = true;
        if (count == 1 || substep == MAX_SUBSTEPS)
            return;
        tarn_world_finish_substep(world);
    }
}

/* Takes in the interval that the flow has just finished. */
static void end_interval(tarn_world *world)
{
    const tarn_state_buffer spare = world->before;
    const float seconds = (float)world->next_interval * world->def.step_seconds;
    tarn_world_finish_substep(world);
    world->intervals++;
    if (world->intervals % SHELTER_INTERVALS == 0)
        tarn_world_find_shelter(world);
    if (world->intervals % STATISTICS_INTERVALS == 1)
        tarn_world_gather_statistics(world, STATISTICS_INTERVALS * seconds);
    world->before = world->after;
    world->after = spare;
    tarn_world_write_state(world, &world->after, &world->before, tarn_flow_whole(world->flow),
                           seconds);
    world->interval = world->next_interval;
    world->steps_done = 0;
}

static void start_interval(tarn_world *world)
{
    end_interval(world);
    tarn_world_hand_over_wakes(world, (float)world->interval * world->def.step_seconds);
    begin_next_interval(world, world->ocean->time + world->interval * world->ocean->step_seconds,
                        TARN_MAX_INTERVAL);
}

tarn_result tarn_world_settle(tarn_world *world, float seconds)
{
    if (!world || !within(seconds, 0, max_settling_seconds))
        return TARN_ERROR_ARGUMENT;
    const double now = world->ocean->time, step = world->ocean->step_seconds;
    int steps = (int)(seconds / step);
    tarn_world_finish_substep(world);
    /* A change of weather that is over is in no snapshot, so the past must not have it either. */
    if (tarn_ocean_blend(world->ocean, now - step) == 1)
        world->ocean->change_seconds = 0;
    tarn_world_fill(world, now - steps * step);
    tarn_world_write_state(world, &world->after, &world->before, tarn_flow_whole(world->flow),
                           long_ago);
    for (; steps > 0; steps -= world->interval) {
        begin_next_interval(world, now - steps * step, steps);
        end_interval(world);
    }
    begin_next_interval(world, now, TARN_MAX_INTERVAL);
    start_interval(world);
    return TARN_OK;
}

/* Does this step's part of the substep. */
static void advance_flow(tarn_world *world)
{
    const float done = (float)++world->steps_done / (float)world->interval;
    if (world->steps_done == world->interval)
        tarn_world_finish_substep(world);
    else if (world->is_working)
        tarn_flow_continue_substep(world->flow,
                                   (done - starting_work) / (1 - starting_work - ending_work));
}

tarn_result tarn_world_step(tarn_world *world, int steps)
{
    if (!world || steps < 0)
        return TARN_ERROR_ARGUMENT;
    world->fleet.bodies.event_count = 0;
    for (int i = 0; i < steps; i++) {
        if (world->steps_done == world->interval)
            start_interval(world);
        advance_flow(world);
        tarn_ocean_step(world->ocean, 1);
        tarn_fleet_step(&world->fleet);
    }
    return TARN_OK;
}
