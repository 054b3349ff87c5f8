#include "kit/models/hull_guess.h"

#include "kit/models/model.h"

enum { SLICES = 40 };

static const float fraction_afloat = 0.35f;   /* of the hull under its deck */
static const float deepest = 0.25f;           /* mean draft, over beam */
static const float shortest_bowsprit = 0.15f; /* of the hull; booms and rudders stick out less */
static const float clearly_narrower = 0.035f; /* of the beam */

tarn_vec3 direction_vector(enum direction direction)
{
    vec3s way = GLMS_VEC3_ZERO;
    way.raw[direction_axis(direction)] = direction % 2 ? 1 : -1;
    return to_library(way);
}

static enum direction positive(int axis)
{
    return (enum direction)(PLUS_X + 2 * axis);
}

static tarn_cut cut_across(const tarn_shape *shape, int axis, float place)
{
    tarn_cut cut = {0};
    tarn_shape_cut(shape, direction_vector(positive(axis)), place, &cut);
    return cut;
}

/* Along an axis, the place that has a share of the volume before it. */
static float quantile(const tarn_shape *shape, int axis, float fraction)
{
    const tarn_shape_info info = tarn_shape_describe(shape);
    float low = from_library(info.low).raw[axis], high = from_library(info.high).raw[axis];
    for (int i = 0; i < 16; i++) {
        const float middle = (low + high) / 2;
        if (cut_across(shape, axis, middle).volume < fraction * info.volume)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}

/* Its ends along an axis, without oars, masts and bowsprits, which have next to no volume. */
static vec2s ends_of(const tarn_shape *shape, int axis)
{
    return (vec2s){{quantile(shape, axis, 0.004f), quantile(shape, axis, 0.996f)}};
}

/* From 0, if its sections mirror each other along the axis, to 1. */
static float lopsidedness(const tarn_shape *shape, int axis, vec2s ends)
{
    float unlike = 0, total = 0;
    for (int i = 0; i < SLICES / 2; i++) {
        const float in = (ends.y - ends.x) * ((float)i + 0.5f) / SLICES;
        const float first = cut_across(shape, axis, ends.x + in).waterplane_area,
                    second = cut_across(shape, axis, ends.y - in).waterplane_area;
        unlike += fabsf(first - second);
        total += first + second;
    }
    return total > 0 ? unlike / total : 0;
}

/* Its width along `across`, where a plane at right angles to `along` cuts it. */
static float width_at(tarn_mesh mesh, int along, float place, int across)
{
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        const vec3s a = from_library(mesh.points[mesh.corners[i]]),
                    b = from_library(mesh.points[mesh.corners[i - i % 3 + (i + 1) % 3]]);
        if (a.raw[along] < place && b.raw[along] >= place) {
            const float at = glm_lerp(a.raw[across], b.raw[across],
                                      (place - a.raw[along]) / (b.raw[along] - a.raw[along]));
            low = fminf(low, at);
            high = fmaxf(high, at);
        }
    }
    return fmaxf(high - low, 0);
}

/* The bow is the end that has a bowsprit, or else the one that is narrower in plan. */
static enum direction guess_bow(const tarn_shape *shape, const vec3s bounds[2], int along,
                                int across)
{
    enum { STATIONS = 5 };
    const tarn_mesh mesh = tarn_shape_describe(shape).surface;
    const vec2s ends = ends_of(shape, along), sides = ends_of(shape, across);
    const float longer_ahead = (bounds[1].raw[along] - ends.y) - (ends.x - bounds[0].raw[along]);
    if (fabsf(longer_ahead) > shortest_bowsprit * (ends.y - ends.x))
        return (enum direction)(positive(along) + (longer_ahead < 0));
    float wider_ahead = 0;
    for (int i = 0; i < STATIONS; i++) {
        const float in = (ends.y - ends.x) * (0.01f + 0.04f * (float)i);
        wider_ahead += (width_at(mesh, along, ends.y - in, across) -
                        width_at(mesh, along, ends.x + in, across)) /
                       STATIONS;
    }
    return (enum direction)(positive(along) +
                            (wider_ahead > clearly_narrower * (sides.y - sides.x)));
}

/* What is known of each axis. */
struct evidence {
    float spread[3]; /* the logarithm of the length that has the middle 60% of the volume */
    float lopsided[3];
};

static struct evidence examine(const tarn_shape *shape)
{
    struct evidence evidence;
    for (int axis = 0; axis < 3; axis++) {
        evidence.spread[axis] = (float)tarn_log(
            fmaxf(quantile(shape, axis, 0.8f) - quantile(shape, axis, 0.2f), 1e-6f));
        evidence.lopsided[axis] = lopsidedness(shape, axis, ends_of(shape, axis));
    }
    return evidence;
}

/* A boat mirrors itself across its beam, is longer than it is wide or high, and is seldom much
 * higher than it is wide. A cost of 1 is about as much as any one of those can tell. */
static float unlikeliness(const struct evidence *evidence, enum mesh_up convention, int up,
                          int along)
{
    static const float against[][3] = {[MESH_UP_USUALLY_Y] = {0.9f, 0, 0.45f},
                                       [MESH_UP_SURELY_Y] = {1.8f, 0, 1.3f},
                                       [MESH_UP_USUALLY_Z] = {0.9f, 0, 0.02f},
                                       [MESH_UP_SURELY_Z] = {1.8f, 1, 0}};
    const int across = 3 - up - along;
    const float *spread = evidence->spread;
    return against[convention][up] + 1.2f * fminf(evidence->lopsided[across] / 0.1f, 1) +
           2.5f * fmaxf(spread[across] - spread[along], 0) +
           2.5f * fmaxf(spread[up] - spread[along], 0) +
           0.5f * glm_clamp(spread[up] - spread[across], -1, 1);
}

struct bearings hull_guess_bearings(const tarn_shape *shape, const vec3s bounds[2],
                                    enum mesh_up convention, struct bearings given)
{
    const struct evidence evidence = examine(shape);
    int best_up = 1, best_along = 2;
    float minimum = INFINITY;
    /* From z down, so that a tie goes to z. */
    for (int along = 2; along >= 0; along--) {
        for (int up = 0; up < 3; up++) {
            if (up == along || (given.up && up != direction_axis(given.up)) ||
                (given.bow && along != direction_axis(given.bow)))
                continue;
            const float cost = unlikeliness(&evidence, convention, up, along);
            if (cost < minimum - 1e-3f) {
                minimum = cost;
                best_up = up;
                best_along = along;
            }
        }
    }
    return (struct bearings){
        given.up ? given.up : positive(best_up),
        given.bow ? given.bow : guess_bow(shape, bounds, best_along, 3 - best_up - best_along)};
}

/* Going up, the hull widens to its deck, where the sections suddenly shrink. */
static float find_deck(const tarn_shape *shape, float *widest)
{
    const tarn_shape_info info = tarn_shape_describe(shape);
    float areas[SLICES];
    int maximum = 0;
    for (int i = 0; i < SLICES; i++) {
        areas[i] =
            cut_across(shape, 1, glm_lerp(info.low.y, info.high.y, ((float)i + 0.5f) / SLICES))
                .waterplane_area;
        maximum = areas[i] > areas[maximum] ? i : maximum;
    }
    *widest = areas[maximum];
    int above = maximum;
    while (above < SLICES && areas[above] > 0.75f * areas[maximum])
        above++;
    return glm_lerp(info.low.y, info.high.y, (float)above / SLICES);
}

float hull_guess_deck(const tarn_shape *shape)
{
    float widest;
    return find_deck(shape, &widest);
}

float hull_guess_density(const tarn_shape *shape)
{
    float widest;
    const float deck = find_deck(shape, &widest);
    const vec2s across = ends_of(shape, 0), along = ends_of(shape, 2);
    const float beam = fminf(across.y - across.x, along.y - along.x);
    return glm_clamp(
        fminf(fraction_afloat * cut_across(shape, 1, deck).volume, deepest * beam * widest) /
            tarn_shape_describe(shape).volume,
        0.01f, fraction_afloat);
}
