/* A boat comes in from the open sea, through the surf, and goes up a river. */
#include <tarn/tarn.h>

#include <math.h>
#include <stdio.h>

enum { WIDE = 100, LONG = 220 };

/* A beach at z = 0 with a bar off it, and a river along x = 0. The sea is toward -z. */
static float ground(float x, float z)
{
    const float beach = fmaxf(z / 18, -12) + 2 * expf(-(z + 70) * (z + 70) / 300),
                channel = fmaxf(z / 200 - 2, (z - 200) / 4) + x * x / 90;
    return fminf(beach, channel);
}

static int fail(tarn_result result)
{
    fprintf(stderr, "%s\n", tarn_result_message(result));
    return 1;
}

int main(void)
{
    static float heights[LONG][WIDE];
    for (int z = 0; z < LONG; z++)
        for (int x = 0; x < WIDE; x++)
            heights[z][x] = ground((float)(2 * x + 1 - WIDE), (float)(2 * z + 1 - LONG));

    tarn_world_def def = tarn_world_default_def();
    def.land = (tarn_terrain){&heights[0][0], WIDE, LONG, 2};
    def.weather.swell = 1.5f;
    tarn_world *world;
    tarn_shape *hull;
    tarn_body_id boat;
    tarn_result result;
    if ((result = tarn_world_create(&def, &world)) ||
        (result = tarn_world_set_springs(world, &(tarn_spring){{0, 195}, 8, 12}, 1)) ||
        (result = tarn_world_settle(world, 20)) ||
        (result = tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_BOX, {2.6f, 1, 6}}, &hull)) ||
        (result = tarn_world_add_body(
             world, &(tarn_body_def){hull, 0.25f, {0, 0, -340}, {0, 0, 0, 1}}, &boat)))
        return fail(result);

    tarn_body_state state = {0};
    for (int step = 0; step < 180 * 60 && state.position.z < 150; step++) {
        /* It steers for a point on the river's line, 25 metres ahead. */
        tarn_body_get(tarn_world_bodies(world), boat, &state);
        const tarn_quat q = state.orientation;
        const tarn_place place = {state.position.x, state.position.z};
        const float heading = atan2f(2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x * q.x + q.y * q.y)),
                    off_course = heading - atan2f(-place.x, 25);
        tarn_world_steer(world, boat, &(tarn_helm){5, fmaxf(fminf(2 * off_course, 1), -1)});
        tarn_world_follow(world, 0, place);
        tarn_world_step(world, 1);

        tarn_sample water;
        tarn_water_sample(tarn_world_water(world), &place, 1, &water);
        if (step % 120 == 0)
            printf("z %+4.0f m, depth %4.1f m, wave %+.2f m, current %+.1f m/s\n", place.z,
                   water.depth, water.height, water.velocity.z);
    }
    tarn_world_destroy(world);
    tarn_shape_destroy(hull);
    return 0;
}
