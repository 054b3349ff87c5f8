/* The sheets that a moving hull throws. Their rays are evenly spaced along its way through the
 * water, and each starts where the waterline is widest. */
#include "spray.h"

enum { RAYS = TARN_BOW_SHEET_RAYS };

static const float min_speed = 1; /* m/s: a slower hull has no bow */
static const float whole_flight = 1.15f,
                   max_seconds = 0.7f; /* the first is a fraction of the flight */

float tarn_bow_seconds(tarn_vec3 launch)
{
    return clamp(whole_flight * 2 * launch.y / TARN_GRAVITY, 0, max_seconds);
}

void tarn_bow_start(tarn_bow *bow, tarn_vec3 middle, float radius, tarn_vec3 hull_velocity,
                    tarn_vec3 current)
{
    const tarn_vec3 way = vec(hull_velocity.x - current.x, 0, hull_velocity.z - current.z);
    *bow = (tarn_bow){middle, vec_length(way) > min_speed ? vec_normalize(way) : vec(0, 0, 0)};
    for (int side = 0; side < 2; side++) {
        bow->sides[side].hull_velocity = hull_velocity;
        bow->sides[side].spacing = 2 * radius / (RAYS - 1);
    }
}

void tarn_bow_add_edge(tarn_bow *bow, tarn_vec3 from, tarn_vec3 to, tarn_vec3 launch,
                       float strength)
{
    const float per_metre = 1 / bow->sides[0].spacing,
                first =
                    vec_dot(vec_sub(from, bow->middle), bow->ahead) * per_metre + (RAYS - 1) / 2.0f,
                last = first + vec_dot(vec_sub(to, from), bow->ahead) * per_metre;
    for (int ray = tarn_max(floor_of(minf(first, last)) + 1, 0);
         ray < RAYS && (float)ray <= maxf(first, last); ray++) {
        const tarn_vec3 root = vec_mix(from, to, ((float)ray - first) / (last - first));
        const float offset = vec_cross(bow->ahead, vec_sub(root, bow->middle)).y;
        const int side = offset > 0;
        if (fabsf(offset) <= bow->offsets[side][ray])
            continue;
        bow->offsets[side][ray] = fabsf(offset);
        bow->sides[side].rays[ray] = (tarn_bow_ray){root, launch, 0, strength};
    }
}

/* A ray past the waterline's end shares its neighbour's root, and has no strength. */
static void fill_gap(tarn_bow_ray *rays, float *offsets, int ray, int neighbour)
{
    if (offsets[ray] > 0 || offsets[neighbour] == 0)
        return;
    offsets[ray] = offsets[neighbour];
    rays[ray] = (tarn_bow_ray){rays[neighbour].root, rays[neighbour].velocity};
}

/* Each face throws its own way, but a sheet holds together. */
static void smooth(tarn_bow_ray *rays)
{
    tarn_bow_ray before = rays[0];
    for (int i = 0; i < RAYS; i++) {
        const tarn_bow_ray own = rays[i], after = rays[tarn_min(i + 1, RAYS - 1)];
        rays[i].velocity =
            vec_mix(own.velocity, vec_mix(before.velocity, after.velocity, 0.5f), 0.5f);
        rays[i].strength = (before.strength + 2 * own.strength + after.strength) / 4;
        before = own;
    }
}

void tarn_bow_finish(tarn_bow *bow, tarn_spray *spray)
{
    for (int side = 0; side < 2 && spray->next_sheet_count < TARN_MAX_BOW_SHEETS; side++) {
        tarn_bow_sheet *sheet = &bow->sides[side];
        float strength = 0;
        for (int i = 1; i < RAYS; i++)
            fill_gap(sheet->rays, bow->offsets[side], i, i - 1);
        for (int i = RAYS - 2; i >= 0; i--)
            fill_gap(sheet->rays, bow->offsets[side], i, i + 1);
        smooth(sheet->rays);
        smooth(sheet->rays);
        for (tarn_bow_ray *ray = sheet->rays; ray < sheet->rays + RAYS; ray++) {
            ray->seconds = tarn_bow_seconds(ray->velocity);
            ray->velocity = vec_sub(ray->velocity, sheet->hull_velocity);
            strength += ray->strength;
        }
        if (strength > 0)
            spray->sheets[spray->next_sheet_count++] = *sheet;
    }
}

const tarn_bow_sheet *tarn_spray_bow_sheet(const tarn_spray *spray, int index)
{
    return spray && index >= 0 && (size_t)index < spray->sheet_count ? &spray->sheets[index] : NULL;
}
