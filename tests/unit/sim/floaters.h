/* Another physics engine: a few lines of symplectic Euler, with one body in any kind of water. */
#ifndef TARN_TESTS_UNIT_SIM_FLOATERS_H
#define TARN_TESTS_UNIT_SIM_FLOATERS_H

#include "sim/grids.h"
#include "sim/pools.h"

enum kind { GRID, POOL, SEA, RIPPLES, OCEAN, FLOW, KINDS };

struct world {
    tarn_grid *grid;
    tarn_pool *pool;
    tarn_sea *sea;
    tarn_ripples *ripples;
    tarn_ocean *ocean;
    tarn_flow *flow;
    tarn_water *water;
    tarn_shape *shape;
    tarn_floater body;
    tarn_wake wake;
    tarn_forces forces;
    const tarn_rig *rig; /* null for tarn_water_forces */
    tarn_loads loads;
    tarn_vec3 thrust; /* at the centre of mass, in the world's axes */
};

static inline struct world world_of(enum kind kind, float seconds, tarn_shape *shape, float density)
{
    struct world world = {.shape = shape, .body = tarn_floater_default()};
    world.body.shape = shape;
    world.body.mass = 1000 * density * tarn_shape_describe(shape).volume;
    world.body.step_seconds = seconds;
    if (kind == GRID) {
        tarn_grid_def def = def_of(96, 96, TARN_RULE_WAVE, 0.99f);
        world.grid = grid_of(def);
        assert_ok(tarn_grid_set_scale(world.grid, &(tarn_grid_scale){0.1f, 1, seconds, 100}));
        world.water = tarn_grid_water(world.grid);
    } else if (kind == POOL) {
        tarn_pool_def def = tarn_pool_default_def();
        def.step_seconds = seconds;
        assert_ok(tarn_pool_create(&def, &world.pool));
        world.water = tarn_pool_water(world.pool);
    } else if (kind == RIPPLES) {
        tarn_ripples_def def = tarn_ripples_default_def();
        def.step_seconds = seconds;
        def.size = 64;
        assert_ok(tarn_ripples_create(&def, &world.ripples));
        world.water = tarn_ripples_water(world.ripples);
    } else if (kind == OCEAN) {
        tarn_ocean_def def = tarn_ocean_default_def();
        def.step_seconds = seconds;
        def.wind = 0;
        def.ripple_cells = 64;
        assert_ok(tarn_ocean_create(&def, &world.ocean));
        world.water = tarn_ocean_water(world.ocean);
    } else if (kind == FLOW) {
        tarn_flow_def def = tarn_flow_default_def();
        def.step_seconds = seconds;
        def.width = def.height = 48;
        assert_ok(tarn_flow_create(&def, &world.flow));
        assert_ok(tarn_flow_fill(world.flow, 5));
        for (tarn_side side = 0; side <= TARN_SIDE_SOUTH; side++)
            assert_ok(tarn_flow_set_edge(world.flow, side, &(tarn_flow_edge){TARN_FLOW_OPEN}));
        world.water = tarn_flow_water(world.flow);
        assert_ok(tarn_water_set_origin(world.water, (tarn_position){0, 5, 0}));
    } else {
        tarn_sea_def def = tarn_sea_default_def();
        def.waves.step_seconds = seconds;
        def.waves.width = def.waves.height = 64;
        def.waves.budget = 4000;
        assert_ok(tarn_sea_create(&def, &world.sea));
        world.water = tarn_sea_water(world.sea);
    }
    return world;
}

static inline void world_drop(struct world *world)
{
    tarn_grid_destroy(world->grid);
    tarn_pool_destroy(world->pool);
    tarn_sea_destroy(world->sea);
    tarn_ripples_destroy(world->ripples);
    tarn_ocean_destroy(world->ocean);
    tarn_flow_destroy(world->flow);
    tarn_shape_destroy(world->shape);
}

static inline tarn_vec3 along(tarn_vec3 a, tarn_vec3 b, double s)
{
    return V(a.x + b.x * s, a.y + b.y * s, a.z + b.z * s);
}

static inline tarn_quat product(tarn_quat a, tarn_quat b)
{
    return (tarn_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                       a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                       a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                       a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline tarn_vec3 rotated(tarn_quat q, tarn_vec3 v, float way)
{
    const tarn_quat turn = {way * q.x, way * q.y, way * q.z, q.w};
    const tarn_quat made = product(product(turn, (tarn_quat){v.x, v.y, v.z, 0}),
                                   (tarn_quat){-turn.x, -turn.y, -turn.z, q.w});
    return V(made.x, made.y, made.z);
}

static inline void run(struct world *world, double duration, bool pushes)
{
    tarn_floater *body = &world->body;
    const tarn_shape_info info = tarn_shape_describe(body->shape);
    const float dt = body->step_seconds;
    for (int step = 0; step < (int)lround(duration / dt); step++) {
        if (world->rig) {
            assert_ok(tarn_water_loads(world->water, body, world->rig,
                                       &(tarn_wrench){world->thrust}, &world->loads));
            world->forces = world->loads.total;
        } else {
            assert_ok(tarn_water_forces(world->water, body, &world->forces));
        }
        if (pushes) {
            assert_ok(tarn_water_push(world->water, body, &world->wake));
            assert_ok(world->grid      ? tarn_grid_step(world->grid, 1)
                      : world->pool    ? tarn_pool_step(world->pool, 1)
                      : world->ripples ? tarn_ripples_step(world->ripples, 1)
                      : world->ocean   ? tarn_ocean_step(world->ocean, 1)
                      : world->flow    ? tarn_flow_step(world->flow, 1)
                                       : tarn_sea_step(world->sea, 1));
        }
        body->velocity = along(
            along(body->velocity, along(world->forces.force, world->thrust, 1), dt / body->mass),
            V(0, -9.81, 0), dt);
        const tarn_vec3 torque = rotated(body->orientation, world->forces.torque, -1);
        const tarn_vec3 turning = V(torque.x / info.inertia[0][0], torque.y / info.inertia[1][1],
                                    torque.z / info.inertia[2][2]);
        body->spin = along(body->spin, rotated(body->orientation, turning, 1),
                           dt * info.volume / body->mass);
        const tarn_vec3 centre =
            along(body->position, rotated(body->orientation, body->centre_of_mass, 1), 1);
        const tarn_vec3 half = along(V(0, 0, 0), body->spin, dt / 2);
        const tarn_quat q = product((tarn_quat){half.x, half.y, half.z, 1}, body->orientation);
        const float size = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
        body->orientation = (tarn_quat){q.x / size, q.y / size, q.z / size, q.w / size};
        body->position = along(along(centre, body->velocity, dt),
                               rotated(body->orientation, body->centre_of_mass, 1), -1);
    }
}

#endif
