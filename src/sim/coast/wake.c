/* The waves and foam of a moving shape. Its plan view is divided into a grid of emitters. Each
 * accumulates the volume that its faces displace, and periodically emits that as wave particles
 * from its stretch of the waterline. All of this is computed in the shape's local axes. */
#include "surface.h"

enum { ALONG = 6, ACROSS = 4, EMITTERS = ALONG * ACROSS, MAX_PARTICLES = 32 };
enum { TRAVEL_SLOT = EMITTERS }; /* slot in a tarn_wake: metres since the last emission */

static const float wave_depth = 0.7f; /* of the particles' radius: deeper faces make few waves */
static const float dispersion_angle = 2.2f; /* a particle's dispersion angle, in radians */
static const float max_amplitude = 0.25f;   /* of the particles' radius: the breaking limit */
static const float max_foam = 1.3f;

/* Length-weighted sums over the emitter's stretch of the waterline. */
typedef struct emitter {
    tarn_vec3 position, outward;
    float length;
} emitter;

typedef struct waterline {
    tarn_face_listener listener;
    const tarn_wetting *wetting;
    float *displaced;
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

/* An edge may span several emitters, so it is subdivided. */
static void add_edge(waterline *line, const tarn_wet_face *face)
{
    const tarn_shape_info *info = &line->wetting->shape->info;
    const tarn_vec3 up = line->wetting->up, normal = vec_normalize(face->area);
    const tarn_vec3 outward = vec_normalize(vec_add_scaled(normal, up, -vec_dot(normal, up)));
    const float length = vec_gap(face->from, face->to);
    const int pieces = 1 + (int)(ALONG * length / info->radius);
    for (int i = 0; i < pieces; i++) {
        const tarn_vec3 middle = vec_mix(face->from, face->to, ((float)i + 0.5f) / (float)pieces);
        emitter *edge = &line->emitters[emitter_at(info, middle)];
        edge->position = vec_add_scaled(edge->position, middle, length / (float)pieces);
        edge->outward = vec_add_scaled(edge->outward, outward, length / (float)pieces);
        edge->length += length / (float)pieces;
    }
}

static void add_patch(tarn_face_listener *listener, tarn_vec3 point, tarn_vec3 area)
{
    const waterline *line = (waterline *)listener;
    const tarn_wetting *wetting = line->wetting;
    const float depth = (wetting->surface - vec_dot(wetting->up, point)) / line->fading_depth;
    line->displaced[emitter_at(&wetting->shape->info, point)] +=
        vec_dot(tarn_wetting_sweep(wetting, point), area) * wetting->seconds / (1 + depth * depth);
}

static void on_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    waterline *line = (waterline *)listener;
    tarn_face_divide(face, line->wetting->shape->info.radius / 2, add_patch, listener);
    if (face->at_waterline)
        add_edge(line, face);
}

/* An emitter with no waterline passes its volume to the nearest emitter that has one. */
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
        const float volume = line->displaced[from];
        line->displaced[from] = 0;
        line->displaced[best] += volume;
    }
}

/* Point `index` of `count` along an emitter's stretch, moved outward by `out`, in the sea's
 * axes. */
static tarn_vec3 point_along(const tarn_wetting *wetting, const emitter *edge, int index, int count,
                             float out)
{
    const tarn_vec3 outward = vec_normalize(edge->outward);
    /* Use the chord, which round a corner is shorter than the arc length. */
    const float tangent_offset =
        vec_length(edge->outward) * (((float)index + 0.5f) / (float)count - 0.5f);
    return tarn_wetting_place(
        wetting,
        vec_add_scaled(vec_add_scaled(vec_scale(edge->position, 1 / edge->length), outward, out),
                       vec_cross(wetting->up, outward), tangent_offset));
}

static int point_count(const emitter *edge, float spacing)
{
    return edge->length > 0 ? 1 + (int)minf(edge->length / spacing, MAX_PARTICLES - 1) : 0;
}

static void emit(tarn_waves *waves, const waterline *line)
{
    const float radius = waves->def.radius;
    pass_to_waterline(line);
    for (int i = 0; i < EMITTERS; i++) {
        const emitter *edge = &line->emitters[i];
        const int count = point_count(edge, 1.6f * radius);
        const tarn_vec3 outward =
            vec_normalize(matrix_apply(&line->wetting->rotation, edge->outward));
        for (int k = 0; k < count; k++) {
            const tarn_vec3 at = point_along(line->wetting, edge, k, count, 0.3f * radius);
            const float amplitude =
                line->displaced[i] / (TARN_PARTICLE_VOLUME * radius * radius * (float)count);
            tarn_waves_emit(
                waves,
                &(tarn_particle){at.x, at.z, outward.x, outward.z,
                                 clamp(amplitude, -max_amplitude * radius, max_amplitude * radius),
                                 dispersion_angle, minf(edge->length, 0.4f * radius)});
        }
        line->displaced[i] = 0;
    }
}

static void add_waterline_foam(tarn_water *water, const waterline *line)
{
    const float min_speed = 0.5f, radius = 0.9f, max_length = 1.5f;
    const tarn_wetting *wetting = line->wetting;
    for (const emitter *edge = line->emitters; edge < line->emitters + EMITTERS; edge++) {
        const int count = point_count(edge, 2 * radius);
        if (count == 0)
            continue;
        const float speed =
            fabsf(vec_dot(tarn_wetting_sweep(wetting, vec_scale(edge->position, 1 / edge->length)),
                          vec_normalize(edge->outward)));
        for (int k = 0; k < count && speed > min_speed; k++)
            tarn_sea_surface_add_foam(water, point_along(wetting, edge, k, count, 0.3f), radius,
                                      (speed - min_speed) * minf(edge->length, max_length) *
                                          wetting->seconds * 0.9f);
    }
}

void tarn_sea_surface_push(tarn_water *water, const tarn_wetting *wetting, tarn_wake *wake)
{
    tarn_waves *waves = TARN_OWNER(tarn_sea_surface, water)->waves;
    waterline line = {{on_face}, wetting, wake->pending, wave_depth * waves->def.radius};
    if (!tarn_wetting_is_dry(wetting))
        tarn_wetting_clip(wetting, &line.listener);
    add_waterline_foam(water, &line);
    wake->pending[TRAVEL_SLOT] +=
        maxf(vec_length(wetting->velocity), 2 * waves->def.speed) * wetting->seconds;
    if (wake->pending[TRAVEL_SLOT] >= 0.5f * waves->def.radius) {
        emit(waves, &line);
        wake->pending[TRAVEL_SLOT] = 0;
    }
}

void tarn_sea_surface_add_foam(tarn_water *water, tarn_vec3 at, float radius, float amount)
{
    tarn_sea_surface *sea = TARN_OWNER(tarn_sea_surface, water);
    sea->has_foam = true;
    const tarn_waves *waves = sea->waves;
    const float cell = waves->def.cell_size, radius_cells = clamp(radius / cell, 1, 16);
    const float covered =
        minf(4 * radius / cell, 1); /* when the cell is far wider than the foam patch */
    amount *= covered * covered;
    const float x = (at.x + waves->half_x) / cell - 0.5f, z = (at.z + waves->half_z) / cell - 0.5f;
    if (!within(x, -radius_cells, (float)waves->def.width + radius_cells) ||
        !within(z, -radius_cells, (float)waves->def.height + radius_cells))
        return;
    for (int row = (int)maxf(z - radius_cells + 1, 0);
         row <= (int)minf(z + radius_cells, (float)waves->def.height - 1); row++) {
        for (int column = (int)maxf(x - radius_cells + 1, 0);
             column <= (int)minf(x + radius_cells, (float)waves->def.width - 1); column++) {
            float *foam = &sea->foam[row * sea->stride + column];
            const float distance = vec_length(vec((float)column - x, 0, (float)row - z));
            const float falloff = maxf(1 - distance / radius_cells, 0);
            *foam = minf(*foam + amount * falloff, max_foam);
        }
    }
}
