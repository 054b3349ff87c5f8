/* Where a dam is best breached, and the cut that goes through it. */
#include "kit/tools/polygon.h"
#include "scenes/river/river.h"

/* Marches from a position to the first cell that no earthwork has raised. */
static vec2s march_to_natural_ground(const struct river *river, vec2s position, vec2s direction)
{
    const struct land *land = &river->land;
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    for (; river_contains(river, position);
         position = glms_vec2_muladds(direction, land->cell_size, position)) {
        const vec2s cell = nearest_cell(land_cell(land, position), land->grid);
        if (view.bed[(int)cell.y * view.stride + (int)cell.x] <=
            land->ground[(int)cell.y * view.width + (int)cell.x])
            break;
    }
    return position;
}

struct crossing {
    vec2s from, to;
};

/* The shortest line right through the earthworks at a position. */
static struct crossing crossing_at(const struct river *river, vec2s position)
{
    enum { DIRECTIONS = 16 };
    struct crossing best = {position, position};
    float shortest = INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
        const vec2s direction = heading_vector(GLM_PIf * (float)i / DIRECTIONS),
                    from = march_to_natural_ground(river, position, direction),
                    to = march_to_natural_ground(river, position, glms_vec2_negate(direction));
        const float length =
            glms_vec2_distance(from, to) *
            (river_contains(river, from) && river_contains(river, to) ? 1.0f : 4.0f);
        if (length < shortest) {
            shortest = length;
            best = (struct crossing){from, to};
        }
    }
    return best;
}

struct earthwork earth_breach(const struct river *river, vec2s position, float width)
{
    const struct crossing cut = crossing_at(river, position);
    const float half_width = fmaxf(width / 2, 0.75f * river->land.cell_size);
    return (struct earthwork){EARTH_BREACH, cut.from, cut.to,
                              half_width + glms_vec2_distance(cut.from, cut.to),
                              .half_width = half_width};
}

/* The hydraulic head that a breach here would release: the difference in level between its two
 * ends, limited to the upstream depth. */
static float head_at(const struct river *river, vec2s position)
{
    const struct crossing cut = crossing_at(river, position);
    if (!river_contains(river, cut.from) || !river_contains(river, cut.to))
        return 0;
    const tarn_sample one = river_sample(river, cut.from), other = river_sample(river, cut.to),
                      upper = one.height > other.height ? one : other;
    return fminf(fabsf(one.height - other.height), upper.depth);
}

/* The dam with the greatest head; the newest if none has more. */
static const struct earthwork *most_loaded_dam(const struct river *river)
{
    enum { MAX_SAMPLES = 64 }; /* per dam */
    const struct earthwork *best = earthwork_newest(river, EARTH_DAM);
    float max_head = river_dry_threshold(river);
    for (size_t i = river->earthworks.count; i-- > 0;) {
        const struct earthwork *dam = &river->earthworks.items[i];
        const int samples = (int)fminf(
            glms_vec2_distance(dam->from, dam->to) / river->land.cell_size + 1, MAX_SAMPLES);
        for (int k = 0; dam->kind == EARTH_DAM && k < samples; k++) {
            const float head = head_at(
                river, glms_vec2_lerp(dam->from, dam->to, ((float)k + 0.5f) / (float)samples));
            best = head > max_head ? dam : best;
            max_head = fmaxf(head, max_head);
        }
    }
    return best;
}

/* Whether a position is on the crest of a dam, or of the segments joined to it end to end. */
static bool is_on_stroke(const struct river *river, const struct earthwork *dam, vec2s position)
{
    const struct earthwork *first = river->earthworks.items, *end = first + river->earthworks.count;
    while (dam > first && dam[-1].kind == EARTH_DAM && glms_vec2_eqv(dam[-1].to, dam->from))
        dam--;
    for (; line_distance((struct line){dam->from, dam->to}, position) > 2 * dam->half_width; dam++)
        if (dam + 1 == end || dam[1].kind != EARTH_DAM || !glms_vec2_eqv(dam->to, dam[1].from))
            return false;
    return true;
}

vec2s earthworks_weakest_point(const struct river *river)
{
    const struct land *land = &river->land;
    const struct earthwork *dam = most_loaded_dam(river);
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    vec2s weakest = glms_vec2_lerp(dam->from, dam->to, 0.5f);
    float lowest = INFINITY;
    for (int z = 0; z < view.height; z++) {
        for (int x = 0; x < view.width; x++) {
            const float ground = land->ground[z * view.width + x];
            if (view.bed[z * view.stride + x] == dam->height && ground < lowest &&
                is_on_stroke(river, dam, land_position(land, x, z))) {
                lowest = ground;
                weakest = land_position(land, x, z);
            }
        }
    }
    return weakest;
}
