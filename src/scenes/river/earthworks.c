/* What changes the bed: heaps and holes, boulders, dams and breaches. */
#include "scenes/river/river.h"

#include <stdlib.h>

/* In the site's own metres. */
static const float half_crest = 0.8f, dam_steepness = 1.25f;

struct work {
    /* The new bed at a place, given the present one and the untouched ground. */
    float (*bed)(const struct work *work, vec2s place, float bed, float ground);
    vec2s from, to;
    float reach; /* from the line between those */
    float height, size;
    const struct boulder *boulder;
};

static float distance_from(const struct work *work, vec2s place)
{
    const vec2s along = glms_vec2_sub(work->to, work->from),
                offset = glms_vec2_sub(place, work->from);
    const float square = glms_vec2_norm2(along),
                share = square > 0 ? glm_clamp_zo(glms_vec2_dot(offset, along) / square) : 0;
    return glms_vec2_distance(offset, glms_vec2_scale(along, share));
}

static void touch(struct river *river, tarn_flow_area area)
{
    const tarn_flow_area old = river->touched.width > 0 ? river->touched : area;
    const int x = int_min(old.x, area.x), z = int_min(old.z, area.z);
    river->touched = (tarn_flow_area){x, z, int_max(old.x + old.width, area.x + area.width) - x,
                                      int_max(old.z + old.height, area.z + area.height) - z};
}

static bool carry_out(struct river *river, const struct work *work, struct failure *failure)
{
    const struct site *site = &river->site;
    const vec2s first = nearest_cell(
                    site_cell(site,
                              glms_vec2_subs(glms_vec2_minv(work->from, work->to), work->reach)),
                    site->grid),
                last = nearest_cell(
                    site_cell(site,
                              glms_vec2_adds(glms_vec2_maxv(work->from, work->to), work->reach)),
                    site->grid);
    const tarn_flow_area area = {(int)first.x, (int)first.y, (int)(last.x - first.x) + 1,
                                 (int)(last.y - first.y) + 1};
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    float *heights = calloc((size_t)area.width * (size_t)area.height, sizeof *heights),
          *next = heights;
    if (!heights)
        return fail_memory(failure);
    for (int z = area.z; z < area.z + area.height; z++)
        for (int x = area.x; x < area.x + area.width; x++)
            *next++ =
                glm_clamp(work->bed(work, site_place(site, x, z), view.bed[z * view.stride + x],
                                    site->ground[z * view.width + x]),
                          -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT);
    const bool done = succeeded(tarn_flow_set_bed(river->flow, area, heights), failure);
    free(heights);
    touch(river, area);
    return done;
}

static float heaped(const struct work *work, vec2s place, float bed, float ground)
{
    (void)ground;
    return bed + work->height *
                     glm_pow2(fmaxf(1 - glm_pow2(distance_from(work, place) / work->reach), 0));
}

bool earth_heap(struct river *river, vec2s place, float height, float radius,
                struct failure *failure)
{
    return carry_out(
        river, &(struct work){heaped, place, place, fmaxf(radius, river->site.cell_size), height},
        failure);
}

/* A ball with slices cut off it, which its place chooses. */
float boulder_reach(const struct boulder *boulder, vec3s way)
{
    enum { SLICES = 22 };
    tarn_random random = tarn_random_seeded(
        (uint64_t)(int64_t)((977 * boulder->foot.x + 131 * boulder->foot.z) / boulder->radius));
    float reach = 1.15f;
    for (int i = 0; i < SLICES; i++) {
        const float turn = tarn_random_between(&random, 0, 2 * GLM_PIf),
                    up = tarn_random_between(&random, -0.2f, 1), level = sqrtf(1 - up * up),
                    facing = glms_dot(way, xyz(level * cosf(turn), up, level * sinf(turn))),
                    depth = tarn_random_between(&random, 0.8f, 1.05f);
        if (facing * reach > depth)
            reach = depth / facing;
    }
    return reach;
}

/* The bed stays just inside the stone that is drawn. */
static float under_boulder(const struct work *work, vec2s place, float bed, float ground)
{
    (void)ground;
    const struct boulder *boulder = work->boulder;
    const float inner = 0.8f * boulder->radius,
                square = inner * inner - glm_pow2(distance_from(work, place));
    return square > 0 ? fmaxf(bed, boulder->foot.y + sqrtf(square)) : bed;
}

bool earth_boulder(struct river *river, vec2s place, float radius, struct failure *failure)
{
    if (river->boulder_count == MOST_BOULDERS)
        return refuse(failure, "the river holds at most %d boulders", MOST_BOULDERS);
    float lowest = INFINITY; /* so that it is bedded in on a slope too */
    for (int i = 0; i < 6; i++) {
        const tarn_sample near = river_sample(
            river, glms_vec2_muladds(way_of(GLM_PIf * (float)i / 3), 0.6f * radius, place));
        lowest = fminf(lowest, near.height - near.depth);
    }
    struct boulder *boulder = &river->boulders[river->boulder_count];
    *boulder = (struct boulder){xyz(place.x, lowest + 0.35f * radius, place.y), radius};
    if (!carry_out(river, &(struct work){under_boulder, place, place, radius, .boulder = boulder},
                   failure))
        return false;
    river->boulder_count++;
    return true;
}

void boulders_free(struct river *river)
{
    while (river->boulder_count > 0)
        model_free(&river->boulders[--river->boulder_count].model);
}

static float dammed(const struct work *work, vec2s place, float bed, float ground)
{
    (void)ground;
    return fmaxf(bed,
                 work->height - dam_steepness * fmaxf(distance_from(work, place) - work->size, 0));
}

bool earth_dam(struct river *river, struct dam dam, struct failure *failure)
{
    const struct site *site = &river->site;
    /* A crest under a cell and a half wide could leak between two cells. */
    const float half = fmaxf(half_crest * site->scale, 0.75f * site->cell_size),
                foot = half + fmaxf(dam.crest - site->low, 0) / dam_steepness + 4 * site->scale;
    if (!carry_out(river, &(struct work){dammed, dam.from, dam.to, foot, dam.crest, half}, failure))
        return false;
    river->last_dam = dam;
    river->has_dam = true;
    return true;
}

/* A cut with sloping sides, down to the old ground. */
static float breached(const struct work *work, vec2s place, float bed, float ground)
{
    return fminf(bed, fmaxf(ground, ground + 2 * (distance_from(work, place) - work->size)));
}

/* Walks from a place until it is off what has been built. */
static vec2s way_out(const struct river *river, vec2s place, vec2s way)
{
    const struct site *site = &river->site;
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    for (; river_holds(river, place); place = glms_vec2_muladds(way, site->cell_size, place)) {
        const vec2s cell = nearest_cell(site_cell(site, place), site->grid);
        if (view.bed[(int)cell.y * view.stride + (int)cell.x] <=
            site->ground[(int)cell.y * view.width + (int)cell.x])
            break;
    }
    return place;
}

/* It goes right through, by the shortest way. */
bool earth_breach(struct river *river, vec2s place, float width, struct failure *failure)
{
    enum { WAYS = 16 };
    struct work work = {breached, .size = fmaxf(width / 2, 0.75f * river->site.cell_size)};
    float shortest = INFINITY;
    for (int i = 0; i < WAYS; i++) {
        const vec2s way = way_of(GLM_PIf * (float)i / WAYS), from = way_out(river, place, way),
                    to = way_out(river, place, glms_vec2_negate(way));
        const float length = glms_vec2_distance(from, to) *
                             (river_holds(river, from) && river_holds(river, to) ? 1.0f : 4.0f);
        if (length < shortest) {
            shortest = length;
            work.from = from;
            work.to = to;
        }
    }
    work.reach = work.size + glms_vec2_distance(work.from, work.to);
    return carry_out(river, &work, failure);
}
