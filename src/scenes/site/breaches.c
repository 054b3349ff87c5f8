/* Where a dam is best breached, and the cut that goes through it. */
#include "kit/tools/polygon.h"
#include "scenes/site/site.h"

/* Marches from a position to the first cell that no earthwork has raised. */
static vec2s march_to_natural_ground(const struct site *site, vec2s position, vec2s direction)
{
    const struct land *land = &site->land;
    const tarn_heights bed = site->type->bed(site);
    for (; site_contains(site, position);
         position = glms_vec2_muladds(direction, land->cell_size, position)) {
        const vec2s cell = nearest_cell(land_cell(land, position), land->grid);
        if (bed.cells[(int)cell.y * bed.stride + (int)cell.x] <=
            land->ground[(int)cell.y * bed.width + (int)cell.x])
            break;
    }
    return position;
}

struct crossing {
    vec2s from, to;
};

/* The shortest line right through the earthworks at a position. */
static struct crossing crossing_at(const struct site *site, vec2s position)
{
    enum { DIRECTIONS = 16 };
    struct crossing best = {position, position};
    float shortest = INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
        const vec2s direction = heading_vector(GLM_PIf * (float)i / DIRECTIONS),
                    from = march_to_natural_ground(site, position, direction),
                    to = march_to_natural_ground(site, position, glms_vec2_negate(direction));
        const float length = glms_vec2_distance(from, to) *
                             (site_contains(site, from) && site_contains(site, to) ? 1.0f : 4.0f);
        if (length < shortest) {
            shortest = length;
            best = (struct crossing){from, to};
        }
    }
    return best;
}

struct earthwork earth_breach(const struct site *site, vec2s position, float width)
{
    const struct crossing cut = crossing_at(site, position);
    const float half_width = fmaxf(width / 2, 0.75f * site->land.cell_size);
    return (struct earthwork){EARTH_BREACH, cut.from, cut.to,
                              half_width + glms_vec2_distance(cut.from, cut.to),
                              .half_width = half_width};
}

/* The hydraulic head that a breach here would release: the difference in level between its two
 * ends, limited to the upstream depth. */
static float head_at(const struct site *site, vec2s position)
{
    const struct crossing cut = crossing_at(site, position);
    if (!site_contains(site, cut.from) || !site_contains(site, cut.to))
        return 0;
    const tarn_sample one = site_sample(site, cut.from), other = site_sample(site, cut.to),
                      upper = one.height > other.height ? one : other;
    return fminf(fabsf(one.height - other.height), upper.depth);
}

/* The dam with the greatest head; the newest if none has more. */
static const struct earthwork *most_loaded_dam(const struct site *site)
{
    enum { MAX_SAMPLES = 64 }; /* per dam */
    const struct earthwork *best = earthwork_newest(site, EARTH_DAM);
    float max_head = site->dry_threshold;
    for (size_t i = site->earthworks.count; i-- > 0;) {
        const struct earthwork *dam = &site->earthworks.items[i];
        const int samples = (int)fminf(
            glms_vec2_distance(dam->from, dam->to) / site->land.cell_size + 1, MAX_SAMPLES);
        for (int k = 0; dam->kind == EARTH_DAM && k < samples; k++) {
            const float head = head_at(
                site, glms_vec2_lerp(dam->from, dam->to, ((float)k + 0.5f) / (float)samples));
            best = head > max_head ? dam : best;
            max_head = fmaxf(head, max_head);
        }
    }
    return best;
}

/* Whether a position is on the crest of a dam, or of the segments joined to it end to end. */
static bool is_on_stroke(const struct site *site, const struct earthwork *dam, vec2s position)
{
    const struct earthwork *first = site->earthworks.items, *end = first + site->earthworks.count;
    while (dam > first && dam[-1].kind == EARTH_DAM && glms_vec2_eqv(dam[-1].to, dam->from))
        dam--;
    for (; line_distance((struct line){dam->from, dam->to}, position) > 2 * dam->half_width; dam++)
        if (dam + 1 == end || dam[1].kind != EARTH_DAM || !glms_vec2_eqv(dam->to, dam[1].from))
            return false;
    return true;
}

vec2s earthworks_weakest_point(const struct site *site)
{
    const struct land *land = &site->land;
    const struct earthwork *dam = most_loaded_dam(site);
    const tarn_heights bed = site->type->bed(site);
    vec2s weakest = glms_vec2_lerp(dam->from, dam->to, 0.5f);
    float lowest = INFINITY;
    for (int z = 0; z < bed.height; z++) {
        for (int x = 0; x < bed.width; x++) {
            const float ground = land->ground[z * bed.width + x];
            if (bed.cells[z * bed.stride + x] == dam->height && ground < lowest &&
                is_on_stroke(site, dam, land_position(land, x, z))) {
                lowest = ground;
                weakest = land_position(land, x, z);
            }
        }
    }
    return weakest;
}
