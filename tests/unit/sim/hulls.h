/* Hulls whose resistance is known, and the formulas that give it. */
#ifndef TARN_TESTS_UNIT_SIM_HULLS_H
#define TARN_TESTS_UNIT_SIM_HULLS_H

#include "sim/floaters.h"

enum { RIBS = 25, RIB_POINTS = 16 };

typedef tarn_vec3 rib_point(tarn_vec3 size, double along, int index); /* `along` is from -1 to 1 */

/* The ends are left for the library to close. */
static inline tarn_shape *lofted(rib_point *point, tarn_vec3 size, int ribs, int per_rib)
{
    static tarn_vec3 points[RIBS * RIB_POINTS];
    static uint32_t corners[6 * RIBS * RIB_POINTS];
    size_t count = 0;
    for (int rib = 0; rib < ribs; rib++) {
        for (int i = 0; i < per_rib; i++) {
            points[rib * per_rib + i] = point(size, 2.0 * rib / (ribs - 1) - 1, i);
            const int here = rib * per_rib + i, next = rib * per_rib + (i + 1) % per_rib;
            const int quads[2][6] = {
                {here, next, next + per_rib, here, next + per_rib, here + per_rib},
                {here, next, here + per_rib, next, next + per_rib, here + per_rib}};
            for (int k = 0; k < 6 && rib + 1 < ribs; k++)
                corners[count++] = (uint32_t)quads[2 * i >= per_rib][k];
        }
    }
    tarn_shape *shape = NULL;
    assert_ok(tarn_shape_create(
        &(tarn_shape_def){TARN_SHAPE_MESH,
                          .mesh = {points, (size_t)(ribs * per_rib), corners, count / 3}},
        &shape));
    return shape;
}

/* Wigley's parabolic hull, of beam x, draft y and length z, with its waterline at 0. */
static inline tarn_vec3 wigley_point(tarn_vec3 size, double along, int index)
{
    const int level = index <= 8 ? index : 16 - index;
    const double down = level < 7 ? 1 - level / 6.0 : 0, side = index < 8 ? 1 : index == 8 ? 0 : -1;
    return V(side * size.x / 2 * (1 - along * along) * (1 - down * down),
             level < 7 ? -down * size.y : 0.6 * size.y, along * size.z / 2);
}

/* A prism of beam x and length z, with y degrees of deadrise, its keel at 0 and its transom at z =
 * 0. The bow is raked. */
static inline tarn_vec3 planing_point(tarn_vec3 size, double along, int index)
{
    static const double across[] = {0, 1, 1, 0, -1, -1};
    const double depth = 0.45 * size.x, bow = fmax(along - 0.7, 0) / 0.3,
                 half = size.x / 2 * (1 - 0.8 * bow * bow), keel = 0.6 * depth * bow * bow;
    return V(across[index] * half,
             index == 0       ? keel
             : index % 4 == 1 ? keel + half * tan(size.y * PI / 180)
                              : depth,
             (along + 1) * size.z / 2);
}

/* A NACA 00 section of thickness x, span y and chord z, with its leading edge toward +z. */
static inline tarn_vec3 fin_point(tarn_vec3 size, double along, int index)
{
    const double x = (1 - cos(2 * PI * index / RIB_POINTS)) / 2;
    const double half =
        5 * size.x * (0.2969 * sqrt(x) - x * (0.126 + x * (0.3516 - x * (0.2843 - 0.1036 * x))));
    return V(index < RIB_POINTS / 2 ? half : -half, along * size.y / 2, (0.5 - x) * size.z);
}

/* A body at the place where its mesh was drawn, as heavy as the water that it displaces there. */
static inline struct world afloat(enum kind kind, tarn_shape *shape)
{
    const tarn_shape_info info = tarn_shape_describe(shape);
    tarn_cut cut;
    assert_ok(tarn_shape_cut(shape, V(0, 1, 0), -info.centre.y, &cut));
    struct world world = world_of(kind, 1.0f / 60, shape, cut.volume / info.volume);
    world.body.position.y = info.centre.y;
    return world;
}

static inline struct world wigley(enum kind kind, tarn_vec3 size)
{
    struct world world = afloat(kind, lofted(wigley_point, size, RIBS, RIB_POINTS));
    world.body.centre_of_mass.y = -0.6f * size.y - world.body.position.y;
    return world;
}

static inline double ittc_friction(double speed, double length, double area)
{
    return 0.075 / pow(log10(speed * length / 1.14e-6) - 2, 2) * 500 * speed * speed * area;
}

/* 1.1 times the ITTC's friction, and Michell's integral, whose inner integrals have closed forms
 * for this hull. */
static inline double wigley_resistance(tarn_vec3 size, double speed)
{
    double area = 0, integral = 0;
    for (int i = 0; i < 1600; i++) {
        const double x = (i % 40 + 0.5) / 40, y = (floor(i / 40.0) + 0.5) / 40;
        area += 2 * size.z * size.y / 1600 *
                sqrt(1 + pow(2 * size.x * x * (1 - y * y) / size.z, 2) +
                     pow(size.x * y * (1 - x * x) / size.y, 2));
    }
    const double k0 = 9.81 / (speed * speed), du = 0.002;
    for (int i = 0; i < 2000; i++) {
        const double secant = cosh((i + 0.5) * du), a = k0 * secant * size.z / 2,
                     b = k0 * secant * secant * size.y;
        const double along = 2 * size.x * (sin(a) - a * cos(a)) / (a * a),
                     down =
                         size.y * (1 / b - 2 / (b * b * b) + 2 * exp(-b) * (1 + b) / (b * b * b));
        integral += pow(along * down * secant, 2) * du;
    }
    return 1.1 * ittc_friction(speed, size.z, area) + 4 * 1000 * 9.81 * k0 / PI * integral;
}

struct planing {
    double drag; /* over the weight */
    double trim; /* in degrees */
};

/* Savitsky's short form, in which every force passes through the centre of mass. */
static inline struct planing savitsky(double beam, double deadrise, double mass,
                                      double from_transom, double speed)
{
    const double cv2 = speed * speed / (9.81 * beam),
                 lift = mass * 9.81 / (500 * speed * speed * beam * beam);
    double flat_lift = lift, lambda = 1;
    for (int i = 0; i < 100; i++) {
        flat_lift = lift + 0.0065 * deadrise * pow(flat_lift, 0.6);
        lambda = from_transom / beam / (0.75 - 1 / (5.21 * cv2 / (lambda * lambda) + 2.39));
    }
    const double trim = pow(flat_lift / (0.012 * sqrt(lambda) + 0.0055 * pow(lambda, 2.5) / cv2),
                            1 / 1.1),
                 area = lambda * beam * beam / cos(deadrise * PI / 180);
    const double friction =
        ittc_friction(speed, lambda * beam, area) + 0.0004 * 500 * speed * speed * area;
    return (struct planing){tan(trim * PI / 180) + friction / (mass * 9.81), trim};
}

/* Tows a body along z, free to heave and pitch. Returns the mean resistance over the last third of
 * the time. */
static inline double tow(struct world *world, double speed, double seconds)
{
    const int steps = (int)(seconds * 20);
    double sum = 0;
    for (int step = 0; step < 3 * steps; step++) {
        tarn_floater *body = &world->body;
        body->velocity = V(0, body->velocity.y, speed);
        body->spin.y = body->spin.z = body->position.z = 0;
        run(world, 1.0 / 60, false);
        sum -= step >= 2 * steps ? world->forces.force.z : 0;
    }
    return sum / steps;
}

static inline struct world planing_hull(double scale, double deadrise)
{
    struct world world = world_of(
        RIPPLES, 1.0f / 60, lofted(planing_point, V(2 * scale, deadrise, 6 * scale), 21, 6), 1);
    const tarn_vec3 centre = tarn_shape_describe(world.shape).centre;
    world.body.mass = (float)(1604 * pow(scale, 3));
    world.body.centre_of_mass = V(0, 0.4 * scale - centre.y, 2.45 * scale - centre.z);
    world.body.position.y = (float)(centre.y - 0.28 * scale);
    return world;
}

static inline double trim_of(const tarn_floater *body)
{
    return asinf(rotated(body->orientation, V(0, 0, 1), 1).y) * 180 / PI;
}

static inline double heading_of(const tarn_floater *body)
{
    const tarn_vec3 bow = rotated(body->orientation, V(0, 0, 1), 1);
    return atan2f(bow.x, bow.z) * 180 / PI;
}

/* A 9 m yacht with a fin keel, a rudder and 45 square metres of sail, in a calm but for the rig's
 * gust. */
enum { RUDDER, KEEL, SAIL };

static inline struct world yacht(tarn_rig *rig)
{
    struct world world = afloat(RIPPLES, lofted(wigley_point, V(2.4, 0.45, 9), RIBS, RIB_POINTS));
    world.body.centre_of_mass.y = -0.7f;
    *rig = tarn_rig_default();
    rig->foils[RUDDER] = (tarn_foil){{0, -0.7f, -3.6f}, {0, -1.2f, 0}, {0, 0, -0.5f}};
    rig->foils[KEEL] =
        (tarn_foil){{0, -1.1f, 0}, {0, -1.4f, 0}, {0, 0, -1.3f}, .has_end_plate = true};
    rig->foils[SAIL] = (tarn_foil){
        {0, 5.5f, 0}, {0, 11, 0}, {0, 0, -4.1f}, .has_end_plate = true, .is_sail = true};
    rig->foil_count = 3;
    world.rig = rig;
    return world;
}

/* Holds a heading of 0, with the wind so many degrees off the bow. */
static inline void sail(struct world *world, tarn_rig *rig, double wind, double off_the_bow,
                        double seconds)
{
    const tarn_floater *body = &world->body;
    rig->gust = V(-wind * sin(off_the_bow * PI / 180), 0, -wind * cos(off_the_bow * PI / 180));
    for (int step = 0; step < seconds * 60; step++) {
        const tarn_vec3 apparent = along(body->velocity, rig->gust, -1);
        rig->foils[SAIL].angle =
            (float)fmin(fmax(fabsf(atan2f(apparent.x, apparent.z)) - 0.22, 0.15), 1.4);
        rig->foils[RUDDER].angle =
            (float)fmin(fmax(-0.04 * heading_of(body) - 2 * body->spin.y, -0.5), 0.5);
        world->body.position.x = world->body.position.z = 0;
        run(world, 1.0 / 60, false);
    }
}

#endif
