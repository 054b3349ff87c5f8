/* A moving hull as sources and sinks at the surface, as in Michell's thin-ship theory (1898): each
 * patch adds the volume that it sweeps. That is equivalent to a surface pressure equal to the
 * hull's draft, but leaves no hollow for a hull at rest to sink into. */
#include "../spectral/spline.h"
#include "ripples.h"

/* A source at depth d is attenuated by exp(-k d). One k must serve for all waves: this constant
 * over the hull's radius. */
static const float typical_wave_number = 3;
static const float min_churning_speed = 0.6f, min_bobbing_speed = 0.05f; /* m/s */
/* Foam density added per metre that the waterline advances (the bow) or recedes (the transom). */
static const float bow_foam = 1.7f, stern_foam = 1.1f, max_foam = 1.6f;
static const float lapping_foam = 1; /* likewise, per metre of vertical motion */

typedef struct sources {
    tarn_face_listener listener;
    tarn_ripples *ripples;
    const tarn_wetting *wetting;
    float patch_size;
} sources;

/* Splats an amount onto the 4 x 4 cells round a point of the shape, with B-spline weights. */
static void splat(const sources *hull, tarn_vec3 point, float amount, bool is_foam)
{
    tarn_ripples *ripples = hull->ripples;
    const tarn_vec3 arm = matrix_apply(&hull->wetting->rotation, point);
    const double x = (hull->wetting->position.x + arm.x) / ripples->def.cell_size,
                 z = (hull->wetting->position.z + arm.z) / ripples->def.cell_size;
    if (!tarn_ripples_contains(ripples, x, z, 2))
        return;
    const double column = floor(x), row = floor(z);
    const tarn_spline across = tarn_spline_at((float)(x - column)),
                      down = tarn_spline_at((float)(z - row));
    amount /= ripples->def.cell_size * ripples->def.cell_size;
    for (int j = 0; j < 4; j++) {
        for (int i = 0; i < 4; i++) {
            const ptrdiff_t cell =
                tarn_ripples_cell(ripples, (int64_t)column - 1 + i, (int64_t)row - 1 + j);
            const float contribution = amount * down.weights[j] * across.weights[i];
            if (is_foam)
                ripples->foam[cell] = clamp(ripples->foam[cell] + contribution, 0, max_foam);
            else
                ripples->height[cell] += contribution;
        }
    }
    ripples->revision++;
    ripples->has_foam |= is_foam;
    ripples->has_waves |= !is_foam && amount != 0;
}

static void on_patch(tarn_face_listener *listener, tarn_vec3 point, tarn_vec3 area)
{
    const sources *hull = (sources *)listener;
    const tarn_wetting *wetting = hull->wetting;
    const float kd = maxf(wetting->surface - vec_dot(wetting->up, point), 0) * typical_wave_number /
                     wetting->shape->info.radius;
    const float swept = vec_dot(tarn_wetting_sweep(wetting, point), area) * wetting->seconds;
    const float attenuation = 1 + kd + kd * kd / 2; /* about exp(k d) */
    splat(hull, point, wetting->displacing_fraction * swept / attenuation, false);
}

static void add_waterline_foam(const sources *hull, const tarn_wet_face *face)
{
    const tarn_wetting *wetting = hull->wetting;
    const tarn_vec3 outward =
        vec_normalize(vec_add_scaled(face->area, wetting->up, -vec_dot(face->area, wetting->up)));
    const float length = vec_gap(face->from, face->to);
    const int pieces = 1 + (int)(length / hull->patch_size);
    for (int i = 0; i < pieces; i++) {
        const tarn_vec3 point = vec_mix(face->from, face->to, ((float)i + 0.5f) / (float)pieces);
        const tarn_vec3 sweep = tarn_wetting_sweep(wetting, point);
        const float advance = vec_dot(sweep, outward),
                    intensity = clamp((vec_length(sweep) - min_churning_speed) / 4, 0, 1);
        const float rate = intensity * (advance > 0 ? bow_foam : -stern_foam) * advance +
                           lapping_foam * hull->patch_size *
                               maxf(fabsf(vec_dot(sweep, wetting->up)) - min_bobbing_speed, 0);
        if (rate > 0)
            splat(hull, vec_add_scaled(point, outward, advance > 0 ? hull->patch_size / 2 : 0),
                  rate * wetting->seconds * length / (float)pieces, true);
    }
}

static void on_face(tarn_face_listener *listener, const tarn_wet_face *face)
{
    const sources *hull = (sources *)listener;
    tarn_face_divide(face, hull->patch_size, on_patch, listener);
    if (face->at_waterline && !hull->ripples->is_without_foam)
        add_waterline_foam(hull, face);
}

void tarn_ripples_push(tarn_ripples *ripples, const tarn_wetting *wetting)
{
    const float cell = ripples->def.cell_size, radius = wetting->shape->info.radius;
    if (tarn_wetting_is_dry(wetting) ||
        !tarn_ripples_contains(ripples, wetting->position.x / cell, wetting->position.z / cell,
                               -radius / cell))
        return;
    sources hull = {{on_face}, ripples, wetting, maxf(1.5f * cell, radius / 32)};
    tarn_wetting_clip(wetting, &hull.listener);
}
