#include "kit/models/hull_guess.h"

#include "kit/models/model.h"

enum { SLICES = 40 };

/* Tuned thresholds. */
static const float submerged_fraction = 0.35f; /* of the hull's volume below the deck */
static const float max_draft_ratio = 0.25f;    /* mean draft / beam */
static const float min_bowsprit = 0.15f;       /* of hull length; booms and rudders are shorter */
static const float min_bow_taper = 0.035f;     /* of the beam */
static const float deck_area_fraction = 0.75f; /* of the largest waterplane area */

tarn_vec3 direction_vector(enum direction direction)
{
    vec3s vector = GLMS_VEC3_ZERO;
    vector.raw[direction_axis(direction)] = direction % 2 ? 1 : -1;
    return to_library(vector);
}

static enum direction positive_direction(int axis)
{
    return (enum direction)(PLUS_X + 2 * axis);
}

static tarn_cut cross_section(const tarn_shape *shape, int axis, float position)
{
    tarn_cut cut = {0};
    tarn_shape_cut(shape, direction_vector(positive_direction(axis)), position, &cut);
    return cut;
}

/* The coordinate along an axis that has `fraction` of the volume below it, found by bisection. */
static float volume_quantile(const tarn_shape *shape, int axis, float fraction)
{
    const tarn_shape_info info = tarn_shape_describe(shape);
    float low = from_library(info.low).raw[axis], high = from_library(info.high).raw[axis];
    for (int i = 0; i < 16; i++) {
        const float middle = (low + high) / 2;
        if (cross_section(shape, axis, middle).volume < fraction * info.volume)
            low = middle;
        else
            high = middle;
    }
    return (low + high) / 2;
}

/* The hull's extent along an axis, without oars, masts and bowsprits, which have next to no
 * volume. */
static vec2s trimmed_extent(const tarn_shape *shape, int axis)
{
    return (vec2s){{volume_quantile(shape, axis, 0.004f), volume_quantile(shape, axis, 0.996f)}};
}

/* Compares cross-section areas at equal distances from the two ends. 0 is mirror symmetry, and 1
 * the maximum. */
static float asymmetry(const tarn_shape *shape, int axis, vec2s ends)
{
    float difference = 0, total = 0;
    for (int i = 0; i < SLICES / 2; i++) {
        const float inset = (ends.y - ends.x) * ((float)i + 0.5f) / SLICES;
        const float first = cross_section(shape, axis, ends.x + inset).waterplane_area,
                    second = cross_section(shape, axis, ends.y - inset).waterplane_area;
        difference += fabsf(first - second);
        total += first + second;
    }
    return total > 0 ? difference / total : 0;
}

/* The mesh's width along the axis `across`, in the section at `position` on the axis `along`. */
static float width_at(tarn_mesh mesh, int along, float position, int across)
{
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < 3 * mesh.triangle_count; i++) {
        const vec3s a = from_library(mesh.points[mesh.corners[i]]),
                    b = from_library(mesh.points[mesh.corners[i - i % 3 + (i + 1) % 3]]);
        if (a.raw[along] < position && b.raw[along] >= position) {
            const float crossing =
                glm_lerp(a.raw[across], b.raw[across],
                         (position - a.raw[along]) / (b.raw[along] - a.raw[along]));
            low = fminf(low, crossing);
            high = fmaxf(high, crossing);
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
    const vec2s ends = trimmed_extent(shape, along), sides = trimmed_extent(shape, across);
    const float longer_ahead = (bounds[1].raw[along] - ends.y) - (ends.x - bounds[0].raw[along]);
    if (fabsf(longer_ahead) > min_bowsprit * (ends.y - ends.x))
        return (enum direction)(positive_direction(along) + (longer_ahead < 0));
    float wider_ahead = 0;
    for (int i = 0; i < STATIONS; i++) {
        const float inset = (ends.y - ends.x) * (0.01f + 0.04f * (float)i);
        wider_ahead += (width_at(mesh, along, ends.y - inset, across) -
                        width_at(mesh, along, ends.x + inset, across)) /
                       STATIONS;
    }
    return (enum direction)(positive_direction(along) +
                            (wider_ahead > min_bow_taper * (sides.y - sides.x)));
}

/* The shape's measurements along each axis. */
struct axis_features {
    float log_extent[3]; /* log of the length that holds the middle 60% of the volume */
    float asymmetry[3];
};

static struct axis_features measure_axes(const tarn_shape *shape)
{
    struct axis_features features;
    for (int axis = 0; axis < 3; axis++) {
        features.log_extent[axis] = (float)tarn_log(
            fmaxf(volume_quantile(shape, axis, 0.8f) - volume_quantile(shape, axis, 0.2f), 1e-6f));
        features.asymmetry[axis] = asymmetry(shape, axis, trimmed_extent(shape, axis));
    }
    return features;
}

/* How unlikely a choice of axes is. A boat is symmetric across its beam, is longer than it is wide
 * or high, and is seldom much higher than it is wide. The weights are tuned so that each cue is
 * worth about 1 at most. */
static float orientation_cost(const struct axis_features *features, enum mesh_up convention, int up,
                              int along)
{
    static const float up_axis_prior[][3] = {[MESH_UP_USUALLY_Y] = {0.9f, 0, 0.45f},
                                             [MESH_UP_ALWAYS_Y] = {1.8f, 0, 1.3f},
                                             [MESH_UP_USUALLY_Z] = {0.9f, 0, 0.02f},
                                             [MESH_UP_ALWAYS_Z] = {1.8f, 1, 0}};
    const int across = 3 - up - along;
    const float *log_extent = features->log_extent;
    const float beam_asymmetry = fminf(features->asymmetry[across] / 0.1f, 1);
    const float wider_than_long = fmaxf(log_extent[across] - log_extent[along], 0);
    const float higher_than_long = fmaxf(log_extent[up] - log_extent[along], 0);
    const float higher_than_wide = glm_clamp(log_extent[up] - log_extent[across], -1, 1);
    return up_axis_prior[convention][up] + 1.2f * beam_asymmetry + 2.5f * wider_than_long +
           2.5f * higher_than_long + 0.5f * higher_than_wide;
}

struct hull_axes hull_guess_axes(const tarn_shape *shape, const vec3s bounds[2],
                                 enum mesh_up convention, struct hull_axes given)
{
    const struct axis_features features = measure_axes(shape);
    int best_up = 1, best_along = 2;
    float best_cost = INFINITY;
    /* From z down, so that a tie goes to z. */
    for (int along = 2; along >= 0; along--) {
        for (int up = 0; up < 3; up++) {
            if (up == along || (given.up && up != direction_axis(given.up)) ||
                (given.bow && along != direction_axis(given.bow)))
                continue;
            const float cost = orientation_cost(&features, convention, up, along);
            if (cost < best_cost - 1e-3f) {
                best_cost = cost;
                best_up = up;
                best_along = along;
            }
        }
    }
    return (struct hull_axes){
        given.up ? given.up : positive_direction(best_up),
        given.bow ? given.bow : guess_bow(shape, bounds, best_along, 3 - best_up - best_along)};
}

/* Returns the deck's height. Going up, the waterplane area grows as far as the deck, and then drops
 * sharply. */
static float find_deck(const tarn_shape *shape, float *max_area)
{
    const tarn_shape_info info = tarn_shape_describe(shape);
    float areas[SLICES];
    int largest = 0;
    for (int i = 0; i < SLICES; i++) {
        areas[i] =
            cross_section(shape, 1, glm_lerp(info.low.y, info.high.y, ((float)i + 0.5f) / SLICES))
                .waterplane_area;
        largest = areas[i] > areas[largest] ? i : largest;
    }
    *max_area = areas[largest];
    int above = largest;
    while (above < SLICES && areas[above] > deck_area_fraction * areas[largest])
        above++;
    return glm_lerp(info.low.y, info.high.y, (float)above / SLICES);
}

float hull_guess_deck(const tarn_shape *shape)
{
    float max_area;
    return find_deck(shape, &max_area);
}

float hull_guess_density(const tarn_shape *shape)
{
    float max_area;
    const float deck = find_deck(shape, &max_area);
    const vec2s across = trimmed_extent(shape, 0), along = trimmed_extent(shape, 2);
    const float beam = fminf(across.y - across.x, along.y - along.x);
    const float hull_volume = cross_section(shape, 1, deck).volume;
    const float displacement =
        fminf(submerged_fraction * hull_volume, max_draft_ratio * beam * max_area);
    return glm_clamp(displacement / tarn_shape_describe(shape).volume, 0.01f, submerged_fraction);
}
