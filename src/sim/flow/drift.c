/* When a step is too long for rigid-body dynamics, floating bodies are advected with the
 * current. */
#include "flow.h"

enum { MAX_MOVES = 64 };

/* Bodies are in the flow's own coordinates, wherever the water's origin is. */
static tarn_sample sample_at(tarn_flow *flow, tarn_vec3 position)
{
    return flow->water.kind->sample(&flow->water, position.x, position.z);
}

/* Moves a body half a cell at a time where MAX_MOVES allows. It stops before it would run aground
 * or reach an edge. */
static void advect_body(tarn_flow *flow, tarn_body_id id, float seconds)
{
    tarn_body_state state;
    tarn_body_get(&flow->fleet.bodies, id, &state);
    const tarn_shape_info shape = tarn_shape_describe(flow->fleet.bodies.slots[id.index].shape);
    const float cell = flow->def.cell_size,
                draft = (shape.high.y - shape.low.y) * state.submerged_volume / state.volume,
                half_width = cell * (float)flow->def.width / 2 - shape.radius,
                half_height = cell * (float)flow->def.height / 2 - shape.radius;
    tarn_sample here = sample_at(flow, state.position);
    const float height_above_surface = state.position.y - here.height;
    /* A boat under way keeps its speed through the water. */
    const tarn_vec3 relative_velocity = vec_sub(state.velocity, here.velocity);
    const bool is_driven = flow->fleet.vessels[id.index].helm.speed != 0;
    const bool floats =
        state.submerged_volume < 0.999f * state.volume && height_above_surface < shape.radius;
    for (int moves = MAX_MOVES;
         floats && moves > 0 && seconds > 0 && here.depth > maxf(draft, TARN_FLOW_DRY); moves--) {
        const tarn_vec3 velocity =
            is_driven ? vec_add(here.velocity, relative_velocity) : here.velocity;
        const float speed = sqrtf(velocity.x * velocity.x + velocity.z * velocity.z),
                    dt = minf(seconds, maxf(seconds / (float)moves, cell / 2 / maxf(speed, 1e-9f)));
        tarn_vec3 next = vec_add(state.position, vec_scale(velocity, dt));
        const tarn_sample there = sample_at(flow, next);
        if (fabsf(next.x) > half_width || fabsf(next.z) > half_height ||
            there.depth <= maxf(draft, TARN_FLOW_DRY))
            break;
        next.y = there.height + height_above_surface;
        tarn_body_set_pose(&flow->fleet.bodies, id, state.position = next, state.orientation);
        seconds -= dt;
        here = there;
    }
}

void tarn_flow_advect_bodies(tarn_flow *flow, float seconds)
{
    const tarn_bodies *bodies = &flow->fleet.bodies;
    for (uint32_t i = 0; i < bodies->count; i++)
        if (bodies->slots[i].shape && !bodies->slots[i].kinematic)
            advect_body(flow, (tarn_body_id){i, bodies->slots[i].generation}, seconds);
}
