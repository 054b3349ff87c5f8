/* What changes the bed: heaps and holes, boulders, dams and breaches. */
#include "scenes/site/site.h"

#include "kit/tools/polygon.h"

#include <stdlib.h>
#include <string.h>

/* The crest's half-width in metres at land scale 1, and the slope of a dam's sides. */
static const float crest_half_width = 0.8f, dam_side_slope = 1.25f;

static tarn_flow_area area_union(tarn_flow_area a, tarn_flow_area b)
{
    a = a.width > 0 ? a : b;
    const int x = int_min(a.x, b.x), z = int_min(a.z, b.z);
    return (tarn_flow_area){x, z, int_max(a.x + a.width, b.x + b.width) - x,
                            int_max(a.z + a.height, b.z + b.height) - z};
}

static tarn_flow_area area_of(const struct land *land, const struct earthwork *work)
{
    const vec2s low = glms_vec2_subs(glms_vec2_minv(work->from, work->to), work->reach),
                high = glms_vec2_adds(glms_vec2_maxv(work->from, work->to), work->reach),
                first = nearest_cell(land_cell(land, low), land->grid),
                last = nearest_cell(land_cell(land, high), land->grid);
    return (tarn_flow_area){(int)first.x, (int)first.y, (int)(last.x - first.x) + 1,
                            (int)(last.y - first.y) + 1};
}

/* The new bed at a place, given the present one and the untouched ground. */
static float edited_bed(const struct earthwork *work, vec2s position, float bed, float ground)
{
    const float distance = line_distance((struct line){work->from, work->to}, position);
    switch (work->kind) {
    case EARTH_HEAP:
        return bed + work->height * glm_pow2(fmaxf(1 - glm_pow2(distance / work->reach), 0));
    case EARTH_BOULDER: { /* the bed stays just inside the stone that is drawn */
        const float inner = 0.8f * work->reach, square = inner * inner - glm_pow2(distance);
        return square > 0 ? fmaxf(bed, work->height + sqrtf(square)) : bed;
    }
    case EARTH_DAM:
        return fmaxf(bed, work->height - dam_side_slope * fmaxf(distance - work->half_width, 0));
    default: /* a cut with sloping sides, down to the old ground */
        return fminf(bed, fmaxf(ground, ground + 2 * (distance - work->half_width)));
    }
}

/* Recomputes the bed in `area` by applying `works` to the heights in `start`, whose row pitch is
 * `stride`. */
static bool apply_earthworks(struct site *site, const struct earthwork *works, size_t count,
                             tarn_flow_area area, const float *start, ptrdiff_t stride,
                             struct failure *failure)
{
    const struct land *land = &site->land;
    float *heights = calloc((size_t)area.width * (size_t)area.height, sizeof *heights);
    if (!heights)
        return fail_memory(failure);
    for (ptrdiff_t row = 0; row < area.height; row++)
        memcpy(heights + row * area.width, start + (area.z + row) * stride + area.x,
               (size_t)area.width * sizeof *heights);
    for (const struct earthwork *work = works; work < works + count; work++) {
        const tarn_flow_area work_area = area_of(land, work);
        const int east = int_min(work_area.x + work_area.width, area.x + area.width),
                  south = int_min(work_area.z + work_area.height, area.z + area.height);
        for (int z = int_max(work_area.z, area.z); z < south; z++) {
            for (int x = int_max(work_area.x, area.x); x < east; x++) {
                float *bed = &heights[(z - area.z) * area.width + x - area.x];
                *bed = glm_clamp(edited_bed(work, land_position(land, x, z), *bed,
                                            land->ground[z * land->grid.width + x]),
                                 -TARN_FLOW_MAX_HEIGHT, TARN_FLOW_MAX_HEIGHT);
            }
        }
    }
    const bool done = succeeded(site->type->set_bed(site, area, heights), failure);
    free(heights);
    site->touched = area_union(site->touched, area);
    return done;
}

/* The caller has reserved the capacity. */
static void push(struct site *site, const struct earthwork *work)
{
    site->earthworks.items[site->earthworks.count++] = *work;
    if (work->kind == EARTH_BOULDER)
        site->boulders[site->boulder_count++] =
            (struct boulder){xyz(work->from.x, work->height, work->from.y), work->reach};
}

static struct earthwork pop(struct site *site)
{
    const struct earthwork work = site->earthworks.items[--site->earthworks.count];
    if (work.kind == EARTH_BOULDER)
        model_free(&site->boulders[--site->boulder_count].model);
    return work;
}

static bool undo_or_redo_earthwork(struct scene *scene, void *data, enum history_direction way,
                                   struct failure *failure)
{
    (void)failure;
    struct site *site = site_of(scene);
    struct earthwork *work = data;
    if (way == UNDO)
        *work = pop(site);
    else
        push(site, work);
    site->earthworks.outdated = area_union(site->earthworks.outdated, area_of(&site->land, work));
    site->earthworks.in_stroke = false;
    return true;
}

static bool commit_earthworks(struct scene *scene, struct failure *failure)
{
    struct site *site = site_of(scene);
    struct earthworks *works = &site->earthworks;
    if (!apply_earthworks(site, works->items, works->count, works->outdated, site->land.ground,
                          site->land.grid.width, failure))
        return false;
    works->outdated = (tarn_flow_area){0};
    return true;
}

static const struct change_type earthwork_type = {undo_or_redo_earthwork, commit_earthworks};

/* Repeated digging or raising at one position merges into one edit, however long it lasts. */
static bool merges_with_last(const struct site *site, const struct earthwork *work)
{
    const struct history *history = &site->scene.history;
    if (!work->continues_stroke || work->kind != EARTH_HEAP || !history_has_change(history, UNDO) ||
        !history_newest(history, &earthwork_type))
        return false;
    const struct earthwork *last = &site->earthworks.items[site->earthworks.count - 1];
    return last->spec == work->spec && glms_vec2_eqv(last->from, work->from) &&
           last->reach == work->reach &&
           last->arguments[2] + work->arguments[2] <= work->spec->arguments[2].high;
}

bool earthwork_build(struct site *site, const struct earthwork *work, struct failure *failure)
{
    struct earthworks *works = &site->earthworks;
    struct history *history = &site->scene.history;
    if (work->kind == EARTH_BOULDER && site->boulder_count == MAX_BOULDERS)
        return fail_usage(failure, "the %s holds at most %d boulders", site->scene.type->name,
                          MAX_BOULDERS);
    if (works->count == works->capacity) {
        const size_t capacity = 2 * works->capacity + 64;
        struct earthwork *grown = realloc(works->items, capacity * sizeof *grown);
        if (!grown)
            return fail_memory(failure);
        works->items = grown;
        works->capacity = capacity;
    }
    const tarn_heights bed = site->type->bed(site);
    if (!history_reserve(history, 1, sizeof *work, failure) ||
        !apply_earthworks(site, work, 1, area_of(&site->land, work), bed.cells, bed.stride,
                          failure))
        return false;
    if (merges_with_last(site, work)) {
        struct earthwork *last = &works->items[works->count - 1];
        last->height += work->height;
        last->arguments[2] = round((last->arguments[2] + work->arguments[2]) * 1e9) / 1e9;
        history_amend(history);
        return true;
    }
    push(site, work);
    if (work->spec)
        history_add(history, &earthwork_type, work, sizeof *work, work->continues_stroke);
    return true;
}

const struct earthwork *earthwork_newest(const struct site *site, enum earthwork_kind kind)
{
    for (size_t i = site->earthworks.count; i-- > 0;)
        if (site->earthworks.items[i].kind == kind)
            return &site->earthworks.items[i];
    return NULL;
}

void earthworks_free(struct site *site)
{
    while (site->earthworks.count > 0)
        pop(site);
    free(site->earthworks.items);
    site->earthworks = (struct earthworks){0};
}

struct earthwork earth_heap(const struct site *site, vec2s position, float height, float radius)
{
    return (struct earthwork){EARTH_HEAP, position, position, fmaxf(radius, site->land.cell_size),
                              height};
}

/* A sphere clipped by random planes, seeded by the boulder's position. */
float boulder_surface_distance(const struct boulder *boulder, vec3s direction)
{
    enum { CLIP_PLANES = 22 };
    tarn_random random = tarn_random_seeded(
        (uint64_t)(int64_t)((977 * boulder->foot.x + 131 * boulder->foot.z) / boulder->radius));
    float distance = 1.15f;
    for (int i = 0; i < CLIP_PLANES; i++) {
        const float azimuth = tarn_random_between(&random, 0, 2 * GLM_PIf),
                    up = tarn_random_between(&random, -0.2f, 1), horizontal = sqrtf(1 - up * up),
                    cosine = glms_dot(
                        direction, xyz(horizontal * cosf(azimuth), up, horizontal * sinf(azimuth))),
                    plane_distance = tarn_random_between(&random, 0.8f, 1.05f);
        if (cosine * distance > plane_distance)
            distance = plane_distance / cosine;
    }
    return distance;
}

struct earthwork earth_boulder(const struct site *site, vec2s position, float radius)
{
    float lowest = INFINITY; /* so that it is bedded in on a slope too */
    for (int i = 0; i < 6; i++) {
        const tarn_sample near =
            site_sample(site, glms_vec2_muladds(heading_vector(GLM_PIf * (float)i / 3),
                                                0.6f * radius, position));
        lowest = fminf(lowest, near.height - near.depth);
    }
    return (struct earthwork){EARTH_BOULDER, position, position, radius, lowest + 0.35f * radius};
}

struct earthwork earth_dam(const struct site *site, struct dam dam)
{
    const struct land *land = &site->land;
    /* A crest under a cell and a half wide could leak between two cells. */
    const float half = fmaxf(crest_half_width * site->tool_scale, 0.75f * land->cell_size),
                foot =
                    half + fmaxf(dam.crest - land->low, 0) / dam_side_slope + 4 * site->tool_scale;
    return (struct earthwork){EARTH_DAM, dam.from, dam.to, foot, dam.crest, half};
}
