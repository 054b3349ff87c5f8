/* A moving shape's waves and foam in the sea. Its plan is cut into emitters. Each gathers the
 * volume that its faces push or pull, and every so often sends that out from its stretch of the
 * waterline as particles. All of that is worked in the shape's own axes. */
#include "surface.h"

enum { ALONG = 6, ACROSS = 4, EMITTERS = ALONG * ACROSS, MAX_PARTICLES = 32 };
enum { WAITED = EMITTERS }; /* in a tarn_wake, after the volumes: metres since it last emitted */

static const float wave_depth = 0.7f; /* of the particles' radius: deeper faces make few waves */
static const float fan = 2.2f;        /* radians over which a particle spreads */
static const float breaking = 0.25f;  /* of the radius: no particle is higher */

/* Sums over its stretch of the waterline, weighted by length. */
typedef struct emitter {
    tarn_vec3 place, outward;
    float length;
} emitter;

typedef struct waterline {
    tarn_face_listener listener;
    const tarn_wetting *wetting;
    float *pushed;
    float fading_depth;
    emitter emitters[EMITTERS];
} waterline;

static int emitter_at(const tarn_shape_info *info, tarn_vec3 point)
{
    const float across = (point.x - info->low.x) / (info->high.x - info->low.x),
                along = (point.z - info->low.z) / (info->high.z - info->low.z);
    return (int)(clamp(along, 0, 0.999f) * ALONG) * ACROSS +
           (int)(clamp(across, 0, 0.999f) * ACROSS);
}

/* An edge may be longer than an emitter, and is then shared out. */
static void add_edge(waterline *line, const tarn_wet_face *face)
{
    const tarn_shape_info *info = &line->wetting->shape->info;
    const tarn_vec3 up = line->wetting->up, normal = vec_unit(face->area);
    const tarn_vec3 outward = vec_unit(vec_along(normal, up, -vec_dot(normal, up)));
    const float length = vec_gap(face->from, face->to);
    const int pieces = 1 + (int)(ALONG * length / info->radius);
    for (int i = 0; i < pieces; i++) {
        const tarn_vec3 middle = vec_mix(face->from, face->to, ((float)i + 0.5f) / (float)pieces);
        emitter *edge = &line->emitters[emitter_at(info, middle)];
        edge->place = vec_along(edge->place, middle, length / (float)pieces);
        edge->outward = vec_along(edge->outward, outward, length / (float)pieces);
        edge->length += length / (float)pieces;
    }
}

static void add_patch(tarn_face_listener *listener, tarn_vec3 point, tarn_vec3 area)
{
    const waterline *line = (waterline *)listener;
    const tarn_wetting *wetting = line->wetting;
    const float depth = (wetting->surface - vec_dot(wetting->up, point)) / line->fading_depth;
    line->pushed[emitter_at(&wetting->shape->info, point)] +=
        vec_dot(tarn_wetting_sweep(wetting, point), area) * wetting->seconds / (1 + depth * depth);
}

static void hear_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    waterline *line = (waterline *)listener;
    tarn_face_divide(face, line->wetting->shape->info.radius / 2, add_patch, listener);
    if (face->at_waterline)
        add_edge(line, face);
}

/* What was pushed where there is no waterline goes to the nearest emitter that has one. */
static void pass_to_waterline(const waterline *line)
{
    for (int from = 0; from < EMITTERS; from++) {
        int best = from, nearest = EMITTERS * EMITTERS;
        for (int to = 0; to < EMITTERS && line->emitters[from].length == 0; to++) {
            const int across = to % ACROSS - from % ACROSS, along = to / ACROSS - from / ACROSS;
            if (line->emitters[to].length > 0 && across * across + 2 * along * along < nearest) {
                nearest = across * across + 2 * along * along;
                best = to;
            }
        }
        const float volume = line->pushed[from];
        line->pushed[from] = 0;
        line->pushed[best] += volume;
    }
}

/* Place `index` of `count` along an emitter's stretch, and `out` beyond it, in the sea's axes. */
static tarn_vec3 place_along(const tarn_wetting *wetting, const emitter *edge, int index, int count,
                             float out)
{
    const tarn_vec3 outward = vec_unit(edge->outward);
    /* Round a corner, the stretch is shorter from end to end than it is long. */
    const float aside = vec_length(edge->outward) * (((float)index + 0.5f) / (float)count - 0.5f);
    return tarn_wetting_place(
        wetting, vec_along(vec_along(vec_scale(edge->place, 1 / edge->length), outward, out),
                           vec_cross(wetting->up, outward), aside));
}

static int places_for(const emitter *edge, float spacing)
{
    return edge->length > 0 ? 1 + (int)minf(edge->length / spacing, MAX_PARTICLES - 1) : 0;
}

static void emit(tarn_waves *waves, const waterline *line)
{
    const float radius = waves->def.radius;
    pass_to_waterline(line);
    for (int i = 0; i < EMITTERS; i++) {
        const emitter *edge = &line->emitters[i];
        const int count = places_for(edge, 1.6f * radius);
        const tarn_vec3 outward = vec_unit(matrix_apply(&line->wetting->rotation, edge->outward));
        for (int k = 0; k < count; k++) {
            const tarn_vec3 at = place_along(line->wetting, edge, k, count, 0.3f * radius);
            const float amplitude =
                line->pushed[i] / (TARN_PARTICLE_VOLUME * radius * radius * (float)count);
            tarn_waves_emit(
                waves, &(tarn_particle){at.x, at.z, outward.x, outward.z,
                                        clamp(amplitude, -breaking * radius, breaking * radius),
                                        fan, minf(edge->length, 0.4f * radius)});
        }
        line->pushed[i] = 0;
    }
}

static void churn(tarn_water *water, const waterline *line)
{
    const float min_speed = 0.5f, radius = 0.9f, longest = 1.5f;
    const tarn_wetting *wetting = line->wetting;
    for (const emitter *edge = line->emitters; edge < line->emitters + EMITTERS; edge++) {
        const int count = places_for(edge, 2 * radius);
        if (count == 0)
            continue;
        const float speed =
            fabsf(vec_dot(tarn_wetting_sweep(wetting, vec_scale(edge->place, 1 / edge->length)),
                          vec_unit(edge->outward)));
        for (int k = 0; k < count && speed > min_speed; k++)
            tarn_sea_surface_add_foam(water, place_along(wetting, edge, k, count, 0.3f), radius,
                                      (speed - min_speed) * minf(edge->length, longest) *
                                          wetting->seconds * 0.9f);
    }
}

void tarn_sea_surface_push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    tarn_waves *waves = TARN_OWNER(tarn_sea_surface, water)->waves;
    waterline line = {{hear_face}, wetting, wake->pending, wave_depth * waves->def.radius};
    if (!tarn_wetting_is_dry(wetting))
        tarn_wetting_cut(wetting, &line.listener);
    churn(water, &line);
    wake->pending[WAITED] +=
        maxf(vec_length(wetting->velocity), 2 * waves->def.speed) * wetting->seconds;
    if (wake->pending[WAITED] >= 0.5f * waves->def.radius) {
        emit(waves, &line);
        wake->pending[WAITED] = 0;
    }
}

void tarn_sea_surface_add_foam(tarn_water *water, tarn_vec3 at, float radius, float amount)
{
    tarn_sea_surface *sea = TARN_OWNER(tarn_sea_surface, water);
    sea->has_foam = true;
    const tarn_waves *waves = sea->waves;
    const float cell = waves->def.cell_size, reach = clamp(radius / cell, 1, 16);
    const float covered = minf(4 * radius / cell, 1); /* of a cell that is far wider than it */
    amount *= covered * covered;
    const float x = (at.x + waves->half_x) / cell - 0.5f, z = (at.z + waves->half_z) / cell - 0.5f;
    if (!within(x, -reach, (float)waves->def.width + reach) ||
        !within(z, -reach, (float)waves->def.height + reach))
        return;
    for (int row = (int)maxf(z - reach + 1, 0);
         row <= (int)minf(z + reach, (float)waves->def.height - 1); row++) {
        for (int column = (int)maxf(x - reach + 1, 0);
             column <= (int)minf(x + reach, (float)waves->def.width - 1); column++) {
            float *foam = &sea->foam[row * sea->stride + column];
            *foam = minf(
                *foam +
                    amount *
                        maxf(1 - vec_length(vec((float)column - x, 0, (float)row - z)) / reach, 0),
                1.3f);
        }
    }
}
