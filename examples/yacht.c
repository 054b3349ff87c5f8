/* Sails a yacht to windward on Tarn's forces alone, with an integrator of its own. */
#include <tarn/tarn.h>

#include <math.h>
#include <stdio.h>

enum { RIBS = 13, RIB = 6, RUDDER = 0, KEEL, SAIL };

static const float step = 1.0f / 60, degrees = 57.29578f;

/* a + b * scale */
static tarn_vec3 along(tarn_vec3 a, tarn_vec3 b, float scale)
{
    return (tarn_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static tarn_vec3 cross(tarn_vec3 a, tarn_vec3 b)
{
    return (tarn_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* With `way` 1, from the boat's axes to the world's; with -1, back. */
static tarn_vec3 turned(tarn_quat q, tarn_vec3 v, float way)
{
    const tarn_vec3 axis = {way * q.x, way * q.y, way * q.z};
    return along(v, cross(axis, along(cross(axis, v), v, q.w)), 2);
}

/* 9 by 2.6 metres, and pointed at both ends. Its bow is +z. */
static tarn_result make_hull(tarn_shape **shape)
{
    static const float rib[RIB][2] = {{0, -0.5f}, {1, -0.2f},    {1.3f, 0.7f},
                                      {0, 0.8f},  {-1.3f, 0.7f}, {-1, -0.2f}};
    tarn_vec3 points[RIBS * RIB];
    uint32_t corners[(RIBS - 1) * RIB * 6], count = 0;
    for (uint32_t i = 0; i < RIBS * RIB; i++) {
        const uint32_t station = i / RIB, next = station * RIB + (i + 1) % RIB;
        const float z = 2 * (float)station / (RIBS - 1) - 1;
        points[i] = (tarn_vec3){rib[i % RIB][0] * (1 - z * z), rib[i % RIB][1], 4.5f * z};
        for (int k = 0; k < 6 && station + 1 < RIBS; k++)
            corners[count++] = (uint32_t[]){i, next, next + RIB, i, next + RIB, i + RIB}[k];
    }
    tarn_shape_def def = tarn_shape_default_def();
    def.kind = TARN_SHAPE_MESH;
    def.size = (tarn_vec3){0, 0, 0};
    def.mesh = (tarn_mesh){points, sizeof points / sizeof *points, corners, count / 3};
    return tarn_shape_create(&def, shape);
}

/* Symplectic Euler, about the centre of mass, with the inertia of a uniform solid. */
static void integrate(tarn_floater *boat, tarn_forces forces)
{
    const tarn_shape_info info = tarn_shape_describe(boat->shape);
    const tarn_quat q = boat->orientation;
    const tarn_vec3 torque = turned(q, forces.torque, -1),
                    turning = {torque.x / info.inertia[0][0], torque.y / info.inertia[1][1],
                               torque.z / info.inertia[2][2]};
    boat->spin = along(boat->spin, turned(q, turning, 1), step * info.volume / boat->mass);
    boat->velocity = along(boat->velocity, forces.force, step / boat->mass);
    boat->velocity.y -= TARN_GRAVITY * step;

    const tarn_vec3 w = boat->spin, axis = {q.x, q.y, q.z},
                    v = along(axis, along(cross(w, axis), w, q.w), step / 2);
    const float real = q.w - (w.x * q.x + w.y * q.y + w.z * q.z) * step / 2,
                size = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z + real * real);
    boat->orientation = (tarn_quat){v.x / size, v.y / size, v.z / size, real / size};
    const tarn_vec3 centre = along(boat->position, turned(q, boat->centre_of_mass, 1), 1);
    boat->position = along(along(centre, boat->velocity, step),
                           turned(boat->orientation, boat->centre_of_mass, 1), -1);
}

static tarn_result beat(tarn_ocean *ocean, const tarn_shape *hull)
{
    tarn_floater boat = tarn_floater_default();
    boat.shape = hull;
    boat.mass = 3000;
    boat.centre_of_mass.y = -0.9f; /* ballast, in the keel */
    boat.position.y = 0.3f;
    boat.orientation = (tarn_quat){0, 0.42f, 0, 0.91f};
    boat.velocity = (tarn_vec3){1.5f, 0, 1.3f};

    tarn_rig rig = tarn_rig_default(); /* each foil has a centre, a span and a chord */
    rig.foils[RUDDER] = (tarn_foil){{0, -1.2f, -3.8f}, {0, -1.3f, 0}, {0, 0, -0.5f}};
    rig.foils[KEEL] = (tarn_foil){{0, -1.4f, 0}, {0, -1.4f, 0}, {0, 0, -1.3f}, 0, true};
    rig.foils[SAIL] = (tarn_foil){{0, 5, 0}, {0, 10, 0}, {0, 0, -3.2f}, 0.3f, true, true};
    rig.foil_count = 3;

    tarn_result result = TARN_OK;
    for (int i = 1; i <= 120 * 60 && result == TARN_OK; i++) {
        /* The wind comes from +z. Hold 45 degrees off it, and tack every 40 seconds. */
        const tarn_vec3 bow = turned(boat.orientation, (tarn_vec3){0, 0, 1}, 1);
        const float heading = atan2f(bow.x, bow.z), wanted = i / 2400 % 2 ? -0.79f : 0.79f;
        rig.foils[RUDDER].angle = fminf(fmaxf(2 * (wanted - heading - boat.spin.y), -0.4f), 0.4f);

        tarn_loads loads;
        result = tarn_water_loads(tarn_ocean_water(ocean), &boat, &rig, NULL, &loads);
        if (result == TARN_OK) {
            integrate(&boat, loads.total);
            result = tarn_ocean_step(ocean, 1);
        }
        if (i % 600 == 0)
            printf("%3d s: heading %+3.0f, heel %+3.0f, %.1f m/s, %3.0f m to windward\n", i / 60,
                   heading * degrees,
                   asinf(turned(boat.orientation, (tarn_vec3){1, 0, 0}, 1).y) * degrees,
                   hypotf(boat.velocity.x, boat.velocity.z), boat.position.z);
    }
    return result;
}

int main(void)
{
    tarn_ocean_def def = tarn_ocean_default_def();
    def.wind = 7;
    def.wind_direction = 180;
    def.fetch = 3;
    def.without_foam = 1;

    tarn_ocean *ocean = NULL;
    tarn_shape *hull = NULL;
    tarn_result result = tarn_ocean_create(&def, &ocean);
    if (result == TARN_OK)
        result = make_hull(&hull);
    if (result == TARN_OK)
        result = beat(ocean, hull);
    if (result != TARN_OK)
        fprintf(stderr, "%s\n", tarn_result_message(result));
    tarn_ocean_destroy(ocean);
    tarn_shape_destroy(hull);
    return result != TARN_OK;
}
